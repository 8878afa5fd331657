"""What stands round a board without being part of it: spaces, empty lines and labels."""

import re
from collections.abc import Sequence

from roguesweeper.engine.notation import column_name
from roguesweeper.formats.sheet import DOT, SPACE, UNOPENED, Ambiguous, Sheet, Want, holds, touch

FENCE = re.compile(r"\s*+```\w*+\s*+")
"""The line at either end of a block of code in Markdown."""
WRITTEN_BLANKS = "0" + DOT
_MOST_IN_A_CORNER = 2
"""No corner cell beside an open one shows more, so a run of numbers past this is not cells."""


def filled(lines: Sequence[str]) -> list[str]:
    """The lines that hold something, without the white space round them."""
    return [text for line in lines if (text := line.strip())]


def without_empty_ends(lines: Sequence[str]) -> list[str]:
    used = [number for number, line in enumerate(lines) if line.strip()]
    return list(lines[used[0] : used[-1] + 1]) if used else []


def indent(rows: Sequence[str]) -> int:
    return min((len(row) - len(row.lstrip()) for row in rows if row.strip()), default=0)


def without_margins(rows: list[str], want: Want) -> Sheet:
    """Take off the columns of spaces at the sides of a rectangle, if they cannot be cells.

    They are not cells if the board writes its blanks in another way, or if they touch a hidden
    cell, which a blank would have opened.
    """
    left, right = indent(rows), indent([row[::-1] for row in rows])
    if not left and not right:
        return Sheet(rows)
    end = len(rows[0]) - right
    body = without_empty_ends([row[left:end] for row in rows])
    if holds(body, WRITTEN_BLANKS) and not holds(body, SPACE):
        return Sheet(body)
    if want is Want.LAYOUT:
        return Sheet(rows)

    notes, start, stop = [], 0, len(rows[0])
    if left and any(row[0] in UNOPENED for row in body):
        start = left
    elif left:
        notes.append(
            "the spaces that begin each row are read as open cells; "
            "if they are a margin, give --format indented"
        )
    if right and any(row[-1] in UNOPENED for row in body):
        stop = end
    if stop - start < len(rows[0]):
        what = f"the spaces that {'begin' if start else 'end'} each row"
        if touch(body, SPACE, UNOPENED):
            raise Ambiguous(what, "a margin (--format indented)", "open cells (--format rows)")
        notes.append(f"{what} are read as a margin; if they are open cells, give --format rows")
        rows = [row[start:stop] for row in rows]
        while not rows[0].strip() and holds(rows[1:2], UNOPENED):
            del rows[0]
        while not rows[-1].strip() and holds(rows[-2:-1], UNOPENED):
            del rows[-1]
    return Sheet(rows, notes=tuple(notes))


def without_labels(table: list[list[str]], expected: bool = False) -> list[list[str]]:
    """Take off a first row and a first column that number or letter the others.

    With `expected`, two short runs of numbers are labels although they could be cells.
    """
    if len(table) < 2 or not all(table):
        return table
    top, side = table[0], [words[0] for words in table]
    if len(top) == len(table[1]) - 1 and _is_run(top) and _is_run(side[1:]):
        return [words[1:] for words in table[1:]]
    if _is_run(top[1:]) and _is_run(side[1:]):
        sure = _only_labels(top[1:]) or _only_labels(side[1:])
        if sure or (expected and top[0] in ("", "_")):
            return [words[1:] for words in table[1:]]
        if not top[0] and len(top) > 2 and len(side) > 2:
            raise Ambiguous(
                "the first row and column",
                "labels (then take them off)",
                "cells (then write 0 in the corner)",
            )
    if _only_labels(top):
        return table[1:]
    return [words[1:] for words in table] if _only_labels(side) else table


def _is_run(words: Sequence[str]) -> bool:
    places = range(len(words))
    runs = (map(str, places), (str(place + 1) for place in places), map(column_name, places))
    return bool(words) and any([word.upper() for word in words] == list(run) for run in runs)


def _only_labels(words: Sequence[str]) -> bool:
    return _is_run(words) and (words[-1].isalpha() or int(words[-1]) > _MOST_IN_A_CORNER)
