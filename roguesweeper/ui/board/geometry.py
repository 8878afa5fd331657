"""Where the cells of a board lie in a widget, and which of them are in sight."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from textual.geometry import Region, Size, clamp

from roguesweeper.engine.grid import Cell, Grid, Offset

CELL_SIZES = (Size(9, 4), Size(7, 3), Size(5, 2), Size(4, 2), Size(3, 2), Size(3, 1), Size(2, 1))
SMALL, SPACED = CELL_SIZES[-1], CELL_SIZES[-2]
NAME_WIDTH = 3
"""The columns that the name of a row takes."""


class Margins(NamedTuple):
    top: int
    right: int
    bottom: int
    left: int


MARGINS = Margins(top=2, right=4, bottom=1, left=7)
"""The least room round the cells: for labels, the shore and the boat."""
WITH_TALLIES = Margins(top=2, right=7, bottom=2, left=7)
_SPARED_AT_THE_LEFT, _SPARED_AT_THE_RIGHT = 3, 2
"""What each side gives up before a board with long clues or foes is made to scroll."""
_NARROWEST_NAME = 2


@dataclass(frozen=True)
class Geometry:
    size: Size
    cell: Size
    x: int
    y: int
    """Where the first cell in sight starts."""
    rows: range
    columns: range
    staggered: bool = False
    """Whether cells start half a line down, which centres the text of an even number of lines."""

    @classmethod
    def fit(
        cls,
        grid: Grid,
        size: Size,
        margins: Margins,
        large: bool,
        blocks: bool,
        least: Size = SMALL,
    ) -> Geometry:
        """The largest cells with which the whole board is in sight, or else the `least`."""
        if least != SMALL and margins.left + grid.width * least.width + margins.right > size.width:
            left, right = margins.left - _SPARED_AT_THE_LEFT, margins.right - _SPARED_AT_THE_RIGHT
            margins = margins._replace(left=left, right=right)
        width = size.width - margins.left - margins.right
        height = size.height - margins.top - margins.bottom

        def staggers(cell: Size) -> bool:
            return blocks and cell.height % 2 == 0

        def fits(cell: Size) -> bool:
            lines = grid.height * cell.height + staggers(cell)
            # The largest cells gain little, and are not worth the sea round the island.
            sea = cell.height > 2
            return (grid.width + 2 * sea) * cell.width <= width and lines + 4 * sea <= height

        sizes = CELL_SIZES[: CELL_SIZES.index(least)] if large else ()
        cell = next(filter(fits, sizes), least)
        columns = max(1, min(grid.width, width // cell.width))
        rows = max(1, min(grid.height, height // cell.height))
        x = margins.left + max(0, width - columns * cell.width - 1) // 2
        y = margins.top + max(0, height - rows * cell.height - staggers(cell) + 1) // 2
        return cls(size, cell, x, y, range(rows), range(columns), staggers(cell))

    @property
    def is_large(self) -> bool:
        return self.cell.height > 1

    @property
    def right(self) -> int:
        return self.x + len(self.columns) * self.cell.width

    @property
    def bottom(self) -> int:
        return self.y + len(self.rows) * self.cell.height + self.staggered

    def left_of(self, column: int) -> int:
        return self.x + (column - self.columns.start) * self.cell.width

    def top_pixel(self, row: int) -> int:
        return 2 * (self.y + (row - self.rows.start) * self.cell.height) + self.staggered

    def text_line(self, row: int) -> int:
        return (self.top_pixel(row) + self.cell.height - (not self.staggered)) // 2

    def row_at_pixel(self, pixel_y: int) -> int:
        return (pixel_y - self.top_pixel(0)) // (2 * self.cell.height)

    def column_at(self, x: int) -> int:
        return (x - self.left_of(0)) // self.cell.width

    def shows(self, cell: Cell) -> bool:
        return cell[0] in self.rows and cell[1] in self.columns

    def nearest_in_sight(self, cell: Cell) -> Cell:
        row = clamp(cell[0], self.rows[0], self.rows[-1])
        return row, clamp(cell[1], self.columns[0], self.columns[-1])

    def side_of(self, x: int, y: int) -> Offset:
        """Which way a point lies from the cells in sight."""
        return (y >= self.bottom) - (y < self.y), (x >= self.right) - (x < self.x)

    def cell_at(self, x: int, y: int) -> Cell | None:
        cell = self.row_at_pixel(2 * y + 1), self.column_at(x)
        return cell if self.shows(cell) else None

    def region(self, cell: Cell) -> Region:
        top, (width, height) = self.top_pixel(cell[0]) // 2, self.cell
        return Region(self.left_of(cell[1]), top, width, height + self.staggered)

    def text_region(self, grid: Grid, cell: Cell) -> Region:
        """Where a cell's text goes; empty if it is out of sight.

        A cell just off the board hugs its edge, to keep clear of the names of rows and columns.
        """
        (row, column), rows, columns = cell, self.rows, self.columns
        if row in rows:
            y = self.text_line(row)
        elif row == -1 == rows.start - 1 or row == grid.height == rows.stop:
            y = self.y - 1 if row < 0 else self.bottom
        else:
            return Region()
        width = min(SPACED.width, self.cell.width)
        if column in columns:
            return Region(self.left_of(column), y, self.cell.width, 1)
        if column == -1 == columns.start - 1:
            width = min(width, self.x - _NARROWEST_NAME)
            return Region(self.x - width, y, width, 1)
        if column == grid.width == columns.stop:
            return Region(self.right, y, min(width, self.size.width - self.right), 1)
        return Region()

    def scrolled(self, grid: Grid, down: int, right: int) -> Geometry:
        rows = _moved(self.rows, down, grid.height)
        return replace(self, rows=rows, columns=_moved(self.columns, right, grid.width))

    def following(self, grid: Grid, cell: Cell) -> Geometry:
        """With the cell and its neighbours in sight. It jumps, since a scroll repaints it all."""
        return self.scrolled(grid, _jump(self.rows, cell[0]), _jump(self.columns, cell[1]))


def _moved(window: range, by: int, total: int) -> range:
    start = max(0, min(window.start + by, total - len(window)))
    return range(start, start + len(window))


def _jump(window: range, place: int) -> int:
    return 0 if place in window[1:-1] else place - window[len(window) // 2]
