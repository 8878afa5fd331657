"""How far it is across an island, when some cells cost more to dig than others."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from roguesweeper.engine.grid import Grid, Mask

PACES_A_TIDE = 2
"""Distances are in paces, so that the doubt of an unproved cell can cost part of a tide."""
_DOUBT = 1
FAR = 999


@dataclass(frozen=True)
class Field:
    """The cells that can be reached for 0, 1, 2... paces."""

    reached: list[Mask]

    def to(self, cells: Mask) -> int:
        """The paces to the nearest of the cells, its own cost included."""
        if not self.reached[-1] & cells:
            return FAR
        return bisect_left(self.reached, True, key=lambda reached: bool(reached & cells))

    def nearest(self, cells: Mask) -> Mask:
        paces = self.to(cells)
        return self.reached[paces] & cells if paces < FAR else 0


@dataclass(frozen=True)
class Terrain:
    grid: Grid
    free: Mask
    """Ground that is open or paved."""
    paces: tuple[tuple[int, Mask], ...]
    """The cells that may be dug, by their cost."""

    @classmethod
    def of(
        cls, grid: Grid, free: Mask, safe: Mask, unproved: Mask, tolls: Mapping[int, Mask]
    ) -> Terrain:
        """`tolls` sorts the land by the tide that a dig costs there."""
        paces: defaultdict[int, Mask] = defaultdict(int)
        for tide, cells in tolls.items():
            paces[max(1, tide * PACES_A_TIDE)] |= cells & safe
            paces[tide * PACES_A_TIDE + _DOUBT] |= cells & unproved
        return cls(grid, free, tuple((cost, cells) for cost, cells in paces.items() if cells))

    def cost(self, cell: Mask) -> int:
        return next((cost for cost, cells in self.paces if cells & cell), 0)

    def field(self, start: Mask) -> Field:
        grid, free = self.grid, self.free
        due = {0: start & free} | {cost: cells & start for cost, cells in self.paces}
        queued, reached, layers = start, 0, list[Mask]()
        while due:
            now = len(layers)
            if layer := due.pop(now, 0):
                if touched := grid.grow(layer) & free & ~reached:
                    layer |= grid.flood(touched, free)
                reached |= layer
                edge = grid.grow(layer) & ~queued
                queued |= edge
                for cost, cells in self.paces:
                    if cells & edge:
                        due[now + cost] = due.get(now + cost, 0) | cells & edge
            layers.append(reached)
        return Field(layers)

    def opening(self, cells: Mask) -> Terrain:
        paces = tuple((cost, members & ~cells) for cost, members in self.paces)
        return replace(self, free=self.free | cells, paces=paces)


class Way:
    """The cheapest ways from `start` to the nearest of the targets."""

    def __init__(self, terrain: Terrain, start: Mask, targets: Mask) -> None:
        self.terrain = terrain
        self.outward = terrain.field(start)
        self.paces = self.outward.to(targets)
        self.end = self.outward.nearest(targets)
        self.back = terrain.field(self.end or targets)

    def cells(self, detour: int = 0) -> Mask:
        """The undug cells through which the way is at most so many paces longer."""
        if not self.end:
            return 0
        back, found = self.back.reached, 0
        for cost, cells in self.terrain.paces:
            budget = self.paces + detour + cost
            for paces, reached in enumerate(self.outward.reached[: budget + 1]):
                found |= reached & cells & back[min(budget - paces, len(back) - 1)]
        return found

    def detour(self, cell: Mask) -> int:
        """How many paces longer the way is if it must pass through the cell."""
        through = self.outward.to(cell) + self.back.to(cell) - self.terrain.cost(cell)
        return through - self.paces

    def saving(self, opened: Mask) -> int:
        """How many paces shorter the way would be with those cells open."""
        around = self.terrain.grid.grow(opened)
        onward = 0 if opened & self.end else self.back.to(around)
        return max(0, self.paces - self.outward.to(around) - onward)
