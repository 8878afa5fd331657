"""Effects on the island's chests."""

from typing import Literal

from roguesweeper.packs.vocabulary.effects.base import Aimed, BaseEffect, Measured
from roguesweeper.packs.vocabulary.word import (
    ASHORE,
    AT_CELL,
    Names,
)


class Haul(Aimed):
    """Claim the chests there, joined or not. Never a cache."""

    PHRASE = "claim any chest {where}"
    effect: Literal["haul"]


class DestroyChest(Aimed):
    """Destroy one unclaimed chest there. Never a goal's cache."""

    PHRASE, IS_COST = "lose a chest {where}", True
    effect: Literal["destroy_chest"]


class RaiseChests(Measured):
    """Add to the worth of every unclaimed chest."""

    PHRASE, NOUN, NEEDS = "raise the worth of unclaimed chests by {}", "coin(s)", ASHORE
    effect: Literal["raise_chests"]


class DropChest(Measured):
    """Put a chest on a hidden safe cell near the cell, and mark it as safe. It keeps clear of
    waiting insights. An island holds at most 12."""

    PHRASE, NOUN, NEEDS = "a chest of {} washes up nearby", "coin(s)", AT_CELL
    effect: Literal["drop_chest"]


class Moor(BaseEffect):
    """Make the cell a second landing. It counts for chests, never for the goal."""

    NEEDS = AT_CELL
    effect: Literal["moor"]

    def describe(self, names: Names) -> str:
        return "use it as a second landing for claiming chests"


ChestEffect = Haul | DestroyChest | RaiseChests | DropChest | Moor
