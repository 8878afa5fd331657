"""Distances over land, and lots drawn among cells."""

from collections.abc import Iterator

from roguesweeper.engine.grid import Grid, Mask, indices
from roguesweeper.engine.random import Rng


def ripples(grid: Grid, centre: Mask) -> Iterator[Mask]:
    """The cells, then those one step away over land, then two, and so on."""
    reached = ring = centre
    while ring:
        yield ring
        ring = grid.grow(reached) & ~reached
        reached |= ring


def within(grid: Grid, centre: Mask, steps: int) -> Mask:
    for _ in range(steps):
        centre = grid.grow(centre)
    return centre


def nearest(grid: Grid, centre: Mask, among: Mask) -> Mask:
    """Those of `among` that are the fewest steps from `centre`."""
    return next((ring & among for ring in ripples(grid, centre) if ring & among), 0)


def pick(cells: Mask, rng: Rng) -> Mask:
    """One of the cells, of which there must be some."""
    count = cells.bit_count()
    above = count - rng.below(count)
    if above == count:
        return cells & -cells
    # Found by halving, since walking through a large board would cost more than its proof.
    low, high = 0, cells.bit_length()
    while high - low > 1:
        middle = (low + high) // 2
        if (cells >> middle).bit_count() >= above:
            low = middle
        else:
            high = middle
    return 1 << low


def pick_many(cells: Mask, count: int, rng: Rng) -> Mask:
    return sum(1 << index for index in rng.sample(list(indices(cells)), count))
