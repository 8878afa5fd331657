"""The law that all mines are connected. It has no clauses, since it counts nothing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from roguesweeper.engine.grid import Grid, Mask, indices
from roguesweeper.engine.laws import Clause, Enforcer, Law


@dataclass(frozen=True)
class Connected(Law):
    """From any mine, every other can be reached by stepping from mine to touching mine.

    So ground that safe cells cut off from the known mines is safe, and a cell that is the only
    way between two of them is a mine.
    """

    corners: bool
    """Whether mines that meet only at a corner are connected."""

    @property
    def words(self) -> str:
        return f"all mines are connected, by their sides{' or corners' if self.corners else ''}"

    def clauses(self, grid: Grid, clearing: Mask, near: Mask) -> Iterator[Clause]:
        return iter(())

    def scope(self, grid: Grid, clearing: Mask, near: Mask) -> Mask:
        return grid.land

    def enforcer(self, grid: Grid, clearing: Mask) -> Enforcer:
        return partial(self._enforce, grid)

    def enforcer_at(self, grid: Grid, cell: Mask) -> Enforcer:
        """Says only that the cell is a mine, or that the pocket in which it lies is safe."""

        def enforce(mines: Mask, safe: Mask) -> tuple[Mask, Mask]:
            mined, cleared = self._enforce(grid, mines, safe)
            return mined & cell, self.group(grid, cell, cleared)

        return enforce

    def footholds(self, grid: Grid, mines: Mask) -> Mask:
        return self._grown(grid, mines) & grid.land if mines else grid.land

    def group(self, grid: Grid, start: Mask, within: Mask) -> Mask:
        """The part of `within` that is connected to `start`."""
        reached, stride = start & within, grid.stride
        while True:  # `_grown` is written out, since this loop is most of the law's cost.
            wide = reached | reached << 1 | reached >> 1
            tall = wide if self.corners else reached
            if (further := (wide | tall << stride | tall >> stride) & within) == reached:
                return reached
            reached = further

    def groups(self, grid: Grid, seeds: Mask, within: Mask) -> list[Mask]:
        """The connected parts of `within` that hold one of the seeds, in reading order."""
        found = []
        while seeds:
            found.append(self.group(grid, seeds & -seeds, within))
            seeds &= ~found[-1]
        return found

    def bridge(self, grid: Grid, mines: Mask, free: Mask) -> Mask:
        """The fewest cells of `free` that link the first group of mines to another, if any do."""
        rings = [self.group(grid, mines & -mines, mines)]
        reached = rings[0]
        if not (others := mines & ~reached):
            return 0
        while not self._grown(grid, rings[-1]) & others:
            if not (ring := self._grown(grid, rings[-1]) & free & ~reached):
                return 0
            rings.append(ring)
            reached |= ring
        path, last = 0, others
        for ring in reversed(rings[1:]):
            steps = self._grown(grid, last) & ring
            last = steps & -steps
            path |= last
        return path

    def _enforce(self, grid: Grid, mines: Mask, safe: Mask) -> tuple[Mask, Mask]:
        if not mines:
            return 0, 0
        ground, first = grid.land & ~safe, mines & -mines
        joined = self.group(grid, first, ground)
        if mines & ~joined:
            return self._breach(grid, mines, safe)
        only_ways = 0
        for index in indices(self._narrows(grid, joined) & ~mines):
            if mines & ~self.group(grid, first, joined ^ 1 << index):
                only_ways |= 1 << index
        return only_ways, ground & ~joined

    def _breach(self, grid: Grid, mines: Mask, safe: Mask) -> tuple[Mask, Mask]:
        """The cells from which the largest group would best reach a stray, and the strays."""
        groups = self.groups(grid, mines, grid.land & ~safe)
        main = max(groups, key=lambda group: (group & mines).bit_count())
        strays, rim = mines & ~main, self._grown(grid, main) & safe
        near = strays
        while not near & rim and (further := self._grown(grid, near) & grid.land) != near:
            near = further
        return near & rim, strays

    def _narrows(self, grid: Grid, cells: Mask) -> Mask:
        """Those whose neighbours among the cells are not connected round them (Yokoi's number)."""
        row = grid.stride
        gaps = (-row, 1 - row, 1, row + 1, row, row - 1, -1, -row - 1)
        ring = [cells >> gap if gap > 0 else cells << -gap for gap in gaps]
        once = twice = 0
        for at in range(0, len(ring), 2):
            side, corner, next_side = ring[at], ring[at + 1], ring[(at + 2) % len(ring)]
            edge = ~side & (corner | next_side) if self.corners else side & ~(corner & next_side)
            once, twice = once | edge, twice | once & edge
        return twice & cells

    def _grown(self, grid: Grid, cells: Mask) -> Mask:
        """The cells and all that touch them, water included."""
        wide = cells | cells << 1 | cells >> 1
        tall = wide if self.corners else cells
        return wide | tall << grid.stride | tall >> grid.stride
