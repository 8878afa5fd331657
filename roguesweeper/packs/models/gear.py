"""What the player sails with: relics, tools, ships and ranks."""

from enum import StrEnum
from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StrictBool, StrictInt, ValidationInfo

from roguesweeper.engine.english import sentence
from roguesweeper.packs.fields import MAX_LIST, Count, Glyph, Name, Positive, RelicId, ToolId
from roguesweeper.packs.models.entry import Powered, Powers
from roguesweeper.packs.models.sprites import Pictured
from roguesweeper.packs.models.unlocks import Unlock
from roguesweeper.packs.terms import Rarity
from roguesweeper.packs.vocabulary.effects import Effect, describe_effects
from roguesweeper.packs.vocabulary.effects.base import Aimed
from roguesweeper.packs.vocabulary.pictures import Picture
from roguesweeper.packs.vocabulary.selectors import Selector
from roguesweeper.packs.vocabulary.stats import CAPACITIES
from roguesweeper.packs.vocabulary.word import AT_CELL, Fact, Names, supplied_by

_DRAWN_IN_TEN = {Rarity.COMMON: 10, Rarity.UNCOMMON: 6, Rarity.RARE: 3}


class Ware(Powered):
    """Something that ports sell and chests hold."""

    glyph: Glyph = "◊"
    """Its sign in lists and racks."""
    price: Positive
    """What a port asks for it, in coins."""
    frequency: Count = 10
    """How often it is drawn, against the others. At 0 it appears only where it is named."""
    rarity: Rarity = Rarity.COMMON
    """An uncommon one is drawn 6 times, and a rare one 3 times, for 10 of a common one."""
    tags: Annotated[tuple[Name, ...], Field(max_length=5)] = ()
    """The builds that it serves, such as "Chain". Other relics can count them."""

    @property
    def draw_weight(self) -> int:
        return -(-self.frequency * _DRAWN_IN_TEN[self.rarity] // 10)


class Improvement(Powers):
    """What a relic does, in place of what it did, once a port has improved it."""

    price: Positive


class Curse(Powers):
    """What a relic also does, until a port lifts it."""

    price: Positive
    """What a port asks to lift it."""


class Relic(Ware):
    """A passive power that takes a slot in the rack."""

    pearls: Count = 0
    """What the harbour asks to add it to the pool. With neither this nor `unlock`, it is there
    from the start."""
    unlock: Unlock | None = None
    improvements: Annotated[tuple[Improvement, ...], Field(max_length=3)] = ()
    """Sold in port, one after another."""
    curse: Curse | None = None
    repeats: Literal["previous", "next"] | None = None
    """It also does what that neighbour does, but for its curse, hull, slots and charges."""
    sellable: StrictBool = True
    """If not, it can be neither sold nor given up for another. An effect can still take it."""

    def powers_at(self, level: int) -> Powers:
        """Its powers at that level of improvement, without its curse."""
        return self.improvements[level - 1] if level else self

    @cached_property
    def cursed_powers(self) -> tuple[Powers, ...]:
        """Its powers with its curse, at each level."""
        return tuple(
            powers.beside(self.curse or Powers.model_construct())
            for powers in (self, *self.improvements)
        )

    @cached_property
    def powers_while_silenced(self) -> tuple[Powers, ...]:
        """At each level, the powers that it keeps while silenced: hull, slots and charges."""
        return tuple(
            Powers.model_construct(
                modifiers=tuple(it for it in powers.modifiers if it.stat in CAPACITIES)
            )
            for powers in (self, *self.improvements)
        )

    @cached_property
    def repeatable_powers(self) -> tuple[Powers, ...]:
        """At each level, the powers that a neighbour with `repeats` copies from it."""
        return tuple(
            Powers.model_construct(
                modifiers=tuple(it for it in powers.modifiers if it.stat not in CAPACITIES),
                reactions=powers.reactions,
            )
            for powers in (self, *self.improvements)
        )

    def describe(self, names: Names) -> str:
        return self.describe_at(names, level=0, cursed=True)

    def describe_at(self, names: Names, level: int, cursed: bool) -> str:
        parts = [Powers.describe(self.powers_at(level), names)]
        if self.repeats:
            parts.insert(0, f"Repeats the {self.repeats} relic in the rack.")
        if not self.sellable:
            parts.append("It cannot be sold or given up.")
        if self.curse and cursed:
            parts.append(f"Curse: {self.curse.describe(names)}")
        return " ".join(filter(None, parts)) or "A keepsake: it does nothing."


class ToolAim(StrEnum):
    ANY = "any"
    HIDDEN = "hidden"
    OPEN = "open"
    COAST = "coast"
    EDGE = "edge"
    MINE = "mine"
    CHEST = "chest"
    CRATER = "crater"
    FOE = "foe"


AIMS = {
    ToolAim.ANY: "any cell",
    ToolAim.HIDDEN: "a hidden cell",
    ToolAim.OPEN: "an open cell",
    ToolAim.COAST: "a cell on the coast",
    ToolAim.EDGE: "a hidden cell beside ground joined to the landing",
    ToolAim.MINE: "an uncovered mine",
    ToolAim.CHEST: "an unclaimed chest",
    ToolAim.CRATER: "a crater",
    ToolAim.FOE: "a cell under or beside a foe",
}
_REFILLS = {"island": "on each island", "port": "at each port", "sea": "in each new sea"}


def _over_its_area(do: tuple[Effect, ...], tool: ValidationInfo) -> tuple[Effect, ...]:
    if not (area := tool.data.get("area")):
        return do
    if not any(isinstance(effect, Aimed) for effect in do):
        raise ValueError("none of these effects has cells, so the tool's area would do nothing")
    return tuple(
        effect.model_copy(update={"cells": Selector(area=area)})
        if isinstance(effect, Aimed) and effect.cells == Selector()
        else effect
        for effect in do
    )


class Tool(Ware):
    """A power that is aimed at a cell, and has charges."""

    SUPPLIES = frozenset({Fact.TOOL})
    family: Name = "tool"
    """A noun by which relics know it, such as "blast"."""
    aim: ToolAim = ToolAim.HIDDEN
    """Which cells it can be used on. `edge` is a hidden cell beside ground joined to the landing,
    `mine` an uncovered mine, `chest` an unclaimed one, and `foe` a cell under or beside one."""
    charges: Annotated[StrictInt, Field(ge=1, le=9)] = 2
    refill: Literal["island", "port", "sea", "never"] = "port"
    """When its charges come back."""
    area: Picture | None = None
    """The cells of each effect that would touch one cell, drawn as a mine's area is: the `o`,
    which is the cell aimed at, and each `x`."""
    do: Annotated[
        tuple[Effect, ...],
        Field(min_length=1, max_length=MAX_LIST),
        supplied_by("a tool", AT_CELL | {Fact.TOOL}),
        AfterValidator(_over_its_area),
    ]
    """What a use does. The cell aimed at is the anchor `cell`."""

    def describe(self, names: Names) -> str:
        use = sentence(f"aim at {AIMS[self.aim]}: {describe_effects(self.do, names)}")
        refill = f"Refills {_REFILLS[self.refill]}." if self.refill in _REFILLS else ""
        return " ".join(filter(None, (use, super().describe(names), refill)))


class Ship(Pictured, Powered):
    """A way to start a voyage."""

    hull: Annotated[StrictInt, Field(ge=1, le=30)] = 8
    coins: Count = 0
    relics: Annotated[tuple[RelicId, ...], Field(max_length=5)] = ()
    """Aboard from the start, as its `tools` are."""
    tools: Annotated[tuple[ToolId, ...], Field(max_length=4)] = ()
    pearls: Count = 0
    """What the harbour asks for it. With neither this nor `unlock`, it is there from the start."""
    unlock: Unlock | None = None


TOP_LEVEL = 20


class Rank(Powered):
    """A handicap. A voyage has those of its own rank and of every lower one."""

    level: Annotated[StrictInt, Field(ge=0, le=TOP_LEVEL)]
    """Levels run from 0 without a gap."""
