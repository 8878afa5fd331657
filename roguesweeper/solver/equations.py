"""The arithmetic under every deduction, free of any board so that its answers can be cached.

A set of sums is a big integer whose bit `n` stands for the sum `n`. A cell adds to every sum at
once with one shift for each state it may be in. Several clues are solved together by making each
the digit of a longer number.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import prod
from typing import NamedTuple

from roguesweeper.engine.clues import Clue
from roguesweeper.engine.grid import indices
from roguesweeper.solver.knowledge import Domain

MOST_SUMS = 1 << 18
"""Clues with more combinations of sums than this are not solved together.

The number only falls as more is known, so the limit never takes a deduction back.
"""
OUTSIDE = -1
"""The slot of cells on which an equation does not depend."""
_REMEMBERED = 1 << 13
"""About three voyages' worth. More saves little time, and each takes a kilobyte."""

Options = tuple[tuple[Domain, int], ...]
"""Each state that a cell may be in, and what it would add."""


class Terms(NamedTuple):
    """How a cell bears on a clue."""

    adds: tuple[int, ...]
    """To the sum, in each state."""
    touches: Domain = 0
    """The states in which it keeps the clue from being blank."""


Census = tuple[tuple[Terms, Domain, int], ...]
"""The cells round a clue: how many there are with those terms and that domain."""


@dataclass(frozen=True, eq=False, slots=True)
class Equation:
    """What a clue still asks of its unsettled cells. Each slot holds cells that are alike."""

    slots: tuple[tuple[Options, int], ...]
    targets: int
    span: int


class Verdict(NamedTuple):
    """What one clue says of the entries of a census."""

    narrowed: tuple[tuple[int, Domain], ...]
    """The entries that lose a state, each with the states it keeps."""
    equation: Equation | None
    """What is left to satisfy afterwards, if anything."""
    slots: tuple[int, ...]
    """Where each entry went in that equation."""


@lru_cache(_REMEMBERED)
def solve_one(clue: Clue, must_touch: bool, census: Census) -> Verdict | None:
    """None if the clue cannot be met."""
    groups, targets = _as_sums(clue, must_touch, census)
    kept = _supported(groups, targets)
    if kept is None:
        return None
    narrowed = tuple((at, left) for at, left in enumerate(kept) if left != census[at][1])
    if narrowed:
        pairs = zip(census, kept, strict=True)
        census = tuple((terms, left, size) for (terms, _, size), left in pairs)
        groups, targets = _as_sums(clue, must_touch, census)
    return Verdict(narrowed, *_simplified(groups, targets))


@lru_cache(_REMEMBERED)
def solve_together(
    equations: tuple[Equation, ...], parts: tuple[tuple[tuple[int, ...], int], ...]
) -> tuple[tuple[int, Domain], ...] | None:
    """The parts that lose a state, with the states they keep; None if the equations conflict.

    A part is a number of cells, with the slot that they have in each equation.
    """
    if prod([equation.span for equation in equations]) > MOST_SUMS:
        return ()
    units, unit, targets = [], 1, 1
    for equation in equations:
        units.append(unit)
        targets = sum([targets << total * unit for total in indices(equation.targets)])
        unit *= equation.span
    groups = []
    for slots, size in parts:
        adds: dict[Domain, int] = {}
        for equation, slot, unit in zip(equations, slots, units, strict=True):
            if slot != OUTSIDE:
                for state, add in equation.slots[slot][0]:
                    adds[state] = adds.get(state, 0) + add * unit
        groups.append((adds.items(), size))
    kept = _supported(groups, targets)
    if kept is None:
        return None
    before = [sum([state for state, _ in options]) for options, _ in groups]
    return tuple([(at, left) for at, left in enumerate(kept) if left != before[at]])


def _as_sums(clue: Clue, must_touch: bool, census: Census) -> tuple[list[tuple[Options, int]], int]:
    """The census as amounts from 0 up, and the sums of them that the clue allows."""
    must_touch = must_touch and all(domain & ~terms.touches for terms, domain, _ in census)
    # While it matters, the number of mines that touch the clue rides along as a lower digit.
    unit = 1 + sum(size for terms, domain, size in census if must_touch and domain & terms.touches)
    groups, least, span = [], 0, 1
    for terms, domain, size in census:
        adds = {
            1 << state: terms.adds[state] * unit + (must_touch and terms.touches >> state & 1)
            for state in indices(domain)
        }
        low = min(adds.values())
        groups.append((tuple((state, add - low) for state, add in adds.items()), size))
        least += low * size
        span += (max(adds.values()) - low) * size
    targets = 0
    for above in range(span):
        total, touching = divmod(least + above, unit)
        if clue.allows(total) and (touching or not must_touch):
            targets |= 1 << above
    return groups, targets


def _simplified(
    groups: list[tuple[Options, int]], targets: int
) -> tuple[Equation | None, tuple[int, ...]]:
    sizes: dict[Options, int] = {}
    reach = 1
    for options, size in groups:
        if any(add for _, add in options):
            sizes[options] = sizes.get(options, 0) + size
            reach = _added(reach, {add for _, add in options}, size)
    if not reach & ~targets:
        return None, ()
    order = sorted(sizes)
    slots = tuple(order.index(options) if options in sizes else OUTSIDE for options, _ in groups)
    return _equation(tuple(sorted(sizes.items())), targets & reach, reach.bit_length()), slots


_equation = lru_cache(_REMEMBERED)(Equation)
"""Equal equations are one object, which makes them quick to look up."""


def _added(sums: int, adds: Collection[int], cells: int) -> int:
    for _ in range(cells):
        before, sums = sums, 0
        for add in adds:
            sums |= before << add
    return sums


def _supported(
    groups: Sequence[tuple[Collection[tuple[Domain, int]], int]], targets: int
) -> list[Domain] | None:
    """For each group, the states that one of its cells has in some way of reaching a target."""
    reach, trail = 1, []
    for options, size in groups:
        adds = {add for _, add in options}
        all_but_one = _added(reach, adds, size - 1)
        trail.append((options, size, adds, all_but_one))
        reach = _added(all_but_one, adds, 1)
    if not reach & targets:
        return None
    kept = []
    for options, size, adds, all_but_one in reversed(trail):
        kept.append(sum([state for state, add in options if all_but_one << add & targets]))
        for _ in range(size):
            after, targets = targets, 0
            for add in adds:
                targets |= after >> add
    return kept[::-1]
