"""The route bot's runs to the goal, which set par and show where a player is unlikely to go."""

from __future__ import annotations

from statistics import median_low
from typing import NamedTuple

from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Mask, indices
from roguesweeper.engine.random import Rng
from roguesweeper.goals.base import GoalRules
from roguesweeper.solver.geometry import pick
from roguesweeper.solver.prover import Prover
from roguesweeper.solver.routes import best_digs

RUNS = 15


class Run(NamedTuple):
    digs: int
    opened: Mask


class Task(NamedTuple):
    """A goal as it lies on one board."""

    goal: GoalRules
    landing: Mask
    targets: Mask


def can_be_won(board: Board, task: Task, chests: Mask) -> bool:
    """Whether the goal and the chests can be won without a tool, and not by landing."""
    to_win = board.grid.flood(board.opened, board.layout.safe) & ~board.opened
    if chests & ~to_win or board.cleared:
        return False
    return task.goal.can_be_won(board, task.targets, to_win)


class Course:
    """Runs that reach the same position share the thinking done there."""

    def __init__(
        self, board: Board, task: Task, tier: int, rng: Rng, prover: Prover | None = None
    ) -> None:
        """`prover` is one that has seen the board already, or an earlier state of it."""
        self._board, self._task, self._tier, self._rng = board, task, tier, rng
        self._aim = task.goal.aim(task.landing, task.targets)
        self.runs: list[Run] = []
        self._first = prover or Prover(board.view)
        self._seen: dict[Mask, tuple[Prover, Mask]] = {}

    def par(self, runs: int = RUNS) -> int:
        """The median number of digs, once there have been that many runs."""
        while len(self.runs) < runs:
            self.runs.append(self._run())
        return median_low(run.digs for run in self.runs)

    def _run(self) -> Run:
        layout, opened = self._board.layout, self._board.opened
        prover, digs = self._first, 0
        while True:
            prover, best = self._seen.get(opened) or self._think(prover, opened)
            if not best:
                return Run(digs, opened)
            for cell in self._in_turn(best):
                if not cell & opened:
                    opened |= layout.cascade(cell, opened)
                    digs += 1

    def _in_turn(self, best: Mask) -> list[Mask]:
        """A sweep needs every proved cell, so it digs them all before it looks again."""
        if self._task.goal.opens_everything:
            return [1 << index for index in self._rng.shuffled(list(indices(best)))]
        return [pick(best, self._rng)]

    def _think(self, prover: Prover, opened: Mask) -> tuple[Prover, Mask]:
        board, best = self._board.with_opened(opened), 0
        if not self._is_won(board):
            prover = prover.copy()
            best = best_digs(prover, board.view, self._aim, self._tier)
            assert best, "a proved board always has a safe cell"
        self._seen[opened] = prover, best
        return prover, best

    def _is_won(self, board: Board) -> bool:
        """A goal that no bot plays for takes no digs here: its island states its par."""
        goal, landing, targets = self._task
        if not goal.is_measured:
            return True
        return goal.is_met(board, targets, board.grid.flood(landing, board.opened))
