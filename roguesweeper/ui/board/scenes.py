"""A chain going off link by link, and what it does to foes, as frames to be shown in turn."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from roguesweeper.engine.firing import Blast
from roguesweeper.engine.grid import Cell
from roguesweeper.foes.fleet import Blow, Fleet
from roguesweeper.ui.board.overlay import Overlay, ShotPreview
from roguesweeper.ui.board.pieces import Flash, Pieces, pieces_of

_LINK_FRAMES, _CHAIN_FRAMES = 4, 24
"""A link takes so many frames, or fewer if the whole chain would take more than its own."""
_SINKING = (("✶", "text", 2), ("\\✶/", "gold", 3), ("°o°", "tide", 3), ("° °", "tide", 2))
_REWARD_FRAMES, _ARRIVAL_FRAMES = 12, 4


class Scene(NamedTuple):
    """One frame, which stands in for the board as it now is."""

    pieces: Pieces
    unfired: Sequence[Cell] = ()
    """These are drawn as they were before the move."""


def chain_scenes(
    before: Overlay, blasts: Sequence[Blast], blows: Sequence[Blow], rewards: Mapping[int, str]
) -> list[Scene]:
    """`before` has the foes as the chain found them; `rewards` are by a sunk foe's number."""
    frames = max(1, min(_LINK_FRAMES, _CHAIN_FRAMES // len(blasts)))
    flashes: dict[int, dict[Cell, Flash]] = {}
    for link, blast in enumerate(blasts):
        for frame in range(link * frames, (link + 1) * frames):
            flashes.setdefault(frame, {})[blast.mine] = Flash("✶", "gold")
    for blow in blows:
        story = _fate(blow, rewards.get(blow.foe.number, ""))
        for frame, (everywhere, flash) in enumerate(story, blow.link * frames + 1):
            cells = blow.foe.cells if everywhere else [blow.foe.cell]
            flashes.setdefault(frame, {}).update(dict.fromkeys(cells, flash))
    scenes = []
    for frame in range(max(flashes) + 1):
        link = frame // frames
        fleet = _after(before.fleet, [it for it in blows if it.link * frames < frame])
        pieces = pieces_of(
            replace(before, fleet=fleet, shot=ShotPreview(tuple(blasts[link : link + 1])))
        )
        unfired = [blast.mine for blast in blasts[link + 1 :]]
        scenes.append(Scene(_with(pieces, flashes.get(frame, {})), unfired))
    return scenes


def arrival_scenes(after: Overlay, flashes: Mapping[Cell, Flash]) -> list[Scene]:
    """Each aim that a foe has reached blinks."""
    if not flashes:
        return []
    pieces = pieces_of(after)
    lit = [Scene(_with(pieces, flashes))] * _ARRIVAL_FRAMES
    return [*lit, Scene(pieces), Scene(pieces), *lit]


def _fate(blow: Blow, reward: str) -> list[tuple[bool, Flash]]:
    """A flash for each frame, and whether it covers the whole of a body."""
    if not blow.sinks:
        return [(True, Flash("✗", "text"))] * 3
    story = [(True, Flash(text, tone)) for text, tone, frames in _SINKING for _ in range(frames)]
    return story + [(False, Flash(reward, "gold"))] * (_REWARD_FRAMES if reward else 0)


def _after(fleet: Fleet, blows: Sequence[Blow]) -> Fleet:
    pips = {blow.foe.number: blow.foe.pips - blow.force for blow in blows}
    foes = (replace(foe, pips=pips.get(foe.number, foe.pips)) for foe in fleet.foes)
    return replace(fleet, foes=tuple(foe for foe in foes if foe.pips > 0))


def _with(pieces: Pieces, flashes: Mapping[Cell, Flash]) -> Pieces:
    return {**pieces, **{cell: (flash,) for cell, flash in flashes.items()}}
