"""Names that are good file names on Linux, macOS and Windows alike."""

import re
import unicodedata

from roguesweeper.engine.errors import BadInput

MOST_CHARACTERS = 64
_MOST_BYTES = 160
"""File systems allow 255, and a draft or a kept copy adds to the name."""
_FORBIDDEN = '<>:"/\\|?*'
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.I)


def check_name(name: str, of: str = "a run") -> None:
    if fault := _fault(name):
        raise BadInput(f"{name[:80]!r} cannot be the name of {of}: {fault}")


def is_device(name: str) -> bool:
    """Whether Windows takes a file of that name, such as `aux.toml`, for a device."""
    return _DEVICE.fullmatch(name) is not None


def folded(name: str) -> str:
    """The form in which two names are equal if some file system takes them for one."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", name).casefold())


def _fault(name: str) -> str | None:
    if not name.strip():
        return "it is empty"
    for character in name:
        if character in _FORBIDDEN or not character.isprintable():
            return f"a file name may not hold {character!r}"
    if len(name) > MOST_CHARACTERS or len(name.encode()) > _MOST_BYTES:
        return f"it is too long (at most {MOST_CHARACTERS} characters, or {_MOST_BYTES} bytes)"
    if name != name.strip(". "):
        return "it may not start or end with a dot or a space"
    if is_device(name):
        return "Windows keeps that name for a device"
    return None
