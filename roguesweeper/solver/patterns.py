"""Names a deduction by what its clues still need, so every orientation gets the same name."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from roguesweeper.engine.clues import BLANK, Display
from roguesweeper.engine.grid import Mask, indices
from roguesweeper.solver.constraints import Constraint, Source
from roguesweeper.solver.equations import Terms
from roguesweeper.solver.knowledge import SAFE, Domain, Knowledge
from roguesweeper.solver.steps import Pattern
from roguesweeper.solver.ways import under_law

_BY_NEEDS: dict[tuple[int, ...], Pattern] = {
    (1, 1): Pattern.ONE_ONE,
    (1, 2): Pattern.ONE_TWO,
    (1, 2, 1): Pattern.ONE_TWO_ONE,
    (1, 2, 2, 1): Pattern.ONE_TWO_TWO_ONE,
}


class Need(NamedTuple):
    """A constraint that comes down to: so many of these cells are mines."""

    mines: int
    cells: Mask
    found: Mask
    """The known mines that count toward it."""


def need_of(constraint: Constraint, knowledge: Knowledge) -> Need | None:
    """None if kinds, weights, blur or a reading make it more than a matter of counting."""
    if constraint.clue.display is not Display.EXACT or constraint.must_touch:
        return None
    mines, unknown, found = constraint.clue.value, 0, 0
    for domain, cells in knowledge.cells.items():
        for terms, members in constraint.classes:
            alike = cells & members
            if not alike or (adds := _mines_add(terms, domain)) <= {0}:
                continue
            if adds != {1}:
                return None
            if domain & SAFE:
                unknown |= alike
            else:
                found |= alike
    return Need(mines - found.bit_count(), unknown, found)


@lru_cache(1024)
def _mines_add(terms: Terms, domain: Domain) -> frozenset[int]:
    return frozenset(terms.adds[state] for state in indices(domain & ~SAFE))


def pattern_of(team: Sequence[Constraint], knowledge: Knowledge) -> Pattern:
    sources = {member.source for member in team}
    if Source.LAW in sources:
        return _law_pattern(team, knowledge)
    if Source.COUNT in sources:
        return Pattern.MINE_COUNT
    if Source.TALLY in sources:
        return Pattern.TALLY
    if any(member.reading for member in team):
        return Pattern.READING if len(team) == 1 else Pattern.CROSSING
    needs = [need_of(member, knowledge) for member in team]
    if len(team) == 1:
        if needs[0] is None:
            return Pattern.BLANK if team[0].clue == BLANK else Pattern.ONE_CLUE
        return Pattern.ALL_MINES if needs[0].mines else Pattern.ALL_FOUND
    unnamed = Pattern.TWO_CLUES if len(team) == 2 else Pattern.SEVERAL_CLUES
    if len(team) > 2 and not _is_run([need for need in needs if need], team):
        return unnamed
    return _BY_NEEDS.get(tuple(need.mines if need else 0 for need in needs), unnamed)


def in_telling_order(team: Sequence[Constraint], knowledge: Knowledge) -> tuple[Constraint, ...]:
    """Reading order, except that of two clues the one that limits the other comes first."""
    ordered = sorted(team, key=lambda member: (member.source.value, member.cell))
    needs = [need for member in ordered if (need := need_of(member, knowledge))]
    if len(ordered) == len(needs) == 2:
        first, second = ((need.mines, need.cells.bit_count()) for need in needs)
        if second < first:
            ordered.reverse()
    return tuple(ordered)


def whole_run(
    pair: tuple[Constraint, ...], clues: Sequence[Constraint], knowledge: Knowledge
) -> tuple[Constraint, ...]:
    """The 1-2-1 or 1-2-2-1 that starts with this 1-2, or else the pair."""
    (row, column), (next_row, next_column) = (member.cell for member in pair)
    at = {clue.cell: clue for clue in clues if clue.source is Source.CLUE}
    run = list(pair)
    for far in (2, 3):
        cell = (row + far * (next_row - row), column + far * (next_column - column))
        if cell not in at:
            break
        run.append(at[cell])
        if pattern_of(run, knowledge) in (Pattern.ONE_TWO_ONE, Pattern.ONE_TWO_TWO_ONE):
            return tuple(sorted(run, key=lambda member: member.cell))
    return pair


def _law_pattern(team: Sequence[Constraint], knowledge: Knowledge) -> Pattern:
    if len(team) == 1:
        return Pattern.LAW
    mines, safe = under_law(team[0], team[1], knowledge) or (0, 0)
    return Pattern.SQUEEZE if (mines | safe) & team[0].scope else Pattern.PINCER


def _is_run(needs: Sequence[Need], team: Sequence[Constraint]) -> bool:
    """Whether a 1-2 at each end of a line yields one mine, and the two fill every 2 between."""
    cells = [member.cell for member in team]
    strides = {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(cells)}
    if len(needs) != len(team) or len(strides) != 1:
        return False
    mines = (needs[1].cells & ~needs[0].cells, needs[-2].cells & ~needs[-1].cells)
    both = mines[0] | mines[1]
    one_each = all(mine.bit_count() == 1 for mine in mines) and both.bit_count() == 2
    return one_each and all(need.cells & both == both for need in needs[1:-1])
