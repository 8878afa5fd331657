"""The truth of a board: where its mines are, and so what each cell will show."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from roguesweeper.engine.clues import BLANK, Clue, Display
from roguesweeper.engine.grid import Cell, Grid, Mask, indices
from roguesweeper.engine.kinds import MineKind
from roguesweeper.engine.laws import Law
from roguesweeper.engine.random import scramble
from roguesweeper.engine.setup import Setup


@dataclass(frozen=True)
class Layout:
    setup: Setup
    placed: tuple[Mask, ...]
    """The mines of each of the setup's stocks."""
    salt: int = 0
    """Fixes which of its possible clues each marked cell shows."""

    @property
    def grid(self) -> Grid:
        return self.setup.grid

    @cached_property
    def mines(self) -> Mask:
        return sum(self.placed)

    @cached_property
    def safe(self) -> Mask:
        return self.grid.land & ~self.mines

    @cached_property
    def blanks(self) -> Mask:
        """Safe cells with no mine next to them and none that counts toward them."""
        touched = self.grid.grow(self.mines)
        for stock, mines in zip(self.setup.stocks, self.placed, strict=True):
            if stock.kind.reaches_far:
                touched |= self.grid.spread(mines, stock.kind.reach)
        return self.grid.land & ~touched

    @cached_property
    def sums(self) -> dict[int, Mask]:
        """The safe cells, sorted by the total weight of the mines that count toward them."""
        setup = self.setup
        sums = {0: self.safe}
        for stock, mines in zip(setup.stocks, self.placed, strict=True):
            for group, factor in (
                (mines & ~setup.boosted, 1),
                (mines & setup.boosted, setup.boost),
            ):
                for offset in stock.kind.area if group else ():
                    sums = _add(sums, self.grid.shift(group, offset), stock.kind.weight * factor)
        return sums

    @cached_property
    def clues(self) -> dict[Clue, Mask]:
        """The safe cells, sorted by what they show."""
        clues: defaultdict[Clue, Mask] = defaultdict(int, {BLANK: self.blanks})
        summed = self.safe & ~self.blanks
        for reading, marked in self.setup.readings:
            for index in indices(summed & marked):
                value = reading.value(self.grid, index, self.mines)
                clues[Clue(Display.READING, value)] |= 1 << index
            summed &= ~marked
        for total, cells in self.sums.items():
            unmarked = cells & summed
            for mark, marked in self.setup.marks:
                for index in indices(unmarked & marked):
                    clues[mark.show(total, scramble(self.salt + index))] |= 1 << index
                unmarked &= ~marked
            clues[Clue.exact(total)] |= unmarked
        return {clue: cells for clue, cells in clues.items() if cells}

    def breaches(self, law: Law) -> Mask:
        """The mines that break the law, and the safe cells where it lacks one."""
        mined, cleared = law.enforcer(self.grid, self.setup.clearing)(self.mines, self.safe)
        return mined & self.safe | cleared & self.mines

    def clue(self, cell: Cell) -> Clue | None:
        """What the cell shows once open; None for a mine."""
        bit = self.grid.bit(cell)
        return next((clue for clue, cells in self.clues.items() if cells & bit), None)

    def kind_at(self, cell: Cell) -> MineKind | None:
        return self.setup.kind_in(self.placed, cell)

    def cascade(self, dug: Mask, opened: Mask = 0) -> Mask:
        """The cells that digging those safe cells would newly open."""
        fresh = edge = dug & ~opened
        while edge := self.grid.grow(edge & self.blanks) & ~(opened | fresh):
            fresh |= edge
        return fresh


def _add(sums: dict[int, Mask], covered: Mask, weight: int) -> dict[int, Mask]:
    result: dict[int, Mask] = {}
    for total, cells in sums.items():
        if raised := cells & covered:
            result[total + weight] = result.get(total + weight, 0) | raised
        if kept := cells ^ raised:
            result[total] = result.get(total, 0) | kept
    return result
