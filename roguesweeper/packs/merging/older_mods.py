"""Laying a mod of an older format over today's base pack, which its author could not know."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace

from roguesweeper.engine.english import listed
from roguesweeper.packs.merging.drafts import Draft
from roguesweeper.packs.merging.layers import Layer, Stack
from roguesweeper.packs.merging.playability import VOYAGE
from roguesweeper.packs.migrations import PACK_FORMAT, OldEntry, migrate_entry
from roguesweeper.packs.problems import Problem
from roguesweeper.packs.reading.changes import Change, Key, Verb
from roguesweeper.packs.reading.pack import Pack
from roguesweeper.packs.shapes import entry_types, references

_MOST_NAMED = 8


def lay_older_mod(below: Stack, mod: Pack, *, skip_references: bool) -> Layer:
    """What would be an error in a mod of today's format, but is no fault of this one, is a note."""
    notes: list[Problem] = []
    changes = [_migrated(change, mod.format, notes) for change in mod.body.changes]
    if [change.verb for change in changes if change.key == VOYAGE] == [Verb.REPLACE]:
        # As a patch, it keeps the base pack's values of the fields that came later.
        changes = [replace(it, verb=Verb.PATCH) if it.key == VOYAGE else it for it in changes]
    layer = _laid(below, mod, changes, skip_references)
    if misfits := [it for it in changes if it.verb is Verb.PATCH and it.key in layer.misfits]:
        for patch in misfits:
            why = layer.misfits[patch.key]
            notes.append(patch.problem(f"This is left out: it does not fit today's entry. {why}"))
        layer = _laid(below, mod, [it for it in changes if it not in misfits], skip_references)
    layer.notes += notes
    return layer


def _migrated(change: Change, old_format: int, notes: list[Problem]) -> Change:
    entry = OldEntry(change.key.type, deepcopy(change.data), change.verb is Verb.PATCH)
    for newer in range(old_format + 1, PACK_FORMAT + 1):
        notes += (change.problem(message, path) for path, message in migrate_entry(entry, newer))
    return replace(change, data=entry.data)


def _laid(below: Stack, mod: Pack, changes: Sequence[Change], skip_references: bool) -> Layer:
    layer = Layer(below, mod, skip_references=skip_references)
    layer.apply(changes)
    for removal in changes:
        was_there = removal.key in below.drafts
        if removal.verb is Verb.REMOVE and was_there and removal.key not in layer.drafts:
            names = sorted(map(str, _remove_dependents(layer, removal.key, removal)))
            if len(names) > _MOST_NAMED + 1:
                names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} others"]
            if names:
                message = f"The base pack's {listed(names)} cannot do without it, and go too."
                layer.notes.append(removal.problem(message))
    layer.finish()
    return layer


def _remove_dependents(layer: Layer, gone: Key, cause: Change) -> Iterator[Key]:
    """Take out the base entries that need `gone`. One that only lists it among its seas stays."""
    for key in list(layer.drafts):
        draft = layer.drafts.get(key)
        if draft is None or key == VOYAGE or not layer.is_the_base_packs(key):
            continue
        named = references(entry_types()[key.type], draft.data)
        fields = {path[0] for path, *entry in named if Key(*entry) == gone}
        if fields == {"seas"} and isinstance(seas := draft.data["seas"], list):
            others = [sea for sea in seas if sea != gone.id]
            layer.put(key, replace(draft, data=draft.data | {"seas": others}))
        elif fields or _is_rank_above_a_gap(layer, key, draft, gone):
            layer.leave_out(key, cause)
            yield key
            yield from _remove_dependents(layer, key, cause)


def _is_rank_above_a_gap(layer: Layer, key: Key, draft: Draft, gone: Key) -> bool:
    if not key.type == gone.type == "ranks":
        return False
    level = layer.below.drafts[gone].data.get("level")
    levels = [it.data.get("level") for other, it in layer.drafts.items() if other.type == "ranks"]
    return isinstance(level, int) and level not in levels and draft.data.get("level") == level + 1
