"""Cells written by their names on screen: `C4`, and `C4-F4 A5` for a set of them.

Each function that parses or checks raises `BadInput`.
"""

import re

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Cell, Grid, Mask, indices
from roguesweeper.engine.notation import cell_name

_NAME = re.compile(r"([A-Z]{1,2})([1-9][0-9]{0,2})")


def cells_text(grid: Grid, cells: Mask) -> str:
    """Neighbours in a row are written as one range. A mask's rows lie apart, so none wraps."""
    firsts, lasts = indices(cells & ~(cells << 1)), indices(cells & ~(cells >> 1))
    ranges = (dict.fromkeys(ends) for ends in zip(firsts, lasts, strict=True))
    return " ".join("-".join(cell_name(grid.cell(end)) for end in ends) for ends in ranges)


def parse_cell(grid: Grid, text: str) -> Cell:
    """Anywhere in the board's rectangle, water included."""
    match = _NAME.fullmatch(text)
    if not match:
        raise BadInput(f"{text[:20]!r} is not the name of a cell, such as C4")
    column = 0
    for letter in match[1]:
        column = 26 * column + ord(letter) - ord("A") + 1
    if column > grid.width or int(match[2]) > grid.height:
        raise BadInput(f"{text} is off the board, which is {grid.width}x{grid.height}")
    return int(match[2]) - 1, column - 1


def parse_land_cell(grid: Grid, text: str) -> Cell:
    cell = parse_cell(grid, text)
    check_within(grid, grid.bit(cell), grid.land, "is in the water")
    return cell


def parse_land_cells(grid: Grid, text: str) -> Mask:
    cells = 0
    for word in text.split():
        start, dash, end = word.partition("-")
        first, last = parse_cell(grid, start), parse_cell(grid, end if dash else start)
        if first[0] != last[0] or first > last:
            raise BadInput(f"{word} does not run from left to right along one row")
        cells |= 2 * grid.bit(last) - grid.bit(first)
    check_within(grid, cells, grid.land, "is in the water")
    return cells


def check_within(grid: Grid, cells: Mask, allowed: Mask, otherwise: str) -> None:
    """`otherwise` is what the message says of the first cell that is not allowed."""
    if stray := cells & ~allowed:
        raise BadInput(f"{cell_name(grid.cells(stray)[0])} {otherwise}")
