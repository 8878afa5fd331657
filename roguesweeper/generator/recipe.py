"""The terms in which an island is ordered from the generator."""

from dataclasses import dataclass
from enum import StrEnum

from roguesweeper.engine.clues import Mark
from roguesweeper.engine.grid import Area, Mask
from roguesweeper.engine.kinds import PLAIN, MineKind
from roguesweeper.engine.laws import Law
from roguesweeper.engine.readings import Reading


class Shape(StrEnum):
    RECTANGLE = "rectangle"
    ROUND = "round"
    BAYS = "bays"
    LAGOON = "lagoon"
    NECK = "neck"
    CRESCENT = "crescent"


class Placement(StrEnum):
    ANYWHERE = "anywhere"
    COAST = "coast"
    INLAND = "inland"
    CHEST = "chest"


class Pattern(StrEnum):
    SCATTER = "scatter"
    PATCHES = "patches"
    ROWS = "rows"
    COLUMNS = "columns"
    COAST = "coast"
    INLAND = "inland"
    CHEQUER = "chequer"


@dataclass(frozen=True)
class Cover:
    """Which cells a part of a rule marks: about `percent` of those that the pattern offers."""

    pattern: Pattern
    percent: int


@dataclass(frozen=True)
class Blur:
    mark: Mark
    cover: Cover


@dataclass(frozen=True)
class Boost:
    factor: int
    cover: Cover


@dataclass(frozen=True)
class Totals:
    rows: int
    columns: int
    regions: int = 0
    """How many patches of ground are drawn, beside the lines."""


@dataclass(frozen=True)
class Reshape:
    """Plain mines are counted in this area instead."""

    area: Area


@dataclass(frozen=True)
class Read:
    """The covered cells show a reading in place of their sum."""

    reading: Reading
    cover: Cover


RulePart = Blur | Boost | Totals | Reshape | Read | Law


@dataclass(frozen=True)
class Special:
    kind: MineKind
    count: int
    placement: Placement = Placement.ANYWHERE


@dataclass(frozen=True)
class Recipe:
    width: int
    height: int
    shape: Shape
    percent: int
    """How much of the land is mined, special mines included."""
    tier: int = 2
    insights: int = 0
    """How often, at least, the proof must be stuck without a deduction of that tier."""
    plain: MineKind = PLAIN
    specials: tuple[Special, ...] = ()
    rule: tuple[RulePart, ...] = ()
    regions: tuple[Mask, ...] = ()
    """Those that the island's map draws. Each shows its number of mines."""
