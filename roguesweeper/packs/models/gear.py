"""What the player sails with: relics, tools, ships and ranks."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field, StrictInt

from roguesweeper.engine.english import sentence
from roguesweeper.packs.fields import MAX_LIST, Art, Count, Glyph, Name, Positive, RelicId, ToolId
from roguesweeper.packs.models.entry import Powered
from roguesweeper.packs.vocabulary.effects import Effect, describe_effects
from roguesweeper.packs.vocabulary.word import AT_CELL, Fact, Names, supplied_by


class Ware(Powered):
    """Something that ports sell and chests hold."""

    glyph: Glyph = "◊"
    """Its sign in lists and racks."""
    price: Positive
    """What a port asks for it, in coins."""
    frequency: Count = 10
    """How often it is drawn, against the others. At 0 it appears only where it is named."""
    builds: Annotated[tuple[Name, ...], Field(max_length=5)] = ()
    """The builds that it serves, such as "Navigator"."""


class Relic(Ware):
    """A passive power that takes a slot in the rack."""

    pearls: Count = 0
    """What the harbour asks to add it to the pool. At 0 it is there from the start."""


class Aim(StrEnum):
    ANY = "any"
    HIDDEN = "hidden"
    OPEN = "open"
    COAST = "coast"
    EDGE = "edge"
    MINE = "mine"
    CHEST = "chest"


AIMS = {
    Aim.ANY: "any cell",
    Aim.HIDDEN: "a hidden cell",
    Aim.OPEN: "an open cell",
    Aim.COAST: "a cell on the coast",
    Aim.EDGE: "a hidden cell beside ground joined to the landing",
    Aim.MINE: "an uncovered mine",
    Aim.CHEST: "an unclaimed chest",
}
_REFILLS = {"island": "on each island", "port": "at each port", "sea": "in each new sea"}


class Tool(Ware):
    """A power that is aimed at a cell, and has charges."""

    SUPPLIES = frozenset({Fact.TOOL})
    family: Name = "tool"
    """A noun by which relics know it, such as "blast"."""
    aim: Aim = Aim.HIDDEN
    """Which cells it can be used on. `edge` is a hidden cell beside ground joined to the landing,
    `mine` an uncovered mine, and `chest` an unclaimed one."""
    charges: Annotated[StrictInt, Field(ge=1, le=9)] = 2
    refill: Literal["island", "port", "sea", "never"] = "port"
    """When its charges come back."""
    do: Annotated[
        tuple[Effect, ...],
        Field(min_length=1, max_length=MAX_LIST),
        supplied_by("a tool", AT_CELL | {Fact.TOOL}),
    ]
    """What a use does. The cell aimed at is the anchor `cell`."""

    def describe(self, names: Names) -> str:
        use = sentence(f"aim at {AIMS[self.aim]}: {describe_effects(self.do, names)}")
        refill = f"Refills {_REFILLS[self.refill]}." if self.refill in _REFILLS else ""
        return " ".join(filter(None, (use, super().describe(names), refill)))


class Ship(Powered):
    """A way to start a voyage."""

    hull: Annotated[StrictInt, Field(ge=1, le=30)] = 8
    coins: Count = 0
    relics: Annotated[tuple[RelicId, ...], Field(max_length=5)] = ()
    """Aboard from the start, as its `tools` are."""
    tools: Annotated[tuple[ToolId, ...], Field(max_length=4)] = ()
    pearls: Count = 0
    """What the harbour asks for it. At 0 it is there from the start."""
    art: Art = ()
    """A picture, as rows of text."""


TOP_LEVEL = 20


class Rank(Powered):
    """A handicap. A voyage has those of its own rank and of every lower one."""

    level: Annotated[StrictInt, Field(ge=0, le=TOP_LEVEL)]
    """Levels run from 0 without a gap."""
