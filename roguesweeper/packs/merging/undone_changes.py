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
        """The note shown to the mod whose change was undone."""
        does = {Verb.ADD: "adds it again", Verb.PATCH: "changes it again"}.get(
            self.by.verb, f"{self.by.verb}s the entry"
        )
        message = f'This is cancelled: "{self.by.pack}" loads later and {does}, at {self.by.place}.'
        return self.change.problem(message, self.path)


def undone_by(change: Change, old: Draft, new: Draft | None, base: str) -> Iterator[Cancelled]:
    """Other mods' changes that `old` had and `new` lacks. Patching an added entry undoes none."""
    for earlier in old.history:
        if earlier.pack in (base, change.pack):
            continue
        if earlier.verb is Verb.ADD and change.verb is Verb.PATCH:
            continue
        held = list(_still_applied(earlier.data, old.data))
        still = list(_still_applied(earlier.data, new.data)) if new else []
        lost = [path for path in held if path not in still]
        if lost and earlier.verb is not Verb.PATCH and change.verb is not Verb.PATCH:
            lost = [()]
        yield from (Cancelled(earlier, path, change) for path in lost)


def _still_applied(changes: Data, data: Data, path: KeyPath = ()) -> Iterator[KeyPath]:
    """The paths of those of a change's fields that still have their values in the entry."""
    for key, wanted in changes.items():
        now = data.get(key)
        if key == UNSET and isinstance(wanted, list):
            yield from ((key, n) for n, name in enumerate(wanted) if str(name) not in data)
        elif isinstance(wanted, dict) and wanted.keys() <= {APPEND, DROP}:
            items = now if isinstance(now, list) else []
            appended, dropped = wanted.get(APPEND), wanted.get(DROP)
            if appended and all(item in items for item in appended):
                yield (*path, key, APPEND)
            if dropped and not any(item in items for item in dropped):
                yield (*path, key, DROP)
        elif isinstance(wanted, dict) and isinstance(now, dict):
            yield from _still_applied(wanted, now, (*path, key))
        elif wanted == now or _is_only_added_to(wanted, now):
            yield (*path, key)


def _is_only_added_to(wanted: object, now: object) -> bool:
    if not (isinstance(wanted, list) and isinstance(now, list) and wanted):
        return False
    return now[: len(wanted)] == wanted
