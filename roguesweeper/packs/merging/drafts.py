"""Patching an entry's unvalidated data, while keeping track of who wrote each part."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from roguesweeper.packs.problems import KeyPath, Problem, quoted, suggestion
from roguesweeper.packs.reading.changes import Change
from roguesweeper.packs.reading.documents import Data, Place
from roguesweeper.packs.shapes import ListOf, MapOf, OneOf, Scalar, Shape, Table, child, entry_types

UNSET, APPEND, DROP = "unset", "append", "drop"


class Origin(NamedTuple):
    pack: str
    place: Place


@dataclass(frozen=True)
class Draft:
    data: Data
    origins: dict[KeyPath, Origin]
    history: tuple[Change, ...]
    """The change that added the entry, and each one since."""

    @classmethod
    def of(cls, change: Change, replacing: Draft | None = None) -> Draft:
        earlier = replacing.history if replacing else ()
        return cls(change.data, {(): Origin(change.pack, change.place)}, (*earlier, change))

    @property
    def latest(self) -> Change:
        return self.history[-1]

    def origin(self, path: KeyPath) -> Origin:
        known = next(path[:n] for n in range(len(path), -1, -1) if path[:n] in self.origins)
        pack, place = self.origins[known]
        return Origin(pack, place.inside(*path[len(known) :]))

    def authors(self, path: KeyPath = ()) -> dict[str, Place]:
        """Each pack that wrote the value at `path`, or a part of it."""
        parts = [origin for part, origin in self.origins.items() if part[: len(path)] == path]
        return dict([self.origin(path), *parts])

    def problem(self, message: str, path: KeyPath) -> Problem:
        """The entry was valid before the latest pack came, so that pack gets the blame."""
        pack, place = self.origin(path)
        if pack != self.latest.pack or (not path and len(self.origins) > 1):
            return self.latest.problem(message, path)
        return place.problem(message, str(self.latest.key), path)


@dataclass
class Patching:
    """Tables are patched key by key. A list is replaced, or edited by `append` and `drop`."""

    before: Draft
    change: Change
    problems: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)
    overwritten: list[KeyPath] = field(default_factory=list)
    _origins: dict[KeyPath, Origin] = field(default_factory=dict)

    def apply(self) -> Draft:
        self._origins = dict(self.before.origins)
        shape = entry_types()[self.change.key.type]
        patch = dict(self.change.data)
        data = self._without(patch.pop(UNSET, []), shape)
        data = self._table(shape, data, patch, ())
        return Draft(data, self._origins, (*self.before.history, self.change))

    def _without(self, names: object, shape: Table) -> Data:
        data = dict(self.before.data)
        for index, name in enumerate(self._listed(names, (UNSET,))):
            if not isinstance(name, str) or name not in shape.fields:
                advice = suggestion(name, shape.fields)
                self._refuse(f"There is no field {quoted(name)}. {advice}", (UNSET, index))
            elif data.pop(name, None) is not None:
                self.overwritten.append((name,))
                self._credit((name,), (UNSET, index))
        return data

    def _table(self, shape: Shape, data: Data, patch: Data, path: KeyPath) -> Data:
        data = dict(data)
        for key, value in patch.items():
            inner, old, here = child(shape, key), data.get(key), (*path, key)
            if isinstance(value, dict) and isinstance(inner, ListOf):
                items = _default(shape, key) if old is None else old
                data[key] = self._edited(inner, items, value, here)
            elif isinstance(value, dict) and isinstance(inner, Table | MapOf) and old:
                data[key] = self._table(inner, old if isinstance(old, dict) else {}, value, here)
            else:
                if old is not None:
                    self.overwritten.append(here)
                    self._forget(here)
                data[key] = value
                self._origins[here] = Origin(self.change.pack, self.change.place.inside(*here))
        return data

    def _edited(self, shape: ListOf, old: object, edits: Data, path: KeyPath) -> list[object]:
        if strays := [key for key in edits if key not in (APPEND, DROP)]:
            message = "Give a whole list in [ ], or edit it with { append = [...], drop = [...] }."
            advice = self.change.place.inside(*path).heading_advice(as_list=True)
            if advice and isinstance(shape.item, Table | OneOf) and len(strays) == len(edits):
                self._refuse(advice, path)
            else:
                self._refuse(message, (*path, strays[0]))
        dropped = self._listed(edits.get(DROP, []), (*path, DROP))
        added = self._listed(edits.get(APPEND, []), (*path, APPEND))
        items = [
            (item, self.before.origin((*path, index)))
            for index, item in enumerate(old if isinstance(old, list) else [])
            if item not in dropped
        ]
        holds_ids = isinstance(shape.item, Scalar) and shape.item.ref
        for index, item in enumerate(added):
            authors = {origin.pack for other, origin in items if holds_ids and other == item}
            if authors:
                self._note_repeat(item, authors, (*path, APPEND, index))
            else:
                place = self.change.place.inside(*path, APPEND, index)
                items.append((item, Origin(self.change.pack, place)))
        self._forget(path)
        self._origins.update({(*path, index): origin for index, (_, origin) in enumerate(items)})
        return [item for item, _ in items]

    def _note_repeat(self, item: object, authors: set[str], path: KeyPath) -> None:
        """Only among the voyage's seas could a second copy of an id have been meant."""
        if (self.change.key.type, path[0]) != ("voyage", "seas"):
            return
        others = sorted(authors - {self.before.history[0].pack, self.change.pack})
        if others:
            message = f'has been added by "{others[0]}" already, so this adds nothing.'
        else:
            message = "is there already, so this adds nothing. To repeat it, give the whole list."
        self.notes.append(self.change.problem(f"{quoted(item)} {message}", path))

    def _listed(self, value: object, path: KeyPath) -> list[object]:
        if isinstance(value, list):
            return value
        self._refuse(f"This must be a list, not {quoted(value)}. Put [ ] around it.", path)
        return []

    def _credit(self, path: KeyPath, written_at: KeyPath) -> None:
        self._forget(path)
        self._origins[path] = Origin(self.change.pack, self.change.place.inside(*written_at))

    def _forget(self, path: KeyPath) -> None:
        for part in [part for part in self._origins if part[: len(path)] == path]:
            del self._origins[part]

    def _refuse(self, message: str, path: KeyPath) -> None:
        self.problems.append(self.change.problem(message, path))


def _default(shape: Shape, key: str) -> list[object]:
    default = shape.infos[key].default if isinstance(shape, Table) else ()
    return list(default) if isinstance(default, tuple) else []
