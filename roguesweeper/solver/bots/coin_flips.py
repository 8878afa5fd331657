"""Guesses that no later dig can spare. Taken early, they cost the same and may tell something."""

from collections.abc import Iterator

from roguesweeper.engine.grid import Mask, indices
from roguesweeper.solver.odds import planes
from roguesweeper.solver.odds.census import Census
from roguesweeper.solver.odds.position import Position


def forced_flip(census: Census) -> Mask:
    """Cells of a 50/50 whose two sides look the same from every other cell, if there is one."""
    position = census.position
    stride, witnesses = position.grid.stride, position.grid.land & ~position.mines
    ones = planes.holding(position.needs(), position.opened, 1)
    for heads, tails in (*_chains(position, ones), *_twins(census, ones)):
        seen = planes.unequal(
            planes.count_around(heads, stride), planes.count_around(tails, stride)
        )
        if heads.bit_count() == tails.bit_count() and not seen & witnesses & ~(heads | tails):
            return heads | tails
    return 0


def _chains(position: Position, ones: Mask) -> Iterator[tuple[Mask, Mask]]:
    """Two sets of cells of which exactly one is all mines, by clues with one mine in two cells."""
    grid, unknown = position.grid, position.unknown
    links = planes.holding(planes.count_around(unknown, grid.stride), ones, 2)
    pairs = [grid.grow(1 << link) & unknown for link in indices(links)]
    while pairs:
        heads, tails = pairs[0] & -pairs[0], 0
        while linked := [pair for pair in pairs if pair & (heads | tails)]:
            for pair in linked:
                pairs.remove(pair)
                if pair & heads:
                    tails |= pair & ~heads
                else:
                    heads |= pair & ~tails
        yield heads, tails


def _twins(census: Census, ones: Mask) -> Iterator[tuple[Mask, Mask]]:
    """Two cells with at most one mine: either both are safe, or they are a 50/50."""
    beside_a_one = census.position.grid.grow(ones)
    for sweep in census.sweeps:
        for _, cells, size in sweep.groups:
            if size == 2 and cells & beside_a_one:
                yield cells & -cells, cells & cells - 1
