"""How an entry of an older pack format is brought up to today's.

The same steps serve a mod's files and the content inside a save. They work on plain tables that
have not been validated, so a step leaves alone whatever does not have the shape that it expects,
and validation reports it afterwards.

To add a step, write a function that edits `entry.data` in place and yields a `Note` for each
change, and append it to the newest format's row of `STEPS`.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from roguesweeper.packs.problems import KeyPath
from roguesweeper.packs.vocabulary.capacities import INSTEAD, is_capacity, may_fall_unseen

Table = dict[str, Any]


class OldEntry(NamedTuple):
    type: str
    """Such as "relics"."""
    data: Table
    is_patch: bool = False
    """If so, it holds only some fields, and a list may be `{ append = [...], drop = [...] }`."""


class Note(NamedTuple):
    """What was changed, for `mods check` to tell the modder."""

    path: KeyPath
    message: str


Step = Callable[[OldEntry], Iterator[Note]]

_FREE_HINTS = "Hints are free, so this is left out."
_NO_STRONGBOX = "A strongbox is now an ordinary chest, so this is left out."
_NO_BOUNTY = "Mines pay no bounty, so this is left out."
_RETIRED_STATS = {
    "hoist_cost": _NO_STRONGBOX,
    "hint_where_price": _FREE_HINTS,
    "hint_why_price": _FREE_HINTS,
}
_CHECKS_WITHOUT_A_CELL = ("goal", "island", "aboard", "remembered")
_MOST_TAGS = 5
RENAMED_TAGS = {
    "Demolisher": "Crater",
    "Diver": "Depth",
    "Fiddler": "Streak",
    "Hunter": "Foe",
    "Navigator": "Route",
    "Scholar": "Pattern",
    "Smuggler": "Trade",
    "Surveyor": "Clue",
    "Sweeper": "Chest",
}


def _strongbox_is_a_chest(entry: OldEntry) -> Iterator[Note]:
    if entry.type in ("islands", "bosses", "lessons"):
        yield from _drop_field(entry.data, "strongbox", _NO_STRONGBOX)
        for path, stage in _items(entry.data, "stages"):
            yield from _drop_field(stage, "strongbox", _NO_STRONGBOX, path)


def _bounty_is_haul(entry: OldEntry) -> Iterator[Note]:
    if entry.type == "mines":
        yield from _drop_field(entry.data, "bounty", _NO_BOUNTY)
    for path, modifier in _powers(entry.data, "modifiers"):
        if modifier.get("stat") == "bounty" and not isinstance(modifier.get("add"), dict):
            modifier["stat"] = "goal_haul"
            if isinstance(modifier.get("if"), list):
                kept = _items(modifier, "if")
                modifier["if"] = [it for _, it in kept if it.get("check") in _CHECKS_WITHOUT_A_CELL]
            yield Note(path, "Bounty is now haul: this changes goal_haul, for any mine or cell.")


def _drop_unsteady_capacities(entry: OldEntry) -> Iterator[Note]:
    is_unsteady = is_capacity if entry.type in ("seas", "islands", "bosses") else may_fall_unseen
    message = f"What the boat holds could fall with no warning, so this is left out; {INSTEAD}."

    def why(modifier: Table) -> str | None:
        return message if is_unsteady(modifier) else None

    return _drop_powers(entry.data, "modifiers", why)


def _drop_retired_powers(entry: OldEntry) -> Iterator[Note]:
    """A relic that is left with nothing to do stays as a keepsake, which is never drawn."""
    data, stats = entry.data, _RETIRED_STATS | {"bounty": _NO_BOUNTY}
    triggers = {"bounty": f'{_NO_BOUNTY} Try on = "goal".'}
    notes = [
        *_drop_powers(data, "modifiers", lambda it: stats.get(str(it.get("stat")))),
        *_drop_powers(data, "reactions", lambda it: triggers.get(str(it.get("on")))),
        *_drop_unsteady_capacities(entry),
    ]
    yield from notes
    is_idle = not any(map(data.get, ("modifiers", "reactions", "silences", "repeats")))
    if notes and is_idle and entry.type == "relics" and not entry.is_patch:
        data["frequency"] = 0
        yield Note((), "It has nothing left to do, so it is a keepsake and is never drawn.")


def _drop_retired_stats(entry: OldEntry) -> Iterator[Note]:
    if entry.type == "voyage" and isinstance(stats := entry.data.get("stats"), dict):
        for stat, message in _RETIRED_STATS.items():
            yield from _drop_field(stats, stat, message, ("stats",))


def _every_voyage_keeps_score(entry: OldEntry) -> Iterator[Note]:
    if entry.type != "voyage":
        return
    data, message = entry.data, "Every voyage keeps score, so this is left out."
    if data.get("scoring") is False and isinstance(data.setdefault("stats", {}), dict):
        data["stats"]["shortfall_hull"] = 0
        message = "Every voyage keeps score. In its place, missing a quota costs no hull."
    yield from _drop_field(data, "scoring", message)


def _builds_are_tags(entry: OldEntry) -> Iterator[Note]:
    data = entry.data
    if entry.type not in ("relics", "tools"):
        return
    if isinstance(unset := data.get("unset"), list):
        data["unset"] = ["tags" if name == "builds" else name for name in unset]
    if "builds" in data:
        builds = data.pop("builds")
        tags = data.setdefault("tags", builds)
        if isinstance(tags, list) and isinstance(builds, list):
            data["tags"] = [*tags, *(name for name in builds if name not in tags)][:_MOST_TAGS]
        yield Note(("builds",), "This is now called tags.")


def _tags_have_plain_names(entry: OldEntry) -> Iterator[Note]:
    yield from _renamed_tags(entry.data, ())


def _renamed_tags(value: object, path: KeyPath) -> Iterator[Note]:
    """A `tag` or `tags` may stand in any word, however deep."""
    if not isinstance(value, dict | list):
        return
    for step, item in list(value.items() if isinstance(value, dict) else enumerate(value)):
        is_tag = step == "tag" or "tags" in path[-2:]
        if is_tag and isinstance(item, str) and item in RENAMED_TAGS:
            value[step] = name = RENAMED_TAGS[item]
            yield Note((*path, step), f'The tag "{item}" is now called "{name}".')
        else:
            yield from _renamed_tags(item, (*path, step))


def _lesson_has_no_feat(entry: OldEntry) -> Iterator[Note]:
    if entry.type == "lessons" and entry.data.get("goal") == "feat":
        entry.data["goal"] = "sweep"
        yield Note(("goal",), "A lesson has no `until` for a feat, so this is now a sweep.")


def _glyph_is_no_clue(entry: OldEntry) -> Iterator[Note]:
    if entry.type == "mines" and str(entry.data.get("glyph")).isnumeric():
        message = "A digit would be read as a clue, so this is left out."
        yield from _drop_field(entry.data, "glyph", message)


def _patched_steps_are_the_only_shape(entry: OldEntry) -> Iterator[Note]:
    if entry.type == "seas" and entry.is_patch and "steps" in entry.data:
        entry.data.setdefault("other_steps", [])
        yield Note(("steps",), "A sea may have other_steps too. They are emptied, so these hold.")


def _patched_art_is_shown(entry: OldEntry) -> Iterator[Note]:
    data = entry.data
    has_art = entry.is_patch and entry.type in ("events", "ships", "bosses") and "art" in data
    if has_art and isinstance(unset := data.setdefault("unset", []), list):
        unset.append("sprite")
        yield Note(("art",), 'A sprite is shown before art, so this has unset = ["sprite"] added.')


STEPS: dict[int, tuple[Step, ...]] = {
    2: (),
    3: (
        _strongbox_is_a_chest,
        _bounty_is_haul,
        _drop_retired_powers,
        _drop_retired_stats,
        _every_voyage_keeps_score,
        _builds_are_tags,
        _tags_have_plain_names,
        _lesson_has_no_feat,
        _glyph_is_no_clue,
        _patched_steps_are_the_only_shape,
        _patched_art_is_shown,
    ),
}
"""For each format, the steps that lead to it from the one before, in order."""
PACK_FORMAT = max(STEPS)


def migrate_entry(entry: OldEntry, to_format: int) -> list[Note]:
    """Edit an entry of the format before `to_format` in place, and return what was changed."""
    notes = [note for step in STEPS[to_format] for note in step(entry)]
    for table, entries in entry.data.items() if entry.type == "kits" else ():
        for name, data in entries.items() if isinstance(entries, dict) else ():
            inner = (
                migrate_entry(OldEntry(table, data), to_format) if isinstance(data, dict) else []
            )
            notes += (Note((table, name, *path), message) for path, message in inner)
    return notes


def _drop_field(table: Table, name: str, message: str, path: KeyPath = ()) -> Iterator[Note]:
    if isinstance(unset := table.get("unset"), list):
        table["unset"] = [other for other in unset if other != name]
    if name in table:
        del table[name]
        yield Note((*path, name), message)


def _drop_powers(data: Table, field: str, why: Callable[[Table], str | None]) -> Iterator[Note]:
    """Take out each modifier or reaction for which `why` gives a reason."""
    for path, holder in _holders(data):
        for inner, items in _lists(holder, field):
            reasons = [why(item) if isinstance(item, dict) else None for item in items]
            items[:] = [item for item, reason in zip(items, reasons, strict=True) if not reason]
            for index, reason in enumerate(reasons):
                if reason:
                    yield Note((*path, *inner, index), reason)


def _powers(data: Table, field: str) -> Iterator[tuple[KeyPath, Table]]:
    """Each of an entry's modifiers or reactions, wherever in the entry it stands."""
    for path, holder in _holders(data):
        yield from (((*path, *inner), item) for inner, item in _items(holder, field))


def _holders(data: Table) -> Iterator[tuple[KeyPath, Table]]:
    """The tables of an entry that may have modifiers and reactions."""
    yield (), data
    yield from _items(data, "improvements")
    yield from _items(data, "stages")
    if isinstance(data.get("curse"), dict):
        yield ("curse",), data["curse"]


def _items(table: Table, field: str) -> Iterator[tuple[KeyPath, Table]]:
    for path, items in _lists(table, field):
        yield from (((*path, n), item) for n, item in enumerate(items) if isinstance(item, dict))


def _lists(table: Table, field: str) -> Iterator[tuple[KeyPath, list[Any]]]:
    """A field's list or, in a patch, its lists to append and to drop."""
    value = table.get(field)
    if isinstance(value, list):
        yield (field,), value
    elif isinstance(value, dict):
        yield from (((field, edit), it) for edit, it in value.items() if isinstance(it, list))
