"""Puts chests out of the way, so that each is a choice between coins and tide."""

from __future__ import annotations

from collections.abc import Sequence

from roguesweeper.engine.grid import Grid, Mask, indices
from roguesweeper.engine.random import Rng
from roguesweeper.solver.geometry import pick, pick_many, within

APART = 3
"""The least distance between two chests."""
RARELY = 4
"""The beaten track is where more than one run in so many goes."""
OFF_TRACK = 2
"""The least detour to a chest. One beside the track is a safe dig that everybody takes."""
_LAND_PER_DIG = 40
_LONGEST_DETOUR_ASKED = 4
_TRIES = 3


def beaten_track(runs: Sequence[Mask]) -> Mask:
    opened_by = [0] * (len(runs) // RARELY + 1)
    for opened in runs:
        for times in reversed(range(len(opened_by))):
            opened_by[times] |= opened & opened_by[times - 1] if times else opened
    return opened_by[-1]


class Outskirts:
    """The places for chests, given the safe cells by their distance from the beaten track."""

    def __init__(
        self, grid: Grid, layers: Sequence[Mask], allowed: Mask, liked: Mask, rng: Rng
    ) -> None:
        self._grid, self._layers, self._rng = grid, layers, rng
        self._frame = Grid.rectangle(grid.width, grid.height)
        self._allowed = allowed & sum(layers)
        self._liked = self._allowed & liked or self._allowed

    def prizes(self, most: int) -> list[Mask]:
        """A few of the farthest cells, from which to choose the last chest."""
        layers = [layer & self._liked for layer in self._layers if layer & self._liked]
        far = sum(layers[-2:]) & sum(self._layers[OFF_TRACK:]) or sum(layers[-1:])
        return [1 << index for index in indices(pick_many(far, most, self._rng))]

    def chests(self, prize: Mask, count: int) -> Mask:
        """The prize and as many others as fit, up to `count` in all."""
        tries = (self._spread_out(prize, count) for _ in range(_TRIES))
        return min(tries, key=lambda chests: (-chests.bit_count(), self.blemishes(chests)))

    def blemishes(self, chests: Mask, claimed: Mask = 0) -> int:
        """Two for a chest that comes cheap, and one for each dig that the island lacks in depth."""
        cheap = chests & (sum(self._layers[:OFF_TRACK]) | claimed)
        far = min(self._grid.land.bit_count() // _LAND_PER_DIG + 1, _LONGEST_DETOUR_ASKED)
        return 2 * cheap.bit_count() + max(0, far - max(self._depths(self._liked), default=0))

    def _depths(self, cells: Mask) -> list[int]:
        return [depth for depth, layer in enumerate(self._layers) if layer & cells]

    def _spread_out(self, prize: Mask, count: int) -> Mask:
        """The other chests lie at even stages between the track and the prize."""
        chests, deepest = prize, max(self._depths(prize), default=0)
        for place in range(count - 1, 0, -1):
            free = self._allowed & ~within(self._frame, chests, APART - 1)
            if not free:
                break
            free = free & self._liked or free
            wanted = deepest * (place + 1) / (count + 1)
            depth = min(self._depths(free), key=lambda at: (-min(at, OFF_TRACK), abs(at - wanted)))
            chests |= pick(self._layers[depth] & free, self._rng)
        return chests
