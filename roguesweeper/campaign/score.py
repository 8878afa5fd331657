"""An island's score as it stands: its haul, its wind, and the insights behind them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from roguesweeper.solver.grading.credit import Credit
from roguesweeper.solver.grading.grades import InsightPattern

MAX_FACTOR = 10**150
"""Neither the haul nor the wind grows past this, so that no mod can make one too long to write."""
MAX_SHARE = MAX_FACTOR**2
"""Shares that cancel out could grow without end, so past this they are folded into one."""


class Share(NamedTuple):
    """What one cause has added to the score's two factors, or taken from them."""

    haul: int = 0
    wind: int = 0


class Found(NamedTuple):
    """An insight that was paid for."""

    pattern: InsightPattern
    depth: int


@dataclass(frozen=True)
class Score:
    quota: int = 0
    """0 if the island has none."""
    bonus_at: int = 0
    """The score that earns the island's bonus; 0 if it has none."""
    shares: Mapping[str, Share] = field(default_factory=dict)
    """By cause: a `Reason`, or an entry such as "relics.tide_glass"."""
    found: tuple[Found, ...] = ()
    insight_run: int = 0
    plain_run: int = 0
    plain_digs: int = 0
    lucky_digs: int = 0
    credit: Credit = ()
    """What has been paid for or given away by a hint, and so is plain."""

    @property
    def haul(self) -> int:
        return sum(share.haul for share in self.shares.values())

    @property
    def wind(self) -> int:
        return sum(share.wind for share in self.shares.values())

    @property
    def total(self) -> int:
        return self.haul * self.wind


@dataclass(frozen=True)
class IslandResult:
    """How an island or a boss went, once the boat has left it or sunk there."""

    sea: int
    name: str
    boss: bool
    goal_met: bool
    score: int
    quota: int
    digs: int
    insights: int
    lucky: int
    hull_lost: int


def voyage_score(islands: Iterable[IslandResult]) -> int:
    return sum(island.score for island in islands)


def best_of(islands: Iterable[IslandResult]) -> IslandResult | None:
    """The one that scored most, if any scored."""
    return max((it for it in islands if it.score), key=lambda it: it.score, default=None)
