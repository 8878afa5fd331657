"""Reading the small TOML files of the player's folder, and keeping the ones that are damaged."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.text import decode
from roguesweeper.storage.files import move
from roguesweeper.storage.toml_text import Table, parse_text

_MOST_BYTES = 1 << 20


def read_table(path: Path, most_bytes: int = _MOST_BYTES) -> Table | None:
    """The file's table, or None if there is no file. Raises `BadInput` if it cannot be read."""
    text = read_text(path, most_bytes)
    return None if text is None else parse_text(text)


def read_text(path: Path, most_bytes: int = _MOST_BYTES) -> str | None:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise BadInput(f"the file cannot be read: {error.strerror}") from None
    if len(data) > most_bytes:
        raise BadInput("the file is too large")
    return decode(data)


def keep_aside(path: Path) -> Path:
    """Rename the file to a free name beside it, and return that."""
    names = (path.with_name(f"{path.name}.kept-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    move(path, kept)
    return kept


def unknown_name(name: str, what: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(name, list(known), n=1)
    return f"{name!r} is not {what}" + (f"; did you mean {close[0]!r}?" if close else "")
