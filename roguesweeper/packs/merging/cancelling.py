"""Finding the changes of earlier mods that a later one undoes."""

from collections.abc import Iterator
from typing import NamedTuple

from roguesweeper.packs.merging.drafts import APPEND, DROP, UNSET, Draft
from roguesweeper.packs.problems import KeyPath, Problem
from roguesweeper.packs.reading.changes import Change, Verb
from roguesweeper.packs.reading.documents import Data


class Cancelled(NamedTuple):
    change: Change
    path: KeyPath
    """The field, or nothing if the whole change is lost."""
    by: Change

    @property
    def note(self) -> Problem:
        """For the mod that loses."""
        does = {Verb.ADD: "adds it again", Verb.PATCH: "changes it again"}.get(
            self.by.verb, f"{self.by.verb}s the entry"
        )
        message = f'This is cancelled: "{self.by.pack}" loads later and {does}, at {self.by.place}.'
        return self.change.problem(message, self.path)


def cancelled_by(change: Change, old: Draft, new: Draft | None, base: str) -> Iterator[Cancelled]:
    """What held in `old`, and no longer holds. To patch an added entry is to build on it."""
    for earlier in old.history:
        if earlier.pack in (base, change.pack):
            continue
        if earlier.verb is Verb.ADD and change.verb is Verb.PATCH:
            continue
        held = list(_holding(earlier.data, old.data))
        still = list(_holding(earlier.data, new.data)) if new else []
        lost = [path for path in held if path not in still]
        if lost and earlier.verb is not Verb.PATCH and change.verb is not Verb.PATCH:
            lost = [()]
        yield from (Cancelled(earlier, path, change) for path in lost)


def _holding(wishes: Data, data: Data, path: KeyPath = ()) -> Iterator[KeyPath]:
    """The fields of a change that the entry's data bears out."""
    for key, wish in wishes.items():
        now = data.get(key)
        if key == UNSET and isinstance(wish, list):
            yield from ((key, n) for n, name in enumerate(wish) if str(name) not in data)
        elif isinstance(wish, dict) and wish.keys() <= {APPEND, DROP}:
            items = now if isinstance(now, list) else []
            appended, dropped = wish.get(APPEND), wish.get(DROP)
            if appended and all(item in items for item in appended):
                yield (*path, key, APPEND)
            if dropped and not any(item in items for item in dropped):
                yield (*path, key, DROP)
        elif isinstance(wish, dict) and isinstance(now, dict):
            yield from _holding(wish, now, (*path, key))
        elif wish == now or _is_only_added_to(wish, now):
            yield (*path, key)


def _is_only_added_to(wish: object, now: object) -> bool:
    if not (isinstance(wish, list) and isinstance(now, list) and wish):
        return False
    return now[: len(wish)] == wish
