"""Text files as editors save them."""

import codecs

from roguesweeper.engine.errors import BadInput

# UTF-32 comes first because its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 64


class Undecodable(BadInput):
    def __init__(self, cause: str, line: int) -> None:
        super().__init__(f"line {line}: {cause}")
        self.cause = cause
        self.line = line


def encoding_of(data: bytes) -> str:
    """UTF-8, unless a byte order mark says otherwise."""
    return next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8-sig")


def decode(data: bytes) -> str:
    """UTF-8, or UTF-16 or UTF-32 with a byte order mark, with every line ending as `\\n`."""
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        if encoding != "utf-8-sig":
            raise Undecodable(f"the file is not whole {encoding.upper()} text", line) from None
        if b"\0" in data:
            raise Undecodable(_why_zero_bytes(data), 1) from None
        cause = (
            f"byte 0x{error.object[error.start]:02X} is not UTF-8; the file may be in "
            "Windows-1252 (ANSI), so save it as UTF-8"
        )
        raise Undecodable(cause, line) from None
    if "\0" in text:
        raise Undecodable(_why_zero_bytes(data), text.count("\n", 0, text.index("\0")) + 1)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _why_zero_bytes(data: bytes) -> str:
    even, odd = data[:_SAMPLE:2], data[1:_SAMPLE:2]
    if odd and ((all(even) and not any(odd)) or (all(odd) and not any(even))):
        return "the file holds zero bytes; it may be UTF-16 without a BOM, so save it as UTF-8"
    return "the file holds zero bytes, so it is not text"
