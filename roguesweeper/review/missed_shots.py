"""Proved chains that were not fired: at a foe that got through, or for far more than was had."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from roguesweeper.foes.fleet import Foe
from roguesweeper.foes.shots import Shot
from roguesweeper.review.finding import Finding, Kind

_FAR_BETTER, _LEAST_GAIN = 2, 10
"""A shot is far better if it adds so many times the haul, and at least so much more."""


def with_missed_shots(entries: Sequence[Finding]) -> tuple[Finding, ...]:
    """Each stands before the move that was made in its place."""
    missed: dict[int, Finding] = {}
    since: dict[int, int] = {}
    for end, foe, taken in _fates(entries):
        chances = list(_chances(entries, range(since.get(foe.number, 0), end + 1), foe))
        since[foe.number] = end + 1
        if not chances:
            continue
        place, shot = max(chances, key=lambda chance: chance[1].haul)
        if taken is None or shot.haul >= max(_FAR_BETTER * taken.haul, taken.haul + _LEAST_GAIN):
            there = entries[place]
            blank = Finding(Kind.MISSED_SHOT, there.position, there.before, there.move)
            found = replace(blank, cell=shot.chain[0], shot=shot, foe=foe, taken=taken)
            if place not in missed or taken is None:
                missed[place] = found
    pairs = ((missed.get(place), entry) for place, entry in enumerate(entries))
    return tuple(entry for pair in pairs for entry in pair if entry)


def _fates(entries: Sequence[Finding]) -> Iterator[tuple[int, Foe, Shot | None]]:
    """Where each harmful foe arrived or was sunk, with the chain that sank it."""
    for place, entry in enumerate(entries):
        if entry.kind is Kind.ARRIVAL and entry.foe:
            yield place, entry.foe, None
        elif entry.shot:
            sunk = (blow.foe for blow in entry.shot.sunk if not blow.foe.kind.is_friend)
            yield from ((place, foe, entry.shot) for foe in sunk)


def _chances(entries: Sequence[Finding], places: range, foe: Foe) -> Iterator[tuple[int, Shot]]:
    """Each shot that would have sunk it, in a position from which the player chose a move."""
    last_action = None
    for place in places:
        entry = entries[place]
        if entry.move and not entry.kind.is_missed and entry.move.action != last_action:
            last_action = entry.move.action
            for shot in entry.position.shots:
                if any(blow.foe.number == foe.number for blow in shot.sunk):
                    yield place, shot
