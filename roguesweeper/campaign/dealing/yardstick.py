"""The bot without relics whose score on a board is held against what the chart says."""

from __future__ import annotations

from statistics import fmean

from roguesweeper.campaign.dealing.par import Task
from roguesweeper.campaign.dealing.plan import Standard
from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Mask
from roguesweeper.engine.random import Rng
from roguesweeper.solver.geometry import pick
from roguesweeper.solver.grading.grader import Grader
from roguesweeper.solver.grading.grades import Insight
from roguesweeper.solver.prover import Prover

_ROUTINE_TIER = 2
_WORK_PER_DIG = 10


class Yardstick:
    """It digs an insight whenever two clues give one, and otherwise heads for the goal."""

    def __init__(self, board: Board, task: Task, standard: Standard, rng: Rng) -> None:
        self._board, self._task, self._standard, self._rng = board, task, standard, rng
        self._aim = task.goal.aim(task.landing, task.targets)
        self._grader, self._prover = Grader(board.view), Prover(board.view)
        self._prover.settle(_ROUTINE_TIER)
        self._scores: list[int] = []
        self.work = 0
        """In the prover's measure."""

    def mean(self, runs: int) -> float:
        """Of that many runs, or of more if it has made them."""
        while len(self._scores) < runs:
            self._scores.append(self._run())
        return fmean(self._scores)

    def _run(self) -> int:
        first, standard = self._board, self._standard
        grader, prover = self._grader.copy(), self._prover.copy()
        board, wind, digs = first, 1, 0
        while not board.cleared and (digs < standard.digs or not self._task.goal.has_tide):
            cell = pick(self._best_digs(grader, prover), self._rng)
            if isinstance(grade := grader.grade(board.grid.cells(cell)[0]), Insight):
                wind += grade.depth
                grader.credit(grade.credit)
            opened = board.opened | board.layout.cascade(cell, board.opened)
            board, digs = Board(board.layout, opened, shown=first.shown), digs + 1
            grader.see(board.view)
            prover.see(board.view)
            prover.settle(_ROUTINE_TIER)
        self.work += prover.work - self._prover.work + _WORK_PER_DIG * digs
        return ((board.opened & ~first.opened).bit_count() + standard.prizes) * wind

    def _best_digs(self, grader: Grader, prover: Prover) -> Mask:
        cells = prover.safe & ~grader.plain or prover.find_safe()
        if cells.bit_count() > 1 and not self._task.goal.opens_everything:
            rings = self._aim.rings(prover.view, prover.mines)
            cells = next((ring & cells for ring in rings if ring & cells), cells)
        return cells
