"""An island's score as it stands: its haul, its wind, and the insights behind them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from pydantic import StrictBool, StrictStr

from roguesweeper.campaign.saved_insights import Depth, SavedInsights
from roguesweeper.campaign.saved_types import (
    Amount,
    FactorChange,
    Index,
    Points,
    SavedAs,
)
from roguesweeper.engine.figures import Exact, rounded, to_places
from roguesweeper.packs.fields import Name
from roguesweeper.solver.grading.grades import InsightPattern
from roguesweeper.solver.grading.insights import Insights

MAX_FACTOR = 10**150
"""Neither the haul nor the wind grows past this, so that no mod can make one too long to write."""
MAX_SHARE = MAX_FACTOR**2
"""Shares that cancel out could grow without end, so past this they are folded into one."""


class Share(NamedTuple):
    """What one cause has added to the score's two factors, or taken from them."""

    haul: Exact = 0
    wind: Exact = 0

    def plus(self, haul: Exact, wind: Exact) -> Share:
        return Share(to_places(self.haul + haul), to_places(self.wind + wind))


SavedShare = Annotated[Share, SavedAs(tuple[FactorChange, FactorChange], Share._make, tuple)]


@dataclass(frozen=True)
class Found:
    """An insight that was paid for."""

    pattern: InsightPattern
    depth: Depth
    in_storm: StrictBool = False


@dataclass(frozen=True)
class Score:
    quota: Points = 0
    """0 if the island has none."""
    bonus_at: Points = 0
    """The score that earns the island's bonus; 0 if it has none."""
    shares: Mapping[StrictStr, SavedShare] = field(default_factory=dict)
    """By cause: a `Reason`, or an entry such as "relics.tide_glass"."""
    found: tuple[Found, ...] = ()
    insight_run: Amount = 0
    plain_run: Amount = 0
    plain_digs: Amount = 0
    lucky_digs: Amount = 0
    longest_chain: Amount = 0
    """Of those fired outside the storm."""
    storm_counts: Mapping[StrictStr, Amount] = field(default_factory=dict)
    """How much of each measure or counter came from moves in the storm."""
    insights: SavedInsights = field(default_factory=Insights)
    """Those that wait, and what is plain because it has been paid for or told."""

    @property
    def haul(self) -> Exact:
        return to_places(sum(share.haul for share in self.shares.values()))

    @property
    def wind(self) -> Exact:
        return to_places(sum(share.wind for share in self.shares.values()))

    @property
    def total(self) -> int:
        """The one place where a score is rounded."""
        return rounded(self.haul * self.wind)


@dataclass(frozen=True)
class IslandResult:
    """How an island or a boss went, once the boat has left it or sunk there."""

    sea: Index
    name: Name
    boss: StrictBool
    goal_met: StrictBool
    score: Points
    quota: Points
    digs: Amount
    insights: Amount
    lucky: Amount
    hull_lost: Amount
    fires: Amount = 0
    sunk: Amount = 0
    arrived: Amount = 0
    best_chain: Amount = 0


def voyage_score(islands: Iterable[IslandResult]) -> int:
    return sum(island.score for island in islands)


def best_of(islands: Iterable[IslandResult]) -> IslandResult | None:
    """The island with the highest score; None if all scored 0."""
    return max((it for it in islands if it.score), key=lambda it: it.score, default=None)
