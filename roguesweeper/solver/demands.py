"""What constraints prove and still demand, given what is known, alone or together."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from roguesweeper.engine.grid import Mask
from roguesweeper.engine.notation import cell_name
from roguesweeper.solver.constraints import Constraint, Source
from roguesweeper.solver.equations import OUTSIDE, Equation, solve_one, solve_together
from roguesweeper.solver.knowledge import SAFE, Contradiction, Domain, Knowledge, Narrowing
from roguesweeper.solver.ways import agreed, as_narrowing, under_law, ways_of

_RECALLED = 4096
"""Dealing plays nearly the same board many times over, so the latest results are kept."""
_SMALL_BOARD: Mask = 1 << 400
"""Beyond this bit, masks are too large to keep, and no island is tuned."""


@dataclass(eq=False, slots=True)
class Demand:
    """A constraint that is not yet sure to be met."""

    constraint: Constraint
    equation: Equation | None
    """None for a reading."""
    live: Mask
    """The cells on which that depends."""
    slots: list[tuple[int, Mask]]
    """The cells of each slot of the equation, and all others as OUTSIDE."""


def read(constraint: Constraint, knowledge: Knowledge) -> tuple[Narrowing, Demand | None]:
    """What the constraint proves alone, and what it still asks once that is known."""
    if constraint.ways:
        return _read_ways(constraint, knowledge)
    scope = constraint.scope
    known: tuple[tuple[Domain, Mask], ...] = ()
    for domain, cells in knowledge.cells.items():
        if domain != SAFE and (near := cells & scope):
            known += ((domain, near),)
    return (_recall_sum if scope < _SMALL_BOARD else _read_sum)(constraint, known)


def _read_sum(
    constraint: Constraint, known: tuple[tuple[Domain, Mask], ...]
) -> tuple[Narrowing, Demand | None]:
    census, masks = [], []
    for domain, cells in known:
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
    return narrowing, Demand(constraint, equation, live, [*enumerate(slots), (OUTSIDE, ~live)])


_recall_sum = lru_cache(_RECALLED)(_read_sum)


def read_count(count: Constraint, knowledge: Knowledge) -> Narrowing:
    """What a count of mines proves alone. `read` would list every sum, as many as the cells."""
    ((terms, region),) = count.classes
    counted = sum([add << state for state, add in enumerate(terms.adds)])
    least = most = 0
    for domain, cells in knowledge.cells.items():
        if domain & counted:
            size = (cells & region).bit_count()
            most += size
            least += 0 if domain & ~counted else size
    has_slack = least < count.clue.value < most or least == count.clue.value == most
    return [] if has_slack else read(count, knowledge)[0]


def _read_ways(constraint: Constraint, knowledge: Knowledge) -> tuple[Narrowing, Demand | None]:
    ways = ways_of(constraint, knowledge)
    if not ways:
        raise _contradiction([constraint])
    mines, safe, live = -1, -1, 0
    for mined, cleared in ways:
        mines, safe, live = mines & mined, safe & cleared, live | mined | cleared
    live &= ~(mines | safe)
    demand = Demand(constraint, None, live, [(0, live), (OUTSIDE, ~live)]) if live else None
    return as_narrowing((mines, safe)), demand


def read_with_law(clue: Constraint, law: Constraint, knowledge: Knowledge) -> Narrowing:
    """What holds in every way of meeting the clue that the law leaves."""
    found = under_law(clue, law, knowledge)
    if found is None:
        raise _contradiction([clue, law])
    return as_narrowing(found)


def read_clause(clause: Constraint, knowledge: Knowledge) -> Narrowing:
    assert clause.enforce
    mines, safe = knowledge.mines, knowledge.safe
    mined, cleared = clause.enforce(mines, safe)
    if mined & safe or cleared & mines:
        raise _contradiction([clause])
    return as_narrowing((mined & ~mines, cleared & ~safe))


def read_together(team: Sequence[Demand], knowledge: Knowledge) -> Narrowing:
    """Every state that no arrangement satisfying the whole team allows."""
    live = 0
    for demand in team:
        if demand.equation is None:
            return _compare_ways(team, knowledge)
        live |= demand.live
    return (_recall_sums if live < _SMALL_BOARD else _read_sums)(tuple(team), live)


def _read_sums(team: tuple[Demand, ...], live: Mask) -> Narrowing:
    parts: list[tuple[tuple[int, ...], Mask]] = [((), live)]
    for demand in team:
        parts = [
            ((*slots, slot), both)
            for slots, cells in parts
            for slot, members in demand.slots
            if (both := cells & members)
        ]
    narrowed = solve_together(
        tuple([demand.equation for demand in team if demand.equation]),
        tuple([(slots, cells.bit_count()) for slots, cells in parts]),
    )
    if narrowed is None:
        raise _contradiction([demand.constraint for demand in team])
    return [(parts[at][1], kept) for at, kept in narrowed] if narrowed else []


_recall_sums = lru_cache(_RECALLED)(_read_sums)


def _compare_ways(team: Sequence[Demand], knowledge: Knowledge) -> Narrowing:
    choices = [ways_of(demand.constraint, knowledge, demand.live) for demand in team]
    found = agreed(choices)
    if found is None:
        raise _contradiction([demand.constraint for demand in team])
    return as_narrowing(found)


def apply_together(team: Sequence[Constraint], knowledge: Knowledge) -> None:
    """Add to the knowledge what the constraints prove as a team. A law comes last in one."""
    if team and team[-1].law:
        *clues, law = team
        news = read_with_law(clues[0], law, knowledge) if clues else read_clause(law, knowledge)
        for cells, kept in news:
            knowledge.restrict(cells, kept)
        return
    while True:
        results = [read(constraint, knowledge) for constraint in team]
        narrowing = [news for alone, _ in results for news in alone]
        demands = [demand for _, demand in results if demand]
        if demands and not narrowing:
            narrowing = read_together(demands, knowledge)
        if not narrowing:
            return
        for cells, kept in narrowing:
            knowledge.restrict(cells, kept)


def teams(first: Demand, others: Sequence[Demand], size: int) -> Iterator[tuple[Demand, ...]]:
    """Each team of that size, `first` among them, that could prove what no smaller team does.

    Its members hang together by shared cells. One that shares a single cell with the rest can
    tell them nothing that it has not already said of that cell.
    """
    if size == 2:
        return ((first, other) for other in others if (first.live & other.live).bit_count() > 1)
    near = [other for other in others if other.live & first.live]
    return filter(_is_tight, _grown((first,), first.live, near, others, size))


def _grown(
    team: tuple[Demand, ...], live: Mask, near: list[Demand], others: Sequence[Demand], size: int
) -> Iterator[tuple[Demand, ...]]:
    if len(team) == size - 1:
        yield from ((*team, last) for last in near if (last.live & live).bit_count() > 1)
        return
    for place, member in enumerate(near, 1):
        fresh = [other for other in others if other.live & member.live and not other.live & live]
        yield from _grown((*team, member), live | member.live, near[place:] + fresh, others, size)


def _is_tight(team: tuple[Demand, ...]) -> bool:
    seen = shared = 0
    for demand in team:
        shared |= seen & demand.live
        seen |= demand.live
    return all((demand.live & shared).bit_count() > 1 for demand in team)


def _contradiction(constraints: Sequence[Constraint]) -> Contradiction:
    names = {Source.TALLY: "a line's total", Source.COUNT: "the mine count"}
    culprits = [
        f"the rule that {constraint.law.words}"
        if constraint.law
        else f"the total of region {constraint.region}"
        if constraint.region
        else names.get(constraint.source) or f"the clue at {cell_name(constraint.cell)}"
        for constraint in constraints
    ]
    return Contradiction(f"no layout fits {' and '.join(culprits)}")
