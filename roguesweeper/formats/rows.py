"""Bare rows: a character a cell, perhaps with a margin."""

from dataclasses import replace

from roguesweeper.engine.annotation import rectangle
from roguesweeper.formats import legends, margins, sheet
from roguesweeper.formats.legends import Legend, to_rectangle, to_symbols
from roguesweeper.formats.sheet import DIGITS, DOT, HIDDEN, MINE, SPACE, Sheet, Want, holds
from roguesweeper.formats.spaced import column_step, is_only_mines

VIEW = legends.ROWS[Want.POSITION].plus(
    {"*": sheet.UNCOVERED, "~": sheet.WATER, "_": sheet.KNOWN_SAFE, ".": "0"}
)
_MINESWEEPR = Legend(
    legends.NUMBERS | {"x": HIDDEN, "X": HIDDEN, "*": MINE, ".": "0", " ": SPACE},
    "write 1 to 8 or . for an open cell, x for a hidden one and * for a marked mine",
)


def read_any_rows(lines: list[str], want: Want) -> Sheet:
    """Rows whose outer spaces are cells or a margin, as the rest of the board shows."""
    lines = _without_tab_margins(lines)
    rows = to_symbols(lines, legends.ROWS[want], want)
    if is_only_mines(rows, want) and (want is Want.LAYOUT or holds(rows, MINE)):
        return Sheet(rectangle(rows), notes=spacing_notes(rows), keeps_spaces=True)
    if want is Want.LAYOUT and not holds(rows, DIGITS[1:]) and _has_inner_spaces(rows):
        return read_rows(lines, want)
    return replace(margins.without_margins(rows, want), keeps_spaces=want is Want.LAYOUT)


def spacing_notes(rows: list[str]) -> tuple[str, ...]:
    """A note for mines and spaces that could also have a space between cells."""
    if len(margins.filled(rows)) < 2 or holds(rows, [MINE * 2]):
        return ()
    if (step := column_step(rows)) % 2 or not step:
        return ()
    return ("every space is read as a cell; if spaces also part the cells, give --format spaced",)


def read_rows(lines: list[str], want: Want) -> Sheet:
    """Every character is a cell."""
    rows = to_symbols(lines, legends.ROWS[want], want)
    if want is Want.POSITION:
        return Sheet(margins.with_spaces_as_cells(rows, want))
    return Sheet(rectangle(rows), keeps_spaces=True)


def read_indented(lines: list[str], want: Want) -> Sheet:
    """White space that all the rows have at either side is a margin."""
    margin = margins.indent(lines)
    if want is Want.LAYOUT:
        lines = margins.without_empty_ends(lines)
    return Sheet(read_rows([line[margin:].rstrip() for line in lines], want).rows)


def is_view(lines: list[str], want: Want) -> bool:
    """Only water or a known safe cell sets a view apart from other rows."""
    marked = holds(lines, "~") or (holds(lines, "_") and holds(lines, DOT))
    return want is Want.POSITION and marked and holds(lines, HIDDEN)


def read_view(lines: list[str], want: Want) -> Sheet:
    if _has_inner_spaces(lines):
        return margins.without_margins(to_symbols(_without_tab_margins(lines), VIEW, want), want)
    return Sheet(to_rectangle(margins.filled(lines), VIEW, want))


def is_minesweepr(lines: list[str], want: Want) -> bool:
    return want is Want.POSITION and holds(lines, "xX") and not holds(lines, "?F")


def read_minesweepr(lines: list[str], want: Want) -> Sheet:
    return margins.without_margins(to_symbols(_without_tab_margins(lines), _MINESWEEPR, want), want)


def _without_tab_margins(lines: list[str]) -> list[str]:
    """A tab is never a cell."""
    if all(line.startswith("\t") for line in lines if line.strip()):
        lines = [line.lstrip("\t") for line in lines]
    return [line.rstrip("\t") for line in lines]


def _has_inner_spaces(lines: list[str]) -> bool:
    """Whether the smallest rectangle round the symbols holds a space, or a row that ends early."""
    lines = margins.without_empty_ends(lines)
    left, right = margins.indent(lines), max((len(line.rstrip()) for line in lines), default=0)
    return any(SPACE in line[left:right].ljust(right - left) for line in lines)
