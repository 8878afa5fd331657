"""Telling the white space round a board from blank cells that are written as spaces.

Two facts settle it. A board that writes its blanks as `0` or `.` has no use for spaces. And a blank
never touches a hidden cell, which it would have opened, nor a mine, which it would count. Where
neither applies and the choice would move a cell, the board is refused.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from roguesweeper.engine.errors import BadInput
from roguesweeper.formats.sheet import (
    DIGITS,
    DOT,
    HIDDEN,
    SPACE,
    UNOPENED,
    WATER,
    Ambiguous,
    Sheet,
    Want,
    check_widths,
    holds,
    touch,
)

FENCE = re.compile(r"\s*+```\w*+\s*+")
"""The line at either end of a block of code in Markdown."""
AS_ZEROS = "write 0 for each blank"


def filled(lines: Sequence[str]) -> list[str]:
    """The lines that hold something, without the white space round them."""
    return [text for line in lines if (text := line.strip())]


def without_empty_ends(lines: Sequence[str]) -> list[str]:
    top, bottom = _filled_range(lines)
    return list(lines[top:bottom])


def indent(rows: Sequence[str]) -> int:
    return min((len(row) - len(row.lstrip()) for row in rows if row.strip()), default=0)


def writes_blanks(rows: Sequence[str], want: Want) -> bool:
    """Whether blanks have a symbol. In a position with no `?`, dots may be hidden cells."""
    return holds(rows, "0") or (holds(rows, DOT) and (want is Want.LAYOUT or holds(rows, HIDDEN)))


def never_beside_a_blank(rows: Sequence[str], want: Want) -> str:
    """The symbols that no blank of this board can touch."""
    if want is Want.LAYOUT:
        return UNOPENED if holds(rows, DIGITS[1:]) else ""
    return UNOPENED if writes_blanks(rows, want) else UNOPENED + DOT


def blank_touches_unopened(rows: Sequence[str], want: Want) -> bool:
    return touch(rows, SPACE, never_beside_a_blank(rows, want))


def without_margins(rows: list[str], want: Want, has_gaps: bool = False) -> Sheet:
    """The rectangle of cells in rows that may be indented, trimmed or among empty lines.

    `has_gaps` is for rows that had spaces between their cells, which no `--format` reads otherwise.
    """
    top, bottom = _filled_range(rows)
    if top == bottom:
        return Sheet(_only_blanks(rows))
    left, right = indent(rows), max(len(row.rstrip()) for row in rows)
    core = [row[left:right].ljust(right - left) for row in rows[top:bottom]]
    if writes_blanks(core, want) and not holds(core, SPACE):
        return Sheet(core)

    body = _padded(rows[top:bottom], want)
    width, unopened = len(body[0]), never_beside_a_blank(core, want)
    as_cells = AS_ZEROS if has_gaps else f"{AS_ZEROS}, or give --format rows"
    as_margin = "take them off" if has_gaps else "give --format indented"
    margins, start, stop = [], 0, width
    if left:
        if not holds([row[0] for row in core], unopened):
            raise Ambiguous(
                "the spaces that begin each row",
                f"a margin (then {as_margin})",
                f"open cells (then {as_cells})",
            )
        margins.append("the spaces that begin each row")
        start = left
    if width > right and holds([row[-1] for row in core], unopened):
        margins.append("the spaces that end each row")
        stop = right

    above, below = _blank_rows(rows[:top][::-1], width), _blank_rows(rows[bottom:], width)
    check_empty_lines(top - len(above), core, want)
    check_empty_lines(len(rows) - bottom - len(below), core, want, below=True)
    for blank_rows, edge, where in ((above, core[0], "above"), (below, core[-1], "below")):
        if blank_rows and holds([edge], unopened):
            margins.append(f"the spaces {where} the board")
            blank_rows.clear()

    if margins and blank_touches_unopened(core, want):
        raise Ambiguous(margins[0], f"a margin (then {as_margin})", f"open cells (then {as_cells})")
    notes = [f"{what} are read as a margin; if they are open cells, {as_cells}" for what in margins]
    return Sheet([row[start:stop] for row in (*above, *body, *below)], notes=tuple(notes[:1]))


def with_spaces_as_cells(rows: list[str], want: Want) -> list[str]:
    """The rectangle of cells in rows that have no margin, but may be trimmed."""
    top, bottom = _filled_range(rows)
    if top == bottom:
        return _only_blanks(rows)
    body = _padded(rows[top:bottom], want)
    above, below = (_blank_rows(lines, len(body[0])) for lines in (rows[:top][::-1], rows[bottom:]))
    check_empty_lines(top - len(above), body, want)
    return [*above, *body, *below]


def check_empty_lines(count: int, rows: Sequence[str], want: Want, below: bool = False) -> None:
    """Refuse empty lines above or below the rows that could be rows of blanks, trimmed."""
    # Blank rows below a position move no cell and change no odds.
    if not count or writes_blanks(rows, want) or (below and want is Want.POSITION):
        return
    if not holds([rows[-1 if below else 0]], never_beside_a_blank(rows, want)):
        raise Ambiguous(
            f"the empty line {'below' if below else 'above'} the board",
            f"a row of blanks (then {AS_ZEROS})",
            "a stray line (then take it off)",
        )


def without_padding(rows: list[str], want: Want) -> list[str]:
    """The cells inside a frame, which may be padded with as many spaces at each side."""
    left, right = indent(rows), indent([row[::-1] for row in rows])
    if not (padding := min(left, right)):
        return rows
    core = without_empty_ends([row[left:-right] for row in rows])
    if writes_blanks(core, want) and not holds(core, SPACE):
        return core
    if not (unopened := never_beside_a_blank(core, want)):
        return rows
    inside = [row[padding:-padding] for row in rows]
    if not holds([row[0] + row[-1] for row in inside], unopened):
        raise Ambiguous(
            "the spaces at both sides of the frame",
            "padding (then take them off)",
            f"open cells (then {AS_ZEROS})",
        )
    return inside


def _filled_range(lines: Sequence[str]) -> tuple[int, int]:
    used = [number for number, line in enumerate(lines) if line.strip()]
    return (used[0], used[-1] + 1) if used else (0, 0)


def _blank_rows(lines: list[str], width: int) -> list[str]:
    """The first of these lines of spaces, as far as each is as long as a row."""
    return list(takewhile(lambda line: len(line) == width, lines))


def _only_blanks(lines: list[str]) -> list[str]:
    if not (rows := [line for line in lines if line]):
        raise BadInput("the board is empty")
    check_widths(rows, len(rows[0]))
    return rows


def _padded(rows: list[str], want: Want) -> list[str]:
    """Rows of one length. A short one is an error, unless it can have lost blanks to trimming."""
    if len(set(map(len, rows))) == 1:
        return rows
    rows = [row.rstrip() for row in rows]
    longest = max(rows, key=len)
    lost = [row.replace(WATER, SPACE).ljust(len(longest), WATER) for row in rows]
    if writes_blanks(rows, want) or touch(lost, WATER, never_beside_a_blank(rows, want)):
        check_widths(rows, len(longest), f"row {rows.index(longest) + 1} is")
    return [row.ljust(len(longest)) for row in rows]
