"""Rows with spaces between their cells, in which a blank may be a space too."""

import re
from math import gcd

from roguesweeper.engine.annotation import rectangle
from roguesweeper.engine.errors import BadInput
from roguesweeper.formats import legends, margins
from roguesweeper.formats.labels import is_run, without_labels
from roguesweeper.formats.legends import collect_rows, to_symbols
from roguesweeper.formats.margins import AS_ZEROS
from roguesweeper.formats.sheet import (
    DIGITS,
    DOT,
    SPACE,
    UNOPENED,
    Ambiguous,
    Sheet,
    Want,
    check_widths,
    holds,
)

_JOINED = re.compile(r"\S[^\s0-9]|[^\s-]\S")
"""Two cells with no space between them; -1 is one cell."""
_WORD, _GAP = re.compile(r"\S+"), re.compile(" +")
_ROOM_FOR_A_CELL = SPACE * 3
_SHORT_ROW = f"a row has fewer cells than there are column labels; {AS_ZEROS}"


def is_spaced(lines: list[str], want: Want) -> bool:
    used = margins.filled(lines)
    if not holds(used, SPACE) or is_only_mines(used, want):
        return False
    table = collect_rows((line.split() for line in used), want)
    if len(without_labels(table)) < len(table):
        return True
    if any(map(_JOINED.search, used)):
        return False
    return len(set(map(len, table))) == 1 or column_step(lines) > 1


def is_only_mines(lines: list[str], want: Want) -> bool:
    """Whether this is the annotation exercise, mines and spaces, in which every space is a cell."""
    symbols = "* \txX" if want is Want.LAYOUT else "* \t"
    return not any(line.strip(symbols) for line in lines)


def column_step(lines: list[str]) -> int:
    """The widest step that keeps every word in a column; 0 if there is only one column.

    A narrower step would put a blank beside every hidden cell or mine, so it cannot be meant.
    """
    ends = {word.end() for line in lines for word in _WORD.finditer(line)}
    first = min(ends, default=0)
    return gcd(*(end - first for end in ends))


def read_spaced(lines: list[str], want: Want, framed: bool = False) -> Sheet:
    """With `framed`, the lines are the inside of a frame, so none is stray or indented."""
    legend = legends.FIELDS[want]
    words = collect_rows((line.split() for line in margins.filled(lines)), want)
    if not words:
        raise BadInput("the board is empty")
    if aligned := _under_aligned_labels(lines):
        return Sheet(to_symbols(aligned, legend, want))
    table = without_labels(words)
    rows = to_symbols(table, legend, want)
    _check_rows_fill_labels(words, want)
    if len(table) < len(words):
        return Sheet(_under_column_labels(lines, words, rows, want))
    if table != words:
        lines = [_WORD.sub(lambda label: SPACE * len(label[0]), line, count=1) for line in lines]
    if margins.writes_blanks(rows, want):
        check_widths(rows, len(rows[0]))
        _check_gaps(lines, rows, want)
        return Sheet(rows)
    if not holds(rows, UNOPENED + DOT) or (is_only_mines(rows, want) and table != words):
        raise _unclear_gaps()  # Nothing shows which columns are cells.
    if is_only_mines(rows, want):
        return Sheet(rectangle(to_symbols(_by_column(lines, 2), legend, want)))

    step = column_step(lines)
    cells = to_symbols(_by_column(lines, step) if step > 1 else _by_word(lines), legend, want)
    if framed:
        check_widths(cells, len(cells[0]))
        sheet = Sheet(margins.without_padding(cells, want))
    else:
        sheet = margins.without_margins(cells, want, has_gaps=True)
    if margins.blank_touches_unopened(sheet.rows, want):
        raise _unclear_gaps()
    return sheet


def _under_aligned_labels(lines: list[str]) -> list[list[str]] | None:
    """The cells, if each stands under its column's label and after its row's."""
    heading, *body = ({w.end(): w[0] for w in _WORD.finditer(x)} for x in lines if x.strip())
    if len(body) < 2 or not is_run(list(heading.values())):
        return None
    row_labels = [row.pop(min(row)) if min(row) < min(heading) else "" for row in body]
    if not is_run(row_labels) or not all(row.keys() <= heading.keys() for row in body):
        return None
    return [[row.get(end, SPACE) for end in heading] for row in body]


def _check_rows_fill_labels(words: list[list[str]], want: Want) -> None:
    """A row that lacks a cell would otherwise take its own label for one."""
    top, *body = words
    if len(body) > 1 and is_run(top) and is_run([row[0] for row in body]):
        cells = ["".join(row[1:]) for row in body]
        if not margins.writes_blanks([*top, *cells], want) and min(map(len, body)) <= len(top):
            raise BadInput(_SHORT_ROW)


def _under_column_labels(
    lines: list[str], words: list[list[str]], rows: list[str], want: Want
) -> list[str]:
    """Under labels that do not line up with them, all cells must be written out."""
    has_row_labels = len(rows[0]) < len(words[1])
    labels = words[0][1:] if has_row_labels and not is_run(words[0]) else words[0]
    if not margins.writes_blanks(rows, want):
        has_empty_line = len(margins.without_empty_ends(lines)) > len(words)
        if min(map(len, rows)) < len(labels) or (has_empty_line and not has_row_labels):
            raise BadInput(_SHORT_ROW)
    check_widths(rows, len(rows[0]))
    return rows


def _by_column(lines: list[str], step: int) -> list[list[str]]:
    """The word that ends in each column, or a space."""
    first = next(word for line in lines if (word := _WORD.search(line)))
    start = (first.end() - 1) % step
    table = []
    for line in lines:
        words = {word.end() - 1: word[0] for word in _WORD.finditer(line)}
        if any(end % step != start for end in words):
            raise _unclear_gaps()
        table.append([words.get(end, SPACE) for end in range(start, len(line), step)])
    return table


def _by_word(lines: list[str]) -> list[list[str]]:
    """The words of rows that do not line up, if no gap among them is wide enough for a blank."""
    indents = [len(line) - len(line.lstrip()) for line in lines if line.strip()]
    if holds(margins.filled(lines), [_ROOM_FOR_A_CELL]) or max(indents) - min(indents) > 1:
        raise _unclear_gaps()
    margin = [SPACE] * (min(indents) // 2)
    return [margin + line.split() if line.strip() else [] for line in lines]


def _check_gaps(lines: list[str], rows: list[str], want: Want) -> None:
    """Refuse uneven gaps that could be blanks, although other blanks have a symbol."""
    gaps = _GAP.findall("\n".join(margins.filled(lines)))
    if len(set(gaps)) > 1 and (
        (want is Want.LAYOUT and not holds(rows, DIGITS) and not holds(lines, "-"))
        or (column_step(lines) == 2 and _ROOM_FOR_A_CELL in max(gaps))
    ):
        raise _unclear_gaps()


def _unclear_gaps() -> Ambiguous:
    return Ambiguous(
        "the spaces among the cells",
        "gaps (then leave one between cells, and none between rows)",
        f"open cells (then {AS_ZEROS})",
    )
