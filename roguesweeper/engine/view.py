"""What the player sees of a board. It holds nothing of the hidden layout."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from roguesweeper.engine import notation
from roguesweeper.engine.clues import Clue
from roguesweeper.engine.grid import AROUND, Cell, Grid, Mask
from roguesweeper.engine.kinds import MineKind
from roguesweeper.engine.notes import Notes, Verdict
from roguesweeper.engine.setup import Setup


class Tally(NamedTuple):
    """How many mines, of whatever kind, lie in a region; uncovered ones included."""

    cells: Mask
    mines: int


@dataclass(frozen=True)
class View:
    setup: Setup
    clues: Mapping[Clue, Mask]
    """The open cells, sorted by what they show."""
    shown: tuple[Mask, ...]
    """The uncovered mines of each stock."""
    flags: Mask = 0
    known_safe: Mask = 0
    """Hidden cells that are marked as safe."""
    tallies: tuple[Tally, ...] = ()
    notes: Notes = field(default_factory=Notes)
    hit: Mask = field(default=0, compare=False)
    craters: Mask = field(default=0, compare=False)
    """With `hit`, the uncovered mines that have gone off. Neither bears on what can be proved."""

    @classmethod
    def parse(cls, text: str, mines: int | Mapping[MineKind, int]) -> View:
        """Read the text form. `mines` is the board's total, or the total of each kind."""
        return cls(*notation.read_view(text, mines))

    def __str__(self) -> str:
        return "\n".join(self.rows())

    def rows(self) -> list[str]:
        return notation.view_rows(self.grid, self.clues, self._symbols(), self.known_safe)

    @property
    def grid(self) -> Grid:
        return self.setup.grid

    @property
    def width(self) -> int:
        return self.setup.grid.width

    @property
    def height(self) -> int:
        return self.setup.grid.height

    @property
    def mines(self) -> int:
        """How many mines the whole board holds."""
        return self.setup.mines

    @cached_property
    def opened(self) -> Mask:
        return sum(self.clues.values())

    @cached_property
    def uncovered(self) -> Mask:
        """The mines in sight, of every kind."""
        return sum(self.shown)

    @property
    def live(self) -> Mask:
        """The mines in sight that can still be fired."""
        return self.uncovered & ~(self.hit | self.craters)

    @cached_property
    def hidden(self) -> Mask:
        """The cells that are neither open nor uncovered mines, flagged or not."""
        return self.grid.land & ~(self.opened | self.uncovered)

    def hidden_cells(self) -> list[Cell]:
        return self.grid.cells(self.hidden)

    def neighbours(self, cell: Cell) -> list[Cell]:
        nearby = ((cell[0] + down, cell[1] + right) for down, right in AROUND)
        return [other for other in nearby if other in self.grid]

    def clue(self, cell: Cell) -> Clue | None:
        """What the cell shows; None unless it is open."""
        bit = self.grid.bit(cell) if cell in self.grid else 0
        return next((clue for clue, cells in self.clues.items() if cells & bit), None)

    def bearing_on(self, cell: Cell) -> Mask:
        """The cells that can bear on the clue there. A line of sight ends at an uncovered mine."""
        if reading := self.setup.reading_at(cell):
            return reading.scope(self.grid, self.grid.index(cell), self.uncovered)
        return self.setup.influences(cell)

    def number(self, cell: Cell) -> int | None:
        """The number on an open cell of a plain board, 0 for a blank; None unless it is open."""
        clue = self.clue(cell)
        return None if clue is None else clue.value

    def kind_at(self, cell: Cell) -> MineKind | None:
        """The kind of the uncovered mine at the cell, if there is one."""
        return self.setup.kind_in(self.shown, cell)

    def mines_left(self) -> tuple[int, ...]:
        """How many mines of each stock are still hidden."""
        pairs = zip(self.setup.stocks, self.shown, strict=True)
        return tuple(stock.count - shown.bit_count() for stock, shown in pairs)

    def stocks_at(self, cell: Cell) -> list[int]:
        """The stocks of which a mine may still be hidden at the cell."""
        pairs = enumerate(zip(self.setup.stocks, self.mines_left(), strict=True))
        bit = self.grid.bit(cell)
        return [place for place, (stock, left) in pairs if left and stock.zone & bit]

    def verdict(self, cell: Cell) -> Verdict:
        notes, bit = self.notes, self.grid.bit(cell)
        written = {Verdict.MINE: self.flags, Verdict.MAYBE: notes.maybe, Verdict.SAFE: notes.safe}
        return next((verdict for verdict, cells in written.items() if cells & bit), Verdict.NONE)

    def flags_of(self, stock: int) -> Mask:
        """The flags that name that stock's kind."""
        return self.flags & self.notes.of_stock(stock)

    def _symbols(self) -> dict[str, Mask]:
        pairs = zip(self.setup.stocks, self.shown, strict=True)
        return {notation.FLAG: self.flags} | {stock.kind.symbol: shown for stock, shown in pairs}
