"""Laws, which say how mines may lie. A law counts mines of every kind alike, each as one.

Most laws are a set of clauses. A law's `enforcer` applies all of it, and that one function serves
both the prover, which gives it what is known, and the generator, which gives it a whole layout
and is told which mines to move and where they are wanted.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from roguesweeper.engine.english import listed, number
from roguesweeper.engine.grid import AROUND, CORNERS, ORTHOGONAL, Area, Grid, Mask, indices

_SPARE_MINES = 0.4
"""How far above the fewest that a lower limit allows an island is mined, at most."""

Enforcer = Callable[[Mask, Mask], tuple[Mask, Mask]]
"""From known mines and known safe cells to the cells that must be mines, and must be safe.

It looks one step ahead, and may repeat what is known. The law is broken exactly when the answer
is at odds with what was given: a mine that must be safe is one too many, and a safe cell that
must be a mine is a place where one is lacking.
"""


class Clause(NamedTuple):
    """So many of these cells are mines; with a `centre`, only if that cell is a mine."""

    cells: Mask
    least: int
    most: int
    centre: Mask = 0

    def enforce(self, mines: Mask, safe: Mask) -> tuple[Mask, Mask]:
        cells, least, most, centre = self
        found, room = (cells & mines).bit_count(), (cells & ~safe).bit_count()
        if centre and (found > most or room < least):
            return 0, centre
        if centre & ~mines:
            return 0, 0
        return (
            cells if room < least else cells & ~safe if room == least else 0,
            cells if found > most else cells & ~mines if found == most else 0,
        )


@dataclass(frozen=True)
class Law(ABC):
    name: str
    """What an insight that rests on it is named for."""

    @property
    @abstractmethod
    def words(self) -> str:
        """The whole law as a clause, such as "no two mines share a side"."""

    @abstractmethod
    def clauses(self, grid: Grid, clearing: Mask, near: Mask) -> Iterator[Clause]:
        """Those that a cell of `near` has a part in. `clearing` is the setup's."""

    @abstractmethod
    def enforcer(self, grid: Grid, clearing: Mask) -> Enforcer: ...

    def scope(self, grid: Grid, clearing: Mask, near: Mask) -> Mask:
        """The cells of `near`, and all that the law ties to them."""
        return _any([near, *(it.cells | it.centre for it in self.clauses(grid, clearing, near))])

    def footholds(self, grid: Grid, mines: Mask) -> Mask:
        """Where the generator should look for a place for one more mine."""
        return grid.land

    @property
    def forbids_gaps(self) -> bool:
        """Whether bare ground can break it."""
        return False

    def nearest_total(self, grid: Grid, mines: int) -> int:
        """The number of mines, as near that one as may be, that an island under it can have."""
        return mines

    def objection(self, grid: Grid, mines: int) -> str:
        """Why so many mines can never obey it there; empty if only trying will tell."""
        return ""


