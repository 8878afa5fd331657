"""Boards in a frame, in a ruled table, or in the fields of a spreadsheet."""

import csv
import re

from roguesweeper.engine.errors import BadInput
from roguesweeper.formats import legends, margins, rows, spaced
from roguesweeper.formats.labels import is_run, without_labels
from roguesweeper.formats.legends import collect_rows, to_rectangle
from roguesweeper.formats.margins import AS_ZEROS
from roguesweeper.formats.sheet import DIGITS, DOT, HIDDEN, SPACE, Ambiguous, Sheet, Want, holds

_BAR = "|"
_OTHER_BARS = "│┃║"
_ONE_BAR = str.maketrans(dict.fromkeys(_OTHER_BARS, _BAR))
_RULE = re.compile(r"[-+=_:| \u2500-\u257f]+")
_STROKE = re.compile(r"[-=─━═]|^[_ ]+$")
_DASH_CELLS = re.compile(r"(?=.*\|)\|? *-(?: *\| *-)* *\|?")
_FRAMED_DASHES = re.compile(r"\| *-[- ]*\|")
_SEPARATORS = ",;\t"
_SEPARATOR_LINE = re.compile(r"sep=.")


def is_bordered(lines: list[str], want: Want) -> bool:
    barred = [line for line in _unruled(lines) if _BAR in line]
    labelled = bool(barred) and barred[0].startswith("_")
    has_two_bars = bool(barred) and all(line.count(_BAR) == 2 for line in barred)
    return has_two_bars and not labelled and not _is_markdown(lines)


def read_bordered(lines: list[str], want: Want) -> Sheet:
    lines, inside = _unruled(lines), []
    if len(lines) > 1 and lines[0].replace(SPACE, "").isalnum() and lines[1][0].isalnum():
        del lines[0]  # The labels of the columns, above those of the rows.
    for number, line in enumerate(lines, 1):
        label, *rest = line.split(_BAR, 2)
        if len(rest) < 2 or rest[1] or (label and not label.strip().isalnum()):
            raise BadInput(f"row {number}: a row in a frame begins and ends with {_BAR}")
        inside.append(rest[0])
    if spaced.is_spaced(inside, want):
        return spaced.read_spaced(inside, want, framed=True)
    cells = to_rectangle(inside, legends.FIELDS[want], want)
    if not spaced.is_only_mines(cells, want):
        return Sheet(margins.without_padding(cells, want))
    could_be_padded = all(row[0] == row[-1] == SPACE for row in cells)
    if could_be_padded or rows.spacing_notes(cells):
        return Sheet(cells, notes=("every space inside the frame is read as a cell",))
    return Sheet(cells)


def is_labelled(lines: list[str], want: Want) -> bool:
    return holds(lines, _BAR + _OTHER_BARS)


def read_labelled(lines: list[str], want: Want) -> Sheet:
    """Cells between bars, with or without labels."""
    is_markdown = _is_markdown(lines)
    # With no rule to show where the table begins, a space before a bar may be a cell.
    is_unruled = not any(map(_is_rule, margins.filled(lines)))
    follows_a_space = all(SPACE in line.partition(_BAR)[0] for line in lines if line.strip())
    lines = _unruled(lines)
    if not lines:
        raise BadInput("the board is empty")
    opens_with_a_bar = all(line.startswith(_BAR) for line in lines)
    if opens_with_a_bar:
        lines = [line[1:] for line in lines]
    elif _BAR not in lines[0]:
        lines[0] = _BAR + _BAR.join(lines[0].split(maxsplit=2 * want.value))
    elif all(line.startswith(_BAR) for line in lines[1:]) and is_run(_words(lines[0])):
        lines[1:] = [line[1:] for line in lines[1:]]
    fields = (line.removesuffix(_BAR).split(_BAR) for line in lines)
    table = collect_rows(([word.strip() for word in words] for words in fields), want)
    cells = to_rectangle(without_labels(table, expected=True), legends.FIELDS[want], want)
    if is_markdown and not any(table[0]) and len(cells) > 1:
        _check_no_blanks_beside(cells[1], cells, want, "the empty first row", "a table's heading")
        del cells[0]
    if opens_with_a_bar and follows_a_space and is_unruled and len(cells[0]) == len(table[-1]):
        side = "".join(row[0] for row in cells)
        _check_no_blanks_beside(side, cells, want, "the space before the first bars", "a margin")
    return Sheet(cells)


def _check_no_blanks_beside(edge: str, cells: list[str], want: Want, what: str, other: str) -> None:
    unopened = margins.never_beside_a_blank(cells, want)
    if not margins.writes_blanks(cells, want) and not holds([edge], unopened):
        raise Ambiguous(what, f"{other} (then take it off)", f"open cells (then {AS_ZEROS})")


