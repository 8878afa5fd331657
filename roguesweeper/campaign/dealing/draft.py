"""A proved board with a goal on it, which may become an island."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from roguesweeper.campaign.dealing.chests import beaten_track, spread_out
from roguesweeper.campaign.dealing.par import RUNS, Course, aim_of
from roguesweeper.campaign.dealing.plan import Deal, IslandPlan
from roguesweeper.campaign.dealing.sites import detours
from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.random import Rng
from roguesweeper.generator.proof import Proof
from roguesweeper.generator.setups import mines_wanted
from roguesweeper.packs.terms import Goal

LEAST_PAR_PERCENT = 15
"""Of the safe cells."""
_SCOUTING_RUNS = 3


class Candidate(NamedTuple):
    deal: Deal
    shortfall: float
    """How far it misses the bars for par, insights and chests; 0 if it meets them all."""


class Draft:
    def __init__(
        self, plan: IslandPlan, proof: Proof, landing: Cell, targets: Mask, rng: Rng
    ) -> None:
        layout, self._first_proof = proof.layout, proof
        self.landing, self.targets = landing, targets
        self._plan, self._rng = plan, rng
        self.board = Board.landed(layout, landing)
        if plan.goal is Goal.SALVAGE:
            self.board = _with_safe(self.board, targets)
        elif plan.goal is Goal.HUNT:
            self.board = replace(self.board, shown=targets & layout.mines)
        aim = aim_of(plan.goal, layout.grid.bit(landing), targets)
        self._course = Course(self.board, aim, plan.recipe.tier, rng)
        self._reachable = layout.grid.flood(self.board.opened, layout.safe)

    def is_playable(self, chests: Mask = 0) -> bool:
        """Whether the goal and the chests can be won without a tool, and not by landing."""
        board, targets = self.board, self.targets
        to_win = self._reachable & ~board.opened
        if chests & ~to_win or board.cleared:
            return False
        match self._plan.goal:
            case Goal.SWEEP:
                return True
            case Goal.CROSSING:
                return bool(targets & to_win) and not targets & board.opened
            case Goal.SALVAGE:
                return bool(targets) and not targets & ~to_win
            case Goal.HUNT:
                return board.shown == targets and bool(board.grid.grow(targets) & to_win)

    def likely_shortfall(self) -> float:
        """A cheap forecast, which spares most poor drafts their full runs."""
        return self._missing_insights(self._first_proof) + self._missing_par(_SCOUTING_RUNS)

    def choose_chests(self) -> Mask:
        board, gates = self.board, self._first_proof.gates(self._plan.recipe.insights)
        free = self._reachable & ~(board.opened | self.targets | board.layout.blanks | gates)
        return spread_out(board.grid, self._detours(), free, self._plan.chests, self._rng)

    def with_chests(self, chests: Mask) -> Candidate | None:
        plan, grid = self._plan, self.board.grid
        # The proof that counts: of the very board that is dealt, from its landing, in one go.
        proof = Proof(_with_safe(self.board, chests), plan.recipe.tier)
        if not (self.is_playable(chests) and proof.finish()):
            return None
        layers = self._detours()
        in_order = tuple(cell for layer in layers for cell in grid.cells(layer & chests))
        thinned = mines_wanted(plan.recipe, grid) - proof.layout.setup.mines
        deal = Deal(proof.layout, self.landing, self.targets, in_order, self._course.par(), thinned)
        missing_chests = _missing((chests & ~layers[0]).bit_count(), plan.chests)
        shortfall = self._missing_par(RUNS) + self._missing_insights(proof) + missing_chests
        return Candidate(deal, shortfall)

    def _detours(self) -> list[Mask]:
        """The beaten track, then the cells one dig off it, and so on. A sweep goes everywhere."""
        self._course.par()
        grid, track = self.board.grid, self.board.opened
        if self._plan.goal is not Goal.SWEEP:
            track = beaten_track([grid.flood(track, run.opened) for run in self._course.runs])
        return detours(self.board.layout, track)

    def _missing_par(self, runs: int) -> float:
        least = self.board.layout.safe.bit_count() * LEAST_PAR_PERCENT / 100
        return _missing(self._course.par(runs), least)

    def _missing_insights(self, proof: Proof) -> float:
        return _missing(proof.insights, self._plan.recipe.insights)


def _with_safe(board: Board, cells: Mask) -> Board:
    layout = board.layout
    setup = replace(layout.setup, safe=layout.setup.safe | cells)
    return replace(board, layout=replace(layout, setup=setup))


def _missing(have: float, wanted: float) -> float:
    return 1 - have / wanted if have < wanted else 0
