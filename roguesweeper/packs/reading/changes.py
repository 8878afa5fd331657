"""Reading a file's headings as changes: entries to add, replace, patch or remove."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from roguesweeper.packs.fields import ID_PATTERN, MAX_ID
from roguesweeper.packs.mistakes import ID_IN_WORDS
from roguesweeper.packs.problems import KeyPath, Problem, closest, dotted, suggestion
from roguesweeper.packs.reading.documents import Data, Place
from roguesweeper.packs.shapes import entry_types, is_single


class Verb(StrEnum):
    ADD = "add"
    REPLACE = "replace"
    PATCH = "patch"
    REMOVE = "remove"


PREFIXES = (Verb.REPLACE, Verb.PATCH, Verb.REMOVE)
"""The verbs that are written before the type: `[patch.relics.compass]`."""


class Key(NamedTuple):
    type: str
    id: str = ""
    """Empty for the one `[voyage]`."""

    def __str__(self) -> str:
        return dotted(tuple(filter(None, self)))


@dataclass(frozen=True)
class Change:
    pack: str
    verb: Verb
    key: Key
    data: Data
    place: Place

    def problem(self, message: str, field: KeyPath = ()) -> Problem:
        return self.place.inside(*field).problem(message, str(self.key), field)


def is_id(text: str) -> bool:
    return len(text) <= MAX_ID and re.fullmatch(ID_PATTERN, text) is not None


def as_id(text: str) -> str:
    """The id that is most like the text."""
    return re.sub(r"[^a-z0-9-]+", "_", text.lower()).strip("_-")[:MAX_ID] or "my_id"


def changes_in(pack: str, top: Place, data: Data) -> Iterator[Change | Problem]:
    """A misspelt heading is reported, and then read as meant, so that nothing else trips on it."""
    for name, value in data.items():
        place = top.inside(name)
        meant = name if name in PREFIXES else closest(name, (*entry_types(), *PREFIXES))
        if meant not in PREFIXES:
            yield from _of_type(pack, Verb.ADD, place, value)
            continue
        if meant != name:
            yield place.problem(f"There is no such heading. {suggestion(name, PREFIXES)}", name)
        if not isinstance(value, dict):
            yield place.problem(f"Write this as a heading: [{meant}.TYPE.ID]", name)
            continue
        for entry_type, entries in value.items():
            yield from _of_type(pack, Verb(meant), place.inside(entry_type), entries)


def _of_type(pack: str, verb: Verb, place: Place, entries: object) -> Iterator[Change | Problem]:
    name, subject = str(place.path[-1]), dotted(place.path)
    entry_type = name if name in entry_types() else closest(name, entry_types())
    if entry_type != name:
        message = f"There is no such type of entry. {suggestion(name, entry_types())}"
        if not isinstance(entries, dict | list):
            message = "This field belongs to no entry. Put a heading above it: [TYPE.ID]"
        yield place.problem(message, subject)
    if entry_type is None or (entry_type != name and not isinstance(entries, dict)):
        return
    single = is_single(entry_type)
    if single and isinstance(entries, dict):
        yield Change(pack, verb, Key(entry_type), entries, place)
    elif isinstance(entries, dict) and all(isinstance(data, dict) for data in entries.values()):
        for entry_id, data in entries.items():
            change = Change(pack, verb, Key(entry_type, entry_id), data, place.inside(entry_id))
            if is_id(entry_id):
                yield change
            else:
                yield change.problem(f'This is not {ID_IN_WORDS}. Try "{as_id(entry_id)}".')
    else:
        heading = f"[{subject}]" if single else f"[{subject}.ID]"
        yield place.problem(f"Each entry needs a heading of its own: {heading}", subject)
