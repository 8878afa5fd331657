"""Plays a board by deduction alone, as a player who sees only the view would."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Mask
from roguesweeper.engine.layout import Layout
from roguesweeper.solver.prover import LARGEST_TEAM, Prover

DEALT_TEAM = 3
"""A dealt board needs at most three clues at once, though hints and bots can weigh four."""


class Stage(NamedTuple):
    """A moment at which more cells have been proved safe, and are about to be dug."""

    opened: Mask
    prover: Prover
    insights: int
    """How often so far the proof was stuck without its tier."""


class Proof:
    def __init__(self, board: Board, tier: int, largest_team: int = DEALT_TEAM) -> None:
        self.board, self.tier = board, tier
        self.prover = Prover(board.view, largest_team)
        self.insights = 0
        self.stages: list[Stage] = []
        self._largest_team = largest_team

    @property
    def layout(self) -> Layout:
        return self.board.layout

    def finish(self) -> bool:
        """Go on until the board is clear, or until nothing more can be proved."""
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

    def switch_to(self, start: Board) -> None:
        """Carry on with another layout, from the last stage at which both look the same."""
        old, new = self.layout, start.layout
        alike = sum(cells & new.clues.get(clue, 0) for clue, cells in old.clues.items())
        tallies = start.view.tallies if new.setup.tallied else ()
        stages = self.stages
        while stages and (stages[-1].opened & ~alike or stages[-1].prover.view.tallies != tallies):
            stages.pop()
        self.board = start
        if stages:
            opened, prover, self.insights = stages[-1]
            self.prover = prover.copy()
            self._dig(opened)
        else:
            self.prover, self.insights = Prover(start.view, self._largest_team), 0

    def _dig(self, opened: Mask) -> None:
        opened |= self.layout.cascade(self.prover.safe, opened)
        self.board = replace(self.board, opened=opened)
        self.prover.see(self.board.view)


def is_guess_free(board: Board, tier: int) -> bool:
    """Whether deductions up to that tier clear the board from where it stands."""
    return Proof(board, tier, LARGEST_TEAM).finish()
