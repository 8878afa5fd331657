"""Which proved cells lead toward a goal, for par and for hints. It sees only the view."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from roguesweeper.engine.grid import Mask
from roguesweeper.engine.view import View
from roguesweeper.solver.geometry import ripples
from roguesweeper.solver.prover import Prover

_ROUTINE_TIER = 2
"""The bot uses this tier to find a better cell, and a higher one only to find any."""


class Aim(Protocol):
    def rings(self, view: View, mines: Mask) -> Iterator[Mask]:
        """Sets of cells, from the most worth digging to the least, given the proved mines."""


@dataclass(frozen=True)
class Join:
    """Open ground from the landing to every target, or to any one of them."""

    landing: Mask
    targets: Mask
    every: bool = True

    def rings(self, view: View, mines: Mask) -> Iterator[Mask]:
        outward = self._outward(view, mines)
        if not outward:
            return
        # Walking back from the target keeps only the cells that lie on a shortest way to it.
        grid, opened = view.grid, view.opened
        way, edge = 0, outward[-1] & self.targets
        for layer in reversed(outward[1:]):
            edge &= layer
            if crossed := edge & opened:
                edge |= grid.grow(grid.flood(crossed, opened)) & layer
            way |= edge
            edge = grid.grow(edge & ~opened)
        yield way & ~opened
        yield from ripples(grid, outward[-1] & self.targets)

    def _wanted(self, home: Mask) -> Mask:
        return self.targets & ~home if self.every or not self.targets & home else 0

    def _outward(self, view: View, mines: Mask) -> list[Mask]:
        """The cells that 0, 1, 2... digs would join to the landing, up to the nearest target."""
        grid, opened = view.grid, view.opened
        reached = grid.flood(self.landing, opened)
        wanted, layers = self._wanted(reached), [reached]
        passable, apart = ~(mines | view.uncovered), opened & ~reached
        while wanted and not reached & wanted:
            layer = grid.grow(reached) & passable & ~reached
            if not layer:
                return []
            if touched := grid.grow(layer) & apart & ~reached:
                layer |= grid.flood(touched, apart)
            layers.append(layer)
            reached |= layer
        return layers if wanted else []


@dataclass(frozen=True)
class Surround:
    """Every safe cell round the marked mines open."""

    marked: Mask

    def rings(self, view: View, mines: Mask) -> Iterator[Mask]:
        return ripples(view.grid, view.grid.grow(self.marked) & view.hidden & ~mines)


@dataclass(frozen=True)
class Everywhere:
    """Every safe cell open."""

    def rings(self, view: View, mines: Mask) -> Iterator[Mask]:
        yield view.hidden


def worth_a_hint(view: View, aim: Aim, safe: Mask, mines: Mask) -> Mask:
    """Those of `safe` that are nearest the way; marked ones only if the way needs no more."""
    marked, rings = Prover(view).safe, aim.rings(view, mines)
    way, deduced = next(rings, 0), safe & ~marked
    if way and not way & ~marked:
        return way & safe
    return next((ring & deduced for ring in (way, *rings) if ring & deduced), 0)


def best_digs(prover: Prover, view: View, aim: Aim, tier: int) -> Mask:
    """The proved-safe cells that serve the aim best, thinking no harder than that takes."""
    prover.see(view)
    prover.settle(1)
    mines = prover.mines
    rings = aim.rings(view, mines)
    ideal = next(rings, 0)
    while not ideal & prover.safe and prover.step(min(tier, _ROUTINE_TIER)):
        prover.settle(1)
    safe = prover.find_safe(tier)
    if prover.mines & ~mines & ideal:
        rings = aim.rings(view, prover.mines)
        ideal = next(rings, 0)
    return ideal & safe or next((ring & safe for ring in rings if ring & safe), safe)
