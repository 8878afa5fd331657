"""What is written round a board: the names of rows and columns, their tallies, and more to see."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region

from roguesweeper.engine.grid import Grid
from roguesweeper.engine.notation import column_name
from roguesweeper.engine.view import View
from roguesweeper.ui.board.geometry import NAME_WIDTH, Geometry
from roguesweeper.ui.board.layers import InRegion
from roguesweeper.ui.board.overlay import Callout


class Label(NamedTuple):
    x: int
    y: int
    text: str
    tone: str
    filled: bool = False
    colour: str = ""
    """Fills it in place of the theme's `tone`."""

    @property
    def region(self) -> Region:
        return Region(self.x, self.y, len(self.text), 1)


def line_tallies(view: View) -> tuple[dict[int, int], dict[int, int]]:
    """The mines of each row, and of each column, that has been counted."""
    rows, columns = {}, {}
    for cells, mines in view.tallies:
        row, column = view.grid.cell(cells.bit_length() - 1) if cells else (0, 0)
        if cells == view.grid.row(row):
            rows[row] = mines
        elif cells == view.grid.column(column):
            columns[column] = mines
    return rows, columns


@lru_cache(256)
def row_names(geometry: Geometry, boat: Region, here: int) -> tuple[Label, ...]:
    """The name of the cursor's row, `here`, stands out."""
    x = geometry.x - NAME_WIDTH - 3 - geometry.is_large
    # No board has a hundred rows in sight, but one that scrolls may have their names.
    x = max(-(geometry.rows.stop < 100), min(x, boat.x - NAME_WIDTH) if boat else x)
    return tuple(
        Label(
            x,
            geometry.text_line(row),
            str(row + 1).rjust(NAME_WIDTH),
            "text" if row == here else "muted",
        )
        for row in geometry.rows
    )


@lru_cache(256)
def column_names(geometry: Geometry, boat: Region, here: int) -> tuple[Label, ...]:
    labels, y = [], max(0, min(geometry.y - 2, boat.y - 1) if boat else geometry.y - 2)
    for column in geometry.columns:
        name = column_name(column)
        # Names of two letters would run together, so only some are written.
        crowded = len(name) >= geometry.cell.width
        if not crowded or column == here or (column % 2 and abs(column - here) > 1):
            x = geometry.left_of(column) + _indent(name, geometry)
            labels.append(Label(x, y, name, "text" if column == here else "muted"))
    return tuple(labels)


def tallies(geometry: Geometry, boat: Region, view: View) -> Iterator[Label]:
    rows, columns = line_tallies(view)
    for row, mines in rows.items():
        if row in geometry.rows:
            x = min(
                max(geometry.right + 3 + geometry.is_large, boat.right), geometry.size.width - 3
            )
            yield Label(x, geometry.text_line(row), f"={mines}", "gold")
    for column, mines in columns.items():
        if column in geometry.columns:
            text = f"={mines}"[-geometry.cell.width :]
            y = min(max(geometry.bottom + 1, boat.bottom), geometry.size.height - 1)
            yield Label(geometry.left_of(column) + _indent(text, geometry), y, text, "gold")
    free = [row for row in geometry.rows if row not in rows]
    for cells, mines in view.tallies:
        if free and (letter := view.setup.regions.get(cells)):
            # Beside the board, as level with its region as the other totals allow.
            middle = view.grid.cells(cells)[cells.bit_count() // 2][0]
            free.remove(row := min(free, key=lambda row: abs(row - middle)))
            text = f"{letter}={mines}"
            x = max(geometry.right + 3 + geometry.is_large, boat.right)
            x, colour = min(x, geometry.size.width - len(text)), InRegion(letter).colour
            yield Label(x, geometry.text_line(row), text, "gold", filled=True, colour=colour)


def callout(
    geometry: Geometry, view: View, call: Callout | None, has_foes: bool
) -> Iterator[Label]:
    """Under the island, where it hides no cell, no tally and no foe."""
    free = geometry.bottom + (2 if line_tallies(view)[1] else has_foes)
    if call and free < geometry.size.height:
        text = f" {call.text} "
        middle = geometry.left_of(call.cell[1]) + geometry.cell.width // 2
        x = max(0, min(middle - len(text) // 2, geometry.size.width - len(text)))
        y = min(max(free, geometry.bottom + 1), geometry.size.height - 1)
        yield Label(x, y, text, call.tone, filled=True)


def scroll_arrows(geometry: Geometry, grid: Grid) -> Iterator[Label]:
    middle_x, middle_y = (geometry.x + geometry.right) // 2, (geometry.y + geometry.bottom) // 2
    if geometry.rows.start:
        yield Label(middle_x - 2, geometry.y - 1, "▲ ▲ ▲", "gold")
    if geometry.rows.stop < grid.height:
        yield Label(middle_x - 2, geometry.bottom, "▼ ▼ ▼", "gold")
    for y in range(middle_y - 1, middle_y + 2):
        if geometry.columns.start:
            yield Label(geometry.x - 2, y, "◄", "gold")
        if geometry.columns.stop < grid.width:
            yield Label(geometry.right + 1, y, "►", "gold")


def _indent(text: str, geometry: Geometry) -> int:
    return (geometry.cell.width - len(text) + (geometry.cell.width <= 3)) // 2
