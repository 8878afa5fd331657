"""The text forms of layouts, views and cells.

A layout has `.` for a safe cell, `~` for water, and its kind's symbol for a mine.

A view has `?` for a hidden cell, `F` for a flag, `_` for a hidden cell known to be safe, `~` for
water, a kind's symbol for an uncovered mine, and clues: `3`, `-1`, `12`, `1..2`, `odd`, `even`,
`3±1`, and `.` for a blank. With plain mines alone, `0` is a blank too. If a clue is longer than
one character, spaces part the cells.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from roguesweeper.engine.clues import BLANK, Clue, Display
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Cell, Grid, Mask
from roguesweeper.engine.kinds import PLAIN, MineKind
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.setup import Setup, Stock

SAFE, WATER, HIDDEN, FLAG, KNOWN_SAFE = ".", "~", "?", "F", "_"
_PARITIES = ("even", "odd")


def column_name(column: int) -> str:
    """A to Z, then AA, as in a spreadsheet."""
    before, letter = divmod(column, 26)
    return (column_name(before - 1) if before else "") + chr(ord("A") + letter)


def cell_name(cell: Cell) -> str:
    """How sentences name a cell: (3, 2) is C4."""
    return f"{column_name(cell[1])}{cell[0] + 1}"


def clue_text(clue: Clue) -> str:
    match clue.display:
        case Display.BLANK:
            return SAFE
        case Display.EXACT:
            return str(clue.value)
        case Display.RANGE:
            return f"{clue.value}..{clue.value + clue.spread}"
        case Display.PARITY:
            return _PARITIES[clue.value]
        case Display.MIRAGE:
            return f"{clue.value}±{clue.spread}"
        case Display.TABLE:
            return f"[{clue.value}]"
        case Display.READING:
            return f"({clue.value})"


def read_layout(text: str, kinds: Sequence[MineKind] = ()) -> Layout:
    """A layout of plain mines and of those `kinds`, which may lie anywhere."""
    grid, drawn = _read(text)
    kinds = list({kind.symbol: kind for kind in (PLAIN, *kinds)}.values())
    placed = tuple(drawn.pop(kind.symbol, 0) for kind in kinds)
    drawn.pop(SAFE, None)
    _refuse_unknown_words(grid, drawn)
    stocks = (
        Stock(k, mines.bit_count(), grid.land) for k, mines in zip(kinds, placed, strict=True)
    )
    return Layout(Setup(grid, tuple(stocks)), placed)


def layout_rows(layout: Layout) -> list[str]:
    pairs = zip(layout.setup.stocks, layout.placed, strict=True)
    return draw(layout.grid, [(stock.kind.symbol, mines) for stock, mines in pairs], SAFE)


def read_view(
    text: str, mines: int | Mapping[MineKind, int]
) -> tuple[Setup, dict[Clue, Mask], tuple[Mask, ...], Mask, Mask]:
    """Parse the text of a view into the arguments of `View`, in their order."""
    grid, drawn = _read(text)
    counts = {PLAIN: mines} if isinstance(mines, int) else mines
    setup = Setup(grid, tuple(Stock(kind, count, grid.land) for kind, count in counts.items()))
    shown = tuple(drawn.pop(kind.symbol, 0) for kind in counts)
    flags, known_safe = drawn.pop(FLAG, 0), drawn.pop(KNOWN_SAFE, 0)
    drawn.pop(HIDDEN, None)
    clues: defaultdict[Clue, Mask] = defaultdict(int)
    for word in list(drawn):
        if clue := BLANK if word == "0" and setup.is_plain else _read_clue(word):
            clues[clue] |= drawn.pop(word)
    _refuse_unknown_words(grid, drawn)
    return setup, dict(clues), shown, flags, known_safe


def view_rows(
    grid: Grid, clues: Mapping[Clue, Mask], symbols: Mapping[str, Mask], known_safe: Mask
) -> list[str]:
    words = [(clue_text(clue), cells) for clue, cells in clues.items()]
    return draw(grid, [(KNOWN_SAFE, known_safe), *symbols.items(), *words], HIDDEN)


def draw(grid: Grid, layers: Iterable[tuple[str, Mask]], background: str) -> list[str]:
    """Rows of text in which each layer's cells hold its word; later layers cover earlier ones."""
    rows = [[WATER] * grid.width for _ in range(grid.height)]
    for word, cells in ((background, grid.land), *layers):
        for row, column in grid.cells(cells):
            rows[row][column] = word
    widest = max((len(word) for row in rows for word in row), default=1)
    gap = " " if widest > 1 else ""
    return [gap.join(word.rjust(widest) for word in row) for row in rows]


def _read(text: str) -> tuple[Grid, dict[str, Mask]]:
    lines = [line.strip() for line in text.strip().splitlines()]
    spaced = any(" " in line for line in lines)
    rows = [line.split() if spaced else list(line) for line in lines]
    if not rows:
        raise BadInput("the board is empty")
    frame = Grid.rectangle(len(rows[0]), len(rows))
    # Each row is gathered alone, since every change to a mask copies all of it.
    drawn: defaultdict[str, Mask] = defaultdict(int)
    for row, words in enumerate(rows):
        if len(words) != frame.width:
            raise BadInput(f"row {row + 1} has {len(words)} cells, but row 1 has {frame.width}")
        in_row: defaultdict[str, Mask] = defaultdict(int)
        for column, word in enumerate(words):
            in_row[word] |= 1 << column
        for word, cells in in_row.items():
            drawn[word] |= cells << row * frame.stride
    return Grid(frame.width, frame.height, frame.land & ~drawn.pop(WATER, 0)), dict(drawn)


def _read_clue(word: str) -> Clue | None:
    if word == SAFE:
        return BLANK
    if word in _PARITIES:
        return Clue(Display.PARITY, _PARITIES.index(word))
    match = re.fullmatch(r"(-?[0-9]{1,2})(?:(\.\.|±)([0-9]{1,2}))?", word)
    if not match:
        return None
    value = int(match[1])
    if match[2] == "..":
        return Clue(Display.RANGE, value, int(match[3]) - value)
    return Clue(Display.MIRAGE, value, int(match[3])) if match[2] else Clue.exact(value)


def _refuse_unknown_words(grid: Grid, unknown: Mapping[str, Mask]) -> None:
    for word, cells in unknown.items():
        row, column = grid.cells(cells)[0]
        raise BadInput(f"row {row + 1}, column {column + 1}: {word!r} is not a cell")
