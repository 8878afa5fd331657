"""What a voyage has done so far, for its ending and the logbook."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from roguesweeper.campaign.saved_types import Amount, BigAmount, EntryName, Index
from roguesweeper.campaign.score import IslandResult, best_of, voyage_score
from roguesweeper.packs.fields import Id
from roguesweeper.solver.grading.grades import InsightPattern


class Total(StrEnum):
    """What a voyage counts for the logbook."""

    ISLANDS = "islands"
    GOALS = "goals"
    BOSSES = "bosses"
    DIGS = "digs"
    HITS = "hits"
    WAVES = "waves"
    CHESTS = "chests"
    CLEARS = "clears"
    BOUNTIES = "bounties"
    """Nothing adds to it. Saves and profiles from before version 2.0.0 may hold a count."""
    TOOL_USES = "tool_uses"
    HINTS = "hints"
    COINS = "coins"
    INSIGHTS = "insights"
    LUCKY = "lucky"
    FIRES = "fires"
    MINES_FIRED = "mines_fired"
    FOES_SUNK = "foes_sunk"


@dataclass(frozen=True)
class Waypoint:
    """The boat on leaving a stop, or at the end of the voyage."""

    sea: Index
    lane: Index
    hull: Amount
    coins: Amount


@dataclass(frozen=True)
class Record:
    trail: tuple[Waypoint, ...] = ()
    totals: Mapping[Total, BigAmount] = field(default_factory=dict)
    met: tuple[EntryName, ...] = ()
    """Each mine, foe, rule, relic and tool seen, as "mines.keg", in the order of meeting."""
    triggered: Mapping[Id, BigAmount] = field(default_factory=dict)
    """How often each relic has had an effect."""
    islands: tuple[IslandResult, ...] = ()
    patterns: Mapping[InsightPattern, BigAmount] = field(default_factory=dict)
    """How many insights of each pattern were found."""

    @property
    def score(self) -> int:
        return voyage_score(self.islands)

    @property
    def mistakes(self) -> int:
        """The hits, misfires and lucky moves."""
        return self.totals.get(Total.HITS, 0) + self.totals.get(Total.LUCKY, 0)

    @property
    def best_island(self) -> IslandResult | None:
        return best_of(self.islands)
