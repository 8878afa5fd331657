"""What every reader gives: a board as rows of one symbol a cell, and what else its file states."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import REACH, Cell, Grid, Mask

DIGITS = "012345678"
SPACE = " "
"""A safe cell of a layout, or a blank of a position."""
DOT = "."
"""The same, except in a position that has no other way to write a hidden cell."""
HIDDEN, FLAG, MINE = "?", "F", "*"
HIDDEN_MINE, HIDDEN_SAFE = "M", "E"
"""Cells that the player cannot see, although the file tells what they hold."""
WATER, KNOWN_SAFE, UNCOVERED = "~", "_", "!"

UNOPENED = HIDDEN + FLAG + MINE + HIDDEN_MINE + HIDDEN_SAFE
_ALL = DIGITS + SPACE + DOT + UNOPENED + WATER + KNOWN_SAFE + UNCOVERED


class Want(Enum):
    """Whether to read a layout or a position. The value is the longest side allowed."""

    LAYOUT = 1000
    """Where all the mines are."""
    POSITION = 200
    """What a player sees."""

    def check_size(self, width: int, height: int) -> None:
        if max(width, height) > self.value:
            raise BadInput(f"{self.limit}, and this is {width}x{height}")

    @property
    def limit(self) -> str:
        return f"a {self.name.lower()} is from 1x1 to {self.value}x{self.value}"


@dataclass(frozen=True)
class Sheet:
    rows: list[str]
    mines: int | None = None
    """The total, if the file states it."""
    start: Cell | None = None
    notes: tuple[str, ...] = ()
    """Messages that tell the user how something unusual in the input was read."""
    keeps_spaces: bool = False
    """Whether these are the rows of the annotation exercise, whose answer has spaces too."""


class Ambiguous(BadInput):
    def __init__(self, what: str, first: str, second: str) -> None:
        super().__init__(f"{what} can be read in two ways: as {first}, or as {second}")


def holds(rows: Sequence[str], symbols: Sequence[str]) -> bool:
    """Whether any row contains any of the symbols."""
    return any(symbol in row for row in rows for symbol in symbols)


def grid_of(rows: Sequence[str]) -> Grid:
    return Grid.rectangle(len(rows[0]), len(rows))


def mask_of(rows: Sequence[str], symbols: str) -> Mask:
    """The cells that hold one of the symbols."""
    bits = str.maketrans(dict.fromkeys(_ALL, "0") | dict.fromkeys(symbols, "1"))
    return int(("0" * REACH).join(row.translate(bits) for row in rows)[::-1], 2)


def touch(rows: Sequence[str], these: str, those: str) -> bool:
    """Whether a cell with one of these symbols lies beside a cell with one of those."""
    return bool(grid_of(rows).grow(mask_of(rows, these)) & mask_of(rows, those))


def place(rows: Sequence[str], cells: Mask) -> str:
    """Where the first of the cells is, as an editor counts."""
    row, column = divmod((cells & -cells).bit_length() - 1, len(rows[0]) + REACH)
    return f"row {row + 1}, column {column + 1}"


def check_widths(rows: Sequence[Sequence[str]], width: int, because: str = "row 1 is") -> None:
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            fault = "ends early" if len(row) < width else "runs on"
            column = min(len(row), width) + 1
            raise BadInput(
                f"row {number}, column {column}: the row {fault}; {because} {width} wide"
            )
