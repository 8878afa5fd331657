"""The classic exercise: given where the mines are, write the count into every cell beside one."""

import re
from collections.abc import Iterable

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import REACH, indices
from roguesweeper.engine.kinds import PLAIN
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.notation import SAFE
from roguesweeper.engine.setup import Setup

MAX_SIDE = 1000

_STRAY = re.compile(r"[^* .]")
_AS_BITS = str.maketrans("* .", "100")


def annotate(rows: Iterable[str]) -> list[str]:
    """Rows of `*` and space or `.`, with counts in the cells that touch a mine."""
    if isinstance(rows, str):
        raise BadInput("give the board as a list of rows, not as one string")
    given = list(rows)
    _check(given)
    padded = rectangle(given)
    if not any(padded):
        return padded
    # With the gap between rows, a character's place in the text is its bit in a mask.
    text = (" " * REACH).join(padded)
    mines = int(text.translate(_AS_BITS)[::-1], 2)
    setup = Setup.plain(len(padded[0]), len(padded), text.count(PLAIN.symbol))
    cells = list(text)
    for total, where in Layout(setup, (mines,)).sums.items():
        for index in indices(where) if total else ():
            cells[index] = str(total)
    starts = range(0, len(cells), setup.grid.stride)
    return ["".join(cells[start : start + setup.grid.width]) for start in starts]


def _check(rows: list[str]) -> None:
    width = max(map(len, rows), default=0)
    if max(width, len(rows)) > MAX_SIDE:
        raise BadInput(
            f"a board to annotate is at most {MAX_SIDE}x{MAX_SIDE}, and this is {width}x{len(rows)}"
        )
    for number, row in enumerate(rows, 1):
        if stray := _STRAY.search(row):
            raise BadInput(
                f"row {number}, column {stray.start() + 1}: {stray[0]!r} is not a cell; "
                "write * for a mine, and a space or . for a safe cell"
            )


def rectangle(rows: list[str]) -> list[str]:
    """Pad short rows, whose spaces an editor may have trimmed. A short row of dots is an error."""
    dotted = any(SAFE in row for row in rows) and not any(" " in row.rstrip() for row in rows)
    while dotted and not rows[-1].strip() and len(rows[-1]) != len(rows[0]):
        rows.pop()
    width = max(map(len, rows), default=0)
    for number, row in enumerate(rows, 1):
        if len(row) < width and (dotted or SAFE in row):
            longest = rows.index(max(rows, key=len)) + 1
            raise BadInput(
                f"row {number}, column {len(row) + 1}: the row ends early; "
                f"row {longest} is {width} wide"
            )
    return [row.ljust(width) for row in rows]
