"""The terms of sailing now, found by rehearsing it on the view so that they cannot be wrong."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from roguesweeper.campaign.ashore.leaving import leave, tally
from roguesweeper.campaign.ashore.scoring import drop_wind
from roguesweeper.campaign.powers.sources import in_play
from roguesweeper.campaign.score import Score
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import (
    BonusEarned,
    Cause,
    CoinsChanged,
    HullChanged,
    Reason,
    ScoreChanged,
    Source,
)
from roguesweeper.engine.figures import Exact


class ScoreLine(NamedTuple):
    """One cause's part in a score."""

    cause: Cause
    haul: Exact
    wind: Exact
    factor: Fraction | None = None
    """What the haul or the wind was multiplied by at the tally, if it was."""


@dataclass(frozen=True)
class Tally:
    played: tuple[ScoreLine, ...]
    """What the rules, and then each entry, added while the island was played."""
    closing: tuple[ScoreLine, ...]
    """What each entry adds at the tally, in the order of firing."""
    score: Score
    """After all of them."""


@dataclass(frozen=True)
class Departure:
    payments: tuple[CoinsChanged, ...] = ()
    hull_changes: tuple[HullChanged, ...] = ()
    earns_bonus: bool = False
    ends_voyage: bool = False

    @property
    def coins(self) -> int:
        return sum(payment.by for payment in self.payments)

    @property
    def hull(self) -> int:
        """How much is lost, before any is mended."""
        return -sum(min(0, change.by) for change in self.hull_changes)


def tally_now(view: VoyageView) -> Tally:
    """The score that sailing now would make."""
    turn, played = _rehearsal(view), view.ashore().visit.score
    tally(turn)
    order = [".".join(source) for source, _ in in_play(view)]
    names = sorted(played.shares, key=lambda name: order.index(name) if name in order else -1)
    changes = (event for event in turn.events if isinstance(event, ScoreChanged))
    return Tally(
        tuple(ScoreLine(_cause(name), *played.shares[name]) for name in names),
        tuple(ScoreLine(it.cause, it.haul, it.wind, it.factor) for it in changes),
        turn.visit.score,
    )


def wind_after_a_slip(view: VoyageView) -> Exact:
    """That of `tally_now`, had a hit or a lucky move just cost its share."""
    turn = _rehearsal(view)
    drop_wind(turn, Reason.HIT)
    tally(turn)
    return turn.visit.score.wind


def departure(view: VoyageView) -> Departure:
    turn = _rehearsal(view)
    leave(turn)
    return Departure(
        payments=tuple(event for event in turn.events if isinstance(event, CoinsChanged)),
        hull_changes=tuple(event for event in turn.events if isinstance(event, HullChanged)),
        earns_bonus=BonusEarned() in turn.events,
        ends_voyage=turn.view.hull == 0,
    )


def _rehearsal(view: VoyageView) -> Turn:
    turn = Turn.rehearsal(view)
    # A migrated save can open with a moored chest unclaimed, which sailing then claims.
    turn.rehearses_claims = bool(view.ashore().visit.moorings)
    return turn


def _cause(name: str) -> Cause:
    table, dot, entry = name.partition(".")
    return Source(table, entry) if dot else Reason(name)
