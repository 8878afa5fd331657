"""Tables from the words that people write for cells to the symbols of a `Sheet`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from roguesweeper.engine.errors import BadInput
from roguesweeper.formats.sheet import DIGITS, DOT, FLAG, HIDDEN, MINE, SPACE, Want, check_widths

_LONGEST_QUOTE = 20
_MARGINS = 40
"""How far past the limit a table may go while its margins and labels are still on."""


class Legend(NamedTuple):
    symbols: Mapping[str, str]
    advice: str

    def plus(self, symbols: Mapping[str, str]) -> "Legend":
        return Legend({**self.symbols, **symbols}, self.advice)


NUMBERS = {digit: digit for digit in DIGITS}
_COMMON = NUMBERS | {" ": SPACE, "": SPACE, ".": DOT, "*": MINE, "?": HIDDEN, "F": FLAG}

ROWS = {
    Want.LAYOUT: Legend(_COMMON, "write * for a mine, and a space or . for a safe cell"),
    Want.POSITION: Legend(_COMMON, "write 0 to 8 for an open cell, and ? or F for a hidden one"),
}
"""For rows of characters, in which any other is more likely a typo than a symbol."""

# NumPy and pandas write whole numbers as 1.0.
_OTHER_OPEN_CELLS = dict.fromkeys("-_", DOT) | {f"{digit}.0": digit for digit in DIGITS}

FIELDS = {
    Want.LAYOUT: ROWS[Want.LAYOUT].plus(
        dict.fromkeys([*"xX#MmBb9", "-1", "9.0", "-1.0"], MINE) | _OTHER_OPEN_CELLS
    ),
    Want.POSITION: ROWS[Want.POSITION].plus(
        dict.fromkeys("#HhUu", HIDDEN) | dict.fromkeys("fxXMm", FLAG) | _OTHER_OPEN_CELLS
    ),
}
"""For cells with a separator between them. No two programs agree on their symbols."""


def to_symbols(table: Sequence[Sequence[str]], legend: Legend, want: Want) -> list[str]:
    """Rows of words as rows of symbols, however long each is."""
    width = max(map(len, table), default=0)
    if max(width, len(table)) > want.value + _MARGINS:
        want.check_size(width, len(table))
    rows = []
    for number, words in enumerate(table, 1):
        try:
            rows.append("".join(map(legend.symbols.__getitem__, words)))
        except KeyError as error:
            word = error.args[0]
            raise BadInput(
                f"row {number}, column {words.index(word) + 1}: "
                f"{word[:_LONGEST_QUOTE]!r} is not a cell; {legend.advice}"
            ) from None
    if want is Want.LAYOUT and legend is FIELDS[want]:
        _check_one_mine_symbol(table, legend)
    return rows


def to_rectangle(table: Sequence[Sequence[str]], legend: Legend, want: Want) -> list[str]:
    rows = to_symbols(table, legend, want)
    if not any(rows):
        raise BadInput("the board is empty")
    check_widths(rows, len(rows[0]))
    return rows


def collect_rows(rows: Iterable[list[str]], want: Want) -> list[list[str]]:
    """Collect the rows as they are split, and refuse the first that is past the size limit."""
    table: list[list[str]] = []
    most = want.value + _MARGINS
    for words in rows:
        table.append(words)
        if len(words) > most or len(table) > most:
            raise BadInput(f"{want.limit}, and this is {'wider' if words[most:] else 'taller'}")
    return table


def _check_one_mine_symbol(table: Sequence[Sequence[str]], legend: Legend) -> None:
    """Beside one symbol for a mine, a second is a typo or means something else."""
    used = {word for word in set().union(*table) if legend.symbols[word] == MINE}
    if len({word.lower() for word in used}) > 1:
        usual, other, *_ = sorted(used, key=lambda word: (word != MINE, word))
        number, words = next(pair for pair in enumerate(table, 1) if other in pair[1])
        raise BadInput(
            f"row {number}, column {words.index(other) + 1}: {other!r} is not a cell "
            f"of a board whose mines are {usual!r}"
        )
