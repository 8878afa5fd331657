"""Counting the layouts of a component without listing them.

Cells that touch the same clues form a group. The sweep takes one group at a time, and layouts
that leave every clue with the same need are one *state* from then on.

A state is an integer with a field for each clue, which holds 15 less the clue's need. One
addition puts a mine beside several clues, and a clue with a mine too many carries into the top
bit of its field.

Layouts are counted by their number of mines, as a polynomial packed into one integer, so that a
shift adds a mine to every layout and a product joins two halves.
"""

from functools import cached_property, lru_cache, reduce
from itertools import combinations
from math import comb
from operator import or_
from typing import Protocol

from roguesweeper.engine.grid import Mask, indices
from roguesweeper.solver.odds.order import sweep_order
from roguesweeper.solver.odds.planes import number_at
from roguesweeper.solver.odds.position import Component

_FIELD = 5
_MET = 15

_TINY, _SMALL = 15, 45
"""Widths that serve any component of so many cells, and spare a pass to find the least."""
_CROWDED = 24
"""The number of states from which a layer's polynomials are worth shortening."""

# A step of work is one state, and more if its integer or its polynomial is this many bits long.
_LONG_STATE = 1500
_LONG_POLYNOMIAL = 2000

Group = tuple[int, Mask, int]
"""What one of its mines adds to a state, its cells, and how many they are."""
Layer = dict[int, int]
"""The states between two groups, each with a count or a polynomial."""


class TooWide(Exception):
    """Counting would take more steps than were allowed."""


class Counted(Protocol):
    """The layouts of a component: `counts[i]` of them have `fewest + i` mines."""

    component: Component
    fewest: int
    counts: list[int]
    steps: int

    @property
    def mined(self) -> list[tuple[list[int], Mask]]:
        """Cells of equal odds, with the `counts` of the layouts that mine a given one of them.

        The list ends early where the rest would be 0, so it is empty for safe cells.
        """


class Sweep:
    """A component that is `Counted` in one pass over its groups."""

    def __init__(self, component: Component, limit: int) -> None:
        self.component = component
        self.steps, self._limit = 0, limit
        self._start, self.groups = _encode(component, sweep_order(component))
        # A term is as wide as the number of layouts can be. With no width at all, the terms
        # fall together and the sweep gives that very number.
        self._width = _SMALL if component.cells.bit_count() > _TINY else _TINY
        if component.cells.bit_count() > _SMALL:
            self._width = sum(self._forward(0)[-1][0].values()).bit_length()
        self._layers = self._forward(self._width)
        last, dropped = self._layers[-1]
        self.fewest = 0
        self.counts: list[int] = []
        if last:
            whole = sum(last.values())
            lowest = ((whole & -whole).bit_length() - 1) // self._width
            self.fewest = lowest + dropped // self._width
            self.counts = self._unpack(whole >> lowest * self._width)

    @cached_property
    def mined(self) -> list[tuple[list[int], Mask]]:
        choices, excess = _choices(self._width), self.fewest * self._width
        tails, dropped = dict.fromkeys(self._layers[-1][0], 1), 0
        cells_by_polynomial: dict[int, Mask] = {}
        for (unit, cells, size), (heads, dropped_before) in zip(
            self.groups[::-1], self._layers[-2::-1], strict=True
        ):
            earlier: Layer = {}
            through, terms = 0, choices[size]
            for state, tail in tails.items():
                for ways, ways_with_cell in terms:
                    if state in heads:
                        earlier[state] = earlier.get(state, 0) + tail * ways
                        if ways_with_cell:
                            through += heads[state] * tail * ways_with_cell
                    state -= unit
            through = through << dropped + dropped_before >> excess
            cells_by_polynomial[through] = cells_by_polynomial.get(through, 0) | cells
            tails = earlier
            if len(tails) >= _CROWDED:
                dropped += _shorten(tails, self._width)
        return [(self._unpack(packed), cells) for packed, cells in cells_by_polynomial.items()]

    @cached_property
    def safe(self) -> Mask:
        """The cells that are safe whatever the mine total."""
        return sum([cells for counts, cells in self.mined if not counts])

    def layouts(self) -> list[Mask]:
        """The mines of every layout. Only for a component that has few."""
        tails = {state: [0] for state in self._layers[-1][0]}
        for (unit, cells, size), (heads, _) in zip(
            self.groups[::-1], self._layers[-2::-1], strict=True
        ):
            bits = [1 << index for index in indices(cells)]
            earlier: dict[int, list[Mask]] = {}
            for state, endings in tails.items():
                for mines in range(size + 1):
                    if state - mines * unit in heads:
                        grown = earlier.setdefault(state - mines * unit, [])
                        for chosen in map(sum, combinations(bits, mines)):
                            grown += [ending | chosen for ending in endings]
            tails = earlier
        return tails[self._start]

    def _forward(self, width: int) -> list[tuple[Layer, int]]:
        """The states in which every clue can still be met, and the bits dropped from each layer."""
        ones = room = 0
        for unit, _, size in self.groups:
            ones |= unit
            room += unit * size
        # Adding `room` makes a field carry if the cells to come can still meet its clue.
        room += ones
        carries, choices = ones << _FIELD - 1, _choices(width)
        price = 1 + ones.bit_length() // _LONG_STATE
        layer, dropped = {self._start: 1}, 0
        layers = [(layer, dropped)]
        for unit, _, size in self.groups:
            room -= unit * size
            following: Layer = {}
            terms = choices[size]
            for state, head in layer.items():
                for ways, _ in terms:
                    if state & carries:
                        break
                    if state + room & carries == carries:
                        following[state] = following.get(state, 0) + head * ways
                    state += unit
            layer = following
            self.steps += len(layer) * price
            if layer and width and (len(layer) >= _CROWDED or head >> _LONG_POLYNOMIAL):
                dropped += _shorten(layer, width)
                length = max(layer.values()).bit_length() // _LONG_POLYNOMIAL
                self.steps += len(layer) * length * length
            if self.steps > self._limit:
                raise TooWide
            layers.append((layer, dropped))
        return layers

    def _unpack(self, polynomial: int) -> list[int]:
        terms, width = [], self._width
        while polynomial:
            terms.append(polynomial & (1 << width) - 1)
            polynomial >>= width
        return terms


@lru_cache(maxsize=128)
def _choices(width: int) -> dict[int, list[tuple[int, int]]]:
    """By a group's size and its mines, as terms: the ways to lay them, and those on one cell."""
    choices: dict[int, list[tuple[int, int]]] = {}
    for size in range(1, 9):
        terms = [comb(size, mines) << mines * width for mines in range(size + 1)]
        choices[size] = [(term, term * mines // size) for mines, term in enumerate(terms)]
    return choices


def _shorten(layer: Layer, width: int) -> int:
    """Drop the low terms that none of the polynomials has. Returns how many bits went."""
    union = reduce(or_, layer.values())
    lowest = (union & -union).bit_length() - 1
    if dropped := lowest - lowest % width:
        for state in layer:
            layer[state] >>= dropped
    return dropped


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
    return start, [(unit, mask, mask.bit_count()) for unit, mask in ordered]
