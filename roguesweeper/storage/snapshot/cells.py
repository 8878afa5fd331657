"""Reading cells from a field of a file. Each function raises `InvalidField`, which names it."""

from collections.abc import Iterator
from contextlib import contextmanager

from roguesweeper.engine.cell_names import (
    check_within,
    parse_cell,
    parse_land_cell,
    parse_land_cells,
)
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Cell, Grid, Mask
from roguesweeper.storage.documents import InvalidField


def read_place(grid: Grid, text: str, field: str) -> Cell:
    """Anywhere in the board's rectangle, water included."""
    with _blaming(field):
        return parse_cell(grid, text)


def read_cell(grid: Grid, text: str, field: str) -> Cell:
    with _blaming(field):
        return parse_land_cell(grid, text)


def read_cells(grid: Grid, text: str, field: str) -> Mask:
    with _blaming(field):
        return parse_land_cells(grid, text)


def require_within(grid: Grid, cells: Mask, allowed: Mask, field: str, otherwise: str) -> None:
    with _blaming(field):
        check_within(grid, cells, allowed, otherwise)


@contextmanager
def _blaming(field: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise InvalidField(field, str(error)) from None
