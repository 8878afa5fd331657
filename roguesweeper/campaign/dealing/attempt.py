"""One try at an island: a coastline, a proved layout, then its goal, par and chests."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from roguesweeper.campaign.dealing.chests import beaten_track, detours, likely_track, spread_out
from roguesweeper.campaign.dealing.par import Run, par_of, run_to_goal
from roguesweeper.campaign.dealing.plan import Deal, IslandPlan
from roguesweeper.campaign.dealing.sites import choose_landing, choose_sites, choose_targets
from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Mask
from roguesweeper.engine.random import Rng
from roguesweeper.generator.proof import Proof
from roguesweeper.generator.recipe import Placement
from roguesweeper.generator.repair import NoRoom, Order, Workshop
from roguesweeper.generator.setups import mines_wanted, setup_for
from roguesweeper.generator.shapes import coastline
from roguesweeper.packs.terms import Goal
from roguesweeper.solver.geometry import ripples, within

LEAST_PAR_PERCENT = 15
"""Of the safe cells."""
OPENING_PERCENT = 18
"""The most of the land that the landing's cascade opens, except on the smallest islands."""
_SMALLEST_OPENING = 9
_MOVES_PER_MINE = 8
_CHEST_TRIES = 3


class Candidate(NamedTuple):
    deal: Deal
    shortfall: float
    """How far it misses the bars for par, insights and chests; 0 if it meets them all."""


class Attempt:
    def __init__(self, plan: IslandPlan, keep_percent: int, rng: Rng) -> None:
        self._plan, self._rng = plan, rng
        recipe = plan.recipe
        self._grid = grid = coastline(recipe.shape, recipe.width, recipe.height, rng)
        self._landing = choose_landing(grid, rng)
        self._sites = choose_sites(plan, grid, self._landing, rng)
        guarded = any(special.placement is Placement.CHEST for special in recipe.specials)
        self._guarded = self._chests_in_advance() if guarded else 0
        self.setup = setup_for(recipe, grid, self._guarded, keep_percent, rng)

    def proved_board(self) -> Board | None:
        recipe, start = self._plan.recipe, self._grid.cells(self._landing)[0]
        opening = max(_SMALLEST_OPENING, self._grid.land.bit_count() * OPENING_PERCENT // 100)
        order = Order(self.setup, start, recipe.tier, recipe.insights, opening)
        try:
            proof = Workshop(order, self._rng).build(40 + _MOVES_PER_MINE * self.setup.mines)
        except NoRoom:
            return None
        return Board.landed(proof.layout, start) if proof else None

    def candidates(self, board: Board) -> Iterator[Candidate]:
        """Islands on that board, which differ in their chests; none if the goal does not fit."""
        plan, goal = self._plan, self._plan.goal
        reachable = self._grid.flood(self._landing, board.layout.safe)
        targets = choose_targets(goal, self._sites, board, reachable, self._rng)
        if not (targets or goal is Goal.SWEEP) or board.cleared:
            return
        if self._guarded & (board.opened | ~reachable):
            return
        if goal is Goal.SALVAGE:
            board = _with_safe(board, targets)
        elif goal is Goal.HUNT:
            board = replace(board, shown=targets)
        runs = run_to_goal(board, goal, self._landing, targets, plan.recipe.tier, self._rng)
        for _ in range(1 if self._guarded or not plan.chests else _CHEST_TRIES):
            if candidate := self._with_chests(board, targets, reachable, runs):
                yield candidate

    def _with_chests(
        self, board: Board, targets: Mask, reachable: Mask, runs: list[Run]
    ) -> Candidate | None:
        plan, grid, par = self._plan, self._grid, par_of(runs)
        swept = plan.goal is Goal.SWEEP
        track = board.opened if swept else beaten_track([run.opened for run in runs])
        layers = detours(board.layout, track)
        free = reachable & ~(board.opened | targets | board.layout.blanks)
        chests = self._guarded or spread_out(grid, layers, free, plan.chests, self._rng)
        # The proof that counts: of the very board that is dealt, from its landing, in one go.
        proof = Proof(_with_safe(board, chests), plan.recipe.tier)
        if not proof.finish():
            return None
        least_par = board.layout.safe.bit_count() * LEAST_PAR_PERCENT / 100
        misses = (
            _missing(par, least_par),
            _missing(proof.insights, plan.recipe.insights if plan.recipe.tier > 1 else 0),
            _missing((chests & ~track).bit_count(), plan.chests),
        )
        dealt = Deal(
            proof.layout,
            grid.cells(self._landing)[0],
            targets,
            tuple(cell for layer in layers for cell in grid.cells(layer & chests)),
            par,
            thinned=mines_wanted(plan.recipe, grid) - self.setup.mines,
        )
        return Candidate(dealt, sum(misses))

    def _chests_in_advance(self) -> Mask:
        """Mines that keep by a chest need the chests placed before there are any runs."""
        grid = self._grid
        layers = list(ripples(grid, likely_track(grid, self._landing, self._sites)))
        allowed = grid.land & ~within(grid, self._landing, 2) & ~self._sites
        return spread_out(grid, layers, allowed, self._plan.chests, self._rng)


def _with_safe(board: Board, cells: Mask) -> Board:
    layout = board.layout
    setup = replace(layout.setup, safe=layout.setup.safe | cells)
    return replace(board, layout=replace(layout, setup=setup))


def _missing(have: float, wanted: float) -> float:
    return 1 - have / wanted if have < wanted else 0
