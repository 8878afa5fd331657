"""Applying one pack's changes to the content so far, and validating the result."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from roguesweeper.engine.english import listed
from roguesweeper.packs.merging import own_entries
from roguesweeper.packs.merging.drafts import Draft, Patching
from roguesweeper.packs.merging.playability import VOYAGE, Fault, playability_faults
from roguesweeper.packs.merging.undone_changes import Cancelled, undone_by
from roguesweeper.packs.mistakes import Mistake, explain
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.problems import MAX_PROBLEMS, KeyPath, Problem, closest, quoted, suggestion
from roguesweeper.packs.reading.changes import Change, Key, Verb, is_id
from roguesweeper.packs.reading.pack import Pack
from roguesweeper.packs.shapes import entry_types, is_single, references, singular

_MOST_USERS_NAMED = 5
_MOST_IDS_LISTED = 16


@dataclass(frozen=True)
class Stack:
    """The packs so far, merged. It is never changed, so a broken pack leaves no trace."""

    content: Content | None = None
    base: str = ""
    drafts: Mapping[Key, Draft] = field(default_factory=dict)
    removed: Mapping[Key, Change] = field(default_factory=dict)


class Layer:
    """Lays the pack over `below`: `apply` its changes, then `finish`.

    `stack` is the result, which is valid if there are no `problems`. `skip_references` is for a
    pack whose required mod is missing, and whose ids would therefore all look unknown.
    """

    def __init__(self, below: Stack, pack: Pack, *, skip_references: bool = False) -> None:
        self.problems = list(pack.body.problems)
        self.notes: list[Problem] = []
        self.cancelled: list[Cancelled] = []
        """Changes of the mods below that this pack undoes."""
        self.misfits: dict[Key, str] = {}
        """The base entries whose patch is valid field by field but not as a whole, and why."""
        self.below, self.pack, self.stack = below, pack, below
        self.drafts, self._removed = dict(below.drafts), dict(below.removed)
        self._skip_references = skip_references or pack.body.unread
        self._changes: dict[Key, Change] = {}
        self._touched: dict[Key, None] = {}
        self._faulty = {Key(*heading.split(".")[-2:]) for heading in pack.body.lost}

    @classmethod
    def whole(cls, below: Stack, pack: Pack, *, skip_references: bool = False) -> Layer:
        layer = cls(below, pack, skip_references=skip_references)
        layer.apply(pack.body.changes)
        layer.finish()
        return layer

    def put(self, key: Key, draft: Draft | None) -> None:
        """Set or take out an entry, without the checks that a pack's own change gets."""
        self._touched[key] = None
        if draft:
            self.drafts[key] = draft
            self._removed.pop(key, None)
        else:
            del self.drafts[key]

    def leave_out(self, key: Key, cause: Change) -> None:
        self.put(key, None)
        self._removed[key] = cause

    def apply(self, changes: Sequence[Change]) -> None:
        # Patches go last, so that the order of the files never matters.
        for change in sorted(changes, key=lambda change: change.verb is Verb.PATCH):
            if not self._has_too_many_problems():
                self._apply(change)
        for change in list(self._changes.values()):
            if change.key.type == "ranks" and change.key not in self.below.drafts:
                self._displace_base_rank(change)
        for change in changes:
            if change.data.get(own_entries.FIELD) and change.key in self.drafts:
                self._keep_to_own(change)

    def finish(self) -> None:
        """Validate the result, and make `stack`."""
        content = self._validated()
        if not self._skip_references:
            self._check_references()
        if content and not self._skip_references and not self._has_too_many_problems():
            self._check_playability(content)
            self._note_lookalikes(content)
        self.stack = Stack(content, self.below.base or self.pack.id, self.drafts, self._removed)

    def is_the_base_packs(self, key: Key) -> bool:
        """Whether the base pack wrote the entry as it now stands, but for any patches."""
        return key in self.drafts and self.drafts[key].origin(()).pack == self.below.base

    def _keep_to_own(self, order: Change) -> None:
        authors = {self.pack.id, *self.pack.requires} - {self.below.base}
        for key, draft in list(own_entries.others_put_aside(self.drafts, order, authors)):
            if draft:
                self.put(key, draft)
            else:
                self.leave_out(key, replace(order, place=order.place.inside(own_entries.FIELD)))

    def _displace_base_rank(self, added: Change) -> None:
        level = self.drafts[added.key].data.get("level")
        for key in [key for key in self.drafts if key.type == "ranks"]:
            if self.is_the_base_packs(key) and self.drafts[key].data.get("level") == level:
                self.leave_out(key, added)
                message = (
                    f"This takes the place of the base pack's {key}, which has the same level. "
                    f"To add to that rank, write [patch.{key}]."
                )
                self.notes.append(added.problem(message, ("level",)))

    def _has_too_many_problems(self) -> bool:
        return len(self.problems) > MAX_PROBLEMS

    def _apply(self, change: Change) -> None:
        key, old = change.key, self.drafts.get(change.key)
        if objection := self._why_refused(change, old):
            self.problems.append(change.problem(objection))
            return
        removal, notes = self._removed.get(key), len(self.notes)
        if old and change.verb is Verb.PATCH:
            patching = Patching(old, change)
            self.put(key, patching.apply())
            self.problems += patching.problems
            self.notes += patching.notes
            for path in patching.overwritten[:MAX_PROBLEMS]:
                self._note_overwriting(change, old, path)
        elif change.verb in (Verb.ADD, Verb.REPLACE):
            self.put(key, Draft.of(change, replacing=old))
            if old and change.verb is Verb.ADD:
                message = (
                    "The base pack has this id too, and this entry takes its place. "
                    f"Write [replace.{key}] if that is meant, or choose another id to keep both."
                )
                self.notes.append(change.problem(message))
        elif old:
            self.leave_out(key, change)
        else:
            return
        if old and change.verb is not Verb.PATCH:
            self._note_overwriting(change, old, ())
        self._changes[key] = change
        if old:
            cancelled = list(undone_by(change, old, self.drafts.get(key), self.below.base))
        else:
            cancelled = [Cancelled(removal, (), change)] if removal and removal.key == key else []
        self.cancelled += cancelled
        if cancelled and len(self.notes) == notes:
            loser = cancelled[0].change
            message = (
                f'This undoes a change of "{loser.pack}", at {loser.place}. '
                f'"{change.pack}" loads later and wins.'
            )
            self.notes.append(change.problem(message))

    def _why_refused(self, change: Change, old: Draft | None) -> str | None:
        key, verb = change.key, change.verb
        earlier = self._changes.get(key)
        if earlier and (verb is not Verb.PATCH or earlier.verb is Verb.REMOVE):
            return f"This is a duplicate of the entry at {earlier.place}. Keep one, or rename one."
        if verb is Verb.ADD and old and not (key.id and self.is_the_base_packs(key)):
            return (
                f'This is a duplicate: the pack "{old.origin(()).pack}" already has it. '
                f"Write [patch.{key}] or [replace.{key}] to change it, or choose another id."
            )
        if verb is Verb.REMOVE and is_single(key.type):
            return f"There is no game without it. Write [patch.{key}] or [replace.{key}]."
        if verb is Verb.REMOVE and change.data:
            return "A removal is a heading alone. Delete the fields under it."
        already_gone = verb is Verb.REMOVE and key in self._removed
        if old or verb is Verb.ADD or already_gone or self._skip_references or key in self._faulty:
            return None
        return f"There is nothing to {verb}. {self._why_missing(key)}"

    def _note_overwriting(self, change: Change, old: Draft, path: KeyPath) -> None:
        for pack, place in old.authors(path).items():
            if pack == change.pack:
                message = f"This is a duplicate: it is also set at {place}. Keep one."
                self.problems.append(change.problem(message, path))
            elif pack != self.below.base:
                message = (
                    f'"{pack}" sets this too, at {place}. "{change.pack}" loads later and wins.'
                )
                self.notes.append(change.problem(message, path))

    def _validated(self) -> Content | None:
        """The content with each valid change made. An invalid entry stays as it was."""
        fresh = {key: self.drafts[key].data for key in self._touched if key in self.drafts}
        try:
            return self._merged_content(fresh)
        except ValidationError as error:
            by_entry: dict[Key, list[ErrorDetails]] = defaultdict(list)
            for details in error.errors(include_url=False):
                length = 1 if is_single(str(details["loc"][0])) else 2
                key = Key(*map(str, details["loc"][:length]))
                by_entry[key].append({**details, "loc": details["loc"][length:]})
        for key, errors in by_entry.items():
            known = len(self.problems)
            self._explain(key, errors)
            is_misfit = all(not it["loc"] or it["type"] == "too_long" for it in errors)
            if is_misfit and self.is_the_base_packs(key) and self.problems[known:]:
                self.misfits[key] = self.problems[known].message
        self._faulty.update(by_entry)
        if VOYAGE in by_entry and self.below.content is None:
            return None
        return self._merged_content(
            {key: data for key, data in fresh.items() if key not in by_entry}
        )

    def _merged_content(self, fresh: Mapping[Key, object]) -> Content:
        """Only what this pack changed is validated, so the cost of loading is linear."""
        below = self.below.content
        data: dict[str, Any] = {"voyage": below.voyage} if below else {}
        for key, entry in fresh.items():
            if key.id:
                data.setdefault(key.type, {})[key.id] = entry
            else:
                data[key.type] = entry
        added = Content.model_validate(data)
        if below is None:
            return added
        merged: dict[str, Any] = {name: getattr(added, name) for name in data}
        for name in {key.type for key in self._touched if key.id}:
            merged[name] = getattr(below, name) | getattr(added, name)
        for key in self._touched.keys() - self.drafts.keys():
            merged[key.type].pop(key.id, None)
        return below.model_copy(update=merged)

    def _explain(self, key: Key, errors: list[ErrorDetails]) -> None:
        if draft := self.drafts.get(key):
            if not self._has_too_many_problems():
                mistakes = explain(entry_types()[key.type], draft.data, errors)
                self.problems += [
                    self._naming_other_authors(draft, mistake) for mistake in mistakes
                ]
        elif key not in self._faulty and not self._skip_references:
            self.problems.append(self.pack.place.problem(f"No file has the [{key}] table."))

    def _naming_other_authors(self, draft: Draft, mistake: Mistake) -> Problem:
        """A limit may be passed only by several mods together, so the others are named."""
        authors = draft.authors(() if mistake.spans_fields else mistake.path)
        ours = (self.below.base, self.pack.id, draft.history[0].pack)
        others = [f'"{pack}" (at {place})' for pack, place in authors.items() if pack not in ours]
        together = f' "{self.pack.id}" changes this together with {listed(others)}.'
        message = mistake.message
        if mistake.wants_a_list is not None:
            place = draft.origin(mistake.path).place
            message = place.heading_advice(as_list=mistake.wants_a_list) or message
        return draft.problem(message + (together if others else ""), mistake.path)

    def _check_references(self) -> None:
        removals = self._touched.keys() & self._removed.keys()
        users: dict[Key, list[str]] = defaultdict(list)
        for key in self.drafts if removals else filter(self.drafts.__contains__, self._touched):
            draft = self.drafts[key]
            for path, entry_type, entry_id in references(entry_types()[key.type], draft.data):
                wanted = Key(entry_type, entry_id)
                if wanted in self.drafts or wanted in self._faulty or not is_id(entry_id):
                    continue
                if wanted in removals and draft.origin(path).pack != self.pack.id:
                    users[wanted].append(str(key))
                elif not self._has_too_many_problems():
                    self.problems.append(draft.problem(self._why_missing(wanted), path))
        for wanted, names in users.items():
            names = list(dict.fromkeys(names))
            if len(names) > _MOST_USERS_NAMED + 1:
                names[_MOST_USERS_NAMED:] = [f"{len(names) - _MOST_USERS_NAMED} others"]
            message = f"This is still used by {listed(names)}. Patch or remove each of those too."
            self.problems.append(self._removed[wanted].problem(message))

    def _why_missing(self, key: Key) -> str:
        if removal := self._removed.get(key):
            return f'"{removal.pack}" removes {key}, at {removal.place}.'
        known = [other.id for other in self.drafts if other.type == key.type]
        advice = "Add it, or name the mod that has it under `requires`."
        if len(known) <= _MOST_IDS_LISTED or closest(key.id, known):
            advice = suggestion(key.id, known)
        return f"No {singular(key.type)} has the id {quoted(key.id)}. {advice}"

    def _check_playability(self, content: Content) -> None:
        doubtful = {key.type for key in self._faulty if key not in self.below.drafts}
        for fault in playability_faults(content, self.below.content):
            if fault.type not in doubtful:
                self.problems.append(self._problem_for(fault))

    def _note_lookalikes(self, content: Content) -> None:
        """Only a note, since two mods that each work alone may have picked one letter."""
        owners: dict[str, str] = {}
        for name in sorted(content.mines, key=lambda name: Key("mines", name) in self._changes):
            symbol, change = content.mines[name].symbol, self._changes.get(Key("mines", name))
            if (owner := owners.setdefault(symbol, name)) != name and change:
                message = f'"{owner}" has this symbol too. Where both lie, the later keeps it.'
                self.notes.append(change.problem(message, ("symbol",)))

    def _problem_for(self, fault: Fault) -> Problem:
        for key, path in fault.suspects:
            if change := self._changes.get(key):
                return change.problem(fault.message, path if path[0] in change.data else ())
        return self.pack.place.problem(fault.message)
