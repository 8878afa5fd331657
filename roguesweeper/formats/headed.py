"""Rows under lines that state their size: JSMinesweeper's .mine, UVa 10189 and RAWVF."""

import re

from roguesweeper.engine.errors import BadInput
from roguesweeper.formats import legends, margins
from roguesweeper.formats.legends import Legend, to_symbols
from roguesweeper.formats.sheet import (
    FLAG,
    HIDDEN,
    HIDDEN_MINE,
    HIDDEN_SAFE,
    SPACE,
    Sheet,
    Want,
    check_widths,
)

_MINE_HEADER = re.compile(r"(\s*)([0-9]{1,9})[xX]([0-9]{1,9})[xX]([0-9]{1,9})\s*")
_MINE_FILE = Legend(
    legends.NUMBERS | {" ": SPACE, ".": "0", "?": HIDDEN, "H": HIDDEN, "F": FLAG},
    "write 0 to 8 for an open cell, and ? or F or H for a hidden one",
)
_UVA_HEADER = re.compile(r"([0-9]{1,9})\s+([0-9]{1,9})")
_UVA = Legend({"*": HIDDEN_MINE, ".": HIDDEN_SAFE}, "write * for a mine and . for a safe cell")
_RAWVF = Legend({"*": HIDDEN_MINE, "0": HIDDEN_SAFE}, "write * for a mine and 0 for a safe cell")
_RAWVF_EVENT = re.compile(r"-?[0-9]+(?:[.,][0-9]+\s|\s+[a-z]{2})")
_RAWVF_BOARD = re.compile(rb"[\r\n][ \t]*+board:[ \t]*+[\r\n]", re.IGNORECASE)


def is_mine_file(lines: list[str], want: Want) -> bool:
    return bool(_MINE_HEADER.fullmatch(next(filter(str.strip, lines), "")))


def read_mine_file(lines: list[str], want: Want) -> Sheet:
    """Notes may follow the rows, as JSMinesweeper allows; a further row may not."""
    first = next((number for number, line in enumerate(lines) if line.strip()), 0)
    if not lines or not (header := _MINE_HEADER.fullmatch(lines[first])):
        raise BadInput("a .mine file begins with WIDTHxHEIGHTxMINES, such as 9x9x10")
    margin, (width, height, mines) = header[1], map(int, header.groups()[1:])
    _check_stated_size(width, height, want)
    rows, after = lines[first + 1 :][:height], lines[first + 1 + height :]
    cells = "".join(_MINE_FILE.symbols).replace(".", "")
    extra = [line for line in after if line.strip() and not line.strip(cells)]
    if (found := len(rows) + len(extra)) != height:
        raise BadInput(f"the first line says {height} rows, but the file has {found}")
    if all(row.startswith(margin) for row in rows if row):
        rows = [row.removeprefix(margin) for row in rows]
    rows = to_symbols([row[:width] + row[width:].rstrip() for row in rows], _MINE_FILE, want)
    check_widths(rows, width, "the first line says")
    return Sheet(rows, mines)


def is_uva(lines: list[str], want: Want) -> bool:
    header, row, *_ = [*margins.filled(lines), "", ""]
    return bool(_UVA_HEADER.fullmatch(header) and row and not row.strip("*."))


def read_uva(lines: list[str], want: Want) -> list[Sheet]:
    lines, at = margins.filled(lines), 0
    sheets: list[Sheet] = []
    while at < len(lines):
        if not (header := _UVA_HEADER.fullmatch(lines[at])):
            raise BadInput(
                f"board {len(sheets) + 1} must begin with ROWS COLUMNS, not {lines[at][:20]!r}"
            )
        height, width = map(int, header.groups())
        if width == height == 0:
            break
        _check_stated_size(width, height, want)
        rows = [row for row in lines[at + 1 : at + 1 + height] if not _UVA_HEADER.fullmatch(row)]
        sheets.append(_stated(rows, width, height, _UVA, f"{lines[at]!r} says", want))
        at += 1 + height
    return sheets


def is_rawvf(lines: list[str], want: Want) -> bool:
    return any(line.strip().lower() == "board:" for line in lines)


def with_rawvf_as_utf8(data: bytes) -> bytes:
    """A replay has its player's name in that player's code page. No such line is used."""
    return data.decode(errors="replace").encode() if _RAWVF_BOARD.search(b"\n" + data) else data


def read_rawvf(lines: list[str], want: Want) -> Sheet:
    """The board of a replay. Its events are not read."""
    facts: dict[str, str] = {}
    rows: list[str] = []
    for line in margins.filled(lines):
        key, colon, value = line.partition(":")
        if rows and (colon or _RAWVF_EVENT.match(line)):
            break
        if colon:
            facts[key.strip().lower()] = value.strip()
        elif "board" in facts:
            rows.append(line)
    if not rows:
        raise BadInput("a RAWVF replay has rows of 0 and * after a line 'Board:'")
    width, height = _number(facts, "width", len(rows[0])), _number(facts, "height", len(rows))
    _check_stated_size(width, height, want)
    sheet = _stated(rows, width, height, _RAWVF, "the header says", want)
    found = "".join(sheet.rows).count(HIDDEN_MINE)
    if (mines := _number(facts, "mines", found)) != found:
        raise BadInput(f"the header says {mines} mines, but the board has {found}")
    return Sheet(sheet.rows, mines)


def _number(facts: dict[str, str], key: str, otherwise: int) -> int:
    value = facts.get(key, str(otherwise))
    if not re.fullmatch(r"[0-9]{1,9}", value):
        raise BadInput(f"{key.title()} must be a whole number, not {value[:20]!r}")
    return int(value)


def _check_stated_size(width: int, height: int, want: Want) -> None:
    if not width or not height:
        raise BadInput(f"{want.limit}, and this is {width}x{height}")
    want.check_size(width, height)


def _stated(
    lines: list[str], width: int, height: int, legend: Legend, says: str, want: Want
) -> Sheet:
    if len(lines) != height:
        raise BadInput(f"{says} {height} rows, but the board has {len(lines)}")
    rows = to_symbols(lines, legend, want)
    check_widths(rows, width, says)
    return Sheet(rows, "".join(rows).count(HIDDEN_MINE))
