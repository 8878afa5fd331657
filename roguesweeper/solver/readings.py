"""Constraints read against what is known, alone or together."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from roguesweeper.engine.grid import Mask
from roguesweeper.engine.notation import cell_name
from roguesweeper.solver.constraints import Constraint, Source
from roguesweeper.solver.equations import OUTSIDE, Equation, solve_one, solve_together
from roguesweeper.solver.knowledge import SAFE, Contradiction, Domain, Knowledge

Narrowing = list[tuple[Mask, Domain]]
"""Cells that lose a state, with the states they keep."""


@dataclass(eq=False, slots=True)
class Reading:
    """A constraint that is not yet sure to be met."""

    constraint: Constraint
    equation: Equation
    live: Mask
    """The cells on which that depends."""
    slots: list[tuple[int, Mask]]
    """The cells of each slot of the equation, and all others as OUTSIDE."""


def read(constraint: Constraint, knowledge: Knowledge) -> tuple[Narrowing, Reading | None]:
    """What the constraint proves alone, and what it still asks once that is known."""
    census, masks = [], []
    scope = constraint.scope
    for domain, cells in knowledge.cells.items():
        if domain != SAFE and cells & scope:
            for terms, members in constraint.classes:
                if alike := cells & members:
                    census.append((terms, domain, alike.bit_count()))
                    masks.append(alike)
    verdict = solve_one(constraint.clue, constraint.must_touch, tuple(census))
    if verdict is None:
        raise _contradiction([constraint])
    narrowed, equation, places = verdict
    narrowing = [(masks[at], kept) for at, kept in narrowed] if narrowed else []
    if equation is None:
        return narrowing, None
    slots = [0] * len(equation.slots)
    for at, place in enumerate(places):
        if place != OUTSIDE:
            slots[place] |= masks[at]
    live = sum(slots)
    return narrowing, Reading(constraint, equation, live, [*enumerate(slots), (OUTSIDE, ~live)])


def read_together(team: Sequence[Reading]) -> Narrowing:
    """Every state that no arrangement satisfying the whole team allows."""
    live = 0
    for reading in team:
        live |= reading.live
    parts: list[tuple[tuple[int, ...], Mask]] = [((), live)]
    for reading in team:
        parts = [
            ((*slots, slot), both)
            for slots, cells in parts
            for slot, members in reading.slots
            if (both := cells & members)
        ]
    narrowed = solve_together(
        tuple([reading.equation for reading in team]),
        tuple([(slots, cells.bit_count()) for slots, cells in parts]),
    )
    if narrowed is None:
        raise _contradiction([reading.constraint for reading in team])
    return [(parts[at][1], kept) for at, kept in narrowed] if narrowed else []


def apply_together(team: Sequence[Constraint], knowledge: Knowledge) -> None:
    """Add to the knowledge what the constraints prove as a team."""
    while True:
        results = [read(constraint, knowledge) for constraint in team]
        narrowing = [news for alone, _ in results for news in alone]
        readings = [reading for _, reading in results if reading]
        if readings and not narrowing:
            narrowing = read_together(readings)
        if not narrowing:
            return
        for cells, kept in narrowing:
            knowledge.restrict(cells, kept)


def teams(first: Reading, others: Sequence[Reading], size: int) -> Iterator[tuple[Reading, ...]]:
    """Each team of that size, `first` among them, that could prove what no smaller team does.

    Its members hang together by shared cells. One that shares a single cell with the rest can
    tell them nothing that it has not already said of that cell.
    """
    if size == 2:
        return ((first, other) for other in others if (first.live & other.live).bit_count() > 1)
    near = [other for other in others if other.live & first.live]
    return filter(_is_tight, _grown((first,), first.live, near, others, size))


def _grown(
    team: tuple[Reading, ...], live: Mask, near: list[Reading], others: Sequence[Reading], size: int
) -> Iterator[tuple[Reading, ...]]:
    if len(team) == size - 1:
        yield from ((*team, last) for last in near if (last.live & live).bit_count() > 1)
        return
    for place, member in enumerate(near, 1):
        fresh = [other for other in others if other.live & member.live and not other.live & live]
        yield from _grown((*team, member), live | member.live, near[place:] + fresh, others, size)


def _is_tight(team: tuple[Reading, ...]) -> bool:
    seen = shared = 0
    for reading in team:
        shared |= seen & reading.live
        seen |= reading.live
    return all((reading.live & shared).bit_count() > 1 for reading in team)


def _contradiction(constraints: Sequence[Constraint]) -> Contradiction:
    names = {Source.TALLY: "a line's total", Source.COUNT: "the mine count"}
    culprits = [
        names.get(constraint.source) or f"the clue at {cell_name(constraint.cell)}"
        for constraint in constraints
    ]
    return Contradiction(f"no layout fits {' and '.join(culprits)}")
