"""The order in which a sweep takes the clues of a component.

A clue is open from the first of its cells to the last, and each open clue multiplies the states
of the sweep. A good order keeps few open at a time.
"""

from roguesweeper.engine.grid import indices
from roguesweeper.solver.odds.position import Component

_FEW_CLUES, _SEVERAL_CLUES = 12, 20
"""A few are quick in any order, and several in the first good one."""
_NARROW = 60
"""The cost for each clue at which looking for a better order takes longer than it saves."""
_STATES_PER_CLUE = 3

Links = list[int]
"""For each clue, by its place in reading order, a bit for each with which it shares a cell."""


def sweep_order(component: Component) -> list[int]:
    """The bit positions of the clues."""
    clues = list(indices(component.clues))
    if len(clues) <= _FEW_CLUES:
        return clues
    links = _links(component, clues)
    order = _greedy(links, 0)
    if len(order) > _SEVERAL_CLUES and _cost(links, order) > _NARROW * len(order):
        by_row = list(range(len(clues)))
        by_column = sorted(by_row, key=lambda place: clues[place] % component.stride)
        others = [_greedy(links, first) for first in (by_row[-1], by_column[0], by_column[-1])]
        order = min(order, by_row, by_column, *others, key=lambda order: _cost(links, order))
    return [clues[place] for place in order]


def _links(component: Component, clues: list[int]) -> Links:
    stride = component.stride
    around = (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)
    touching = dict.fromkeys(indices(component.cells), 0)
    near = [[clue + away for away in around if clue + away in touching] for clue in clues]
    for place, cells in enumerate(near):
        for cell in cells:
            touching[cell] |= 1 << place
    links = []
    for cells in near:
        linked = 0
        for cell in cells:
            linked |= touching[cell]
        links.append(linked)
    return links


def _greedy(links: Links, first: int) -> list[int]:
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


def _cost(links: Links, order: list[int]) -> int:
    cost = seen = 0
    for closed, clue in enumerate(order):
        seen |= links[clue]
        cost += _STATES_PER_CLUE ** (seen.bit_count() - closed - 1)
    return cost
