"""The proof that a plain layout needs no guess, for the whole board at once.

A generator knows where the mines are, so it need not count them. A clue proves its hidden
neighbours exactly when they are all mines or all safe. Two clues prove the cells that they do not
share exactly when one's are all mines and the other's all safe. Both tests are a few shifts.
"""

from functools import lru_cache
from typing import NamedTuple

from roguesweeper.engine.grid import AROUND, Grid, Mask

_REACH = range(-2, 3)
_PARTNERS = sorted(
    ((down, right) for down in _REACH for right in _REACH if down or right),
    key=lambda offset: offset[0] ** 2 + offset[1] ** 2,
)
"""Where a clue that shares cells with another may lie. The nearest prove the most."""


class _Pair(NamedTuple):
    """Distances in bits from a clue: to its partner, and to the cells that only one touches."""

    partner: int
    own: tuple[int, ...]
    partners_own: tuple[int, ...]


class PlainProof:
    """What has been proved of a layout so far. `mines` may be changed between advances."""

    def __init__(self, grid: Grid, mines: Mask, start: Mask) -> None:
        self.grid = grid
        self.mines = mines
        self.opened = start
        self.unknown = grid.land & ~start

    def advance(self) -> bool:
        """Prove all that can be proved. True if that is the whole board."""
        while True:
            self._use_single_clues()
            hidden_mines = self.unknown & self.mines
            if hidden_mines in (0, self.unknown):  # The mine count settles the rest.
                return True
            if not self._use_pairs():
                return False

    def _use_single_clues(self) -> None:
        grow, opened, unknown = self.grid.grow, self.opened, self.unknown
        mines, safe = unknown & self.mines, unknown & ~self.mines
        while True:
            while dug := grow(opened & ~grow(mines)) & safe:
                opened |= dug
                safe ^= dug
            found = grow(opened & ~grow(safe)) & mines
            if not found:
                break
            mines ^= found
        self.opened, self.unknown = opened, mines | safe

    def _use_pairs(self) -> bool:
        # A margin below the lowest bit lets every distance be a shift to the right.
        margin = _margin(self.grid.stride)
        clues = self.opened & self.grid.grow(self.unknown)
        partners, unknown = clues << margin, self.unknown << margin
        mines = unknown & self.mines << margin
        safe = unknown ^ mines
        for partner, own, partners_own in _pairs(self.grid.stride):
            spoiled = 0
            for distance in own:
                spoiled |= safe >> distance
            for distance in partners_own:
                spoiled |= mines >> distance
            if proving := clues & partners >> partner & ~spoiled:
                proved = 0
                for distance in own + partners_own:
                    proved |= proving << distance
                if proved := (proved & unknown) >> margin:
                    self.opened |= proved & ~self.mines
                    self.unknown ^= proved
                    return True
        return False


def _margin(stride: int) -> int:
    return 3 * stride + 3


@lru_cache(maxsize=8)
def _pairs(stride: int) -> list[_Pair]:
    def distance(down: int, right: int) -> int:
        return _margin(stride) + down * stride + right

    first = {distance(*offset) for offset in AROUND}
    pairs = []
    for down, right in _PARTNERS:
        second = {distance(down + row, right + column) for row, column in AROUND}
        own, partners_own = sorted(first - second), sorted(second - first)
        pairs.append(_Pair(distance(down, right), tuple(own), tuple(partners_own)))
    return pairs
