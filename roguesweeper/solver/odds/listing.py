"""Counting the layouts of a component by listing them, which is quickest while they are few.

In real games most components have under a dozen.
"""

from functools import lru_cache
from itertools import combinations

from roguesweeper.engine.grid import Mask, indices
from roguesweeper.solver.odds.position import Component
from roguesweeper.solver.odds.sweep import Counted, Sweep

_MOST_LAYOUTS = 255
"""So that a count fits a byte."""
_MOST_CLUES = 60


def counted(component: Component, limit: int) -> Counted:
    """A listing if the layouts are few, and otherwise a sweep. Raises `TooWide` past the limit."""
    clues = component.clues.bit_count()
    if clues <= _MOST_CLUES and clues < limit and (layouts := _layouts(component)):
        return Listing(component, layouts)
    return Sweep(component, limit)


class Listing:
    __slots__ = ("component", "counts", "fewest", "mined", "steps")

    def __init__(self, component: Component, layouts: list[Mask]) -> None:
        self.component, self.steps = component, len(layouts)
        layouts.sort(key=int.bit_count)
        self.fewest = fewest = layouts[0].bit_count()
        self.counts = [0] * (layouts[-1].bit_count() - fewest + 1)
        for layout in layouts:
            self.counts[layout.bit_count() - fewest] += 1
        if len(layouts) == 1:
            self.mined = [([1], layouts[0]), ([], component.cells ^ layouts[0])]
        else:
            self.mined = _mined(component.cells, layouts, fewest)


def _mined(cells: Mask, layouts: list[Mask], fewest: int) -> list[tuple[list[int], Mask]]:
    # How often each cell is a mine, in binary: a mask for each digit, and a byte of digits for
    # each number of mines.
    digits: dict[int, Mask] = {}
    for carry in layouts:
        worth = 1 << 8 * (carry.bit_count() - fewest)
        while carry:
            digit = digits.get(worth, 0)
            digits[worth], carry = digit ^ carry, digit & carry
            worth *= 2
    groups = [(0, cells)]
    for worth, digit in digits.items():
        split = []
        for times, cells in groups:
            if inside := cells & digit:
                split.append((times + worth, inside))
            if inside != cells:
                split.append((times, cells ^ inside))
        groups = split
    return [
        (list(times.to_bytes((times.bit_length() + 7) // 8, "little")), cells)
        for times, cells in groups
    ]


def _layouts(component: Component) -> list[Mask]:
    """The mines of every layout; none at all if they are too many."""
    stride, clues, cells, (ones, twos, fours, eights) = component
    block, ways_by_cells = _tables(stride)
    # Cells are held a row and a column on, so that a clue's index is that of its block.
    corner = stride + 1
    cells = unseen = cells << corner
    layouts, at = [0], clues.bit_length() - 1
    while True:
        bit = 1 << at
        clues ^= bit
        need = (ones & bit and 1) + (twos & bit and 2) + (fours & bit and 4) + (eights & bit and 8)
        around = block << at
        near = around & cells
        fresh = around & unseen
        unseen ^= fresh
        ways, grown = ways_by_cells[fresh >> at], []
        for layout in layouts:
            for mines in ways[need - (layout & near).bit_count()]:
                grown.append(layout | mines << at)
        layouts = grown
        if len(layouts) > _MOST_LAYOUTS:
            return []
        if not clues:
            return [layout >> corner for layout in layouts]
        # Going on from a clue that shares cells with the last keeps the list short.
        at = (around >> corner & clues or _beside(cells ^ unseen, stride) & clues).bit_length() - 1


def _beside(cells: Mask, stride: int) -> Mask:
    """The clues that touch cells which are held a row and a column on."""
    cells |= cells >> 1 | cells >> 2
    return cells | cells >> stride | cells >> 2 * stride


class _Ways(dict[Mask, list[list[Mask]]]):
    """For some cells of a block, by a number of mines from -8 to 15: the ways to lay them."""

    def __missing__(self, cells: Mask) -> list[list[Mask]]:
        bits = [1 << index for index in indices(cells)]
        ways = [list(map(sum, combinations(bits, mines))) for mines in range(len(bits) + 1)]
        self[cells] = ways + [[]] * (24 - len(ways))
        return self[cells]


@lru_cache(maxsize=16)
def _tables(stride: int) -> tuple[Mask, _Ways]:
    return 7 | 7 << stride | 7 << 2 * stride, _Ways()
