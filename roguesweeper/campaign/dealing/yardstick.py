"""The bot without relics whose score on a board is held against what the chart says."""

from __future__ import annotations

from statistics import fmean

from roguesweeper.campaign.dealing.par import Task
from roguesweeper.campaign.dealing.plan import Standard
from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Mask
from roguesweeper.engine.random import Rng
from roguesweeper.solver.deduction import steps_of
from roguesweeper.solver.geometry import pick
from roguesweeper.solver.prover import TOP_TIER, Prover

_ROUTINE_TIER = 2
_WORK_PER_DIG, _WORK_UNDER_A_LAW = 10, 2


class Yardstick:
    """It digs an insight whenever two clues give one, and otherwise heads for the goal.

    It counts the depth of its own deductions, as grading each dig would take three times as long.
    """

    def __init__(self, board: Board, task: Task, standard: Standard, rng: Rng) -> None:
        self._board, self._task, self._standard, self._rng = board, task, standard, rng
        self._aim = task.goal.aim(task.landing, task.targets)
        self._prover = Prover(board.view)
        self._prover.settle(1)
        self._scores: list[int] = []
        self.work = 0
        """In the prover's measure."""

    def mean(self, runs: int) -> float:
        """The mean score of that many runs, or of more if it has made them."""
        while len(self._scores) < runs:
            self._scores.append(self._run())
        return fmean(self._scores)

    def _run(self) -> int:
        first, standard, prover = self._board, self._standard, self._prover.copy()
        board, wind, digs = first, 1, 0
        while not board.cleared and (digs < standard.digs or not self._task.goal.has_tide):
            depth, cells = _next_insight(prover)
            cell = pick(self._nearest_the_goal(cells or prover.safe, prover), self._rng)
            board = board.with_opened(board.opened | board.layout.cascade(cell, board.opened))
            wind, digs = wind + depth, digs + 1
            prover.see_more(board.view)
            prover.settle(1)
        work = prover.work - self._prover.work + _WORK_PER_DIG * digs
        self.work += work * _WORK_UNDER_A_LAW if board.layout.setup.laws else work
        return ((board.opened & ~first.opened).bit_count() + standard.prizes) * wind

    def _nearest_the_goal(self, cells: Mask, prover: Prover) -> Mask:
        if cells.bit_count() == 1 or self._task.goal.opens_everything:
            return cells
        rings = self._aim.rings(prover.view, prover.mines)
        return next((ring & cells for ring in rings if ring & cells), cells)


def _next_insight(prover: Prover) -> tuple[int, Mask]:
    """The depth of the deductions that it takes to prove more cells safe, and those cells."""
    plain, depth = prover.safe, 0
    for step in steps_of(prover, _ROUTINE_TIER if plain else TOP_TIER):
        if step.tier > 1 and (step.safe or step.mines):
            depth += max(1, len(step.team) - 1)
        if step.safe:
            prover.settle(1)
            break
    return depth, prover.safe & ~plain
