"""Where the boat lands, and where the goal lies."""

from __future__ import annotations

from roguesweeper.campaign.dealing.plan import IslandPlan
from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Grid, Mask, indices
from roguesweeper.engine.random import Rng
from roguesweeper.generator.shapes import outer_coast
from roguesweeper.packs.terms import Goal
from roguesweeper.solver.geometry import nearest, pick, ripples, within

_SHORE_CELLS = 4


def choose_landing(grid: Grid, rng: Rng) -> Mask:
    """A cell of the outer coast toward one end of the island, so that there is far to go."""
    coast = outer_coast(grid)
    return pick(_farthest(grid, pick(coast, rng), coast, depth=3), rng)


def choose_sites(plan: IslandPlan, grid: Grid, landing: Mask, rng: Rng) -> Mask:
    """The far shore, or the cells near which the caches or the marked mines will be."""
    if plan.goal is Goal.SWEEP:
        return 0
    if plan.goal is Goal.CROSSING:
        return _far_shore(grid, landing, rng)
    rings = list(ripples(grid, landing))
    sites = pick(sum(rings[len(rings) * 3 // 4 :]), rng)
    far_half = sum(rings[len(rings) * 2 // 5 :])
    for _ in range(plan.marks - 1):
        if far_half & ~sites:
            sites |= pick(_farthest(grid, sites, far_half & ~sites, depth=3), rng)
    return sites


def choose_targets(goal: Goal, sites: Mask, board: Board, reachable: Mask, rng: Rng) -> Mask:
    """The goal's cells on this layout, none of them won by landing; 0 if there are too few."""
    layout, grid = board.layout, board.grid
    if goal is Goal.CROSSING:
        return sites if sites & reachable and not sites & board.opened else 0
    if goal is Goal.SALVAGE:
        # A blank cache would open the ground round itself for one dig.
        possible = reachable & ~board.opened & ~layout.setup.safe
        liked = possible & ~layout.blanks & ~grid.grow(board.opened | layout.setup.safe)
    else:
        possible = layout.mines & grid.grow(layout.safe & ~board.opened)
        liked = possible & ~within(grid, board.opened, 2)
    targets = 0
    for site in indices(sites):
        choice = liked & ~within(grid, targets, 2) or possible & ~targets
        if not choice:
            return 0
        targets |= pick(nearest(grid, 1 << site, choice), rng)
    return targets


def _far_shore(grid: Grid, landing: Mask, rng: Rng) -> Mask:
    coast = outer_coast(grid)
    headland = pick(_farthest(grid, landing, coast, depth=1), rng)
    shore = grid.flood(headland, _farthest(grid, landing, coast, depth=2))
    while shore.bit_count() < _SHORE_CELLS and (more := grid.grow(shore) & coast & ~shore):
        shore |= more
    return shore


def _farthest(grid: Grid, centre: Mask, among: Mask, depth: int) -> Mask:
    """Those of `among` in the last `depth` rings round `centre` that hold any."""
    return sum([ring & among for ring in ripples(grid, centre) if ring & among][-depth:])
