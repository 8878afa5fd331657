"""MBF: bytes for the width and the height, two for the mine count, then x and y of each mine."""

import codecs
import re
import struct

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.layout import Layout
from roguesweeper.formats.sheet import HIDDEN_MINE, HIDDEN_SAFE, Sheet, Want

_HEADER = struct.Struct(">BBH")
_LONGEST = _HEADER.size + 2 * 0xFFFF
_TEXT_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_FIRST_TEXT_BYTE = ord("\t")
_HEX = re.compile(r"\s*+(?:[0-9a-fA-F]{2}\s*+)++")
_HEX_HEADER = re.compile(r"\s*+(?:\w\w[ \t]++){3}\w\w")


def is_mbf(data: bytes) -> bool:
    """MBF has no signature. A damaged one is known by a header and mines that fit each other."""
    if not _HEADER.size <= len(data) <= _LONGEST:
        return False
    width, height, count = _HEADER.unpack_from(data)
    mines = _mines(data)
    if not width or not height or count > width * height:
        return False
    binary = data[2] < _FIRST_TEXT_BYTE and not data.startswith(_TEXT_MARKS)
    if len(data) == _HEADER.size + 2 * count:
        return binary or len(set(mines)) == count
    return binary and all(x < width and y < height for x, y in mines)


def from_hex(lines: list[str]) -> bytes | None:
    """The bytes of a text that holds only pairs of hex digits."""
    text = "\n".join(lines)
    return bytes.fromhex("".join(text.split())) if _HEX.fullmatch(text) else None


def is_hex_mbf(lines: list[str]) -> bool:
    """Rows of digits are hex too, so it takes spaced pairs, or one line that is no row of cells."""
    if not (data := from_hex(lines)) or not is_mbf(data):
        return False
    first, *others = filter(str.strip, lines)
    is_whole = len(data) == _HEADER.size + 2 * _HEADER.unpack_from(data)[2]
    return bool(_HEX_HEADER.match(first) or (is_whole and not others and first.strip("01 ")))


def read_mbf(data: bytes, want: Want) -> Sheet:
    if len(data) < _HEADER.size:
        raise BadInput(f"an MBF file has at least {_HEADER.size} bytes, and this has {len(data)}")
    width, height, count = _HEADER.unpack_from(data)
    if not width or not height:
        raise BadInput(f"the MBF file says that the board is {width}x{height}")
    if len(data) != (size := _HEADER.size + 2 * count):
        raise BadInput(f"an MBF file with {count} mines has {size} bytes, and this has {len(data)}")
    want.check_size(width, height)
    cells = [[HIDDEN_SAFE] * width for _ in range(height)]
    for x, y in _mines(data):
        if x >= width or y >= height:
            raise BadInput(f"the MBF file has a mine at x {x}, y {y}, outside {width}x{height}")
        if cells[y][x] == HIDDEN_MINE:
            raise BadInput(f"the MBF file has two mines at x {x}, y {y}")
        cells[y][x] = HIDDEN_MINE
    return Sheet(list(map("".join, cells)), count)


def write_mbf(layout: Layout) -> bytes:
    grid = layout.grid
    mines = grid.cells(layout.mines)
    places = bytes(part for row, column in mines for part in (column, row))
    return _HEADER.pack(grid.width, grid.height, len(mines)) + places


def _mines(data: bytes) -> list[tuple[int, int]]:
    return list(zip(data[_HEADER.size :: 2], data[_HEADER.size + 1 :: 2], strict=False))
