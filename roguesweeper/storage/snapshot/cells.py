"""Cells in a save go by their names on screen: `C4`, and `C4-F4 A5` for a set of them."""

import re

from roguesweeper.engine.grid import Cell, Grid, Mask, indices
from roguesweeper.engine.notation import cell_name
from roguesweeper.storage.documents import InvalidField

_NAME = re.compile(r"([A-Z]{1,2})([1-9][0-9]{0,2})")


def cells_text(grid: Grid, cells: Mask) -> str:
    """Neighbours in a row are written as one stretch. Rows lie apart, so none wraps."""
    firsts, lasts = indices(cells & ~(cells << 1)), indices(cells & ~(cells >> 1))
    stretches = (dict.fromkeys(ends) for ends in zip(firsts, lasts, strict=True))
    return " ".join("-".join(cell_name(grid.cell(end)) for end in ends) for ends in stretches)


def read_place(grid: Grid, text: str, field: str) -> Cell:
    """Anywhere in the board's rectangle, water included."""
    match = _NAME.fullmatch(text)
    if not match:
        raise InvalidField(field, f"{text[:20]!r} is not the name of a cell, such as C4")
    column = 0
    for letter in match[1]:
        column = 26 * column + ord(letter) - ord("A") + 1
    if column > grid.width or int(match[2]) > grid.height:
        raise InvalidField(field, f"{text} is off the board, which is {grid.width}x{grid.height}")
    return int(match[2]) - 1, column - 1


def read_cell(grid: Grid, text: str, field: str) -> Cell:
    cell = read_place(grid, text, field)
    require_within(grid, grid.bit(cell), grid.land, field, "is in the water")
    return cell


def read_cells(grid: Grid, text: str, field: str) -> Mask:
    cells = 0
    for stretch in text.split():
        start, dash, end = stretch.partition("-")
        first, last = (
            read_place(grid, start, field),
            read_place(grid, end if dash else start, field),
        )
        if first[0] != last[0] or first > last:
            raise InvalidField(field, f"{stretch} does not run from left to right along one row")
        cells |= 2 * grid.bit(last) - grid.bit(first)
    require_within(grid, cells, grid.land, field, "is in the water")
    return cells


def require_within(grid: Grid, cells: Mask, allowed: Mask, field: str, otherwise: str) -> None:
    if stray := cells & ~allowed:
        raise InvalidField(field, f"{cell_name(grid.cells(stray)[0])} {otherwise}")
