"""`Problem`, a fault of a pack with its file and line, and helpers for wording one."""

import json
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from pathlib import Path

from roguesweeper.engine.english import listed

KeyPath = tuple[str | int, ...]
"""The way from the top of a TOML file, or of an entry, down to one value."""

MAX_PROBLEMS = 200
"""The most problems reported for one pack."""

_BIDI_CONTROLS = frozenset(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))
_LONGEST_QUOTE = 40
_MOST_LISTED = 40
_MOST_COMPARED = 1000


@dataclass(frozen=True)
class Problem:
    """Its text may hold anything that the pack did: show it through `str` or `printable`."""

    file: Path
    line: int
    message: str
    entry: str = ""
    field: str = ""

    @property
    def subject(self) -> str:
        return ", ".join(filter(None, (self.entry, self.field)))

    def __str__(self) -> str:
        parts = (f"{self.file}:{self.line}", self.subject, self.message)
        return printable(": ".join(filter(None, parts)))


def is_control(character: str) -> bool:
    """Whether a terminal would obey the character rather than draw it."""
    return (
        unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp") or character in _BIDI_CONTROLS
    )


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(f"\\u{ord(c):04X}" if is_control(c) else c for c in text)


def dotted(path: KeyPath) -> str:
    """Such as `reactions[1].on`. Lists count from 1, as a reader of the file does."""
    steps = (f"[{step + 1}]" if isinstance(step, int) else f".{_clipped(step)}" for step in path)
    return "".join(steps).removeprefix(".")


def quoted(value: object) -> str:
    """A value as its file would spell it, cut short."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    if isinstance(value, str):
        return json.dumps(_clipped(value), ensure_ascii=False)
    return _clipped(str(value).lower())


def closest(word: object, known: Iterable[str]) -> str | None:
    plain = str(word)[:_LONGEST_QUOTE].strip().lower().replace(" ", "_")
    return next(
        iter(get_close_matches(plain, list(islice(known, _MOST_COMPARED)), n=1, cutoff=0.7)), None
    )


def suggestion(word: object, known: Iterable[str]) -> str:
    """The one of `known` that was probably meant, or else a list of them."""
    words = list(known)
    if match := closest(word, words):
        return f'Did you mean "{match}"?'
    return choices(words)


def choices(known: Iterable[str]) -> str:
    words = list(known)
    if len(words) > _MOST_LISTED:
        words[_MOST_LISTED:] = [f"{len(words) - _MOST_LISTED} others"]
    return f"Choose from {listed(words, 'or')}." if words else "There are none yet."


def _clipped(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."
