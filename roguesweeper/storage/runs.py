"""The saves folder: which runs it holds, and where. The title uses it, so it loads no pydantic."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from time import time

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.escapes import unescape
from roguesweeper.engine.text import decode
from roguesweeper.storage.files import backup_of
from roguesweeper.storage.home import saves_folder
from roguesweeper.storage.names import folded
from roguesweeper.storage.toml_text import parse_text

_SUFFIX = ".toml"
_CLOCK_SLACK = 600
"""The seconds by which a clock may be put back without changing which run is the latest."""


@dataclass(frozen=True)
class Heading:
    """What the first lines of a save claim, unchecked. None stands for what cannot be read."""

    format: int | None
    id: str | None
    seed: str | None
    status: str | None
    saved: float
    """When it was saved, as a timestamp: by its own account, or else by the file system's."""


def run_path(name: str) -> Path:
    """`name` must have come from `run_names` or `find_run`, or have passed `check_name`."""
    return saves_folder() / f"{name}{_SUFFIX}"


def run_names() -> list[str]:
    try:
        paths = list(saves_folder().iterdir())
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        return []
    return sorted(p.stem for p in paths if p.suffix == _SUFFIX and not p.name.startswith("."))


def namesake(name: str) -> str | None:
    """The run of that name, or else one whose name differs only by case."""
    names = run_names()
    return name if name in names else next((n for n in names if folded(n) == folded(name)), None)


def find_run(name: str) -> str:
    """Only names found in the folder become paths, so no name can lead out of it."""
    if found := namesake(name) or namesake(name.removesuffix(_SUFFIX)):
        return found
    raise BadInput(f"there is no run named {name!r}; `roguesweeper saves list` shows the runs")


def free_name(stem: str, avoiding: set[str]) -> str:
    """`stem-N`, numbered after every run of that stem."""
    taken = {folded(name) for name in (*run_names(), *avoiding)}
    numbers = [name.removeprefix(f"{stem}-") for name in taken if name.startswith(f"{stem}-")]
    last = max((int(n) for n in numbers if n.isascii() and n.isdigit() and len(n) < 9), default=0)
    return next(name for n in count(last + 1) if (name := f"{stem}-{n}") not in taken)


def recency(timestamp: float) -> tuple[bool, float]:
    """A key to sort by. A date still to come is a wrong clock's, and must not stay the latest."""
    return timestamp <= time() + _CLOCK_SLACK, timestamp


def latest_run() -> str | None:
    return next(iter(runs_in_progress()), None)


def runs_in_progress() -> list[str]:
    """The one played last comes first. A damaged one counts if its backup is in progress."""
    sailing = []
    for name in run_names():
        heading = read_heading(run_path(name))
        status = heading.status
        if status not in ("sailing", "won", "sunk"):
            status = read_heading(backup_of(run_path(name))).status
        if status == "sailing":
            sailing.append((recency(heading.saved), name))
    return [name for _, name in sorted(sailing, reverse=True)]


def read_heading(path: Path) -> Heading:
    """Parses only what comes before the first table, which is a hundredth of a save."""
    table, written = {}, 0.0
    with suppress(OSError, BadInput):
        written = path.stat().st_mtime
        if path.is_file():
            table = parse_text(decode(path.read_bytes()).partition("\n[")[0])

    def text(key: str) -> str | None:
        return unescape(table[key]) if isinstance(table.get(key), str) else None

    number, saved = table.get("format"), table.get("saved")
    if isinstance(saved, datetime) and saved.tzinfo:
        written = saved.timestamp()
    known = type(number) is int and number.bit_length() < 64
    return Heading(number if known else None, text("id"), text("seed"), text("status"), written)
