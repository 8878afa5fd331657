"""Boards in JSON: an object a line with `rows`, or one array of rows as LeetCode has them."""

import io
import json
import re
from collections.abc import Iterator
from typing import Any

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.text import encoding_of
from roguesweeper.formats import legends
from roguesweeper.formats.legends import Legend, to_rectangle
from roguesweeper.formats.margins import FENCE
from roguesweeper.formats.rows import VIEW, is_view
from roguesweeper.formats.sheet import HIDDEN_MINE, HIDDEN_SAFE, MINE, Sheet, Want

LONGEST_OBJECT = 2_000_000
"""In characters. The largest position with all its odds takes under half of this."""

_HEAD = 2**16
_ARRAY = re.compile(r"\s*+(?:Input:\s*+)?(?:\w++\s*+=\s*+)?(?=\[)")
_LAST_COMMA = re.compile(r",\s*+\]")
_CLICK = re.compile(r"[\s,;]*+(?:click\s*+=\s*+)?(?:\[[0-9,\s]*+\]\s*+)?")
_LEETCODE = Legend(
    legends.NUMBERS | {"M": HIDDEN_MINE, "E": HIDDEN_SAFE, "B": "0", "X": MINE},
    "write M for a hidden mine, E for a hidden safe cell, B for a blank, or 1 to 8",
)


def is_json_lines(data: bytes) -> bool:
    return _unfenced(_opened(data).read(_HEAD)).lstrip().startswith("{")


def objects(data: bytes) -> Iterator[tuple[int, str]]:
    """The text of each object, after the number of its line. Only one is held at a time."""
    whole = _opened(data).read(LONGEST_OBJECT + 1)
    text = _unfenced(whole)
    if len(whole) <= LONGEST_OBJECT and "\n" in text.strip() and _is_one_value(text):
        yield 1, text
        return
    stream, number = _opened(data), 0
    while line := stream.readline(LONGEST_OBJECT + 2):
        number += 1
        rest = line
        while rest and not rest.endswith("\n"):
            rest = stream.readline(LONGEST_OBJECT)
        if line.strip() and not FENCE.fullmatch(line):
            yield number, line.removesuffix("\n")


def read_object(text: str, want: Want) -> Sheet:
    if len(text) > LONGEST_OBJECT:
        raise BadInput(f"the line is over the limit of {LONGEST_OBJECT} characters")
    entry = _parsed(text)
    if not isinstance(entry, dict):
        raise BadInput('a line must be an object, with "rows" and "mines"')
    rows, mines = entry.get("rows"), entry.get("mines")
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise BadInput('"rows" must be a list of strings')
    if isinstance(mines, float) and mines.is_integer():
        mines = int(mines)
    if "mines" in entry and (type(mines) is not int or mines < 0):
        raise BadInput('"mines" must be a whole number of 0 or more')
    want.check_size(max(map(len, rows), default=0), len(rows))
    if is_view(rows, want):
        return Sheet(to_rectangle(rows, VIEW, want), mines)
    rows = to_rectangle(rows, legends.ROWS[want], want)
    match entry.get("start"):
        case [int(row), int(column)] if 0 <= row < len(rows) and 0 <= column < len(rows[0]):
            return Sheet(rows, mines, (row, column))
    return Sheet(rows, mines)


def is_array(lines: list[str], want: Want) -> bool:
    return bool(_ARRAY.match(next(filter(str.strip, lines), "")))


def read_array(lines: list[str], want: Want) -> Sheet:
    """A row is a list of cells or a string. Python's quotes and LeetCode's `click` may be there."""
    text = "\n".join(lines).replace("'", '"')
    if not (opening := _ARRAY.match(text)):
        raise BadInput('a LeetCode board is an array of rows, such as [["E","M"],["E","E"]]')
    # Counted first, since parsed JSON takes many times the room of its text.
    side = want.value
    if text.count("[") + text.count("{") > side + 2 or text.count(",") > side * side + 2:
        raise BadInput(f"{want.limit}, and this is larger")
    text = _LAST_COMMA.sub("]", text[opening.end() :])
    if (end := text.find("]]") + 2) > 1 and _CLICK.fullmatch(text, end):
        text = text[:end]
    array = _parsed(text)
    if not all(isinstance(row, list | str) for row in array):
        raise BadInput("each row of the array must be a list of cells, or a string")
    want.check_size(max(map(len, array), default=0), len(array))
    table = [row if isinstance(row, str) else list(map(str, row)) for row in array]
    lettered = any("E" in row or "B" in row for row in table) or all("M" in row for row in table)
    return Sheet(to_rectangle(table, _LEETCODE if lettered else legends.FIELDS[want], want))


def _opened(data: bytes) -> io.TextIOWrapper:
    # An undecodable byte is an error only on its own line, and only if it is in the board.
    return io.TextIOWrapper(io.BytesIO(data), encoding_of(data), errors="replace")


def _unfenced(text: str) -> str:
    fence = FENCE.match(text)
    return text[fence.end() :].rstrip().removesuffix("```") if fence else text


def _is_one_value(text: str) -> bool:
    try:
        _parsed(text)
    except BadInput:
        return False
    return True


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in text else ""
        raise BadInput(f"not JSON at {line}column {error.colno}: {error.msg}") from None
    except (ValueError, RecursionError):
        raise BadInput("the JSON is nested too deeply, or has a huge number") from None
