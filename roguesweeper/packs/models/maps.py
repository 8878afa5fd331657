"""An island drawn as a map: its coast and, if the author likes, its landing and marks."""

from typing import Annotated

from pydantic import Field, StrictStr

from roguesweeper.engine.grid import Grid, Mask
from roguesweeper.generator.shapes import outer_coast
from roguesweeper.goals.base import Targets
from roguesweeper.goals.sites import Drawing
from roguesweeper.packs.terms import Goal

WATER, GROUND, LANDING, TARGET, QUARRY = "~", ".", "@", "+", "!"
TARGET_SIGNS = {Targets.SAFE_CELLS: TARGET, Targets.ANY_LAND: TARGET, Targets.MINES: QUARRY}
MOST_MARKS = 5
_LEAST_LAND = 20

_Row = Annotated[StrictStr, Field(min_length=6, max_length=30)]
Map = Annotated[tuple[_Row, ...], Field(min_length=5, max_length=20)]


def drawing_of(rows: tuple[str, ...], goal: Goal) -> Drawing:
    """Raises `ValueError` for a map on which that goal cannot be dealt."""
    if len({len(row) for row in rows}) > 1:
        raise ValueError(f"map has rows that differ in length; fill them out with {WATER}")
    mark = TARGET_SIGNS.get(goal.rules.targets, "")
    if strays := sorted(set("".join(rows)) - {WATER, GROUND, LANDING, mark}):
        marks = f", and {mark} for {goal.rules.target_name}" if mark else ""
        raise ValueError(
            f"map of a {goal} cannot hold {strays[0]!r}; draw {WATER} for water, {GROUND} for "
            f"ground, {LANDING} for the landing{marks}. Mines and chests are dealt"
        )
    frame = Grid.rectangle(len(rows[0]), len(rows))

    def cells(signs: str) -> Mask:
        return frame.mask((r, c) for r, c in frame.cells(frame.land) if rows[r][c] in signs)

    grid = Grid(frame.width, frame.height, frame.land & ~cells(WATER))
    drawing = Drawing(grid, cells(LANDING), cells(mark))
    _check(drawing, goal)
    return drawing


def _check(drawing: Drawing, goal: Goal) -> None:
    grid, landing, targets = drawing
    if grid.land.bit_count() < _LEAST_LAND:
        raise ValueError(f"map needs at least {_LEAST_LAND} cells of ground")
    if grid.flood(grid.land & -grid.land, grid.land) != grid.land:
        raise ValueError("map has ground in more than one piece; join it up")
    if landing.bit_count() > 1 or landing & ~outer_coast(grid):
        raise ValueError(f"map may have one {LANDING}, on a coast that faces the open sea")
    if targets and not landing:
        raise ValueError(f"map has marks, so it needs a {LANDING} for the landing too")
    if targets & grid.grow(landing):
        raise ValueError("map has a mark beside the landing; move it farther off")
    if goal.rules.marks_noun and targets.bit_count() > MOST_MARKS:
        raise ValueError(f"map has more than {MOST_MARKS} marks")