@dataclass(frozen=True)
class Shapes(Law):
    """Wherever one of the shapes is laid, it covers from `least` to `most` mines.

    The lower limit spares a shape that lies partly in the water, or wholly in the clearing.
    """

    shapes: tuple[Area, ...]
    least: int
    most: int

    @property
    def words(self) -> str:
        size, ways = len(self.shapes[0]), _line_directions(self.shapes)
        if ways and not self.least and self.most == size - 1:
            if size == 2:
                meet = "share a side" if ways == ", across or down" else f"touch{ways}"
                return f"no two mines {meet}"
            return f"no {number(size)} mines lie in a line of touching cells{ways}"
        amount = _amount(self.least, self.most, max(map(len, self.shapes)), "mine")
        spared = ", except in the landing's clearing" if self.least else ""
        return f"every {self._noun(ways)} holds {amount}{ways}{spared}"

    @property
    def forbids_gaps(self) -> bool:
        return self.least > 0

    def clauses(self, grid: Grid, clearing: Mask, near: Mask) -> Iterator[Clause]:
        for gaps, bound in self._placings(grid, clearing):
            stencil = sum(1 << max(gaps) - gap for gap in gaps)
            for end in indices(_any([near << gap for gap in gaps])):
                cells = stencil << end >> max(gaps) & grid.land
                yield Clause(cells, self.least if bound >> end & 1 else 0, self.most)

    def enforcer(self, grid: Grid, clearing: Mask) -> Enforcer:
        placings, least, most = list(self._placings(grid, clearing)), self.least, self.most
        land = grid.land

        def enforce(mines: Mask, safe: Mask) -> tuple[Mask, Mask]:
            mined = cleared = 0
            for gaps, bound in placings:
                if most < len(gaps):
                    cleared |= _overflow(mines, gaps, most, -1)
                if least:
                    mined |= _overflow(safe, gaps, len(gaps) - least, bound)
            return mined & land, cleared & land

        return enforce

    def nearest_total(self, grid: Grid, mines: int) -> int:
        share = self.least / min(map(len, self.shapes))
        # The fewest that could do lie in a lattice, which is hard to find and no puzzle.
        return max(
            mines, round(grid.land.bit_count() * (share + (1 - share) * _SPARE_MINES * share))
        )

    def _placings(self, grid: Grid, clearing: Mask) -> Iterator[tuple[list[int], Mask]]:
        """Each shape as distances back from its last cell, and where the lower limit binds it."""
        for shape in self.shapes:
            places = [grid.index(offset) for offset in shape]
            gaps = [max(places) - place for place in places]
            ashore = spared = -1
            for gap in gaps:
                ashore &= grid.land << gap
                spared &= clearing << gap
            yield gaps, ashore & ~spared

    def _noun(self, ways: str) -> str:
        if ways:
            return f"line of {number(len(self.shapes[0]))} touching cells"
        sizes = [[1 + max(side) for side in zip(*shape, strict=True)] for shape in self.shapes]
        if [high * wide for high, wide in sizes] == [*map(len, self.shapes)]:
            return f"{listed([f'{wide}x{high}' for high, wide in sizes], 'or')} block"
        return f"{self.name} shape"


@dataclass(frozen=True)
class Neighbours(Law):
    """Each mine has from `least` to `most` other mines in the area round it."""

    area: Area
    least: int
    most: int

    @property
    def words(self) -> str:
        verbs = {
            frozenset(ORTHOGONAL): ("share a side", "shares a side with"),
            frozenset(AROUND): ("touch, even at a corner", "touches"),
            frozenset(CORNERS): ("meet at a corner", "meets at a corner with"),
        }.get(frozenset(self.area))
        amount = _amount(self.least, self.most, len(self.area), "other")
        if verbs is None:
            return f"each mine has {amount} in the {self.name} area round it"
        return f"each mine {verbs[1]} {amount}" if self.most else f"no two mines {verbs[0]}"

    def clauses(self, grid: Grid, clearing: Mask, near: Mask) -> Iterator[Clause]:
        for index in indices(near | grid.gather(near, self.area)):
            yield Clause(grid.spread(1 << index, self.area), self.least, self.most, 1 << index)

    def enforcer(self, grid: Grid, clearing: Mask) -> Enforcer:
        # Everything is lifted by a margin, so that all shifts go one way.
        margin = max(abs(grid.index(offset)) for offset in self.area)
        inward = [margin - grid.index(offset) for offset in self.area]
        outward = [margin + grid.index(offset) for offset in self.area]
        land, least, most, size = grid.land, self.least, self.most, len(self.area)

        def round_(centres: Mask) -> Mask:
            return _any([centres << gap for gap in outward]) >> margin & land if centres else 0

        def enforce(mines: Mask, safe: Mask) -> tuple[Mask, Mask]:
            mined = cleared = 0
            if most < size:
                full, over = _at_least(mines, inward, most)
                cleared = over >> margin | round_(full >> margin & mines) & ~mines
            if least:
                enough, spare = _at_least(land & ~safe, inward, least)
                short = ~(enough >> margin)
                cleared |= short
                mined = round_(mines & ~(spare >> margin)) & ~safe | round_(mines & short)
            return mined, cleared & land

        return enforce

    def nearest_total(self, grid: Grid, mines: int) -> int:
        return max(2, mines - mines % 2) if self._makes_couples() else mines

    def objection(self, grid: Grid, mines: int) -> str:
        is_odd = self._makes_couples() and mines % 2
        return f"the number of mines must be even, and {mines} is not" if is_odd else ""

    def _makes_couples(self) -> bool:
        is_mutual = all((-down, -right) in self.area for down, right in self.area)
        return is_mutual and self.least == self.most and self.least % 2 == 1


