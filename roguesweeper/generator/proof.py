"""Plays a board by deduction alone, as a player who sees only the view would."""

from __future__ import annotations

from copy import copy
from math import inf
from typing import NamedTuple

from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Mask
from roguesweeper.engine.layout import Layout
from roguesweeper.solver.geometry import within
from roguesweeper.solver.prover import Prover


class Stage(NamedTuple):
    """A moment at which more cells have been proved safe, and are about to be dug."""

    opened: Mask
    prover: Prover
    insights: int
    """How often so far the proof was stuck without its tier."""


class Proof:
    def __init__(self, board: Board, tier: int) -> None:
        self.board, self.tier = board, tier
        self.prover = Prover(board.view)
        self.insights = 0
        self.stages: list[Stage] = []

    @property
    def layout(self) -> Layout:
        return self.board.layout

    def gates(self, count: int) -> Mask:
        """Cells that would spoil one of the first `count` insights if they were given away."""
        cells = passed = 0
        for _, prover, insights in self.stages:
            if passed < insights <= count:
                passed = insights
                cells |= within(self.board.grid, prover.safe, 2) & prover.view.hidden
        return cells

    def finish(self, most_work: float = inf) -> bool:
        """Go on until the board is clear, or nothing more can be proved with so much more work."""
        self.prover.most_work = self.prover.work + most_work
        while not self.board.cleared:
            if not self.advance():
                return False
        return True

    def advance(self) -> bool:
        """Prove some cells safe with the lowest tier that can, and dig them."""
        prover = self.prover
        if not prover.find_safe(max(1, self.tier - 1)):
            if not prover.find_safe(self.tier):
                return False
            self.insights += 1
        self.stages.append(Stage(self.board.opened, prover.copy(), self.insights))
        self._dig(self.board.opened)
        return True

    def for_layout(self, start: Board) -> Proof:
        """A proof of another layout, begun at the last stage at which both look the same."""
        old, new = self.layout, start.layout
        alike = sum(cells & new.clues.get(clue, 0) for clue, cells in old.clues.items())
        stages = [stage for stage in self.stages if not stage.opened & ~alike]
        if not stages or (new.setup.tallied and start.view.tallies != self.board.view.tallies):
            return Proof(start, self.tier)
        proof = copy(self)
        opened, prover, proof.insights = stages[-1]
        proof.board, proof.prover, proof.stages = start, prover.copy(), stages
        proof._dig(opened)
        return proof

    def _dig(self, opened: Mask) -> None:
        opened |= self.layout.cascade(self.prover.safe, opened)
        self.board = self.board.with_opened(opened)
        self.prover.see_more(self.board.view)
