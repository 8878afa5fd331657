"""The parts of a rule that say how mines may lie."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StrictBool, StrictInt, StrictStr, model_validator

from roguesweeper.engine import connection, laws
from roguesweeper.engine.english import sentence
from roguesweeper.engine.grid import REACH, Area, Grid
from roguesweeper.packs.fields import Model, Name
from roguesweeper.packs.vocabulary.pictures import Picture, area_of

_LONGEST_SIDE, _MOST_SHAPES = REACH + 1, 32
_Mines = Annotated[StrictInt, Field(ge=0, le=48)]


def shape_of(picture: tuple[str, ...]) -> Area:
    marks = [(r, c, mark) for r, row in enumerate(picture) for c, mark in enumerate(row)]
    if stray := [mark for _, _, mark in marks if mark not in "x."]:
        raise ValueError(f"{stray[0]!r} is not x (part of the shape) or . (not part of it)")
    cells = [(r, c) for r, c, mark in marks if mark == "x"]
    if len(cells) < 2:
        raise ValueError("draw at least two x, for the cells of the shape")
    return _in_the_corner(cells)


def _in_the_corner(cells: list[tuple[int, int]]) -> Area:
    top, left = map(min, zip(*cells, strict=True))
    return tuple(sorted((row - top, column - left) for row, column in cells))


def _turns(shape: Area) -> list[Area]:
    flips = [[(r * a, c * b) for r, c in shape] for a in (1, -1) for b in (1, -1)]
    return [*map(_in_the_corner, flips + [[(c, r) for r, c in flip] for flip in flips])]


def _drawn_well(picture: tuple[str, ...]) -> tuple[str, ...]:
    shape_of(picture)
    return picture


_Shape = Annotated[
    tuple[Annotated[StrictStr, Field(max_length=_LONGEST_SIDE)], ...],
    Field(max_length=_LONGEST_SIDE),
    AfterValidator(_drawn_well),
]


def _check_limits(least: int, most: int | None, sizes: list[int], what: str) -> None:
    if least > min(sizes):
        raise ValueError(f"least is {least}, but {what} has only {min(sizes)} cells")
    if most is not None and most < least:
        raise ValueError(f"most is {most}, which is below least, {least}")
    if not least and (most is None or most >= max(sizes)):
        raise ValueError(f"this forbids nothing; set least above 0, or most below {max(sizes)}")


class LawPart(Model):
    name: Name = "rule"
    """What an insight that rests on it is named for, such as `riptide`."""

    def for_recipe(self) -> laws.Law:
        """This part as the object that a board's recipe takes. Every part of a rule has one."""
        raise NotImplementedError

    def describe(self) -> str:
        return sentence(self.for_recipe().words)


class Shapes(LawPart):
    """A law: wherever a shape is laid, it covers from `least` to `most` mines of any kind.

    `least` spares a shape that lies partly in the water, or wholly within the landing and its
    eight neighbours, since the landing is always blank. It also raises an island's
    `mine_percent` if that is too low: for one mine in every 2x2, to about 33.
    """

    part: Literal["shapes"]
    shapes: Annotated[tuple[_Shape, ...], Field(min_length=1, max_length=_MOST_SHAPES)]
    """Each is drawn in rows: `x` is a cell of the shape, and `.` is not."""
    turned: StrictBool = True
    """Whether each shape also counts when it is turned or mirrored."""
    least: _Mines = 0
    most: _Mines | None = None
    """No limit if left out."""

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        _check_limits(self.least, self.most, [len(shape_of(it)) for it in self.shapes], "a shape")
        if len(self.for_recipe().shapes) > _MOST_SHAPES:
            raise ValueError(
                f"with their turns, these make more than {_MOST_SHAPES} shapes; draw fewer"
            )
        return self

    def for_recipe(self) -> laws.Shapes:
        drawn = [*map(shape_of, self.shapes)]
        shapes = [turn for shape in drawn for turn in _turns(shape)] if self.turned else drawn
        most = max(map(len, shapes)) if self.most is None else self.most
        return laws.Shapes(self.name, tuple(dict.fromkeys(shapes)), self.least, most)


class Neighbours(LawPart):
    """A law: each mine has from `least` to `most` other mines, of any kind, in an area round it."""

    part: Literal["neighbours"]
    area: Picture = ("xxx", "xox", "xxx")
    """`o` is the mine, and `x` a cell where another counts."""
    least: _Mines = 0
    most: _Mines | None = None
    """No limit if left out."""

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        _check_limits(self.least, self.most, [len(area_of(self.area))], "the area")
        return self

    def for_recipe(self) -> laws.Neighbours:
        area = area_of(self.area)
        most = len(area) if self.most is None else self.most
        return laws.Neighbours(self.name, area, self.least, most)


class Lines(LawPart):
    """A law: every row, or column, or both, holds the same number of mines of any kind.

    That fixes how many mines an island has, whatever its `mine_percent`. With both, an island
    needs as many rows as columns.
    """

    part: Literal["lines"]
    mines: Annotated[StrictInt, Field(ge=1, le=20)]
    """In each line."""
    rows: StrictBool = True
    columns: StrictBool = True

    @model_validator(mode="after")
    def _has_lines(self) -> Self:
        if not (self.rows or self.columns):
            raise ValueError("this forbids nothing; set rows or columns to true")
        return self

    def for_recipe(self) -> laws.Lines:
        return laws.Lines(self.name, self.rows, self.columns, self.mines)


class Connected(LawPart):
    """A law: from any mine, every other can be reached by stepping from mine to touching mine.

    It suits a small island with a high `mine_percent`; on a sparse one the mines keep to one side.
    """

    part: Literal["connected"]
    corners: StrictBool = True
    """Whether mines that meet only at a corner are connected, as they are for a chain."""

    def for_recipe(self) -> connection.Connected:
        return connection.Connected(self.name, self.corners)


def check_together(together: Sequence[laws.Law]) -> None:
    """Refuses laws under which no mine can lie even on open ground, or that fix two totals."""
    words = ", and ".join(law.words for law in together)
    lines = [law for law in together if isinstance(law, laws.Lines)]
    in_rows, in_columns = (
        {it.mines for it in lines if it.rows},
        {it.mines for it in lines if it.columns},
    )
    if len(in_rows) > 1 or len(in_columns) > 1:
        raise ValueError(f"it cannot be that {words}; take one of these laws away")
    grid = Grid.rectangle(25, 25)
    enforcers = [law.enforcer(grid, 0) for law in together]
    mines, safe, before = grid.bit((12, 12)), 0, (0, 0)
    while (mines, safe) != before and not mines & safe:
        before = mines, safe
        for enforce in enforcers:
            mined, cleared = enforce(mines, safe)
            mines, safe = mines | mined, safe | cleared
    if mines & safe:
        raise ValueError(f"no mine could lie anywhere if {words}; loosen a law, or take one away")
