"""An area of cells, drawn as rows of text round one cell."""

from typing import Annotated

from pydantic import AfterValidator, Field, StrictStr

from roguesweeper.engine.grid import REACH, Area

_COUNTED, _SKIPPED, _MIDDLE = "x", ".", "o"


def area_of(picture: tuple[str, ...]) -> Area:
    """The offsets of each `x` from the one `o`."""
    places = [(r, c, mark) for r, row in enumerate(picture) for c, mark in enumerate(row)]
    if stray := [mark for _, _, mark in places if mark not in (_COUNTED, _SKIPPED, _MIDDLE)]:
        raise ValueError(f"{stray[0]!r} is not o (the middle), x (counted) or . (not counted)")
    middles = [(r, c) for r, c, mark in places if mark == _MIDDLE]
    if len(middles) != 1:
        raise ValueError("draw exactly one o, for the mine or the cell aimed at")
    top, left = middles[0]
    area = tuple((r - top, c - left) for r, c, mark in places if mark == _COUNTED)
    if not area:
        raise ValueError("draw at least one x, for a cell that counts the mine or is touched")
    if any(max(abs(down), abs(right)) > REACH for down, right in area):
        raise ValueError(f"an x may lie at most {REACH} cells from the o")
    return area


def picture_of(area: Area) -> list[str]:
    """The smallest square that draws it."""
    reach = max(abs(steps) for offset in area for steps in offset)
    marks, side = dict.fromkeys(area, _COUNTED) | {(0, 0): _MIDDLE}, range(-reach, reach + 1)
    return ["".join(marks.get((row, column), _SKIPPED) for column in side) for row in side]


def _drawn_well(picture: tuple[str, ...]) -> tuple[str, ...]:
    area_of(picture)
    return picture


_PictureRow = Annotated[StrictStr, Field(max_length=2 * REACH + 1)]
Picture = Annotated[
    tuple[_PictureRow, ...], Field(max_length=2 * REACH + 1), AfterValidator(_drawn_well)
]
