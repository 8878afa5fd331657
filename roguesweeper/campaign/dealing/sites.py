"""Where the boat lands, and where the goal lies."""

from __future__ import annotations

from collections.abc import Iterable

from roguesweeper.campaign.dealing.plan import IslandPlan
from roguesweeper.engine.grid import Cell, Grid, Mask
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.random import Rng
from roguesweeper.generator.shapes import outer_coast
from roguesweeper.packs.terms import Goal
from roguesweeper.solver.geometry import pick, ripples, within


def choose_landing(grid: Grid, rng: Rng) -> Mask:
    """A cell of the outer coast toward one end of the island, so that there is far to go."""
    coast = outer_coast(grid)
    return pick(_last(ripples(grid, pick(coast, rng)), coast, 3), rng)


def detours(layout: Layout, start: Mask) -> list[Mask]:
    """The safe cells, by how many digs it takes at the least to join them to the start."""
    grid, layers, reached = layout.grid, [start], start
    while layer := layout.cascade(grid.grow(reached) & layout.safe, reached):
        layers.append(layer)
        reached |= layer
    return layers


def choose_targets(
    plan: IslandPlan, layout: Layout, landing: Cell, gates: Mask, apart: bool, rng: Rng
) -> Mask:
    """Cells for the goal, many digs from the landing; 0 if it needs none or there are none.

    Caches and marked mines are given away, so they keep off the `gates` if they can. Far
    `apart`, they make for a higher par; otherwise they keep together and leave the far third of
    the island for chests.
    """
    grid = layout.grid
    opened, *layers = detours(layout, layout.cascade(grid.bit(landing)))
    match plan.goal:
        case Goal.SWEEP:
            return 0
        case Goal.CROSSING:
            return _far_shore(grid, grid.bit(landing), opened, layers, rng)
        case Goal.SALVAGE:
            # A blank cache would open the ground round itself for one dig.
            return _scattered(
                grid, layers, ~(grid.grow(layout.blanks) | gates), plan.marks, apart, rng
            )
        case Goal.HUNT:
            mines = [grid.grow(layer) & layout.mines for layer in layers]
            return _scattered(
                grid, mines, ~(within(grid, opened, 2) | gates), plan.marks, apart, rng
            )


def _far_shore(grid: Grid, landing: Mask, opened: Mask, layers: list[Mask], rng: Rng) -> Mask:
    rings = list(ripples(grid, landing))
    far_coast = _last(rings, outer_coast(grid), len(rings) // 4 + 1) & ~opened
    if headlands := _last(layers, far_coast, 3):
        headland = pick(headlands, rng)
        return grid.flood(headland, far_coast & within(grid, headland, 2))
    return 0


def _scattered(
    grid: Grid, layers: list[Mask], liked: Mask, count: int, apart: bool, rng: Rng
) -> Mask:
    """One cell from the last layers, and the others from the later half, none close by."""
    if not apart:
        layers = layers[: (2 * len(layers) + 2) // 3]
    possible = _last(layers, grid.land, len(layers))
    if not possible:
        return 0
    cells = pick(_last(layers, liked, 2) or possible, rng)
    later_half = _last(layers, grid.land, (len(layers) + 1) // 2)
    for _ in range(min(count, possible.bit_count()) - 1):
        clear = possible & ~within(grid, cells, 2)
        free = later_half & liked & clear or liked & clear or clear or possible & ~cells
        rings = list(ripples(grid, cells))
        cells |= pick(_last(rings if apart else reversed(rings), free, 2), rng)
    return cells


def _last(layers: Iterable[Mask], among: Mask, count: int) -> Mask:
    """Those of `among` in the last `count` layers that hold any."""
    cells = 0
    for layer in [layer for layer in layers if layer & among][-count:]:
        cells |= layer & among
    return cells
