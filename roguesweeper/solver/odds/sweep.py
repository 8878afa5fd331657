"""Counting the layouts of a component without listing them.

Cells that touch the same clues form a group. The sweep takes one group at a time, and layouts
that leave every clue with the same need are one *state* from then on.

A state is an integer with a field for each clue, which holds 15 less the clue's need. One
addition puts a mine beside several clues, and a clue with a mine too many carries into the top
bit of its field.

Layouts are counted by their number of mines, as a polynomial packed into one integer, so that a
shift adds a mine to every layout and a product joins two halves.
"""

from functools import cached_property, reduce
from itertools import combinations
from math import comb
from operator import or_
from typing import NamedTuple

from roguesweeper.engine.grid import Mask, indices
from roguesweeper.solver.odds.order import sweep_order
from roguesweeper.solver.odds.planes import number_at
from roguesweeper.solver.odds.position import Component

_FIELD = 5
_MET = 15
_CHOOSE = [[comb(size, mines) for mines in range(size + 1)] for size in range(9)]

_CROWDED = 24
"""The number of states from which a layer's polynomials are worth shortening."""

# A step of work is one state, and more if its integer or its polynomial is this many bits long.
_LONG_STATE = 1500
_LONG_POLYNOMIAL = 2000

Layer = dict[int, int]
"""The states between two groups, each with a count or a polynomial."""


class TooWide(Exception):
    """Counting would take more steps than were allowed."""


class Group(NamedTuple):
    unit: int
    """What one mine adds to a state."""
    cells: Mask
    size: int


class Sweep:
    """The layouts of a component: `counts[i]` of them have `fewest + i` mines."""

    def __init__(self, component: Component, limit: int) -> None:
        self.component = component
        self.steps, self._limit = 0, limit
        self._start, self.groups = _encode(component, sweep_order(component))
        layers = self._reach()
        self.fewest = 0
        self.counts: list[int] = []
        if layers[-1]:
            self._width = sum(layers[-1].values()).bit_length()
            self._tails = self._finish(layers)
            first, dropped = self._tails[0]
            self.fewest = (dropped + self._shorten(first)) // self._width
            self._terms = range(0, first[self._start].bit_length(), self._width)
            self.counts = self._unpack(first[self._start])

    @cached_property
    def mined(self) -> list[list[int]]:
        """For each group, the `counts` of the layouts in which one given cell of it is a mine."""
        width, heads, dropped, mined = self._width, {self._start: 1}, 0, []
        for (unit, _, size), (tails, dropped_later) in zip(
            self.groups, self._tails[1:], strict=True
        ):
            following = {state: head for state, head in heads.items() if state in tails}
            through = step = shift = 0
            for mines in range(1, size + 1):
                step, shift, joined = step + unit, shift + width, 0
                ways = _CHOOSE[size][mines]
                for state, head in heads.items():
                    if tail := tails.get(state := state + step):
                        following[state] = following.get(state, 0) + (head * ways << shift)
                        joined += head * tail
                through += joined * _CHOOSE[size - 1][mines - 1] << shift
            mined.append(self._unpack(through << dropped + dropped_later >> self.fewest * width))
            heads = following
            if len(heads) >= _CROWDED:
                dropped += self._shorten(heads)
        return mined

    @cached_property
    def safe(self) -> Mask:
        """The cells that are safe whatever the mine total."""
        pairs = zip(self.groups, self.mined, strict=True)
        return sum([group.cells for group, mined in pairs if not any(mined)])

    def layouts(self) -> list[Mask]:
        """The mines of every layout. Only for a component that has few."""
        heads = {self._start: [0]}
        for (unit, cells, size), (tails, _) in zip(self.groups, self._tails[1:], strict=True):
            bits = [1 << index for index in indices(cells)]
            following: dict[int, list[Mask]] = {}
            for state, begun in heads.items():
                for mines in range(size + 1):
                    if state + mines * unit in tails:
                        grown = following.setdefault(state + mines * unit, [])
                        for chosen in map(sum, combinations(bits, mines)):
                            grown += [layout | chosen for layout in begun]
            heads = following
        return heads.popitem()[1]

    def _reach(self) -> list[Layer]:
        """Forward: the states in which each clue can still be met, and the ways to each."""
        ones = reduce(or_, [group.unit for group in self.groups])
        carries = ones << _FIELD - 1
        # Adding `room` makes a field carry if the cells to come can still meet its clue.
        room = ones + sum([unit * size for unit, _, size in self.groups])
        price = 1 + ones.bit_length() // _LONG_STATE
        layers = [layer := {self._start: 1}]
        for unit, _, size in self.groups:
            room -= unit * size
            following: Layer = {}
            choices = _CHOOSE[size]
            for state, count in layer.items():
                for ways in choices:
                    if state & carries:
                        break
                    if state + room & carries == carries:
                        following[state] = following.get(state, 0) + count * ways
                    state += unit
            layers.append(layer := following)
            self._spend(len(layer) * price)
        return layers

    def _finish(self, layers: list[Layer]) -> list[tuple[Layer, int]]:
        """Backward: the ways to finish from each state that has any, and the bits they dropped."""
        width, after, dropped = self._width, dict.fromkeys(layers.pop(), 1), 0
        tails = [(after, dropped)]
        for unit, _, size in reversed(self.groups):
            before: Layer = {}
            choices = _CHOOSE[size]
            for state in layers.pop():
                total = shift = 0
                reached = state
                for ways in choices:
                    if tail := after.get(reached):
                        total += tail * ways << shift
                    reached += unit
                    shift += width
                if total:
                    before[state] = longest = total
            if len(before) >= _CROWDED or longest.bit_length() > _LONG_POLYNOMIAL:
                length = longest.bit_length() - (saved := self._shorten(before))
                dropped += saved
                self._spend(len(before) * (length // _LONG_POLYNOMIAL) ** 2)
            tails.append((after := before, dropped))
        return tails[::-1]

    def _shorten(self, layer: Layer) -> int:
        """Drop the low terms that none of the polynomials has. Returns how many bits went."""
        union = reduce(or_, layer.values())
        lowest = (union & -union).bit_length() - 1
        if dropped := lowest - lowest % self._width:
            for state in layer:
                layer[state] >>= dropped
        return dropped

    def _unpack(self, polynomial: int) -> list[int]:
        term = (1 << self._width) - 1
        return [polynomial >> shift & term for shift in self._terms]

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self._limit:
            raise TooWide


def _encode(component: Component, order: list[int]) -> tuple[int, list[Group]]:
    """The first state, and the groups in the order of their clues."""
    stride = component.stride
    around = (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)
    units = dict.fromkeys(indices(component.cells), 0)
    start, unit = 0, 1
    for clue in reversed(order):
        start += (_MET - number_at(component.needs, 1 << clue)) * unit
        for distance in around:
            if clue + distance in units:
                units[clue + distance] += unit
        unit <<= _FIELD
    cells: dict[int, Mask] = {}
    for index, unit in units.items():
        cells[unit] = cells.get(unit, 0) | 1 << index
    ordered = sorted(cells.items(), reverse=True)
    return start, [Group(unit, mask, mask.bit_count()) for unit, mask in ordered]
