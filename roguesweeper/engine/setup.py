"""Everything about a board that is public before the first dig."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

from roguesweeper.engine.clues import Mark
from roguesweeper.engine.grid import Cell, Grid, Mask
from roguesweeper.engine.kinds import PLAIN, MineKind
from roguesweeper.engine.laws import Law
from roguesweeper.engine.readings import Reading

MOST_REGIONS = 6
"""As many as a board can tell apart by colour."""


@dataclass(frozen=True)
class Stock:
    """How many mines of one kind a board holds, and where they may lie."""

    kind: MineKind
    count: int
    zone: Mask


@dataclass(frozen=True)
class Setup:
    """A board's public terms. Elsewhere a kind is known by its place in `stocks`."""

    grid: Grid
    stocks: tuple[Stock, ...]
    marks: tuple[tuple[Mark, Mask], ...] = ()
    """Cells whose clues are blurred. The masks do not overlap."""
    boosted: Mask = 0
    """Cells on which a mine's weight is multiplied by `boost`."""
    boost: int = 2
    tallied: tuple[Mask, ...] = ()
    """Regions, such as rows, whose number of mines is shown from the start."""
    safe: Mask = 0
    """Cells known to be safe from the start, such as chests."""
    readings: tuple[tuple[Reading, Mask], ...] = ()
    """Cells whose clues are not sums. The masks overlap neither each other nor those of `marks`."""
    laws: tuple[Law, ...] = ()
    clearing: Mask = 0
    """Under a law, the blank landing and its neighbours, in which no law asks for a mine."""

    @classmethod
    def plain(cls, width: int, height: int, mines: int) -> Setup:
        grid = Grid.rectangle(width, height)
        return cls(grid, (Stock(PLAIN, mines, grid.land),))

    @cached_property
    def mines(self) -> int:
        return sum(stock.count for stock in self.stocks)

    @cached_property
    def is_plain(self) -> bool:
        """Whether this is ordinary Minesweeper, on a grid of any shape."""
        twisted = self.marks or self.boosted or self.tallied or self.readings or self.laws
        first, *others = self.stocks
        return not (twisted or others) and first.kind.is_plain and first.zone == self.grid.land

    @cached_property
    def marked(self) -> Mask:
        """The cells that the rule marks, in whatever way. A law marks none."""
        cells = self.boosted
        for region in (*(cells for _, cells in (*self.marks, *self.readings)), *self.tallied):
            cells |= region
        return cells

    @cached_property
    def regions(self) -> dict[Mask, str]:
        """The tallied areas that are no row or column, each with the letter that names it."""
        lines = {*self.grid.rows(), *self.grid.columns()} if self.tallied else set()
        areas = (cells for cells in self.tallied if cells not in lines)
        return dict(zip(areas, ascii_lowercase, strict=False))

    @cached_property
    def coded(self) -> Mask:
        """The cells that show a reading, or their sum through a table."""
        tabled = sum(cells for mark, cells in self.marks if mark.table)
        return tabled | sum(cells for _, cells in self.readings)

    @property
    def has_logic_rule(self) -> bool:
        """Whether it has a law, a reading, a table or a region, which its proof should need."""
        return bool(self.laws or self.coded or self.regions)

    def reading_at(self, cell: Cell) -> Reading | None:
        bit = self.grid.bit(cell)
        return next((reading for reading, cells in self.readings if cells & bit), None)

    def sure_to_touch(self, cell: Cell) -> Mask:
        """The neighbours, if one must be a mine for the cell not to be blank; otherwise 0."""
        if any(stock.count and stock.kind.reaches_far for stock in self.stocks):
            return 0
        return self.grid.grow(self.grid.bit(cell)) & ~self.grid.bit(cell)

    def contribution(self, kind: MineKind, mine: Cell, cell: Cell) -> int:
        """What a mine of that kind at `mine` would add to the sum of `cell`."""
        if (cell[0] - mine[0], cell[1] - mine[1]) not in kind.area:
            return 0
        return kind.weight * (self.boost if self.boosted & self.grid.bit(mine) else 1)

    def sources(self, kind: MineKind, cells: Mask) -> Mask:
        """Where a mine of that kind would count toward one of the cells."""
        return self.grid.gather(cells, kind.area)

    def influences(self, cell: Cell) -> Mask:
        """The cells that can count toward the clue of `cell`."""
        if reading := self.reading_at(cell):
            return reading.scope(self.grid, self.grid.index(cell))
        reached = 0
        for stock in self.stocks:
            if stock.count:
                reached |= self.sources(stock.kind, self.grid.bit(cell)) & stock.zone
        return reached

    def touching(self, stock: Stock, cells: Mask) -> Mask:
        """Where a mine of that stock would keep one of the cells from being blank."""
        return self.grid.gather(cells, stock.kind.reach) & stock.zone

    def kind_in(self, placed: tuple[Mask, ...], cell: Cell) -> MineKind | None:
        """The kind whose mask holds the cell, given one mask for each stock."""
        bit = self.grid.bit(cell)
        pairs = zip(self.stocks, placed, strict=True)
        return next((stock.kind for stock, mines in pairs if mines & bit), None)
