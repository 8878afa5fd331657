"""Laying mods of any format over the base pack, one after another."""

from collections.abc import Collection, Sequence
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from roguesweeper.packs.growth.fitting import Causes, Fitting
from roguesweeper.packs.growth.moves import Moves, with_spare_symbols
from roguesweeper.packs.growth.prices import forgive_prices
from roguesweeper.packs.growth.releases import release_of
from roguesweeper.packs.merging.layers import Layer, Stack
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.problems import Problem
from roguesweeper.packs.reading.changes import Change, Key
from roguesweeper.packs.reading.pack import Pack

_OLD_PRICE = (
    "In format 1 this takes what there is, and the rest is done even if it is not paid in full. "
    "From format 2 on, a price that cannot be paid buys nothing. Write up_to = true to keep this."
)


class Stacker:
    """Keeps the sound mods, and what moved aside for them. `copies` holds the releases."""

    def __init__(self, base: Stack, copies: Path) -> None:
        self._stack, self._copies = base, copies
        self._formats: dict[str, int] = {}
        self._moves: list[Moves] = []
        self._yielding: set[Key] = set()

    def add(self, mod: Pack, required: Collection[str], *, blind: bool) -> Layer:
        """The mod's layer. One with problems leaves no trace, nor does a `blind` one."""
        changes, notes = self._as_meant(mod, required), list[Problem]()
        if mod.format == 1:
            changes = [_with_old_prices(change, notes) for change in changes]
        fitting = self._fitted(mod, changes, blind)
        layer = fitting.layer if fitting else Layer.whole(self._stack, mod, changes, blind=blind)
        layer.notes += notes
        if not layer.problems and not blind:
            self._stack = layer.stack
            self._formats[mod.id] = mod.format
            if fitting:
                self._moves.append(fitting.moves)
                self._yielding.update(fitting.yielding.values())
        return layer

    @property
    def stack(self) -> Stack:
        return self._stack

    def content(self) -> Content:
        """Symbols move last, so that every lesson is drawn with those that its author knew."""
        stack = self._stack
        assert stack.content
        yielding = [
            key.id
            for key, draft in stack.drafts.items()
            if draft.history[0].key in self._yielding and draft.history[0].pack == stack.base
        ]
        return with_spare_symbols(stack.content, yielding) if yielding else stack.content

    def _as_meant(self, mod: Pack, required: Collection[str]) -> Sequence[Change]:
        """A newer mod means the base pack's entry, unless it requires the mod that took the id."""
        changes = mod.body.changes
        for moves in self._moves:
            if moves.mod not in required and self._formats[moves.mod] < mod.format:
                changes = [moves.followed_by(change) for change in changes]
        return changes

    def _fitted(self, mod: Pack, changes: Sequence[Change], blind: bool) -> Fitting | None:
        """Undoing one entry can put others in the way, so it is tried until no more are."""
        release = release_of(self._copies, mod.format)
        if release is None:
            return None
        peers = frozenset((mod.id, *(m for m, n in self._formats.items() if n <= mod.format)))
        undone: Causes = {}
        while True:
            layer = Layer(self._stack, mod, blind=blind)
            fitting = Fitting(layer, changes, release, self._moves, peers, undone)
            in_the_way = fitting.in_the_way()
            if in_the_way.keys() <= undone.keys():
                return fitting
            undone = {**in_the_way, **undone}


def _with_old_prices(change: Change, notes: list[Problem]) -> Change:
    data = deepcopy(change.data)
    notes += (change.problem(_OLD_PRICE, path) for path in forgive_prices(data))
    return replace(change, data=data)
