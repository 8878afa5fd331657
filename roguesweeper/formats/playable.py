"""A board from a file, to be played."""

from itertools import islice
from typing import BinaryIO, NamedTuple

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.layout import Layout
from roguesweeper.formats.catalogue import read_boards
from roguesweeper.formats.meaning import layout_of, start_of
from roguesweeper.formats.sheet import Want


class Playable(NamedTuple):
    layout: Layout
    start: Cell | None
    """A safe cell to dig first, if the file names one or shows one open."""


def read_playable(stream: BinaryIO, name: str | None = None) -> Playable:
    """The one layout of an input, in the format of that name or else the one it looks like."""
    found = list(islice(read_boards(stream, Want.LAYOUT, name), 2))
    if len(found) != 1:
        raise BadInput("the file holds several boards; give one" if found else "the board is empty")
    sheet = found[0].sheet()
    layout, start = layout_of(sheet), start_of(sheet)
    return Playable(layout, start if start and layout.grid.bit(start) & layout.safe else None)
