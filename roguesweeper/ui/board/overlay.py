"""What a screen may draw on a board besides its view, as plain data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from roguesweeper.engine.firing import Blast
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.foes.fleet import NO_FOES, Fleet


@dataclass(frozen=True)
class Marker:
    """Something that lies on a cell. Once the cell is open, its clue comes first."""

    sign: str
    tone: str
    """The name of a colour of the palette."""
    figure: str = ""
    unsure: bool = False
    """Whether the cell may be safe or mined."""

    @classmethod
    def chest(cls, worth: int, *, relic: bool = False) -> Marker:
        return cls("◊", "gold") if relic else cls("$", "gold", str(worth))


@dataclass(frozen=True)
class MineLook:
    """How a kind of mine is drawn. By default, as its symbol in the colour of danger."""

    glyph: str | None = None
    colour: str | None = None


@dataclass(frozen=True)
class FoeLook:
    """How a kind of foe is drawn. By default, in the colour of danger or of a friend."""

    symbol: str = "&"
    glyph: str | None = None
    colour: str | None = None
    is_friend: bool = False

    def sign(self, ascii_only: bool) -> str:
        return self.symbol if ascii_only else self.glyph or self.symbol


@dataclass(frozen=True)
class ShotPreview:
    """A chain to be lit, with its blasts."""

    blasts: tuple[Blast, ...] = ()
    harm: Mapping[int, int] = field(default_factory=dict)
    """The pips that it takes from each foe, by the foe's number."""


class Light(Enum):
    CLUE = auto()
    """The clues that a deduction rests on."""
    SAFE = auto()
    MINE = auto()
    NARROWED = auto()
    """Cells of which a deduction rules out a kind."""
    FOUND = auto()
    CLEARED = auto()
    """With `FOUND`, the safe cells and the mines of the deductions before this one."""
    AIM = auto()
    """The cells that a tool would touch."""
    LOST = auto()
    """An insight that the last move gave away."""


@dataclass(frozen=True)
class Callout:
    """A few words on the water, in line with a cell."""

    cell: Cell
    text: str
    tone: str


@dataclass(frozen=True)
class Overlay:
    markers: Mapping[Cell, Marker] = field(default_factory=dict)
    mines: Mapping[str, MineLook] = field(default_factory=dict)
    """By the id of the kind."""
    lights: Mapping[Light, Mask] = field(default_factory=dict)
    hit: Mask = 0
    blasted: Mask = 0
    fuses: Mask = 0
    old_chests: Mask = 0
    """Where chests lay, since a kind's place may depend on that."""
    favoured: Mask = 0
    """Hidden cells on which relics would pay more, be they safe or not."""
    odds: Mapping[Cell, float] = field(default_factory=dict)
    revealed: Mapping[str, Mask] = field(default_factory=dict)
    """At the end of a game, the mines of each kind. Flags elsewhere are crossed out."""
    supposed: Mapping[str, Mask] = field(default_factory=dict)
    """The mines of each kind in a layout that is not the true one."""
    callout: Callout | None = None
    fleet: Fleet = NO_FOES
    foes: Mapping[str, FoeLook] = field(default_factory=dict)
    """By the id of the kind."""
    shot: ShotPreview | None = None


@dataclass(frozen=True)
class Scenery:
    """A sea's own colours, and where the boat lies."""

    water: str | None = None
    land: str | None = None
    landing: Cell | None = None
