"""A candidate island: a proved board with a goal, measured for par and given its chests."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from roguesweeper.campaign.dealing.chests import Outskirts, beaten_track
from roguesweeper.campaign.dealing.plan import Deal, IslandPlan
from roguesweeper.campaign.dealing.scout import RUNS, Scout, Task, can_be_won
from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.random import Rng
from roguesweeper.generator.proof import Proof
from roguesweeper.generator.setups import mines_wanted
from roguesweeper.goals.salvage import Salvage
from roguesweeper.goals.sites import detours
from roguesweeper.solver.prover import Prover

LEAST_PAR_PERCENT = 15
"""Of the safe cells."""
_FORECAST_RUNS, _SCOUTING_RUNS = 3, 5
_UNMEASURED = 0.1
"""The shortfall to expect of a par that has not been measured."""
_LEFT_TO_TUNING = 0.1
"""By how much a par may miss the chart's, if mines are yet to be moved for the score."""
_PRIZES_COMPARED = 3


class Flaws(NamedTuple):
    """What is wrong with a fair island. The less, in this order, the better."""

    shortfall: float
    """How far it misses the bars for par, insights and chests; 0 if it meets them all."""
    blemishes: int = 0
    """How much too easy its chests are to reach."""


class Candidate(NamedTuple):
    deal: Deal
    flaws: Flaws


class Draft:
    def __init__(
        self, plan: IslandPlan, proof: Proof, landing: Cell, targets: Mask, rng: Rng
    ) -> None:
        self.landing, self._targets = landing, targets
        self._plan, self._proof, self._rng = plan, proof, rng
        self._goal, self._tier = plan.goal.rules, plan.recipe.tier
        self.layout = with_safe(proof.layout, self._goal.known_safe(targets))
        self._task = Task(self._goal, self.layout.grid.bit(landing), targets)
        self._board = self._first_board(self.layout)
        self._scout = self._scout_on(self._board)
        self.is_playable = can_be_won(self._board, self._task, chests=0)

    @property
    def marked(self) -> Mask:
        """The mines that are in sight from the start."""
        return self._board.shown

    @property
    def likely_par(self) -> int:
        return self._scout.par(_FORECAST_RUNS)

    def likely_flaws(self) -> Flaws:
        """A cheap forecast, which spares most poor drafts their full runs."""
        if lost := self._missing_before_runs(self._proof):
            return Flaws(lost + _UNMEASURED)
        for runs in (_FORECAST_RUNS, _SCOUTING_RUNS):
            if shortfall := self._missing_par(self._scout.par(runs)):
                return Flaws(shortfall)
        if not (wanted := self._plan.chests):
            return Flaws(0)
        outskirts = self._outskirts()
        chests = outskirts.chests(sum(outskirts.prizes(1)), wanted)
        return Flaws(_missing(chests.bit_count(), wanted), outskirts.blemishes(chests))

    def choose_chests(self) -> tuple[Mask, Mask]:
        """The chests, and the one among them that takes the most digs to reach."""
        if not self._plan.chests:
            return 0, 0
        outskirts = self._outskirts()
        tracked = replace(self._board, opened=self._track(self._board, self._scout))
        prover = Prover(tracked.view)
        prover.settle(1)
        options = {
            prize: outskirts.chests(prize, self._plan.chests)
            for prize in outskirts.prizes(_PRIZES_COMPARED)
        }

        def merit(prize: Mask) -> tuple[int, int, int]:
            # The way to a chest is measured as the way to a cache would be.
            task = Task(Salvage(), tracked.grid.bit(self.landing), prize)
            board = replace(tracked, sounded=prize)
            scout = Scout(board, task, self._tier, self._rng, prover=prover)
            return options[prize].bit_count(), -outskirts.blemishes(options[prize]), scout.par(1)

        prize = max(options, key=merit, default=0)
        return options.get(prize, 0), prize

    def finished(self, layout: Layout, chests: Mask, prize: Mask) -> Candidate | None:
        """Proves and measures the very board that would be dealt, from its landing."""
        plan, grid, board = self._plan, layout.grid, self._first_board(layout)
        proof = Proof(board, self._tier)
        if not (can_be_won(board, self._task, chests) and proof.finish()):
            return None
        scout = self._scout_on(board)
        # The chart's par stands in for the board's own, which then needs no close measure.
        par = scout.par(_FORECAST_RUNS if plan.standard and plan.standard.par else RUNS)
        track = self._track(board, scout)
        layers = (*(layer & ~prize for layer in detours(layout, track)), prize)
        in_order = tuple(cell for layer in layers for cell in grid.cells(layer & chests))
        thinned = mines_wanted(plan.recipe, grid) - layout.setup.mines
        flaws = Flaws(
            self._missing_par(par)
            + self._missing_before_runs(proof)
            + _missing(len(in_order), plan.chests),
            self._outskirts().blemishes(chests, claimed=track) if chests else 0,
        )
        return Candidate(Deal(layout, self.landing, self._targets, in_order, par, thinned), flaws)

    def _outskirts(self) -> Outskirts:
        self._scout.par(_SCOUTING_RUNS)
        layout, gates = self.layout, self._proof.gates(self._plan.recipe.insights)
        layers = detours(layout, self._track(self._board, self._scout))
        cascading = layout.blanks | layers[0] & layout.grid.grow(layout.blanks)
        taken = self._board.opened | self._targets
        return Outskirts(layout.grid, layers, ~taken, ~(cascading | gates), self._rng)

    def _first_board(self, layout: Layout) -> Board:
        marked = self._goal.shown_mines(self._targets) & layout.mines
        return replace(Board.landed(layout, self.landing), shown=marked)

    def _scout_on(self, board: Board) -> Scout:
        return Scout(board, self._task, self._tier, self._rng)

    def _track(self, board: Board, scout: Scout) -> Mask:
        """The ground that runs often join to the landing. A sweep goes everywhere in the end."""
        if self._goal.opens_everything:
            return board.opened
        return beaten_track([board.grid.flood(board.opened, run.track) for run in scout.runs])

    def _missing_par(self, par: int) -> float:
        if not self._goal.is_measured:
            return 0
        if (standard := self._plan.standard) and standard.par:
            return max(0, standard.par_miss(par) - (_LEFT_TO_TUNING if standard.score else 0))
        return _missing(par, self.layout.safe.bit_count() * LEAST_PAR_PERCENT / 100)

    def _missing_before_runs(self, proof: Proof) -> float:
        """Of the insights, and of the caches or marked mines, that the plan asks for."""
        plan = self._plan
        marks = plan.marks if self._goal.marks_noun else 0
        missing_marks = _missing(self._targets.bit_count(), marks)
        return _missing(proof.insights, plan.recipe.insights) + missing_marks


def with_safe(layout: Layout, cells: Mask) -> Layout:
    if not cells:
        return layout
    return replace(layout, setup=replace(layout.setup, safe=layout.setup.safe | cells))


def _missing(have: float, wanted: float) -> float:
    return 1 - have / wanted if have < wanted else 0
