"""What a stop asks, and what falling short of it costs. The chart and the island read the same."""

from fractions import Fraction

from roguesweeper.campaign.open_sea import quota_factor, seas_out
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.figures import rounded
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.vocabulary.stats import Stat

_DIGITS = 2
"""A quota is a round number, with so many leading digits."""


def quota_of(view: VoyageView, step: int, lane: int) -> int:
    """The quota of a stop on this chart, were the boat to land there now; 0 if it has none."""
    content, stop = view.content, view.chart[step][lane]
    if stop.kind not in (StopKind.ISLAND, StopKind.BOSS):
        return 0
    sea = content.seas[content.voyage.seas[view.sea - seas_out(view)]]
    island = stop.template(content)
    growth = _grown(sea.quota_rise, step) * _grown(sea.quota_per_rank, view.rank)
    share = Fraction(sea.quota, 100) * Fraction(island.demand, 100) * growth
    if not (asked := rounded(island.whole_score * share)):
        return 0
    quota = value(view, Stat.QUOTA, asked) * quota_factor(view)
    unit: int = 10 ** max(0, len(str(quota)) - _DIGITS)
    return rounded(Fraction(quota, unit)) * unit


def bonus_score(view: VoyageView, step: int, lane: int) -> int:
    """The score that earns that stop's bonus; 0 if it has none."""
    quota = quota_of(view, step, lane)
    has_bonus = quota and view.chart[step][lane].template(view.content).bonus
    return quota * value(view, Stat.BONUS_AT) // 100 if has_bonus else 0


def shortfall_hull(most: int, score: int, quota: int) -> int:
    """The hull lost for a missed quota: `most` times the share that is missing, rounded up."""
    return -(-most * (quota - score) // quota) if score < quota else 0


def _grown(percent: int, times: int) -> Fraction:
    return Fraction(100 + percent, 100) ** times
