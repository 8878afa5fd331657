"""Follows a board from view to view, and grades a safe cell from the view alone."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.view import View
from roguesweeper.solver.deduction import pair_steps, steps_of
from roguesweeper.solver.grading.credit import Credit, as_narrowing, credit_for
from roguesweeper.solver.grading.grades import MAX_DEPTH, Grade, Insight, InsightPattern, Plain
from roguesweeper.solver.grading.what_if import grade_by_search
from roguesweeper.solver.prover import TOP_TIER, Prover
from roguesweeper.solver.reasons import reason_for
from roguesweeper.solver.steps import Pattern, Step

_MOST_WORK = 50_000
"""Ample for any shipped island; it keeps a mod's wide areas from freezing the screen."""
_NAMED = {
    Pattern.ONE_ONE: InsightPattern.ONE_ONE,
    Pattern.ONE_TWO: InsightPattern.ONE_TWO,
    Pattern.ONE_TWO_ONE: InsightPattern.ONE_TWO_ONE,
    Pattern.ONE_TWO_TWO_ONE: InsightPattern.ONE_TWO_TWO_ONE,
    Pattern.TWO_CLUES: InsightPattern.OVERLAP,
    Pattern.TALLY: InsightPattern.LINE_TOTAL,
    Pattern.MINE_COUNT: InsightPattern.MINE_COUNT,
    Pattern.SQUEEZE: InsightPattern.LAW,
    Pattern.PINCER: InsightPattern.LAW,
    Pattern.CROSSING: InsightPattern.READING,
}


class Waiting(NamedTuple):
    """How many insights could be dug one after another, without the help of any new clue."""

    near: int
    """Those that compare clues two at a time, or one with a law."""
    deep: int
    """Those that take more clues at once, or the mine count."""


class Lead(NamedTuple):
    """An insight that rests on one comparison of clues."""

    insight: Insight
    cells: Mask
    """The safe cells that it makes plain. A dig on any of them would be paid for it."""


class Grader:
    def __init__(self, view: View, credit: Credit = ()) -> None:
        self.prover = Prover(view)
        """Knows what is plain, and no more. Copy it to go further."""
        self.credit(credit)

    @property
    def plain(self) -> Mask:
        """The hidden cells that are plainly safe."""
        return self.prover.safe

    def copy(self) -> Grader:
        twin = copy(self)
        twin.prover = self.prover.copy()
        return twin

    def see(self, view: View) -> None:
        """Take in a later view of the same board."""
        self.prover.see(view)
        self.credit(())

    def credit(self, credit: Credit) -> None:
        """Make plain what has been paid for."""
        self.prover.learn(as_narrowing(credit))
        self.prover.settle(1)
        self._leads: list[Lead] | None = None

    def grade(self, cell: Cell) -> Grade:
        """The grade that a dig there would get. The cell must be hidden, and be safe."""
        view = self.prover.view
        bit = view.grid.bit(cell)
        if bit & self.plain:
            return Plain()
        # Of several ways to see it, the player is taken to have seen the most direct and the best.
        if insights := [lead.insight for lead in self.leads() if lead.cells & bit]:
            return max(insights, key=lambda insight: (bool(insight.safe & bit), insight.depth))
        prover, steps = self._explorer(), []
        for step in steps_of(prover, TOP_TIER):
            steps.append(step)
            if cell in step.safe:
                return _insight(view, reason_for(view, self.prover.knowledge, steps, cell).steps)
        return grade_by_search(self.prover.knowledge, prover, bit)

    def leads(self) -> list[Lead]:
        if self._leads is None:
            self._leads = []
            for step in pair_steps(self.prover):
                insight, prover = _insight(self.prover.view, [step]), self.prover.copy()
                prover.learn(as_narrowing(insight.credit))
                prover.settle(1)
                if cells := prover.safe & ~self.plain:
                    self._leads.append(Lead(insight, cells))
        return self._leads

    def waiting(self) -> Waiting:
        prover, counts, is_unpaid = self._explorer(), [0, 0], False
        for place, tier in enumerate((2, TOP_TIER)):
            for step in steps_of(prover, tier):
                is_unpaid = is_unpaid or step.tier > 1
                if is_unpaid and step.safe:
                    counts[place], is_unpaid = counts[place] + 1, False
        return Waiting(*counts)

    def next_clues(self) -> Mask:
        """Those of one insight that is there to be found; none if there is none."""
        if leads := self.leads():
            return leads[0].insight.clues
        prover, steps = self._explorer(), []
        for step in steps_of(prover, TOP_TIER):
            steps.append(step)
            if step.safe and any(it.tier > 1 for it in steps):
                view, cell = self.prover.view, min(step.safe)
                chain = reason_for(view, self.prover.knowledge, steps, cell).steps
                return _insight(view, chain if any(it.tier > 1 for it in chain) else steps).clues
        return 0

    def _explorer(self) -> Prover:
        prover = self.prover.copy()
        prover.most_work = prover.work + _MOST_WORK
        return prover


def named(step: Step) -> InsightPattern:
    """The pattern of a deduction that takes more than one clue."""
    return _NAMED.get(step.pattern, InsightPattern.CHAIN)


def _insight(view: View, chain: Sequence[Step]) -> Insight:
    deductions = [step for step in chain if step.tier > 1]
    clues = safe = mines = 0
    for step in deductions:
        clues |= step.evidence
        safe |= view.grid.mask(step.safe)
        mines |= view.grid.mask(step.mines)
    deepest = max(reversed(deductions), key=_depth)
    pattern = named(deepest)
    depth = min(MAX_DEPTH, sum(map(_depth, deductions)))
    return Insight(pattern, depth, clues, safe, mines, credit_for(deductions), deepest.rule_pattern)


def _depth(step: Step) -> int:
    return max(1, len(step.team) - 1)