def is_csv(lines: list[str], want: Want) -> bool:
    if holds(lines, ",;") or holds(margins.filled(lines), "\t"):
        return True
    # Tabs at the sides alone are a margin, unless they are the safe cells beside single mines.
    is_one_column = all(len(line) == 1 and line not in DIGITS for line in margins.filled(lines))
    return want is Want.LAYOUT and holds(lines, "\t") and is_one_column


def read_csv(lines: list[str], want: Want) -> Sheet:
    """Fields parted by commas, semicolons or tabs."""
    separator = next((mark for mark in _SEPARATORS if holds(lines, mark)), ",")
    lines = [line for line in lines if not _SEPARATOR_LINE.fullmatch(line)]
    used = [at for at, line in enumerate(lines) if line.strip() or separator in line]
    kept = (lines[at] if separator == "\t" else lines[at].strip() for at in used)
    fields = csv.reader(kept, delimiter=separator, skipinitialspace=True)
    try:
        table = collect_rows(([word.strip() for word in words] for words in fields), want)
    except csv.Error as error:
        raise BadInput(f"row {fields.line_num}: {error}") from None
    cells = to_rectangle(without_labels(table), legends.FIELDS[want], want)
    # Trimming leaves nothing of a row of tabs, and a single column has no separator.
    if (separator == "\t" or len(cells[0]) == 1) and len(cells) == len(table):
        _check_trimmed_rows(cells, used, len(lines), want)
    notes: tuple[str, ...] = ()
    if want is Want.LAYOUT or holds(cells, HIDDEN):
        cells, notes = _without_unused_edges(cells, want)
    if notes and separator == "\t" and margins.indent(cells):
        raise Ambiguous(
            "the tab that begins each row",
            "a margin (then take it off)",
            f"an open cell (then {AS_ZEROS})",
        )
    return Sheet([row.replace(SPACE, DOT) for row in cells], notes=notes)


def _check_trimmed_rows(cells: list[str], used: list[int], lines: int, want: Want) -> None:
    """Refuse empty lines that could be rows of empty fields. `used` numbers the other lines."""
    if not margins.writes_blanks(cells, want) and used[-1] - used[0] >= len(used):
        raise Ambiguous(
            "an empty line in the board",
            f"a row of blanks (then {AS_ZEROS})",
            "a stray line (then take it off)",
        )
    margins.check_empty_lines(used[0], cells, want)
    margins.check_empty_lines(lines - 1 - used[-1], cells, want, below=True)


def _without_unused_edges(cells: list[str], want: Want) -> tuple[list[str], tuple[str, ...]]:
    """A spreadsheet also saves the empty rows and columns round the range that is in use."""
    left, right = margins.indent(cells), margins.indent([row[::-1] for row in cells])
    core = margins.without_empty_ends([row[left : len(row) - right] for row in cells])
    if margins.writes_blanks(core, want) and not holds(core, SPACE):
        return core, ()
    if not (unopened := margins.never_beside_a_blank(core, want)):
        return cells, ()
    size = len(cells), len(cells[0])
    for _ in ("rows", "columns"):
        body = margins.without_empty_ends(cells)
        while not cells[0].strip() and holds(body[:1], unopened):
            cells = cells[1:]
        while not cells[-1].strip() and holds(body[-1:], unopened):
            cells = cells[:-1]
        cells = list(map("".join, zip(*cells, strict=True)))
    if cells[0].strip() and not margins.indent(cells):
        return cells, ()
    if size != (len(cells), len(cells[0])):
        raise Ambiguous(
            "the empty first row or column",
            "unused (then take it off)",
            f"open cells (then {AS_ZEROS})",
        )
    return cells, ("the empty first row or column is read as open cells, and counted",)


def _words(line: str) -> list[str]:
    return line.replace(_BAR, SPACE).split()


def _is_markdown(lines: list[str]) -> bool:
    """Whether the only rule is the one under a heading row."""
    used = margins.filled(lines)
    return [at for at, line in enumerate(used) if _is_rule(line)] == [1] and _BAR in used[1]


def _is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line) and _STROKE.search(line))


def _unruled(lines: list[str]) -> list[str]:
    """The lines that hold cells, with one kind of bar."""
    lines = [line.translate(_ONE_BAR) for line in margins.filled(lines)]
    kept = [line for line in lines if not _is_rule(line)]
    if _dashes_could_be_cells(lines, kept):
        raise Ambiguous(
            "a line of dashes", "a rule (then take it off)", f"a row of blanks (then {AS_ZEROS})"
        )
    return kept


def _dashes_could_be_cells(lines: list[str], kept: list[str]) -> bool:
    """Whether a line that looks like a rule could be a row, with `-` for each blank."""
    if any(re.search("-(?!1)", line) for line in kept) or holds(lines[:1], "+"):
        return any(_DASH_CELLS.fullmatch(line) or _FRAMED_DASHES.fullmatch(line) for line in lines)
    # The second line of a Markdown table is always a rule.
    return any(_DASH_CELLS.fullmatch(line) for line in lines[:1] + lines[2:])
