"""How often each pattern was there to be found, and how often the player found it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from roguesweeper.campaign.saved_types import (
    BigAmount,
    RunId,
)
from roguesweeper.solver.grading.grades import InsightPattern

MOST_VOYAGES = 100
"""Past so many, the oldest voyages are added together."""
LATELY = 5
"""How many voyages make up the player's present form."""


class Seen(NamedTuple):
    there: int = 0
    found: int = 0

    @property
    def share(self) -> float:
        return self.found / self.there if self.there else 0.0


@dataclass(frozen=True)
class Sightings:
    """Those of one voyage, on the islands that it has left."""

    run: RunId
    through: BigAmount
    """The voyage's count of actions on leaving the last of them."""
    there: Mapping[InsightPattern, BigAmount]
    found: Mapping[InsightPattern, BigAmount]

    def plus(self, other: Sightings) -> Sightings:
        there, found = Counter(self.there), Counter(self.found)
        there.update(other.there)
        found.update(other.found)
        return replace(other, there=dict(there), found=dict(found))


def with_island(voyages: Sequence[Sightings], island: Sightings) -> tuple[Sightings, ...]:
    """The island added to its voyage, which becomes the latest. Twice is the same as once."""
    earlier = next((voyage for voyage in voyages if voyage.run == island.run), None)
    if earlier and earlier.through >= island.through:
        return tuple(voyages)
    kept = [voyage for voyage in voyages if voyage is not earlier]
    kept.append(earlier.plus(island) if earlier else island)
    if len(kept) > MOST_VOYAGES:
        kept[:2] = [kept[0].plus(kept[1])]
    return tuple(kept)


def seen(voyages: Iterable[Sightings], pattern: InsightPattern) -> Seen:
    pairs = [(it.there.get(pattern, 0), it.found.get(pattern, 0)) for it in voyages]
    return Seen(*map(sum, zip(*pairs, strict=True)))
