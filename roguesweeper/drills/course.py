"""Which drills come, and in what order."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from roguesweeper.campaign.sightings import LATELY, Seen, Sightings, seen
from roguesweeper.drills.dealer import Drill, numbered
from roguesweeper.drills.topics import PATTERNS, Topic

IN_A_ROW = 3
"""How many drills of one topic come before the next topic's."""


@dataclass(frozen=True)
class Course:
    """An endless series that goes round its topics."""

    topics: Sequence[Topic]
    seed: str

    def topic(self, place: int) -> Topic:
        return self.topics[place // IN_A_ROW % len(self.topics)]

    def drill(self, place: int) -> Drill:
        """A topic's drills are the same for a seed, whatever other topics come between."""
        rounds = place // (IN_A_ROW * len(self.topics))
        return numbered(self.topic(place), self.seed, rounds * IN_A_ROW + place % IN_A_ROW)


def form_at(topic: Topic, voyages: Sequence[Sightings]) -> Seen:
    """How often a pattern was there and was found: lately, or ever if it has not come up lately."""
    if topic.table != PATTERNS or topic.pattern is None:
        return Seen()
    lately = seen(voyages[-LATELY:], topic.pattern)
    return lately if lately.there else seen(voyages, topic.pattern)


def weakest_first(topics: Sequence[Topic], voyages: Sequence[Sightings]) -> list[Topic]:
    """The patterns that were missed, by the share found; then those not met; then the rest.

    One that takes a rule is left out until a voyage has brought it.
    """

    def strength(topic: Topic) -> tuple[int, float]:
        there, found = form_at(topic, voyages)
        # As if each had been found once and missed once, so that one slip does not rank first.
        return (0 if found < there else 2 if there else 1), (found + 1) / (there + 2)

    patterns = (topic for topic in topics if topic.table == PATTERNS)
    met = (topic for topic in patterns if topic.is_plain or form_at(topic, voyages).there)
    return sorted(met, key=strength)