@dataclass(frozen=True)
class Lines(Law):
    """Every row with land in it, or column, or both, holds the same number of mines."""

    rows: bool
    columns: bool
    mines: int

    @property
    def words(self) -> str:
        lines = [noun for noun, on in (("row", self.rows), ("column", self.columns)) if on]
        return f"every {listed(lines)} holds {_amount(self.mines, self.mines, 0, 'mine')}"

    def clauses(self, grid: Grid, clearing: Mask, near: Mask) -> Iterator[Clause]:
        for lines in self._lines(grid):
            yield from (Clause(line, self.mines, self.mines) for line in lines if line & near)

    def enforcer(self, grid: Grid, clearing: Mask) -> Enforcer:
        clauses = list(self.clauses(grid, clearing, grid.land))

        def enforce(mines: Mask, safe: Mask) -> tuple[Mask, Mask]:
            verdicts = [clause.enforce(mines, safe) for clause in clauses]
            return _any([mined for mined, _ in verdicts]), _any([clear for _, clear in verdicts])

        return enforce

    def nearest_total(self, grid: Grid, mines: int) -> int:
        return self.mines * len(self._lines(grid)[0])

    def objection(self, grid: Grid, mines: int) -> str:
        counts = [len(lines) for lines in self._lines(grid)]
        if len(set(counts)) > 1:
            return f"there must be as many rows as columns, not {counts[0]} and {counts[1]}"
        if any(line.bit_count() < self.mines for lines in self._lines(grid) for line in lines):
            return f"every line must have room for {self.mines}"
        total = self.mines * counts[0]
        return "" if mines == total else f"there must be {total} mines, not {mines}"

    def _lines(self, grid: Grid) -> list[list[Mask]]:
        sorts = ((grid.rows(), self.rows), (grid.columns(), self.columns))
        return [lines for lines, on in sorts if on]


def _any(masks: Sequence[Mask]) -> Mask:
    union = 0
    for mask in masks:
        union |= mask
    return union


def _at_least(cells: Mask, gaps: Sequence[int], count: int) -> tuple[Mask, Mask]:
    """The places with `count` or more of the cells at those distances back, and with one more."""
    levels = [-1] + [0] * (count + 1)
    downward = range(count + 1, 0, -1)
    for gap in gaps:
        moved = cells << gap
        for level in downward:
            levels[level] |= levels[level - 1] & moved
    return levels[count], levels[count + 1]


def _overflow(cells: Mask, gaps: Sequence[int], most: int, ends: Mask) -> Mask:
    """The rest of each shape that has its fill of the cells, and all of one that has too many."""
    full, over = _at_least(cells, gaps, most)
    full, over, others, found = full & ends, over & ends, ~cells, 0
    for gap in gaps:
        found |= full >> gap & others | over >> gap
    return found


def _amount(least: int, most: int, size: int, noun: str) -> str:
    if least == most:
        amount, last = f"exactly {number(least)}" if least else "no", least
    elif most >= size:
        amount, last = f"at least {number(least)}", least
    elif least:
        amount, last = f"from {number(least)} to {number(most)}", most
    else:
        amount, last = f"at most {number(most)}", most
    return f"{amount} {noun}" if last == 1 else f"{amount} {noun}s"


def _line_directions(shapes: Sequence[Area]) -> str:
    """How the shapes run, to end a sentence, if all are lines of one length; otherwise empty."""
    names = {(0, 1): "across", (1, 0): "down", (1, 1): "down-right", (1, -1): "down-left"}
    found = []
    for shape in map(sorted, shapes):
        top, left = shape[0]
        for (down, right), name in names.items():
            if shape == [(top + n * down, left + n * right) for n in range(len(shapes[0]))]:
                found.append(name)
    if len(found) != len(shapes):
        return ""
    return ", diagonals included" if len(found) == len(names) else f", {listed(found, 'or')}"
