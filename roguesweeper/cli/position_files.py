"""The forms in which `solve` takes a position: bare rows, a .mine file, or a line of JSON."""

import json
import re
from typing import NamedTuple

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.notation import FLAG, HIDDEN
from roguesweeper.engine.view import View
from roguesweeper.generator.plain import check_size

_HEADER = re.compile(r"\s*([0-9]{1,9})[xX]([0-9]{1,9})[xX]([0-9]{1,9})\s*")
_OPEN = "012345678 "
_HIDDEN = HIDDEN + FLAG
_HIDDEN_IN_MINE_FILE = _HIDDEN + "H"
_AS_NOTATION = str.maketrans(dict.fromkeys(_HIDDEN_IN_MINE_FILE, HIDDEN) | {" ": "0"})


class Header(NamedTuple):
    """The first line of a .mine file."""

    width: int
    height: int
    mines: int


def is_json(lines: list[str]) -> bool:
    return next((line.lstrip() for line in lines if line.strip()), "").startswith("{")


def without_empty_ends(lines: list[str]) -> list[str]:
    """A line of spaces is a row of zeros only if it is as long as a row."""
    widths = {len(line) for line in lines if line.strip()} or set(map(len, lines))
    filled = [place for place, line in enumerate(lines) if line and len(line) in widths]
    if not filled:
        raise BadInput("the board is empty")
    end = None if _HEADER.fullmatch(lines[filled[0]]) else filled[-1] + 1
    return lines[filled[0] : end]


def header_of(lines: list[str]) -> Header | None:
    match = _HEADER.fullmatch(lines[0])
    return Header(*map(int, match.groups())) if match else None


def read_rows(rows: list[str], mines: int, hidden: str = _HIDDEN) -> View:
    if not any(rows):
        raise BadInput("the board is empty")
    check_size(max(map(len, rows)), len(rows))
    for number, row in enumerate(rows, 1):
        if rest := row.lstrip(_OPEN + hidden):
            raise BadInput(
                f"row {number}, column {len(row) - len(rest) + 1}: {rest[0]!r} is not a cell; "
                f"write 0 to 8 for an open cell, and {' or '.join(hidden)} for a hidden one"
            )
        _check_width(number, row, len(rows[0]), "row 1 is")
    return View.parse("\n".join(rows).translate(_AS_NOTATION), mines)


def read_mine_file(header: Header, lines: list[str]) -> View:
    """Notes may follow the rows, as JSMinesweeper allows; a further row may not."""
    check_size(header.width, header.height)
    rows, after = lines[1 : header.height + 1], lines[header.height + 1 :]
    extra = [
        line for line in after if line.strip() and not line.strip(_OPEN + _HIDDEN_IN_MINE_FILE)
    ]
    if (found := len(rows) + len(extra)) != header.height:
        raise BadInput(f"the first line says {header.height} rows, but the file has {found}")
    rows = [row[: header.width] + row[header.width :].rstrip() for row in rows]
    _check_width(1, rows[0], header.width, "the first line says")
    return read_rows(rows, header.mines, _HIDDEN_IN_MINE_FILE)


def read_json_line(line: str, usual_mines: int | None) -> View:
    try:
        entry = json.loads(line)
    except json.JSONDecodeError as error:
        raise BadInput(f"not JSON at column {error.colno}: {error.msg}") from None
    except (ValueError, RecursionError):
        raise BadInput("the JSON is nested too deeply, or has a huge number") from None
    if not isinstance(entry, dict):
        raise BadInput('a line must be an object, with "rows" and "mines"')
    rows, mines = entry.get("rows"), entry.get("mines", usual_mines)
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise BadInput('"rows" must be a list of strings')
    if isinstance(mines, float) and mines.is_integer():
        mines = int(mines)
    if type(mines) is not int or mines < 0:
        raise BadInput('"mines" must be a whole number of 0 or more')
    return read_rows(rows, mines)


def _check_width(number: int, row: str, width: int, because: str) -> None:
    if len(row) != width:
        fault = "ends early" if len(row) < width else "runs on"
        column = min(len(row), width) + 1
        raise BadInput(f"row {number}, column {column}: the row {fault}; {because} {width} wide")
