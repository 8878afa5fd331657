"""The order in which a sweep takes the clues of a component.

A clue is open from the first of its cells to the last, and each open clue multiplies the states
of the sweep. A good order keeps few open at a time.
"""

from roguesweeper.engine.grid import Mask, indices
from roguesweeper.solver.odds.position import Component

_FEW_CLUES, _SEVERAL_CLUES = 12, 20
"""A few are quick in any order, and several in the first good one."""
_NARROW = 60
"""The cost for each clue at which looking for a better order takes longer than it saves."""
_STATES_PER_CLUE = 3


def sweep_order(component: Component) -> list[int]:
    """The bit positions of the clues."""
    by_row = list(indices(component.clues))
    if len(by_row) <= _FEW_CLUES:
        return by_row
    links = _links(component, by_row)
    order = _greedy(links, by_row[0])
    if len(order) <= _SEVERAL_CLUES or _cost(links, order) <= _NARROW * len(order):
        return order
    by_column = sorted(by_row, key=lambda clue: clue % component.stride)
    others = [_greedy(links, first) for first in (by_row[-1], by_column[0], by_column[-1])]
    return min(order, by_row, by_column, *others, key=lambda order: _cost(links, order))


def _links(component: Component, clues: list[int]) -> dict[int, Mask]:
    """For each clue, those with which it shares a cell, itself included."""
    stride, cells = component.stride, component.cells
    block = 7 | 7 << stride | 7 << 2 * stride
    links = {}
    for clue in clues:
        near = block << clue >> stride + 1 & cells
        near |= near << 1 | near >> 1
        links[clue] = (near | near << stride | near >> stride) & component.clues
    return links


def _greedy(links: dict[int, Mask], first: int) -> list[int]:
    """Always take the open clue that opens the fewest others."""
    order, waiting, unseen = [], [first], ~(1 << first)
    while waiting:
        clue = waiting[0]
        if len(waiting) > 1 and links[clue] & unseen:
            opens = [(links[other] & unseen).bit_count() for other in waiting]
            clue = waiting[opens.index(min(opens))]
        waiting.remove(clue)
        order.append(clue)
        fresh = links[clue] & unseen
        unseen ^= fresh
        while fresh:
            waiting.append(highest := fresh.bit_length() - 1)
            fresh ^= 1 << highest
    return order


def _cost(links: dict[int, Mask], order: list[int]) -> int:
    cost = seen = 0
    for closed, clue in enumerate(order):
        seen |= links[clue]
        cost += _STATES_PER_CLUE ** (seen.bit_count() - closed - 1)
    return cost
