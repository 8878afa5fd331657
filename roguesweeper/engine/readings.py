"""Readings: clues that are not sums. A reading sees mines of every kind alike, each as one.

A marked cell is blank just when any other would be. Otherwise it shows its reading's number.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from roguesweeper.engine.english import listed
from roguesweeper.engine.grid import AROUND, CORNERS, ORTHOGONAL, Area, Grid, Mask, indices

Way = tuple[Mask, Mask]
"""Cells that are mines and cells that are safe, which meet a clue whatever the others hold."""

RING: Area = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))
"""The eight neighbours, clockwise."""
DIRECTIONS = dict(
    zip(
        AROUND,
        ("up-left", "up", "up-right", "left", "right", "down-left", "down", "down-right"),
        strict=True,
    )
)


@dataclass(frozen=True)
class Reading(ABC):
    """Cells go by their index in the grid."""

    name: str
    """What sentences call a marked clue, as in "the lookout 5 at C4"."""

    @property
    @abstractmethod
    def words(self) -> str:
        """What a marked cell shows, to follow the word "shows"."""

    @abstractmethod
    def value(self, grid: Grid, index: int, mines: Mask) -> int: ...

    @abstractmethod
    def scope(self, grid: Grid, index: int, mines: Mask = 0) -> Mask:
        """The cells that can bear on the number, given those mines."""

    @abstractmethod
    def _ways(self, grid: Grid, index: int, value: int, mines: Mask, safe: Mask) -> list[Way]:
        """Every way to show the value that agrees with what is known, of the other cells alone."""

    def ways(self, grid: Grid, index: int, value: int, known: Way, beside: Mask) -> list[Way]:
        """Every way left to show the value with a mine somewhere in `beside`, if that is not 0."""
        mines, safe = known
        ways = self._ways(grid, index, value, mines, safe)
        if not beside or beside & mines:
            return ways
        touching = []
        for mined, cleared in ways:
            if mined & beside:
                touching.append((mined, cleared))
            else:
                free = indices(beside & ~(safe | cleared))
                touching += [(mined | 1 << other, cleared) for other in free]
        return touching


@dataclass(frozen=True)
class RingReading(Reading):
    """A number that depends on the eight neighbours alone. Water counts as a safe cell."""

    @abstractmethod
    def measure(self, ring: Sequence[bool]) -> int:
        """The number, given which cells of `RING` are mines."""

    def value(self, grid: Grid, index: int, mines: Mask) -> int:
        ring, values, _ = _ring_tables(self, grid.stride)
        return values[mines << grid.stride + 1 >> index & ring]

    def scope(self, grid: Grid, index: int, mines: Mask = 0) -> Mask:
        return grid.grow(1 << index) & ~(1 << index)

    def _ways(self, grid: Grid, index: int, value: int, mines: Mask, safe: Mask) -> list[Way]:
        ring, _, fillings = _ring_tables(self, grid.stride)
        centre, free = grid.stride + 1, self.scope(grid, index) & ~(mines | safe)
        fixed, found = ring & ~(free << centre >> index), mines << centre >> index & ring
        fitting = [it for it in fillings.get(value, ()) if it & fixed == found]
        return [(mined := it << index >> centre & free, free ^ mined) for it in fitting]


class RunMeasure(StrEnum):
    COUNT = "count"
    LONGEST = "longest"
    SHORTEST = "shortest"


@dataclass(frozen=True)
class Runs(RingReading):
    """Of the unbroken runs that mines make round the ring."""

    shows: RunMeasure

    @property
    def words(self) -> str:
        if self.shows is RunMeasure.COUNT:
            return "how many unbroken groups the mines make in its ring of eight"
        return f"the length of the {self.shows} unbroken run of mines in its ring of eight"

    def measure(self, ring: Sequence[bool]) -> int:
        text = "".join("x" if is_mine else " " for is_mine in ring)
        # Starting from a gap keeps a run that passes the first cell in one piece.
        gap = max(0, text.find(" "))
        runs = [len(run) for run in (text[gap:] + text[:gap]).split()]
        match self.shows:
            case RunMeasure.COUNT:
                return len(runs)
            case RunMeasure.LONGEST:
                return max(runs, default=0)
            case RunMeasure.SHORTEST:
                return min(runs, default=0)


@dataclass(frozen=True)
class Difference(RingReading):
    """The mines in one part of the ring, less those in another."""

    plus: Area
    minus: Area
    signed: bool
    """Whether it tells which part has more."""

    @property
    def words(self) -> str:
        plus, minus = _where(self.plus), _where(self.minus)
        if self.signed:
            return f"the mines {plus}, less those {minus}"
        return f"the difference between the mines {plus} and those {minus}"

    def measure(self, ring: Sequence[bool]) -> int:
        mined = [offset for offset, is_mine in zip(RING, ring, strict=True) if is_mine]
        lead = sum((offset in self.plus) - (offset in self.minus) for offset in mined)
        return lead if self.signed else abs(lead)


@dataclass(frozen=True)
class Sight(Reading):
    """How many safe cells lie in straight lines from it, each up to a mine, water or the edge."""

    directions: Area
    farthest: int | None = None

    @property
    def words(self) -> str:
        lines = {
            frozenset(ORTHOGONAL): "along its row and column",
            frozenset(CORNERS): "along its diagonals",
        }.get(frozenset(self.directions), listed(DIRECTIONS[way] for way in self.directions))
        limit = f", at most {self.farthest} each way" if self.farthest else ""
        return (
            f"how many safe cells it sees {lines}{limit}, up to a mine, water or the edge, "
            "itself not counted"
        )

    def rays(self, grid: Grid, index: int, mines: Mask) -> list[list[Mask]]:
        """For each direction the cells outward, as far as the first of those mines, included."""
        rays, land, farthest = [], grid.land, self.farthest
        for direction in self.directions:
            step, ray = grid.index(direction), []
            at = index + step
            while at >= 0 and (cell := 1 << at & land):
                ray.append(cell)
                if cell & mines or len(ray) == farthest:
                    break
                at += step
            rays.append(ray)
        return rays

    def value(self, grid: Grid, index: int, mines: Mask) -> int:
        return (self.scope(grid, index, mines) & ~mines).bit_count()

    def scope(self, grid: Grid, index: int, mines: Mask = 0) -> Mask:
        return sum(map(sum, self.rays(grid, index, mines)))

    def _ways(self, grid: Grid, index: int, value: int, mines: Mask, safe: Mask) -> list[Way]:
        choices = [_endings(ray, mines, safe) for ray in self.rays(grid, index, mines)]
        least = sum(endings[0][0] for endings in choices)
        most = sum(endings[-1][0] for endings in choices)
        partial = [(value, 0, 0)]
        for endings in choices:
            least, most = least - endings[0][0], most - endings[-1][0]
            partial = [
                (left - seen, mined | stop, cleared | passed)
                for left, mined, cleared in partial
                for seen, stop, passed in endings
                if least <= left - seen <= most
            ]
        return [(mined, cleared) for _, mined, cleared in partial]


def _endings(ray: Sequence[Mask], mines: Mask, safe: Mask) -> list[tuple[int, Mask, Mask]]:
    """Each number of cells that a ray may show, with the new mine and safe cells that it takes."""
    endings: list[tuple[int, Mask, Mask]] = []
    passed = 0
    for seen, cell in enumerate(ray):
        if cell & mines:
            return [*endings, (seen, 0, passed)]
        if not cell & safe:
            endings.append((seen, cell, passed))
            passed |= cell
    return [*endings, (len(ray), 0, passed)]


@cache
def _ring_tables(
    reading: RingReading, stride: int
) -> tuple[Mask, dict[Mask, int], dict[int, list[Mask]]]:
    """The ring round the cell (1, 1), the value of each filling, and the fillings of each value."""
    bits = [1 << (down + 1) * stride + right + 1 for down, right in RING]
    values, fillings = {}, defaultdict(list)
    for chosen in range(1 << len(RING)):
        ring = [bool(chosen >> place & 1) for place in range(len(RING))]
        filling = sum(bit for bit, is_mine in zip(bits, ring, strict=True) if is_mine)
        values[filling] = reading.measure(ring)
        fillings[values[filling]].append(filling)
    return sum(bits), values, dict(fillings)


def _where(part: Area) -> str:
    known = {frozenset(ORTHOGONAL): "at its four sides", frozenset(CORNERS): "at its four corners"}
    return known.get(frozenset(part), f"just {listed(DIRECTIONS[way] for way in part)} of it")
