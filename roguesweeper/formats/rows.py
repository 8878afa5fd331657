"""Bare rows: a character a cell, perhaps with a margin or with spaces between the cells."""

import re
from dataclasses import replace
from textwrap import dedent

from roguesweeper.engine.annotation import rectangle
from roguesweeper.engine.errors import BadInput
from roguesweeper.formats import legends, margins, sheet
from roguesweeper.formats.legends import Legend, gather, spell, spell_rectangle
from roguesweeper.formats.margins import WRITTEN_BLANKS
from roguesweeper.formats.sheet import DOT, HIDDEN, MINE, SPACE, UNOPENED, Sheet, Want, holds

_VIEW = legends.ROWS[Want.POSITION].plus(
    {"*": sheet.UNCOVERED, "~": sheet.WATER, "_": sheet.KNOWN_SAFE, ".": "0"}
)
_MINESWEEPR = Legend(
    legends.NUMBERS | {"x": HIDDEN, "X": HIDDEN, "*": MINE, ".": "0", " ": SPACE},
    "write 1 to 8 or . for an open cell, x for a hidden one and * for a marked mine",
)
_JOINED = re.compile(r"\S[^\s0-9]|[^\s-]\S")
"""Two cells with no space between them; -1 is one cell."""
_GAP = re.compile(" +")


def read_any_rows(lines: list[str], want: Want) -> Sheet:
    """Rows whose spaces at the sides are cells or a margin, as the rest of the board shows."""
    lines = _without_tab_margins(lines)
    if want is Want.LAYOUT:
        body = [line.rstrip() for line in margins.without_empty_ends(lines)]
        margin = margins.indent(body)
        body = [line[margin:] for line in body]
        if holds(body, WRITTEN_BLANKS) and not holds(body, SPACE) and not _is_exact(lines):
            return Sheet(spell_rectangle(body, legends.ROWS[want], want))
        return read_rows(lines, want)
    return _with_margins(lines, legends.ROWS[want], want)


def read_rows(lines: list[str], want: Want) -> Sheet:
    """Every character is a cell."""
    if want is Want.POSITION:
        return Sheet(_position_rows(lines, legends.ROWS[want], want))
    return Sheet(rectangle(spell(lines, legends.ROWS[want], want)), keeps_spaces=True)


def read_indented(lines: list[str], want: Want) -> Sheet:
    """White space that all the rows have at either side is a margin."""
    lines = dedent("\n".join(margins.without_empty_ends(lines))).split("\n")
    return replace(read_rows([line.rstrip() for line in lines], want), keeps_spaces=False)


def is_spaced(lines: list[str], want: Want) -> bool:
    used = margins.filled(lines)
    if not holds(used, SPACE):
        return False
    if want is Want.LAYOUT and not any(line.strip("* xX") for line in used):
        return False
    table = gather((line.split() for line in used), want)
    if len(margins.without_labels(table)) < len(table):
        return True
    if any(map(_JOINED.search, used)):
        return False
    if len(set(map(len, table))) == 1:
        # Uneven gaps in a layout are safe cells, written in two ways.
        uneven = want is Want.LAYOUT and len(set(_GAP.findall("\n".join(used)))) > 1
        return not uneven or holds(used, sheet.DIGITS)
    if _every_other(lines):
        return len(used) > 1 and (want is Want.POSITION or holds(used, WRITTEN_BLANKS))
    return False


def read_spaced(lines: list[str], want: Want) -> Sheet:
    table = gather((line.split() for line in margins.filled(lines)), want)
    table = margins.without_labels(table)
    # A blank may be written as a space, and a whole row of them too.
    gaps = len(set(map(len, table))) > 1 or any(map(str.isspace, margins.without_empty_ends(lines)))
    if gaps and not holds(lines, WRITTEN_BLANKS) and (cells := _every_other(lines)):
        return Sheet(_position_rows(cells, legends.FIELDS[want], want))
    return Sheet(spell_rectangle(table, legends.FIELDS[want], want))


def is_view(lines: list[str], want: Want) -> bool:
    """Only water or a known safe cell sets a view apart from other rows."""
    marked = holds(lines, "~") or (holds(lines, "_") and holds(lines, DOT))
    return want is Want.POSITION and marked and holds(lines, HIDDEN)


def read_view(lines: list[str], want: Want) -> Sheet:
    return Sheet(spell_rectangle(margins.filled(lines), _VIEW, want))


def is_minesweepr(lines: list[str], want: Want) -> bool:
    return want is Want.POSITION and holds(lines, "xX") and not holds(lines, "?F")


def read_minesweepr(lines: list[str], want: Want) -> Sheet:
    return _with_margins(_without_tab_margins(lines), _MINESWEEPR, want)


def _with_margins(lines: list[str], legend: Legend, want: Want) -> Sheet:
    return margins.without_margins(_position_rows(lines, legend, want), want)


def _without_tab_margins(lines: list[str]) -> list[str]:
    """A tab is never a cell."""
    if all(line.startswith("\t") for line in lines if line.strip()):
        lines = [line.lstrip("\t") for line in lines]
    return [line.rstrip("\t") for line in lines]


def _is_exact(lines: list[str]) -> bool:
    """Whether rows with dots have spaces only as cells, in a rectangle."""
    ends = {(len(line) - len(line.lstrip()), len(line.rstrip())) for line in lines if line.strip()}
    flush = any(start == 0 for start, _ in ends) and any(end == len(lines[0]) for _, end in ends)
    return flush and len(set(map(len, lines))) == 1


def _position_rows(lines: list[str], legend: Legend, want: Want) -> list[str]:
    """The rows of a position, of which an editor may have trimmed the last blanks."""
    # A line of spaces is a row of blanks only if it is as long as a row.
    widths = {len(line) for line in lines if line.strip()} or set(map(len, lines))
    used = [number for number, line in enumerate(lines) if line and len(line) in widths]
    if not used:
        raise BadInput("the board is empty")
    rows = spell(lines[used[0] : used[-1] + 1], legend, want)
    if len(set(map(len, rows))) > 1:
        rows = [row.rstrip() for row in rows]
        width = max(map(len, rows))
        if not holds(rows, WRITTEN_BLANKS):
            lost = [row.ljust(width, sheet.WATER) for row in rows]
            if not sheet.touch(lost, sheet.WATER, UNOPENED):
                rows = [row.ljust(width) for row in rows]
    sheet.check_widths(rows, len(rows[0]))
    return rows


def _every_other(lines: list[str]) -> list[str]:
    """The cells of rows that have a space in every other column, and three cells or more."""
    margin = margins.indent(lines)
    rows = [line[margin:].rstrip() for line in margins.without_empty_ends(lines)]
    if any(row[1::2].strip() for row in rows) or not any(row[4:] for row in rows):
        return []
    return [row[::2] for row in rows]
