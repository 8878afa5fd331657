"""Where the cursor goes. It stays on land, and crosses water to the next land beyond."""

from roguesweeper.engine.grid import Cell, Grid, Offset
from roguesweeper.engine.view import View
from roguesweeper.ui.board.layers import unfinished_clues


def step(grid: Grid, cell: Cell, direction: Offset) -> Cell:
    """The next land straight ahead; failing that, a diagonal step along the coast."""
    if ahead := _ahead(grid, cell, direction):
        return ahead[0]

    def progress(other: Cell) -> int:
        return (other[0] - cell[0]) * direction[0] + (other[1] - cell[1]) * direction[1]

    beside = grid.cells(grid.grow(grid.bit(cell)))
    return next((other for other in beside if progress(other) > 0), cell)


def edge(grid: Grid, cell: Cell, direction: Offset) -> Cell:
    return (_ahead(grid, cell, direction) or [cell])[-1]


def next_clue(view: View, cell: Cell, forward: bool) -> Cell:
    """The next unfinished clue in reading order, going round at the end."""
    clues = view.grid.cells(unfinished_clues(view)) or [cell]
    if forward:
        return next((clue for clue in clues if clue > cell), clues[0])
    return next((clue for clue in reversed(clues) if clue < cell), clues[-1])


def _ahead(grid: Grid, cell: Cell, direction: Offset) -> list[Cell]:
    distances = range(1, max(grid.width, grid.height))
    line = ((cell[0] + direction[0] * far, cell[1] + direction[1] * far) for far in distances)
    return [other for other in line if other in grid]
