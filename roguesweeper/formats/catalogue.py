"""The formats by name, how each is recognised, and the limits on any input."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import BinaryIO, NamedTuple

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.text import Undecodable, decode
from roguesweeper.formats import (
    emoji,
    headed,
    json_boards,
    margins,
    mbf,
    rows,
    spaced,
    tables,
    tatham,
)
from roguesweeper.formats.replays import refuse_replay
from roguesweeper.formats.sheet import Sheet, Want

MAX_MEGABYTES = 8
MAX_JSON_MEGABYTES = 64
"""Lines of JSON are read one at a time, so there may be more of them."""
MAX_LINES = 100_000
_LONGEST_CELL = 40
"""Characters, with its separator: `|| :white_large_square: ||` has 26."""

JSON, MBF = "json", "mbf"


class Format(NamedTuple):
    read: Callable[[list[str], Want], Sheet | list[Sheet]]
    recognise: Callable[[list[str], Want], bool] = lambda lines, want: False


# Each is tried in this order, from those with the clearest signs to those with none.
_STATING_A_SIZE = {
    "tatham": Format(tatham.read_tatham, tatham.is_tatham),
    "mine": Format(headed.read_mine_file, headed.is_mine_file),
    "leetcode": Format(json_boards.read_array, json_boards.is_array),
    "rawvf": Format(headed.read_rawvf, headed.is_rawvf),
    "uva": Format(headed.read_uva, headed.is_uva),
}
_DRAWN = {
    "discord": Format(emoji.read_emoji, emoji.is_discord),
    "emoji": Format(emoji.read_emoji, emoji.is_emoji),
    "bordered": Format(tables.read_bordered, tables.is_bordered),
    "labelled": Format(tables.read_labelled, tables.is_labelled),
    "csv": Format(tables.read_csv, tables.is_csv),
    "spaced": Format(spaced.read_spaced, spaced.is_spaced),
    "view": Format(rows.read_view, rows.is_view),
    "minesweepr": Format(rows.read_minesweepr, rows.is_minesweepr),
    "indented": Format(rows.read_indented),
    "rows": Format(rows.read_rows),
}
NAMES = tuple(sorted([JSON, MBF, *_STATING_A_SIZE, *_DRAWN]))


class InputBoard(NamedTuple):
    """One board of an input."""

    sheet: Callable[[], Sheet]
    """Raises `BadInput` for a bad line of JSON; the other lines can still be read."""
    line: int | None = None
    """Its line number, if the input is JSON lines."""


def read_boards(stream: BinaryIO, want: Want, name: str | None = None) -> Iterator[InputBoard]:
    """The boards of an input, in the format of that name or else the one that it looks like."""
    data = stream.read(MAX_JSON_MEGABYTES * 2**20 + 1)
    if name == JSON or (not name and json_boards.is_json_lines(data) and not mbf.is_mbf(data)):
        _check_length(data, MAX_JSON_MEGABYTES, want)
        for line, text in json_boards.objects(data):
            yield InputBoard(partial(json_boards.read_object, text, want), line)
    else:
        _check_length(data, MAX_MEGABYTES, want)
        try:
            sheets = _sheets(data, want, name)
        except Undecodable:
            refuse_replay(data, str(getattr(stream, "name", "")))
            raise
        for sheet in sheets:
            yield InputBoard(partial(_within_the_limit, sheet, want))


def _within_the_limit(sheet: Sheet, want: Want) -> Sheet:
    want.check_size(max(map(len, sheet.rows), default=0), len(sheet.rows))
    return sheet


def _sheets(data: bytes, want: Want, name: str | None) -> list[Sheet]:
    if name == MBF:
        return [mbf.read_mbf(_mbf_bytes(data, want), want)]
    if not name and mbf.is_mbf(data):
        return [mbf.read_mbf(data, want)]
    lines = _lines(headed.with_rawvf_as_utf8(data), want)
    if not name and mbf.is_hex_mbf(lines):
        return _sheets(data, want, MBF)
    name = name or _recognised(_STATING_A_SIZE, lines, want)
    if name not in _STATING_A_SIZE:
        _check_drawing(lines, want)
        name = name or _recognised(_DRAWN, lines, want)
    read = (_STATING_A_SIZE | _DRAWN)[name].read if name else rows.read_any_rows
    found = read(lines, want)
    if not found:
        raise BadInput("the board is empty")
    return found if isinstance(found, list) else [found]


def _mbf_bytes(data: bytes, want: Want) -> bytes:
    try:
        return mbf.from_hex(_lines(data, want)) or data
    except Undecodable:
        return data


def _recognised(formats: dict[str, Format], lines: list[str], want: Want) -> str | None:
    return next((name for name, form in formats.items() if form.recognise(lines, want)), None)


def _lines(data: bytes, want: Want) -> list[str]:
    # Web pages keep their spaces as no-break ones.
    text = decode(data).replace("\N{NO-BREAK SPACE}", " ")
    if (count := text.count("\n")) > MAX_LINES:
        raise BadInput(f"{want.limit}, and this has {count} lines")
    lines = text.removesuffix("\n").split("\n") if text else []
    fences = [number for number, line in enumerate(lines) if margins.FENCE.fullmatch(line)]
    if len(fences) != 2:
        return lines
    # As in Markdown, the indent of the fence is no part of what it holds.
    margin = lines[fences[0]].partition("`")[0]
    block = lines[fences[0] + 1 : fences[1]]
    is_indented = all(line.startswith(margin) for line in block if line)
    return [line.removeprefix(margin) for line in block] if is_indented else block


def _check_length(data: bytes, megabytes: int, want: Want) -> None:
    if len(data) > megabytes * 2**20:
        raise BadInput(f"the input is over the limit of {megabytes} MB; {want.limit}")


def _check_drawing(lines: list[str], want: Want) -> None:
    """Refuse what no reader could take, before any of them splits it into cells."""
    if (longest := max(map(len, lines), default=0)) > _LONGEST_CELL * want.value:
        raise BadInput(f"{want.limit}, and this has a line of {longest} characters")
