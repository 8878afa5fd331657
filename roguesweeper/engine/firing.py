"""Where a chain runs and what a blast covers. Both are read from the view, and so tell nothing."""

from collections import deque
from typing import NamedTuple

from roguesweeper.engine.errors import Refused
from roguesweeper.engine.grid import Cell, Grid, Mask
from roguesweeper.engine.kinds import MineKind
from roguesweeper.engine.setup import Setup
from roguesweeper.engine.view import View


class Blast(NamedTuple):
    mine: Cell
    cells: frozenset[Cell]
    """They may be water, or lie off the board."""
    force: int
    """The pips that it takes from each foe in it."""


def blast_of(setup: Setup, kind: MineKind, mine: Cell) -> Blast:
    """Its own cell and all that would count it, with the size of its weight there."""
    row, column = mine
    cells = frozenset([mine, *((row + down, column + right) for down, right in kind.area)])
    boost = setup.boost if setup.boosted & setup.grid.bit(mine) else 1
    return Blast(mine, cells, abs(kind.weight * boost))


def fireable_bit(view: View, cell: Cell) -> Mask:
    """Raises `Refused` unless the cell is hidden, or is a mine in sight that has not gone off."""
    if cell not in view.grid:
        raise Refused("That is not on the board.")
    bit = view.grid.bit(cell)
    if bit & view.opened:
        raise Refused("That cell is open, so there is no mine to fire.")
    if bit & view.uncovered & ~view.live:
        raise Refused("That mine has gone off already.")
    return bit


def chain_from(view: View, cell: Cell) -> list[Cell]:
    """The cells that firing there sets off, if the flags are right. Raises `Refused`.

    A live mine in sight carries the chain as a flag does.
    """
    return chain_through(view.grid, fireable_bit(view, cell), view.flags | view.live)


def chain_through(grid: Grid, first: Mask, links: Mask) -> list[Cell]:
    """Breadth first, and in reading order round each mine."""
    chain, queue = [], deque(grid.cells(first))
    links &= ~first
    while queue:
        chain.append(cell := queue.popleft())
        beside = grid.grow(grid.bit(cell)) & links
        queue += grid.cells(beside)
        links &= ~beside
    return chain


def supposed_kind(view: View, cell: Cell) -> MineKind:
    """What the player takes a mine there to be: as seen, as its flag names it, or else plain."""
    stock = view.notes.stock_at(view.grid.bit(cell))
    return view.kind_at(cell) or view.setup.stocks[stock or 0].kind
