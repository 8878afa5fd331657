"""Any text, such as a seed from the command line, in a form that a UTF-8 file can hold."""

import re

_UNSAFE = r"[\x00-\x1f\x7f\ud800-\udfff]|%(?=u[0-9A-F]{4})"
_ESCAPED = r"%u([0-9A-F]{4})"


def escape(text: str) -> str:
    """Control characters and lone surrogates become `%u001B` and the like."""
    return re.sub(_UNSAFE, lambda match: f"%u{ord(match[0]):04X}", text)


def unescape(text: str) -> str:
    return re.sub(_ESCAPED, lambda match: chr(int(match[1], 16)), text)
