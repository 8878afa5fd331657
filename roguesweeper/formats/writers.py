"""A layout of plain mines and its start, as a file that another program or a chat takes."""

import json
from collections.abc import Callable
from typing import NamedTuple

from roguesweeper.engine.annotation import annotate
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.notation import layout_rows
from roguesweeper.formats.emoji import BOMB, KEYCAP, SPOILER
from roguesweeper.formats.mbf import write_mbf
from roguesweeper.formats.sheet import DOT, HIDDEN_MINE, HIDDEN_SAFE, MINE
from roguesweeper.formats.tatham import write_tatham

_DISCORD_CHARACTERS = 2000
_TATHAM_FEWEST_CELLS = 9
"""Mines wants room for a 3x3 opening, even in an id that places its own mines."""


class Writer(NamedTuple):
    write: Callable[[Layout, Cell], str | bytes]
    between: str | None = None
    """What separates two boards; None if a file holds only one."""
    ending: str = ""
    fewest_cells: int = 1
    """The smallest board that the program which reads this format will open."""
    warning: Callable[[str], str | None] = lambda text: None
    """What a person must know before using a board's text."""


def _discord(layout: Layout, start: Cell) -> str:
    """The start's opening is in plain sight, so that the first dig is no guess."""
    lines = []
    for row in _cells(layout, start):
        emoji = ((BOMB if cell == MINE else cell + KEYCAP, is_open) for cell, is_open in row)
        words = (word if is_open else SPOILER + word + SPOILER for word, is_open in emoji)
        lines.append("".join(words))
    return _text(lines)


def _discord_warning(text: str) -> str | None:
    if (length := len(text.rstrip())) <= _DISCORD_CHARACTERS:
        return None
    rows = _DISCORD_CHARACTERS // max(map(len, text.splitlines(keepends=True)))
    advice = f"send at most {rows} rows in each, or " if rows > 1 else ""
    return (
        f"this board takes {length} characters, and a Discord message holds "
        f"{_DISCORD_CHARACTERS}; {advice}make it smaller"
    )


def _leetcode(layout: Layout, start: Cell) -> str:
    def word(cell: str, is_open: bool) -> str:
        if is_open:
            return cell.replace("0", "B")
        return HIDDEN_MINE if cell == MINE else HIDDEN_SAFE

    rows = [[word(*cell) for cell in row] for row in _cells(layout, start)]
    return _text([json.dumps(rows, separators=(",", ":"))])


def _csv(layout: Layout, start: Cell) -> str:
    return _text([",".join(row) for row in layout_rows(layout)])


def _uva(layout: Layout, start: Cell) -> str:
    return _text([f"{layout.grid.height} {layout.grid.width}", *layout_rows(layout)])


def _cells(layout: Layout, start: Cell) -> list[list[tuple[str, bool]]]:
    """What each cell shows, and whether digging the start opens it."""
    opened = set(layout.grid.cells(layout.cascade(layout.grid.bit(start))))
    return [
        [(cell, (row, column) in opened) for column, cell in enumerate(cells.replace(DOT, "0"))]
        for row, cells in enumerate(annotate(layout_rows(layout)))
    ]


def _text(lines: list[str]) -> str:
    return "".join(line + "\n" for line in lines)


WRITERS = {
    "rows": Writer(lambda layout, start: _text(layout_rows(layout)), between="\n"),
    "csv": Writer(_csv),
    "discord": Writer(_discord, between="\n", warning=_discord_warning),
    "leetcode": Writer(_leetcode),
    "mbf": Writer(lambda layout, start: write_mbf(layout)),
    "tatham": Writer(
        lambda layout, start: _text([write_tatham(layout, start)]),
        between="",
        fewest_cells=_TATHAM_FEWEST_CELLS,
    ),
    "uva": Writer(_uva, between="", ending="0 0\n"),
}
