"""Everything that a view proves, with the reasons."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from roguesweeper.engine.connection import Connected
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Cell, Grid, Mask
from roguesweeper.engine.laws import Clause
from roguesweeper.engine.view import View
from roguesweeper.solver.consistency import check_possible
from roguesweeper.solver.constraints import Constraint, Source
from roguesweeper.solver.demands import apply_together, read_together, read_with_law, teams
from roguesweeper.solver.geometry import nearest
from roguesweeper.solver.knowledge import Knowledge
from roguesweeper.solver.patterns import in_telling_order, pattern_of, whole_run
from roguesweeper.solver.prover import TOP_TIER, Prover
from roguesweeper.solver.steps import Pattern, Step


@dataclass(frozen=True)
class Deductions:
    safe: frozenset[Cell]
    """The hidden cells that are proved safe."""
    mines: frozenset[Cell]
    """The hidden cells that are proved to be mines."""
    steps: tuple[Step, ...]
    """The proof. Each step is the simplest that the steps before it allow."""


def deduce(view: View, tier: int = TOP_TIER) -> Deductions:
    """What follows from one clue at a time (tier 1), two (2), or four or the mine count (3).

    Flags are ignored. Raises `BadInput` if the position is impossible.
    """
    if tier not in range(1, TOP_TIER + 1):
        raise BadInput(f"the tier must be from 1 to {TOP_TIER}, not {tier}")
    prover = Prover(view)
    check_possible(prover)
    steps = (*given(prover), *steps_of(prover, tier))
    cells = view.grid.cells
    return Deductions(frozenset(cells(prover.safe)), frozenset(cells(prover.mines)), steps)


def given(prover: Prover) -> list[Step]:
    """The step, if there is one, for the cells that a new prover knows without any clue."""
    safe, known = prover.safe, prover.knowledge.copy()
    cells = frozenset(prover.view.grid.cells(safe))
    step = Step(1, Pattern.GIVEN, (), cells, frozenset(), safe, safe, known, known)
    return [step] if safe else []


def steps_of(prover: Prover, tier: int) -> Iterator[Step]:
    """Drive the prover as far as it is asked to go, recording each deduction."""
    before = prover.knowledge.copy()
    while finding := prover.step(tier):
        team = in_telling_order(finding.team, before)
        if pattern_of(team, before) is Pattern.ONE_TWO:
            team = whole_run(team, prover.clues, before)
            prover.learn([(cells, kept) for kept, cells in _after(team, before).cells.items()])
        after = prover.knowledge.copy()
        yield _step(prover.view.grid, finding.tier, team, before, after)
        before = after


def pair_steps(prover: Prover) -> Iterator[Step]:
    """Each deduction that two clues, or a clue and a law, allow as things stand and unaided."""
    before, demands, seen = prover.knowledge.copy(), prover.demands, set()
    for place, first in enumerate(demands):
        for pair in teams(first, demands[:place], 2):
            if read_together(pair, before):
                team = in_telling_order([member.constraint for member in pair], before)
                if pattern_of(team, before) is Pattern.ONE_TWO:
                    team = whole_run(team, prover.clues, before)
                if team not in seen:
                    seen.add(team)
                    yield _step(prover.view.grid, 2, team, before, _after(team, before))
    for clue in prover.beside_laws:
        for law in prover.constraints.laws_beside(clue):
            if read_with_law(clue, law, before):
                yield _step(prover.view.grid, 2, (clue, law), before, _after((clue, law), before))


def retold(steps: Sequence[Step], start: Knowledge, grid: Grid) -> list[Step]:
    """What the same teams prove in turn from that knowledge, without any other step."""
    told = []
    for step in steps:
        after = _after(step.team, start)
        if after != start:
            told.append(_step(grid, step.tier, step.team, start, after))
        start = after
    return told


def _after(team: Sequence[Constraint], before: Knowledge) -> Knowledge:
    after = before.copy()
    apply_together(team, after)
    return after


def _step(
    grid: Grid, tier: int, team: tuple[Constraint, ...], before: Knowledge, after: Knowledge
) -> Step:
    narrowed = sum(cells & ~before.cells.get(domain, 0) for domain, cells in after.cells.items())
    evidence = grid.mask(member.cell for member in team if member.source is Source.CLUE)
    for member in team:
        if member.source is Source.TALLY:
            evidence |= member.scope
    safe = frozenset(grid.cells(after.safe & ~before.safe))
    mines = frozenset(grid.cells(after.mines & ~before.mines))
    grounds = _grounds(clause, before, after) if (clause := team[0].clause) else 0
    if isinstance(law := team[0].law, Connected):
        grounds = _nearest_mines(law, grid, before, after)
    pattern, cells = pattern_of(team, before), tuple(grid.cells(grounds))
    return Step(
        tier, pattern, team, safe, mines, narrowed, evidence | grounds, before, after, cells
    )


def _grounds(clause: Clause, before: Knowledge, after: Knowledge) -> Mask:
    """The mines that fill the clause, or else the safe cells that leave it no room."""
    is_full = (
        after.mines == before.mines and (clause.cells & before.mines).bit_count() >= clause.most
    )
    return clause.centre & before.mines | clause.cells & (before.mines if is_full else before.safe)


def _nearest_mines(law: Connected, grid: Grid, before: Knowledge, after: Knowledge) -> Mask:
    """A mine from each side of a cell that is the only way, or one that a pocket cannot reach."""
    settled = before.undecided & ~after.undecided
    sides = law.groups(grid, before.mines, grid.land & ~(before.safe | settled))
    mines = (nearest(grid, settled, side & before.mines) or side & before.mines for side in sides)
    return sum(cells & -cells for cells in mines)
