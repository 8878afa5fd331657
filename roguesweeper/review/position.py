"""One position of a finished board: how any dig there would be graded, and which insights wait."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.view import View
from roguesweeper.solver.deduction import steps_of
from roguesweeper.solver.grading.credit import Credit
from roguesweeper.solver.grading.grader import Grader
from roguesweeper.solver.grading.grades import Grade, Insight
from roguesweeper.solver.prover import TOP_TIER, Prover

_MOST_WORK = 50_000


@dataclass(frozen=True)
class Struck:
    """The cell was a mine."""


Verdict = Grade | Struck


class Chance(NamedTuple):
    """An insight that is there to be found."""

    insight: Insight
    cells: Mask
    """A dig on any of them would be paid for it."""


@dataclass(frozen=True)
class ReviewPosition:
    board: Board
    credit: Credit

    @cached_property
    def grader(self) -> Grader:
        return Grader(self.board.view, self.credit)

    @cached_property
    def view(self) -> View:
        """With a flag on each mine that is plain, since every reason starts from those."""
        return replace(self.board.view, flags=self.grader.prover.mines & self.board.hidden)

    def verdict(self, cell: Cell) -> Verdict:
        """The cell must be hidden."""
        return Struck() if self.board.layout.kind_at(cell) else self.grader.grade(cell)

    def explorer(self) -> Prover:
        """A prover that starts from what is plain, and gives up before it could freeze the game."""
        prover = self.grader.prover.copy()
        prover.most_work = prover.work + _MOST_WORK
        return prover

    def chances(self) -> list[Chance]:
        """Those that compare two clues, deepest first; failing any, the first that takes more."""
        if leads := self.grader.leads():
            deepest = sorted(leads, key=lambda lead: -lead.insight.depth)
            return [Chance(*lead) for lead in deepest]
        grid = self.board.grid
        for step in steps_of(self.explorer(), TOP_TIER):
            if step.safe and isinstance(grade := self.grader.grade(min(step.safe)), Insight):
                return [Chance(grade, grid.mask(step.safe))]
        return []
