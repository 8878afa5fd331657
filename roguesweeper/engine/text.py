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
_ZERO_BYTES = "the file holds zero bytes; it may be UTF-16 without a BOM, so save it as UTF-8"


class Undecodable(BadInput):
    def __init__(self, cause: str, line: int) -> None:
        super().__init__(f"line {line}: {cause}")
        self.cause = cause
        self.line = line


def decode(data: bytes) -> str:
    """UTF-8, or UTF-16 or UTF-32 with a byte order mark, with every line ending as `\\n`."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        if encoding != "utf-8":
            raise Undecodable(f"the file is not whole {encoding.upper()} text", line) from None
        if b"\0" in data:
            raise Undecodable(_ZERO_BYTES, 1) from None
        cause = (
            f"byte 0x{data[error.start]:02X} is not UTF-8; the file may be in Windows-1252 "
            "(ANSI), so save it as UTF-8"
        )
        raise Undecodable(cause, line) from None
    if "\0" in text:
        raise Undecodable(_ZERO_BYTES, text.count("\n", 0, text.index("\0")) + 1)
    return text.replace("\r\n", "\n").replace("\r", "\n")
