"""Puts chests out of the way, so that each is a choice between coins and tide."""

from __future__ import annotations

from collections.abc import Sequence

from roguesweeper.engine.grid import Grid, Mask
from roguesweeper.engine.random import Rng
from roguesweeper.solver.geometry import pick, within

APART = 3
"""The least distance between two chests."""
RARELY = 3
"""A chest lies where at most so many of the runs go."""


def beaten_track(runs: Sequence[Mask]) -> Mask:
    """The cells that more than a few of the runs open."""
    opened_by = [0] * (RARELY + 1)
    for opened in runs:
        for times in reversed(range(len(opened_by))):
            opened_by[times] |= opened & opened_by[times - 1] if times else opened
    return opened_by[-1]


def spread_out(grid: Grid, layers: Sequence[Mask], allowed: Mask, count: int, rng: Rng) -> Mask:
    """Up to `count` chests: one in the farthest layer, and the rest at even stages toward it."""
    deepest = max((depth for depth, layer in enumerate(layers) if layer & allowed), default=0)
    chests = 0
    for place in range(count, 0, -1):
        wanted = max(2, deepest * (place + 1) / (count + 1))
        depths = [depth for depth, layer in enumerate(layers) if layer & allowed]
        if not depths:
            break
        depth = min(depths, key=lambda depth: (depth == 0, abs(depth - wanted), -depth))
        chest = pick(layers[depth] & allowed, rng)
        chests |= chest
        allowed &= ~_square_round(grid, chest)
    return chests


def _square_round(grid: Grid, chest: Mask) -> Mask:
    """The cells too near for another chest, across water as well as over land."""
    return within(Grid.rectangle(grid.width, grid.height), chest, APART - 1)
