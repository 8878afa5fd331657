"""The game ids of Simon Tatham's Mines: `WxH:x,y,mHEX`, a bit a cell, masked with SHA-1."""

import re
from hashlib import sha1
from urllib.parse import unquote

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.notation import layout_rows
from roguesweeper.formats import margins
from roguesweeper.formats.sheet import HIDDEN_MINE, HIDDEN_SAFE, Sheet, Want

_SIZE = re.compile(r"(?:https?:[^#]*+#)?([0-9]{1,9})x([0-9]{1,9})(?:n[0-9]++)?a?(:|#|%3[Aa]|%23)")
_DESCRIPTION = re.compile(r"(?:([0-9]{1,9}),([0-9]{1,9}),)?([mu])([0-9a-fA-F]*+)")
_FORM = "a Tatham id is WIDTHxHEIGHT:X,Y,mHEX"
_DIGEST_BYTES = 20


def is_tatham(lines: list[str], want: Want) -> bool:
    return bool(_SIZE.match(next(filter(str.strip, lines), "").lstrip()))


def read_tatham(lines: list[str], want: Want) -> list[Sheet]:
    """An id a line. A link to the game on the web holds one too."""
    return [_read_id(line, want) for line in margins.filled(lines)]


def write_tatham(layout: Layout, start: Cell) -> str:
    grid = layout.grid
    bits = "".join(layout_rows(layout)).translate(str.maketrans("*.", "10"))
    first, second = _halves(int(bits, 2), len(bits))
    first = _masked(first, second)
    second = _cleared(_masked(second, first), len(bits))
    digits = (first + second).hex()[: _hex_digits(len(bits))]
    return f"{grid.width}x{grid.height}:{start[1]},{start[0]},m{digits}"


def _read_id(line: str, want: Want) -> Sheet:
    if not (size := _SIZE.match(line)):
        raise BadInput(f"{_FORM}, and {line[:20]!r} is not")
    width, height = int(size[1]), int(size[2])
    want.check_size(width, height)
    cells, rest = width * height, line[size.end() :]
    if unquote(size[3]) == "#" or rest.startswith("r"):
        raise BadInput(
            "this Tatham id holds a seed and no mines yet; "
            "dig one cell in Mines, then copy the game id"
        )
    match = _DESCRIPTION.fullmatch(re.sub("%2[Cc]", ",", rest, count=2))
    if not match or not cells:
        raise BadInput(f"{_FORM}, and {line[:20]!r} is not")
    x, y, masking, digits = match.groups()
    if len(digits) != (needed := _hex_digits(cells)):
        raise BadInput(
            f"a {width}x{height} Tatham id has {needed} hex digits, and this has {len(digits)}"
        )
    first, second = _halves(int(digits, 16) >> -cells % 4, cells)
    if masking == "m":
        second = _cleared(_masked(second, first), cells)
        first = _masked(first, second)
    bits = f"{int.from_bytes(first + second) >> -cells % 8:0{cells}b}"
    symbols = bits.translate(str.maketrans("10", HIDDEN_MINE + HIDDEN_SAFE))
    rows = [symbols[at : at + width] for at in range(0, cells, width)]
    start = (int(y), int(x)) if x else None
    if start and (start[0] >= height or start[1] >= width):
        raise BadInput(f"the id starts at x {x}, y {y}, outside {width}x{height}")
    if start and rows[start[0]][start[1]] == HIDDEN_MINE:
        raise BadInput(f"the id starts on a mine at x {x}, y {y}, so it was miscopied")
    return Sheet(rows, bits.count("1"), start)


def _hex_digits(cells: int) -> int:
    return (cells + 3) // 4


def _halves(bits: int, cells: int) -> tuple[bytes, bytes]:
    data = (bits << -cells % 8).to_bytes((cells + 7) // 8)
    return data[: len(data) // 2], data[len(data) // 2 :]


def _masked(half: bytes, key: bytes) -> bytes:
    seeded, stream = sha1(key, usedforsecurity=False), bytearray()
    for number in range(len(half) // _DIGEST_BYTES + 1):
        block = seeded.copy()
        block.update(str(number).encode())
        stream += block.digest()
    return (int.from_bytes(half) ^ int.from_bytes(stream[: len(half)])).to_bytes(len(half))


def _cleared(second: bytes, cells: int) -> bytes:
    """The second half, with the bits past the last cell set to 0."""
    spare = -cells % 8
    return second[:-1] + bytes([second[-1] >> spare << spare])
