"""Newer base entries moving aside for a mod: to another id, rank level or symbol."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from string import ascii_letters

from roguesweeper.engine.notation import FLAG
from roguesweeper.packs.fields import MAX_ID
from roguesweeper.packs.merging.drafts import APPEND, DROP, Draft
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.reading.changes import Change, Key, Verb
from roguesweeper.packs.reading.documents import Data
from roguesweeper.packs.shapes import ListOf, OneOf, Scalar, Shape, child, entry_types


@dataclass(frozen=True)
class Moves:
    """What moved aside for one mod. A pack that means the base pack's entries must follow."""

    mod: str
    ids: Mapping[Key, str] = field(default_factory=dict)
    """The id that each entry has now."""
    above: int = 0
    levels: int = 0
    """How far the ranks moved that lay `above` that level."""

    def followed_by(self, change: Change) -> Change:
        key, data = change.key, self._renamed(change.key.type, change.data)
        if change.verb is not Verb.ADD:
            key = Key(key.type, self.ids.get(key, key.id))
        level = data.get("level") if key.type == "ranks" and self.levels else None
        if isinstance(level, int) and level > self.above:
            data["level"] = level + self.levels
        return replace(change, key=key, data=data)

    def renamed_in(self, draft: Draft) -> Draft:
        entry_type = draft.latest.key.type
        history = (replace(c, data=self._renamed(entry_type, c.data)) for c in draft.history)
        return Draft(self._renamed(entry_type, draft.data), draft.origins, tuple(history))

    def _renamed(self, entry_type: str, data: Data) -> Data:
        shape = entry_types()[entry_type]
        return {name: self._value(child(shape, name), value) for name, value in data.items()}

    def _value(self, shape: Shape | None, value: object) -> object:
        if isinstance(shape, OneOf):
            shape = shape.form_of(value)
        match value:
            case str() if isinstance(shape, Scalar) and shape.ref:
                return self.ids.get(Key(shape.ref, value), value)
            case list():
                return [self._value(child(shape, 0), item) for item in value]
            case dict() if isinstance(shape, ListOf) and value.keys() <= {APPEND, DROP}:
                return {edit: self._value(shape, items) for edit, items in value.items()}
            case dict():
                return {name: self._value(child(shape, name), v) for name, v in value.items()}
            case _:
                return value


def spare_id(key: Key, base: str, taken: Collection[Key]) -> str:
    """Such as "base-compass"."""
    spare, number = f"{base}-{key.id}"[:MAX_ID], 1
    while Key(key.type, spare) in taken:
        number += 1
        spare = f"{base}{number}-{key.id}"[:MAX_ID]
    return spare


def with_spare_symbols(content: Content, yielding: Collection[str]) -> Content:
    """Each of those mines that shares its symbol takes a free letter, in lessons' maps too."""
    mines, lessons = dict(content.mines), dict(content.lessons)
    for name in sorted(yielding):
        old, symbols = mines[name].symbol, [mine.symbol for mine in mines.values()]
        free = [s for s in (old.swapcase(), *ascii_letters) if s not in (*symbols, FLAG)]
        if symbols.count(old) == 1 or not free:
            continue
        mines[name] = mines[name].model_copy(update={"symbol": free[0]})
        for title, lesson in lessons.items():
            if name in lesson.mines:
                rows = tuple(row.replace(old, free[0]) for row in lesson.map)
                lessons[title] = lesson.model_copy(update={"map": rows})
    return content.model_copy(update={"mines": mines, "lessons": lessons})
