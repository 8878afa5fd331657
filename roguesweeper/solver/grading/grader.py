"""Follows a board from view to view, and grades a safe cell from the view alone."""

from __future__ import annotations

from copy import copy

from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.view import View
from roguesweeper.solver.deduction import pair_steps, steps_of
from roguesweeper.solver.grading.credit import Credit, as_narrowing, credit_between
from roguesweeper.solver.grading.discovery import insight_of
from roguesweeper.solver.grading.grades import Grade, Lead, Plain
from roguesweeper.solver.grading.insights import Insights
from roguesweeper.solver.prover import TOP_TIER, Prover
from roguesweeper.solver.reasons import reason_for

_MOST_WORK = 50_000
"""Ample for any shipped island; it keeps a mod's wide areas from freezing the screen."""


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
                return insight_of(view, reason_for(view, self.prover.knowledge, steps, cell).steps)
        known = credit_between(Prover(view).knowledge, self.prover.knowledge)
        return Insights.of(view, known, fires=False).grade(view, cell, is_mine=False)

    def leads(self) -> list[Lead]:
        if self._leads is None:
            self._leads = []
            for step in pair_steps(self.prover):
                insight, prover = insight_of(self.prover.view, [step]), self.prover.copy()
                prover.learn(as_narrowing(insight.credit))
                prover.settle(1)
                if cells := prover.safe & ~self.plain:
                    self._leads.append(Lead(insight, cells))
        return self._leads

    def _explorer(self) -> Prover:
        prover = self.prover.copy()
        prover.most_work = prover.work + _MOST_WORK
        return prover
