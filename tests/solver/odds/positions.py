"""Small positions, and their odds found the slow way: by trying every layout."""

from fractions import Fraction
from itertools import combinations

from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Grid
from roguesweeper.engine.kinds import PLAIN
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.random import Rng
from roguesweeper.engine.setup import Setup, Stock
from roguesweeper.generator.plain import scattered


def small_view(seed):
    """Any mix of open, hidden, flagged, uncovered and sounded cells, and water."""
    rng = Rng.of("small view", seed)
    width, height = rng.between(1, 6), rng.between(1, 4)
    cells = [(row, column) for row in range(height) for column in range(width)]
    land = [cell for cell in cells if rng.chance(90)] or cells
    grid = Grid.of(width, height, land)
    mines = grid.mask(rng.sample(land, rng.between(0, 5)))
    layout = Layout(Setup(grid, (Stock(PLAIN, mines.bit_count(), grid.land),)), (mines,))

    def some(among, percent):
        return grid.mask(cell for cell in grid.cells(among) if rng.chance(percent))

    opened, shown = some(layout.safe, 40), some(mines, 10)
    flags = some(grid.land & ~(opened | shown), 10)
    return Board(layout, opened, flags, shown, sounded=some(layout.safe, 5)).view


def fitting_layouts(view):
    """The hidden mines of every layout that the engine would show as this view."""
    grid, fitting = view.grid, []
    for cells in combinations(grid.cells(view.hidden & ~view.known_safe), view.mines_left()[0]):
        clues = Layout(view.setup, (grid.mask(cells) | view.uncovered,)).clues
        if all(seen & clues.get(clue, 0) == seen for clue, seen in view.clues.items()):
            fitting.append(cells)
    return fitting


def true_odds(view):
    layouts = fitting_layouts(view)
    return {
        cell: Fraction(sum(cell in mines for mines in layouts), len(layouts))
        for cell in view.hidden_cells()
    }


def lattice(width, height, mines, seed=0):
    """A board with every other cell of every other row open: as wide as a frontier gets."""
    layout = scattered(width, height, mines, (1, 1), Rng.of("lattice", seed), blank=False)
    cells = [(row, column) for row in range(1, height, 2) for column in range(1, width, 2)]
    return Board(layout, layout.grid.mask(cells) & layout.safe)


def strewn(side, seed):
    """A square with a fifth of its cells mined, and three in ten of the others open."""
    rng = Rng.of("strewn", seed)
    layout = scattered(side, side, side * side // 5, (0, 0), rng, blank=False)
    opened = (cell for cell in layout.grid.cells(layout.safe) if rng.chance(30))
    return Board(layout, layout.grid.mask(opened)).view
