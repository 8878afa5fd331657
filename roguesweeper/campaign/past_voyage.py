"""A finished voyage, as the logbook keeps it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated

from pydantic import Field, StrictBool, StrictStr

from roguesweeper.campaign.open_sea import seas_out
from roguesweeper.campaign.pearls import pearls_earned
from roguesweeper.campaign.record import Waypoint
from roguesweeper.campaign.saved_types import AnyText, BigAmount, Index, RunId, Timestamp
from roguesweeper.campaign.score import IslandResult, best_of, voyage_score
from roguesweeper.campaign.state import Status, VoyageView
from roguesweeper.packs.fields import Line, Name
from roguesweeper.solver.grading.grades import InsightPattern

SavedTotals = Mapping[Annotated[StrictStr, Field(pattern=r"^[a-z_]{1,40}$")], BigAmount]


@dataclass(frozen=True)
class PastVoyage:
    """Holds names rather than ids, so that it still reads after its mod has gone."""

    ended: Timestamp
    seed: AnyText
    ship: Name
    rank: Index
    daily: StrictBool
    won: StrictBool
    place: Name
    """The sea in which it ended."""
    pearls: BigAmount
    relics: tuple[Name, ...]
    totals: SavedTotals
    trail: Annotated[tuple[Waypoint, ...], Field(min_length=1, max_length=99)]
    islands: tuple[IslandResult, ...] = ()
    patterns: Mapping[InsightPattern, BigAmount] = field(default_factory=dict)
    mods: tuple[Line, ...] = ()
    """Each as its name and version."""
    run: RunId | None = None
    """The id by which its review is found; None if version 1.0.0 recorded it."""
    challenge: Name | None = None
    short: StrictBool = False
    practice: StrictBool = False
    assists: tuple[Name, ...] = ()
    reach: BigAmount | None = None
    """How many islands of the open sea it passed, if it sailed on."""
    opened: tuple[Name, ...] = ()
    """The ships and relics that its deeds unlocked."""
    rank_opened: Index | None = None

    @property
    def score(self) -> int:
        return voyage_score(self.islands)

    @property
    def best_island(self) -> IslandResult | None:
        return best_of(self.islands)

    @property
    def best_chain(self) -> int:
        return max((island.best_chain for island in self.islands), default=0)

    @classmethod
    def of(cls, view: VoyageView, ended: datetime) -> "PastVoyage":
        """Of a voyage that sailed on, the trail and the score end at the win."""
        content, mode, seas = view.content, view.mode, view.content.voyage.seas
        islands = tuple(island for island in view.record.islands if island.sea < len(seas))
        passed = len(view.record.islands) - len(islands) - (view.status is Status.SUNK)
        return cls(
            ended=ended,
            seed=view.seed,
            ship=content.name_of("ships", view.ship),
            rank=view.rank,
            daily=view.daily,
            won=view.is_won,
            place=content.name_of("seas", seas[view.sea - seas_out(view)]),
            pearls=pearls_earned(view),
            relics=tuple(content.name_of("relics", relic) for relic in view.relics),
            totals={total.value: number for total, number in view.record.totals.items()},
            trail=tuple(waypoint for waypoint in view.record.trail if waypoint.sea < len(seas)),
            islands=islands,
            patterns=view.record.patterns,
            mods=tuple(map(str, view.mods)),
            challenge=mode.challenge and content.name_of("challenges", mode.challenge),
            short=mode.short,
            practice=mode.practice,
            assists=tuple(content.name_of("assists", assist) for assist in mode.assists),
            reach=max(0, passed) if mode.open_sea else None,
        )
