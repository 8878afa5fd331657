"""Converting a `Sheet` to a layout of mines, or to a position to solve."""

from typing import NamedTuple

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.setup import Setup
from roguesweeper.engine.view import View
from roguesweeper.formats.sheet import (
    DIGITS,
    DOT,
    FLAG,
    HIDDEN,
    HIDDEN_MINE,
    HIDDEN_SAFE,
    KNOWN_SAFE,
    MINE,
    SPACE,
    UNCOVERED,
    UNOPENED,
    WATER,
    Ambiguous,
    Sheet,
    holds,
    mask_of,
    place,
    touch,
)

_MINES = MINE + HIDDEN_MINE + UNCOVERED
_AS_VIEW = str.maketrans(dict.fromkeys(UNOPENED, HIDDEN) | {SPACE: "0", UNCOVERED: MINE})


class NoTotal(BadInput):
    def __init__(self) -> None:
        super().__init__("the board does not say how many mines it holds")


class ReadPosition(NamedTuple):
    view: View
    notes: tuple[str, ...]


def layout_rows_of(sheet: Sheet) -> list[str]:
    """Rows of `*` and `.`, with spaces too if the sheet keeps them."""
    rows = sheet.rows
    if holds(rows, unknown := HIDDEN + FLAG + WATER + KNOWN_SAFE):
        where = place(rows, mask_of(rows, unknown))
        raise BadInput(
            f"{where}: the file does not say whether this cell is a mine; "
            "it looks like a position, which `roguesweeper solve` takes"
        )
    if holds(rows, "1") and not holds(rows, _MINES + DIGITS[2:]):
        # With no mine for them to count, the ones are the mines.
        rows = [row.replace("1", MINE) for row in rows]
    if holds(rows, DIGITS[1:]):
        _check_counts(rows)
    safe = DIGITS + HIDDEN_SAFE if sheet.keeps_spaces else DIGITS + HIDDEN_SAFE + SPACE
    plain = str.maketrans(dict.fromkeys(safe, DOT) | dict.fromkeys(_MINES, MINE))
    return [row.translate(plain) for row in rows]


def layout_of(sheet: Sheet) -> Layout:
    rows = layout_rows_of(sheet)
    if not any(rows):
        raise BadInput("the board is empty")
    return _layout(rows, mask_of(rows, MINE))


def start_of(sheet: Sheet) -> Cell | None:
    """Where the file says to dig first, or else a blank that it shows open among hidden cells."""
    if sheet.start or not holds(sheet.rows, HIDDEN_SAFE + HIDDEN_MINE):
        return sheet.start
    blanks = ((row, cells.find("0")) for row, cells in enumerate(sheet.rows) if "0" in cells)
    return next(blanks, None)


def position_of(sheet: Sheet, mines: int | None = None) -> ReadPosition:
    """What a player sees. `mines` is the total, for a sheet that does not tell it.

    Flags and marked mines are only notes, and so is what a file knows of a hidden cell.
    """
    rows, notes = sheet.rows, list(sheet.notes)
    if _is_layout(sheet):
        layout = layout_of(sheet)
        if not sheet.start:
            notes.append("the board is a layout with no start, so no cell is open")
        return ReadPosition(_after_the_start(layout, sheet.start), tuple(notes))
    stated = _total_of(sheet)
    total = mines if stated is None else stated
    if holds(rows, DOT) and _dots_are_hidden(rows, total):
        rows = [row.replace(DOT, HIDDEN) for row in rows]
        notes.append("cells with no number are read as hidden, since no other symbol is")
    if holds(rows, MINE) and holds(rows, HIDDEN):
        notes.append("a marked mine is only a note; for uncovered ones, give --format view")
    if total is None:
        raise NoTotal
    return ReadPosition(View.parse("\n".join(rows).translate(_AS_VIEW), total), tuple(notes))


def _total_of(sheet: Sheet) -> int | None:
    """The mine total, if the file states it or shows every mine."""
    if _is_layout(sheet) or (sheet.mines is None and holds(sheet.rows, HIDDEN_MINE)):
        return None if holds(sheet.rows, HIDDEN + FLAG) else mask_of(sheet.rows, _MINES).bit_count()
    return sheet.mines


def _is_layout(sheet: Sheet) -> bool:
    """Whether it shows where the mines are, and nothing that a player would see."""
    rows = sheet.rows
    known = holds(rows, MINE + HIDDEN_MINE) or (sheet.mines == 0 and holds(rows, HIDDEN_SAFE))
    unopened = holds(rows, HIDDEN_SAFE + HIDDEN_MINE)
    return known and not holds(rows, HIDDEN + FLAG + (DIGITS if unopened else DIGITS[1:]))


def _after_the_start(layout: Layout, start: Cell | None) -> View:
    opened = layout.cascade(layout.grid.bit(start) & layout.safe) if start else 0
    clues = {clue: cells & opened for clue, cells in layout.clues.items() if cells & opened}
    return View(layout.setup, clues, (0,))


def _dots_are_hidden(rows: list[str], total: int | None) -> bool:
    """Some people write a dot or leave a field empty for a blank, and others for a hidden cell."""
    zeros = holds(rows, "0")
    if holds(rows, HIDDEN):
        if zeros and touch(rows, DOT, UNOPENED):
            raise Ambiguous(
                f"the cell with no number at {place(rows, mask_of(rows, DOT))}",
                "a blank (then write 0)",
                "a hidden cell (then write ?)",
            )
        return False
    if zeros or touch(rows, DOT, UNOPENED) or (total and not holds(rows, UNOPENED + UNCOVERED)):
        return True
    # As blanks, they might leave a number with too few cells for its mines.
    room = _layout(rows, mask_of(rows, UNOPENED + UNCOVERED)).sums
    return any(cells & mask_of(rows, DIGITS[count + 1 :]) for count, cells in room.items())


def _check_counts(rows: list[str]) -> None:
    for count, cells in _layout(rows, mask_of(rows, _MINES)).sums.items():
        if wrong := cells & mask_of(rows, DIGITS.replace(str(count), "")):
            raise BadInput(
                f"{place(rows, wrong)}: the number is not that of the mines beside it, {count}; "
                "if this is a position, `roguesweeper solve` takes it"
            )


def _layout(rows: list[str], mines: Mask) -> Layout:
    return Layout(Setup.plain(len(rows[0]), len(rows), mines.bit_count()), (mines,))
