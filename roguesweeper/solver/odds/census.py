"""All the layouts of a position: its components and far cells, joined through the mine total."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import combinations
from math import comb
from operator import mul
from typing import Generic, TypeVar

from roguesweeper.engine.grid import Mask, indices
from roguesweeper.solver.odds.position import Component, Position
from roguesweeper.solver.odds.sweep import Counted, Sweep, TooWide

WORK_LIMIT = 1_200_000
"""Steps for one position: a few seconds, and a few hundred megabytes."""
_LAST_CHANCE = 2_000
_BITS_PER_STEP = 1500

Part = TypeVar("Part", bound=Counted)
Share = tuple[int, Mask]
"""Cells of equal odds, after the number of layouts in which a given one of them is a mine."""


def sweep_all(
    position: Position, limit: int, sweeper: Callable[[Component, int], Sweep]
) -> tuple[list[Sweep], list[Component]]:
    return count_all(position.components(), sweeper, limit, position.unknown)


def count_all(
    components: Iterable[Component],
    count: Callable[[Component, int], Part],
    limit: int,
    unknown: Mask,
) -> tuple[list[Part], list[Component]]:
    """The components that could be counted, and those that were too wide.

    Once the limit is spent, or is sure to be in joining them, the rest get only a short try.
    """
    parts, wide = [], []
    steps = products = terms = 0
    most_products = _most_products(unknown, limit)
    for component in components:
        hopeful = steps < limit and products <= most_products
        allowed = limit if hopeful else min(limit, _LAST_CHANCE)
        try:
            parts.append(part := count(component, allowed))
        except TooWide:
            wide.append(component)
            steps += allowed
        else:
            steps += part.steps
            products += terms * (len(part.counts) - 1)
            terms += len(part.counts) - 1
    return parts, wide


class Join(Generic[Part]):
    """How many layouts fit a position, in exact integers. Raises `TooWide` past the limit."""

    def __init__(self, position: Position, sweeps: list[Part], limit: int = WORK_LIMIT) -> None:
        self.position = position
        # Components with a fixed number of mines come first, where they cost the least.
        self.sweeps = sorted(sweeps, key=lambda sweep: len(sweep.counts))
        self.far = position.far_cells()
        self._spare = position.mines_left - sum([sweep.fewest for sweep in sweeps])
        """The mines beyond the fewest that the components can hold."""
        self._check_work(limit)
        self._before = [[1]]
        for sweep in self.sweeps:
            self._before.append(_convolve(self._before[-1], sweep.counts))
        self._far_ways = _choices(self.far.bit_count(), self._spare, len(self._before[-1]))
        self.layouts: int = sum(map(mul, self._before[-1], self._far_ways))

    def share_out(self) -> list[Share]:
        """Every unknown cell, in groups of equal odds."""
        shares = []
        weights = self._far_ways
        if self.far:
            spare = range(self._spare, -1, -1)
            mines = sum(map(mul, map(mul, self._before[-1], weights), spare))
            shares.append((mines // self.far.bit_count(), self.far))
        # `weights[i]`: the ways to fill all that comes later, if i spare mines are used by here.
        for sweep, before in zip(self.sweeps[::-1], self._before[-2::-1], strict=True):
            if len(sweep.counts) == 1:
                elsewhere = [self.layouts // sweep.counts[0]]
            else:
                elsewhere = _correlate(before, weights, len(sweep.counts))
                weights = _correlate(sweep.counts, weights, len(before))
            shares += [(sum(map(mul, mined, elsewhere)), cells) for mined, cells in sweep.mined]
        return shares

    def _check_work(self, limit: int) -> None:
        products, terms = 0, 1
        for sweep in self.sweeps:
            products += terms * len(sweep.counts)
            terms += len(sweep.counts) - 1
        if products > _most_products(self.position.unknown, limit):
            raise TooWide


class Census(Join[Sweep]):
    """A join of sweeps, which can also tell the layouts themselves, as the bots need."""

    @cached_property
    def shares(self) -> list[Share]:
        return self.share_out()

    @cached_property
    def safe(self) -> Mask:
        return self.position.safe | sum([cells for mined, cells in self.shares if not mined])

    @cached_property
    def mines(self) -> Mask:
        certain = [cells for mined, cells in self.shares if mined == self.layouts]
        return self.position.mines | sum(certain)

    def listed(self) -> Iterator[Mask]:
        """The unknown mines of every layout. Only for a position whose components have few."""
        partial = [0]
        for sweep in self.sweeps:
            layouts = sweep.layouts()
            partial = [first | second for first in partial for second in layouts]
        far, left = [1 << index for index in indices(self.far)], self.position.mines_left
        for near in partial:
            if (rest := left - near.bit_count()) >= 0:
                for chosen in combinations(far, rest):
                    yield near | sum(chosen)


def _most_products(unknown: Mask, limit: int) -> int:
    """How many multiplications a census may take. More cells make longer numbers."""
    return 2 * limit // (1 + unknown.bit_count() // _BITS_PER_STEP)


def _convolve(first: list[int], second: list[int]) -> list[int]:
    if len(first) == 1:
        return [first[0] * count for count in second]
    product = [0] * (len(first) + len(second) - 1)
    for offset, factor in enumerate(second):
        for place, count in enumerate(first, offset):
            product[place] += count * factor
    return product


def _correlate(counts: list[int], weights: list[int], length: int) -> list[int]:
    return [sum(map(mul, counts, weights[offset:])) for offset in range(length)]


def _choices(cells: int, most: int, length: int) -> list[int]:
    """The ways to lay `most` mines on the cells, then one fewer, and so on."""
    choices, ways = [], 0
    for mines in range(most, most - length, -1):
        if not 0 <= mines <= cells:
            ways = 0
        else:
            ways = ways * (mines + 1) // (cells - mines) if ways else comb(cells, mines)
        choices.append(ways)
    return choices
