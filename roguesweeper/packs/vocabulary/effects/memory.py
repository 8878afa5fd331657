"""Effects on what a voyage keeps in mind: counters and deeds."""

from typing import Literal

from pydantic import StrictBool

from roguesweeper.engine.english import counted
from roguesweeper.packs.fields import Deed, Name, Positive
from roguesweeper.packs.vocabulary.amounts import Amount, quantity
from roguesweeper.packs.vocabulary.effects.base import BaseEffect
from roguesweeper.packs.vocabulary.word import (
    Names,
)

REMEMBERED = "this will be remembered"


class AddCount(BaseEffect):
    """Add to a counter. Counters are saved, and shared by all that use the same name."""

    effect: Literal["count"]
    counter: Name
    """A noun that takes a plain -s, such as "ember"."""
    amount: Amount = 1

    def describe(self, names: Names) -> str:
        return f"gain {quantity(self.amount, self.counter + '(s)')}"


class SpendCount(BaseEffect):
    """Take from a counter."""

    effect: Literal["spend"]
    counter: Name
    amount: Positive | None = None
    """All of it, if left out."""
    up_to: StrictBool = False
    """Take what there is, and go on. Otherwise a price that cannot be paid buys nothing."""

    @property
    def is_price(self) -> bool:
        return self.amount is not None and not self.up_to

    def describe(self, names: Names) -> str:
        if self.amount is None:
            return f"spend all your {self.counter}s"
        return f"spend {'up to ' if self.up_to else ''}{counted(self.amount, self.counter + '(s)')}"


class Remember(BaseEffect):
    """Remember a deed for the rest of the voyage, for the condition `remembered`."""

    effect: Literal["remember"]
    deed: Deed
    """Words that follow "you", such as "fed the albatross"."""

    def describe(self, names: Names) -> str:
        return REMEMBERED


MemoryEffect = AddCount | SpendCount | Remember
