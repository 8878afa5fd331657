"""Moves mines until a layout obeys its laws.

A law's enforcer names the mines that break it and the cells where it lacks one, so every law gets
the moves that suit it: when half of a domino is moved, the other half follows, and a mine that
leaves its row sets off an exchange with another.
"""

from __future__ import annotations

from collections.abc import Sequence

from roguesweeper.engine.grid import Mask
from roguesweeper.engine.random import Rng
from roguesweeper.engine.setup import Setup
from roguesweeper.solver.geometry import nearest, pick

_WORSE_PERCENT = 4
"""How often a move that breaks the laws further is kept, to get out of a dead end."""


class Mender:
    def __init__(self, setup: Setup, rooms: Sequence[Mask], rng: Rng) -> None:
        """`rooms` has the cells where each stock may lie."""
        self._grid, self._rooms, self._rng = setup.grid, rooms, rng
        self._laws = setup.laws
        self._enforcers = [law.enforcer(setup.grid, setup.clearing) for law in setup.laws]
        self.moves = 0
        """How many it has tried."""

    def barred(self, mines: Mask) -> Mask:
        """The cells where one more mine would be too many, or out of touch."""
        cells = self._verdict(mines, 0)[1]
        for law in self._laws:
            cells |= self._grid.land & ~law.footholds(self._grid, mines)
        return cells

    def toward(self, destinations: Mask, mines: Mask) -> Mask:
        """The destinations or, where a law gives a mine no foothold, the nearest that it does."""
        for law in self._laws:
            footholds = law.footholds(self._grid, mines) & ~mines
            if footholds != self._grid.land & ~mines:
                destinations = nearest(self._grid, destinations & self._grid.land, footholds)
        return destinations

    def laid(self, count: int) -> Mask:
        """Up to so many of the first stock, one by one where the laws want or else allow one."""
        mines = 0
        for _ in range(count):
            if free := self._rooms[0] & ~(mines | self.barred(mines)):
                mines |= pick(free & self._faults(mines)[1] or free, self._rng)
        return mines

    def mended(
        self, placed: Sequence[Mask], kept: Mask, most_moves: int
    ) -> tuple[Mask, ...] | None:
        """A lawful layout near that one, in which the cells of `kept` stay as they are."""
        rng, placed = self._rng, list(placed)
        mines = sum(placed)
        surplus, lacking = self._faults(mines)
        for _ in range(most_moves):
            if not (surplus or lacking) or not (movable := mines & ~kept):
                break
            self.moves += 1
            source = pick(surplus & movable or self._spare(movable, surplus), rng)
            place = next(place for place, cells in enumerate(placed) if cells & source)
            if not (free := self._rooms[place] & ~(mines | kept)):
                continue
            rest = mines ^ source
            free = free & ~self.barred(rest) or free
            target = pick(free & (lacking or -1) & self._faults(rest)[1] or free, rng)
            faults = self._faults(rest | target)
            is_worse = sum(faults).bit_count() > (surplus | lacking).bit_count()
            if not is_worse or rng.chance(_WORSE_PERCENT):
                placed[place] ^= source | target
                mines, (surplus, lacking) = rest | target, faults
        return None if surplus or lacking else tuple(placed)

    def _spare(self, movable: Mask, surplus: Mask) -> Mask:
        """With no mine at fault that may move: those beside one that may not, or else any."""
        return self._grid.grow(surplus) & movable or movable

    def _faults(self, mines: Mask) -> tuple[Mask, Mask]:
        """The mines that break a law, and the safe cells where one lacks a mine."""
        safe = self._grid.land & ~mines
        mined, cleared = self._verdict(mines, safe)
        return cleared & mines, mined & safe

    def _verdict(self, mines: Mask, safe: Mask) -> tuple[Mask, Mask]:
        mined = cleared = 0
        for enforce in self._enforcers:
            more, fewer = enforce(mines, safe)
            mined, cleared = mined | more, cleared | fewer
        return mined, cleared
