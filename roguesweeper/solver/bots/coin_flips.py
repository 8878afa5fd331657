"""Guesses that no later dig can spare. Taken early, they cost the same and may tell something."""

from collections.abc import Iterator

from roguesweeper.engine.grid import Area, Mask, indices
from roguesweeper.solver.bots.counting import quick_census
from roguesweeper.solver.odds import planes
from roguesweeper.solver.odds.census import Census
from roguesweeper.solver.odds.position import Position

_SHAPES: tuple[tuple[Area, Area, Area], ...] = (
    (((0, 0),), ((0, 1),), ((-1, -1), (0, -1), (1, -1), (-1, 2), (0, 2), (1, 2))),
    (((0, 0),), ((1, 0),), ((-1, -1), (-1, 0), (-1, 1), (2, -1), (2, 0), (2, 1))),
    (((0, 0), (1, 1)), ((0, 1), (1, 0)), ((-1, -1), (-1, 2), (2, -1), (2, 2))),
)
"""Side by side, one above the other, and a square: the two sides, and the cells that see both
differently."""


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


def looming_flips(census: Census) -> Iterator[tuple[Mask, float]]:
    """The 50/50s that may yet arise: the cells that would take part, and how likely each is.

    One arises if the few cells that could tell its two sides apart all turn out to be mines.
    """
    position = census.position
    grid, unknown = position.grid, position.unknown
    for heads, tails, witnesses in _SHAPES:
        anchors = unknown
        for down, right in heads + tails:
            anchors &= grid.shift(unknown, (-down, -right))
        anchors &= ~grid.spread(position.opened, _reversed(witnesses))
        for anchor in indices(_with_few(position, anchors, witnesses)):
            mined, safe = grid.spread(1 << anchor, heads), grid.spread(1 << anchor, tails)
            mined |= grid.spread(1 << anchor, witnesses) & unknown
            if one_side := quick_census(position.knowing(safe, mined).settled()):
                yield mined | safe, 2 * one_side.layouts / census.layouts


def _with_few(position: Position, anchors: Mask, witnesses: Area) -> Mask:
    """The anchors with at most two unknown witnesses; with more, a 50/50 is too unlikely."""
    one = two = three = 0
    for offset in _reversed(witnesses):
        cells = position.grid.shift(position.unknown, offset)
        one, two, three = one | cells, two | one & cells, three | two & cells
    return anchors & ~three


def _reversed(area: Area) -> Area:
    return tuple((-down, -right) for down, right in area)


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
