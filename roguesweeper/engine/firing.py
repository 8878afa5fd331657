"""Where a chain runs and what a blast covers. Both are read from the view, and so tell nothing."""

from collections import deque
from functools import cache
from typing import NamedTuple

from roguesweeper.engine.errors import Refused
from roguesweeper.engine.grid import Area, Cell, Grid, Mask
from roguesweeper.engine.kinds import MineKind
from roguesweeper.engine.setup import Setup
from roguesweeper.engine.view import View


class Blast(NamedTuple):
    mine: Cell
    cells: frozenset[Cell]
    """They may be water, or lie off the board."""
    force: int
    """The pips that it takes from each foe in it."""


class ChainRules(NamedTuple):
    """What gear has changed in the way that chains run."""

    jump: int = 0
    """The widest gap that a chain crosses."""
    relays: Mask = 0
    """Cells that pass a chain on, and do not go off."""
    loaded: Mask = 0
    """Craters that can go off again. Only a chain that starts at one of them sets off others."""


PLAIN_CHAINS = ChainRules()


def blast_of(setup: Setup, kind: MineKind, mine: Cell) -> Blast:
    """Its own cell and all that would count it, with the size of its weight there."""
    row, column = mine
    cells = frozenset([mine, *((row + down, column + right) for down, right in kind.area)])
    boost = setup.boost if setup.boosted & setup.grid.bit(mine) else 1
    return Blast(mine, cells, abs(kind.weight * boost))


def widened(blast: Blast, by: int) -> Blast:
    cells = (
        (row + down, column + right) for row, column in blast.cells for down, right in _square(by)
    )
    return blast._replace(cells=frozenset(cells)) if by else blast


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


def chain_from(
    view: View, cell: Cell, rules: ChainRules = PLAIN_CHAINS, flags: Mask | None = None
) -> list[Cell]:
    """The cells that firing there sets off, if the flags are right. Raises `Refused`.

    A live mine in sight carries the chain as a flag does. `flags` stand in for the view's.
    """
    links = (view.flags if flags is None else flags & view.hidden) | view.live
    if crater := view.grid.land_among([cell]) & rules.loaded:
        return chain_through(view.grid, crater, links | rules.loaded, rules)
    return chain_through(view.grid, fireable_bit(view, cell), links, rules)


def chain_through(
    grid: Grid, first: Mask, links: Mask, rules: ChainRules = PLAIN_CHAINS
) -> list[Cell]:
    """Breadth first, and in reading order round each mine."""
    chain, queue = [], deque(grid.cells(first))
    mines, left = links | first, (links | rules.relays) & ~first
    while queue:
        bit = grid.bit(cell := queue.popleft())
        if bit & mines:
            chain.append(cell)
        near = grid.spread(bit, _square(1 + rules.jump)) if rules.jump else grid.grow(bit)
        queue += grid.cells(near & left)
        left &= ~near
    return chain


@cache
def _square(reach: int) -> Area:
    span = range(-reach, reach + 1)
    return tuple((down, right) for down in span for right in span)


def supposed_kind(view: View, cell: Cell) -> MineKind:
    """What the player takes a mine there to be: as seen, as its flag names it, or else plain."""
    stock = view.notes.stock_at(view.grid.bit(cell))
    return view.kind_at(cell) or view.setup.stocks[stock or 0].kind
