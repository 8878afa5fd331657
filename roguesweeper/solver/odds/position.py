"""A plain position as masks, what single clues settle in it, and its independent parts."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Cell, Grid, Mask
from roguesweeper.engine.notation import cell_name
from roguesweeper.engine.view import View
from roguesweeper.solver.odds import planes
from roguesweeper.solver.odds.planes import Planes

_NUMBERS = range(9)


class Impossible(BadInput):
    """No layout of mines fits the position."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"the position is impossible: {cause}")


class Component(NamedTuple):
    """Clues that are linked by the unknown cells they share, and to no others."""

    stride: int
    clues: Mask
    cells: Mask
    needs: Planes
    """How many of the cells around each clue are mines."""


class Position(NamedTuple):
    """Every hidden cell is in one of `unknown`, `safe` and `mines`."""

    grid: Grid
    total: int
    opened: Mask
    numbers: Planes
    unknown: Mask
    safe: Mask
    mines: Mask
    """Uncovered mines as well as proved ones."""

    @classmethod
    def of(cls, view: View) -> Position:
        if not view.setup.is_plain:
            raise BadInput("odds and bots are for plain boards: one kind of mine and no rule")
        showing = [0] * len(_NUMBERS)
        for (_, value, spread, _), cells in view.clues.items():
            if spread or value not in _NUMBERS:
                raise Impossible(f"{name(view.grid, cells)} does not show a number from 0 to 8")
            showing[value] |= cells
        numbers, opened = planes.of_numbers(showing), sum(showing)
        grid, mines, safe = view.grid, view.shown[0], view.known_safe
        unknown = grid.land & ~(opened | mines | safe)
        return cls(grid, view.mines, opened, numbers, unknown, safe, mines)

    @property
    def mines_left(self) -> int:
        return self.total - self.mines.bit_count()

    def knowing(self, safe: Mask = 0, mines: Mask = 0) -> Position:
        unknown = self.unknown & ~(safe | mines)
        return self._replace(unknown=unknown, safe=self.safe | safe, mines=self.mines | mines)

    def showing(self, bit: Mask, number: int) -> Position:
        """The position if that hidden cell were opened and showed the number."""
        return self._replace(
            opened=self.opened | bit,
            numbers=planes.with_number(self.numbers, bit, number),
            unknown=self.unknown & ~bit,
            safe=self.safe & ~bit,
        )

    def settled(self, until_safe: bool = False) -> Position:
        """With all that single clues prove, or only as much as it takes to find a safe cell."""
        grid, total, opened, numbers, unknown, safe, mines = self
        stride = grid.stride
        while not (until_safe and safe):
            room = planes.count_around(unknown | mines, stride)
            full = opened & ~planes.unequal(numbers, room)
            mines |= grid.grow(full) & unknown
            unknown &= ~mines
            met = opened & ~planes.unequal(numbers, planes.count_around(mines, stride))
            cleared = grid.grow(met) & unknown
            if not cleared:
                break
            safe |= cleared
            unknown ^= cleared
        return Position(grid, total, opened, numbers, unknown, safe, mines)

    def broken_clues(self) -> Mask:
        """The clues with too many mines around them, or too little room."""
        stride = self.grid.stride
        _, over = planes.subtract(self.numbers, planes.count_around(self.mines, stride))
        room = planes.count_around(self.mines | self.unknown, stride)
        _, short = planes.subtract(room, self.numbers)
        return (over | short) & self.opened

    def needs(self) -> Planes:
        """How many more mines each clue needs."""
        return planes.subtract(self.numbers, planes.count_around(self.mines, self.grid.stride))[0]

    def far_cells(self) -> Mask:
        """The unknown cells that touch no clue."""
        return self.unknown & ~self.grid.grow(self.opened)

    def components(self, needs: Planes | None = None) -> Iterator[Component]:
        stride, unknown, needs = self.grid.stride, self.unknown, needs or self.needs()
        waiting = self.opened & self.grid.grow(unknown)
        while waiting:
            clues, linked = 0, waiting & -waiting
            # `Grid.grow`, from clues to cells and back, written out because this is run so often.
            while linked != clues:
                clues = linked
                cells = clues | clues << 1 | clues >> 1
                cells = (cells | cells << stride | cells >> stride) & unknown
                linked = cells | cells << 1 | cells >> 1
                linked = (linked | linked << stride | linked >> stride) & waiting
            waiting ^= clues
            yield Component(stride, clues, cells, planes.within(needs, clues))


def first_cell(grid: Grid, cells: Mask) -> Cell:
    return grid.cell((cells & -cells).bit_length() - 1)


def name(grid: Grid, cells: Mask) -> str:
    """What a message calls the first of the cells."""
    row, column = cell = first_cell(grid, cells)
    return f"{cell_name(cell)} (row {row + 1}, column {column + 1})"
