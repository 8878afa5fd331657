"""Boards in a frame, in a ruled table, or in the fields of a spreadsheet."""

import csv
import re

from roguesweeper.engine.errors import BadInput
from roguesweeper.formats import legends, margins, rows
from roguesweeper.formats.legends import gather, spell_rectangle
from roguesweeper.formats.sheet import DOT, SPACE, UNOPENED, Sheet, Want, holds

_BAR = "|"
_OTHER_BARS = "│┃║"
_RULE = re.compile(r"[-+=_:| \u2500-\u257f]+")
_STROKE = re.compile(r"[-=─━═]|^[_ ]+$")
_SEPARATORS = ",;\t"
_SEPARATOR_LINE = re.compile(r"sep=.")


def is_bordered(lines: list[str], want: Want) -> bool:
    barred = [line for line in _unruled(lines) if _BAR in line]
    labelled = bool(barred) and barred[0].startswith("_")
    return bool(barred) and not labelled and all(line.count(_BAR) == 2 for line in barred)


def read_bordered(lines: list[str], want: Want) -> Sheet:
    lines, inside = _unruled(lines), []
    if len(lines) > 1 and lines[0].replace(SPACE, "").isalnum() and lines[1][0].isalnum():
        del lines[0]  # The labels of the columns, above those of the rows.
    for number, line in enumerate(lines, 1):
        label, *rest = line.split(_BAR, 2)
        if len(rest) < 2 or rest[1] or (label and not label.strip().isalnum()):
            raise BadInput(f"row {number}: a row in a frame begins and ends with {_BAR}")
        inside.append(rest[0])
    if rows.is_spaced(inside, want):
        return rows.read_spaced(inside, want)
    cells = spell_rectangle(inside, legends.FIELDS[want], want)
    padded = all(row.startswith(SPACE) and row.endswith(SPACE) for row in cells)
    # The frame shows where the board ends, but for a space that may pad it at both sides.
    if padded and (holds(cells, margins.WRITTEN_BLANKS) or _hidden_at_a_side(cells, want)):
        cells = [row[1:-1] for row in cells]
    return Sheet(cells)


def is_labelled(lines: list[str], want: Want) -> bool:
    return holds(lines, _BAR + _OTHER_BARS)


def read_labelled(lines: list[str], want: Want) -> Sheet:
    """Cells between bars, with or without labels."""
    lines = _unruled(lines)
    if all(line.startswith(_BAR) for line in lines):
        lines = [line[1:] for line in lines]
    elif _BAR not in lines[0]:
        lines[0] = _BAR + _BAR.join(lines[0].split(maxsplit=2 * want.value))
    elif all(line.startswith(_BAR) for line in lines[1:]):
        lines[1:] = [line[1:] for line in lines[1:]]
    fields = (line.removesuffix(_BAR).split(_BAR) for line in lines)
    table = gather(([word.strip() for word in words] for words in fields), want)
    table = margins.without_labels(table, expected=True)
    return Sheet(spell_rectangle(table, legends.FIELDS[want], want))


def is_csv(lines: list[str], want: Want) -> bool:
    if holds(lines, ",;") or holds(margins.filled(lines), "\t"):
        return True
    # Tabs at the sides alone are a margin, unless what they hold is a single cell.
    return holds(lines, "\t") and all(len(line) == 1 for line in margins.filled(lines))


def read_csv(lines: list[str], want: Want) -> Sheet:
    """Fields parted by commas, semicolons or tabs."""
    separator = next((mark for mark in _SEPARATORS if holds(lines, mark)), ",")
    lines = [
        line if separator == "\t" else line.strip()
        for line in lines
        if (line.strip() or separator in line) and not _SEPARATOR_LINE.fullmatch(line)
    ]
    fields = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        table = gather(([word.strip() for word in words] for words in fields), want)
    except csv.Error as error:
        raise BadInput(f"row {fields.line_num}: {error}") from None
    cells = spell_rectangle(margins.without_labels(table), legends.FIELDS[want], want)
    if want is Want.LAYOUT or holds(cells, "?"):
        cells = _without_empty_edges(cells, want)
    return Sheet([row.replace(SPACE, DOT) for row in cells])


def _without_empty_edges(cells: list[str], want: Want) -> list[str]:
    """A spreadsheet also saves the empty rows and columns round the range that is in use."""
    for _ in ("rows", "columns"):
        body = margins.without_empty_ends(cells)
        if holds(body, margins.WRITTEN_BLANKS) and not any(SPACE in row.strip() for row in body):
            cells = body
        while want is Want.POSITION and not cells[0].strip() and holds(body[:1], UNOPENED):
            cells = cells[1:]
        while want is Want.POSITION and not cells[-1].strip() and holds(body[-1:], UNOPENED):
            cells = cells[:-1]
        cells = list(map("".join, zip(*cells, strict=True)))
    return cells


def _hidden_at_a_side(cells: list[str], want: Want) -> bool:
    return want is Want.POSITION and any(holds([row[1:2], row[-2:-1]], UNOPENED) for row in cells)


def _unruled(lines: list[str]) -> list[str]:
    """The lines that hold cells, with one kind of bar."""
    kept = []
    for line in margins.filled(lines):
        if not (_RULE.fullmatch(line) and _STROKE.search(line)):
            for bar in _OTHER_BARS:
                line = line.replace(bar, _BAR)
            kept.append(line)
    return kept
