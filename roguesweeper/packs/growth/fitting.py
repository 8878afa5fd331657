"""One attempt to lay an older mod over the base pack, whose newer parts give way to it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from roguesweeper.engine.english import listed
from roguesweeper.packs.growth.moves import Moves, spare_id
from roguesweeper.packs.growth.releases import Release
from roguesweeper.packs.merging.drafts import APPEND, UNSET, Draft
from roguesweeper.packs.merging.layers import Layer
from roguesweeper.packs.merging.needs import Lack
from roguesweeper.packs.models.gear import TOP_LEVEL
from roguesweeper.packs.problems import KeyPath
from roguesweeper.packs.reading.changes import Change, Key, Verb
from roguesweeper.packs.reading.documents import Data
from roguesweeper.packs.shapes import is_single

Causes = Mapping[Key, Change]
"""Entries of the base pack, each with the change of the mod that it is in the way of."""

_MOST_NAMED = 8


class Fitting:
    """Applies `changes` to the layer, with the entries `undone` as the release had them.

    `earlier` is what moved for the mods below, and `peers` are the mods that know no more of the
    base pack than this one, itself included.
    """

    def __init__(
        self,
        layer: Layer,
        changes: Sequence[Change],
        release: Release,
        earlier: Sequence[Moves],
        peers: frozenset[str],
        undone: Causes,
    ) -> None:
        self.layer, self._release, self._peers = layer, release, peers
        self._changes, self._base = changes, layer.below.base
        self.moves = self._move_ids()
        self._before = dict(layer.drafts)
        self._undo(undone, (*earlier, self.moves))
        layer.apply(changes)
        self._complete_single_tables()
        self._move_ranks()
        self.yielding = dict(self._taken_symbols())
        """The base pack's mines that must take another symbol, with the keys they began with."""
        layer.finish(relettered={key.id for key in self.yielding})

    def in_the_way(self) -> Causes:
        """The entries that have changed since the release, and that the mod cannot load beside."""
        suspects = dict(self.layer.conflicts) | dict(self._reworked_powers())
        for lack, cause in self.layer.lacks:
            suspects |= dict.fromkeys(self._could_make_good(lack), cause)
        return {key: cause for key, cause in suspects.items() if self._can_undo(key)}

    def _note(self, change: Change, message: str, field: KeyPath = ()) -> None:
        self.layer.notes.append(change.problem(message, field))

    def _move_ids(self) -> Moves:
        layer, ids = self.layer, dict[Key, str]()
        taken = {*layer.drafts, *(change.key for change in self._changes)}
        for change in self._changes:
            key, old = change.key, layer.drafts.get(change.key)
            clashes = change.verb is Verb.ADD and old and old.history[0].pack == self._base
            if clashes and key.id and key not in ids and key not in self._release.entries:
                ids[key] = spare_id(key, self._base, taken)
                taken.add(Key(key.type, ids[key]))
                self._note(
                    change,
                    "The base pack now has this id too. This entry keeps it, and the base "
                    f'pack\'s goes by "{ids[key]}".',
                )
        moves = Moves(layer.pack.id, ids)
        for key, draft in list(layer.drafts.items()) if ids else ():
            renamed = moves.renamed_in(draft)
            if key in ids:
                layer.put(key, None)
                layer.put(Key(key.type, ids[key]), renamed)
            elif renamed != draft:
                layer.put(key, renamed)
        return moves

    def _can_undo(self, key: Key) -> bool:
        draft = self._before.get(key)
        if draft is None or draft.history[0].pack != self._base:
            return False
        if any(change.verb is Verb.REPLACE for change in draft.history):
            return False
        released = self._release.entries.get(draft.history[0].key)
        if released:
            return released.data != draft.history[0].data
        # A mod that changes a newer entry was written with it in sight, and its fault is its own.
        return not is_single(key.type) and all(change.key != key for change in self._changes)

    def _undo(self, undone: Causes, moves: Sequence[Moves]) -> None:
        told: dict[tuple[Key, bool], list[Key]] = {}
        causes = {cause.key: cause for cause in undone.values()}
        for key, cause in undone.items():
            draft = self._before[key]
            if released := self._release.entries.get(draft.history[0].key):
                for move in moves:
                    released = move.followed_by(released)
                self.layer.put(key, draft.redone_on(released))
            else:
                self.layer.leave_out(key, cause)
            told.setdefault((cause.key, released is None), []).append(key)
        for (cause_key, is_new), keys in told.items():
            message = (
                f"This does not fit what the base pack has added, so it leaves out {_named(keys)}."
                if is_new
                else f"This does not fit what the base pack has reworked, so it keeps "
                f"{_named(keys)} as in the format that this mod is written for."
            )
            self._note(causes[cause_key], message)

    def _reworked_powers(self) -> Iterator[tuple[Key, Change]]:
        """A patch that takes tables out of a list means those that its author saw there."""
        for change in self._changes:
            draft = self._before.get(change.key)
            if change.verb is not Verb.PATCH or draft is None:
                continue
            now = draft.history[0]
            for name in _taken_from(change.data):
                released = self._release.entries.get(now.key)
                then = released.data.get(name) if released else None
                has_tables = isinstance(then, list) and any(isinstance(i, dict) for i in then)
                if has_tables and then != now.data.get(name):
                    yield change.key, change

    def _could_make_good(self, lack: Lack) -> Iterator[Key]:
        if lack.type == "ranks":
            yield from (key for key in self._before if key.type == "ranks")
        elif lack.sea:
            yield Key("seas", lack.sea)
            patched = {change.key for change in self._changes if change.verb is Verb.PATCH}
            for key, entry in self._release.entries.items():
                seas = entry.data.get("seas")
                was_there = isinstance(seas, list) and lack.sea in seas
                is_left = key.type == lack.type and key in self.layer.drafts
                if is_left and (was_there or key in patched):
                    yield key
        else:
            yield from (key for key, _ in lack.suspects[:1])

    def _complete_single_tables(self) -> None:
        """A whole `[voyage]` cannot have set the fields and stats that came later."""
        for key, before in self._before.items():
            draft = self.layer.drafts.get(key)
            if is_single(key.type) and draft and draft is not before:
                released = self._release.entries.get(key)
                data = _completed(draft.data, before.data, released.data if released else {})
                self.layer.put(key, replace(draft, data=data))

    def _move_ranks(self) -> None:
        """Ranks that the mod cannot know follow straight on from the highest that it can."""
        changes = [change for change in self._changes if change.key.type == "ranks"]
        if not changes:
            return
        newer, known = dict[Key, int](), set[int]()
        for key, draft in self.layer.drafts.items():
            if key.type == "ranks" and isinstance(level := draft.data.get("level"), int):
                if self._is_newer_rank(draft):
                    newer[key] = level
                else:
                    known.add(level)
        first_free = next(level for level in count() if level not in known)
        lowest = min(newer.values(), default=first_free)
        shift = first_free - lowest
        if shift == 0 or (shift < 0 and max(known, default=0) > first_free):
            return
        cause = next((c for c in changes if c.data.get("level") == lowest), changes[0])
        for key, level in newer.items():
            if level + shift > TOP_LEVEL:
                self.layer.leave_out(key, cause)
            else:
                draft = self.layer.drafts[key]
                self.layer.put(key, replace(draft, data=draft.data | {"level": level + shift}))
        self.moves = replace(self.moves, above=lowest - 1, levels=shift)
        self._note(
            cause,
            f"The base pack now has ranks from level {lowest} on. They follow this mod's ranks, "
            f"from level {first_free}, as far as level {TOP_LEVEL}.",
            ("level",) if "level" in cause.data else (),
        )

    def _is_newer_rank(self, draft: Draft) -> bool:
        author = next(change for change in reversed(draft.history) if "level" in change.data)
        level = author.data["level"]
        return author.pack not in self._peers and (
            isinstance(level, int) and level > self._release.top_rank
        )

    def _taken_symbols(self) -> Iterator[tuple[Key, Key]]:
        owners = {
            draft.data["symbol"]: (key, draft.history[0].key)
            for key, draft in self.layer.drafts.items()
            if key.type == "mines" and "symbol" in draft.data
            if draft.origin(("symbol",)).pack == self._base
        }
        for change in self._changes:
            symbol = change.data.get("symbol") if change.key.type == "mines" else None
            if isinstance(symbol, str) and symbol in owners and symbol not in self._release.symbols:
                yield owners[symbol]
                self._note(
                    change,
                    f'The base pack now has this symbol too, for "{owners[symbol][0].id}". '
                    "This mine keeps it, and that one takes a spare letter.",
                    ("symbol",),
                )


def _taken_from(patch: Data) -> Iterator[str]:
    """The fields from which a patch may take something away."""
    for name, value in patch.items():
        if name == UNSET and isinstance(value, list):
            yield from map(str, value)
        elif isinstance(value, list) or (isinstance(value, dict) and value.keys() != {APPEND}):
            yield name


def _completed(data: Data, now: Data, then: Data) -> Data:
    """The data, with whatever `now` has that `then` lacked."""
    data = dict(data)
    for name, value in now.items():
        own, old = data.get(name), then.get(name)
        if old is None:
            data.setdefault(name, value)
        elif isinstance(own, dict) and isinstance(value, dict) and isinstance(old, dict):
            data[name] = _completed(own, value, old)
    return data


def _named(keys: Sequence[Key]) -> str:
    names = sorted(map(str, keys))
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} others"]
    return listed(names)
