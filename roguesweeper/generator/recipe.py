"""The terms in which an island is ordered from the generator."""

from enum import StrEnum

from roguesweeper.engine.clues import Mark
from roguesweeper.engine.frozen import frozen
from roguesweeper.engine.grid import Area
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


@frozen
class Cover:
    """Which cells a part of a rule marks: about `percent` of those that the pattern offers."""

    pattern: Pattern
    percent: int


@frozen
class Blur:
    mark: Mark
    cover: Cover


@frozen
class Boost:
    factor: int
    cover: Cover


@frozen
class Totals:
    rows: int
    columns: int


@frozen
class Reshape:
    """Plain mines are counted in this area instead."""

    area: Area


@frozen
class Read:
    """The covered cells show a reading in place of their sum."""

    reading: Reading
    cover: Cover


RulePart = Blur | Boost | Totals | Reshape | Read | Law


@frozen
class Special:
    kind: MineKind
    count: int
    placement: Placement = Placement.ANYWHERE


@frozen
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
