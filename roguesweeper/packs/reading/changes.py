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
    if is_single(entry_type):
        yield from _entry(pack, verb, Key(entry_type), place, entries)
    elif isinstance(entries, dict):
        loose = [name for name, data in entries.items() if not _is_entry(data)]
        if loose:
            culprit = place.inside(loose[0]) if len(loose) < len(entries) else place
            yield _no_heading(culprit, subject, f"[{subject}.ID]")
        for name, data in entries.items():
            if name not in loose:
                yield from _entry(pack, verb, Key(entry_type, name), place.inside(name), data)
    else:
        yield _no_heading(place, subject, f"[{subject}.ID]")


def _is_entry(data: object) -> bool:
    """Whether it is a table, or what a heading in double brackets makes of one."""
    items = data if isinstance(data, list) and data else [data]
    return all(isinstance(item, dict) for item in items)


def _entry(
    pack: str, verb: Verb, key: Key, place: Place, data: object
) -> Iterator[Change | Problem]:
    subject = dotted(place.path)
    if isinstance(data, list) and _is_entry(data):
        advice = place.heading_advice(as_list=False)
        yield place.problem(advice, subject) if advice else _no_heading(place, subject)
        if not (advice and data[0]):
            return
        data, place = data[0], place.inside(0)
    if not isinstance(data, dict):
        yield _no_heading(place, subject)
    elif is_single(key.type) or is_id(key.id):
        yield Change(pack, verb, key, data, place)
    else:
        yield place.problem(f'This is not {ID_IN_WORDS}. Try "{as_id(key.id)}".', str(key))


def _no_heading(place: Place, subject: str, heading: str = "") -> Problem:
    heading = heading or f"[{subject}]"
    return place.problem(f"Each entry needs a heading of its own: {heading}", subject)
