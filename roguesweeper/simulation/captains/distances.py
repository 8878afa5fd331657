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
_WINDING = 1.4
_BEYOND = 10
"""How many paces a field goes on past its aim, so that detours can be measured."""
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
        cls, grid: Grid, free: Mask, safe: Mask, unsure: Mask, tolls: Mapping[int, Mask]
    ) -> Terrain:
        """`unsure` cells are unproved, or must be fired. `tolls` sorts land by a dig's tide."""
        paces: defaultdict[int, Mask] = defaultdict(int)
        for tide, cells in tolls.items():
            paces[max(1, tide * PACES_A_TIDE)] |= cells & safe
            paces[tide * PACES_A_TIDE + _DOUBT] |= cells & unsure
        return cls(grid, free, tuple((cost, cells) for cost, cells in paces.items() if cells))

    def cost(self, cell: Mask) -> int:
        return next((cost for cost, cells in self.paces if cells & cell), 0)

    def field(self, start: Mask, until: Mask = 0) -> Field:
        grid, free = self.grid, self.free
        due = {0: start & free} | {cost: cells & start for cost, cells in self.paces}
        queued, reached, layers = start, 0, list[Mask]()
        while due and not (len(layers) > _BEYOND and layers[-_BEYOND] & until):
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


class Road:
    """The cheapest ways to join `home` to the nearest of the targets."""

    def __init__(self, terrain: Terrain, home: Mask, targets: Mask) -> None:
        self._terrain = terrain
        self.outward = terrain.field(home, until=targets)
        self._paces = self.outward.to(targets)
        self.end = self.outward.nearest(targets)
        self.back = terrain.field(self.end or targets, until=home)
        self.tide = tide_for(self._paces)
        self.cells = self._cheapest() if self.end else 0
        """The undug cells that lie on one of them."""

    def detour(self, cell: Mask) -> int:
        """How many paces longer the way is if it must pass through the cell."""
        through = self.outward.to(cell) + self.back.to(cell) - self._terrain.cost(cell)
        return through - self._paces

    def saving(self, opened: Mask) -> float:
        """The tide saved if those cells were open. Only a connected stretch makes a short cut."""
        grid = self._terrain.grid
        stretch = grid.flood(grid.grow(self.outward.nearest(grid.grow(opened))), opened)
        around = grid.grow(stretch)
        onward = 0 if stretch & self.end else self.back.to(around)
        return tide_for(max(0, self._paces - self.outward.to(around) - onward))

    def _cheapest(self) -> Mask:
        back, found = self.back.reached, 0
        for cost, cells in self._terrain.paces:
            budget = self._paces + cost
            for paces, reached in enumerate(self.outward.reached[: budget + 1]):
                found |= reached & cells & back[min(budget - paces, len(back) - 1)]
        return found


class Approach:
    """The way to cells that must all be opened, though they need not be joined to anything."""

    def __init__(self, terrain: Terrain, targets: Mask) -> None:
        self._road = Road(terrain, terrain.free, targets)
        self._targets = targets
        self.outward, self.end = self._road.outward, self._road.end
        self.back = terrain.field(targets)
        self.cells = targets | self._road.cells
        self.tide = self._road.tide + targets.bit_count() - 1

    def detour(self, cell: Mask) -> int:
        return 0 if cell & self._targets else self.back.to(cell)

    def saving(self, opened: Mask) -> float:
        return (opened & self._targets).bit_count() + self._road.saving(opened)


Way = Road | Approach


def tide_for(paces: int) -> float:
    """The tide that a way usually takes: its proof needs digs beside it too."""
    return paces / PACES_A_TIDE * (1 if paces <= 2 * PACES_A_TIDE else _WINDING)
