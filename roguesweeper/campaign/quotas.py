"""A stop's quota, what falling short of it costs, and what passing it pays.

The chart and the island read the same.
"""

from fractions import Fraction
from typing import NamedTuple

from roguesweeper.campaign.open_sea import quota_factor, seas_out
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.state import Stop, VoyageView
from roguesweeper.engine.figures import rounded
from roguesweeper.packs.models.places import Elite, StopKind
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.packs.vocabulary.stats import Stat

_DIGITS = 2
"""A quota is a round number, with so many leading digits."""


class Reward(NamedTuple):
    """What a score of so much earns, on sailing after the goal."""

    score: int
    effects: tuple[AnyEffect, ...]
    is_elite_prize: bool = False
    """If not, it is a bonus."""


def quota_of(view: VoyageView, step: int, lane: int) -> int:
    """The quota of a stop on this chart, were the boat to land there now; 0 if it has none."""
    content, stop = view.content, view.chart[step][lane]
    if stop.kind not in (StopKind.ISLAND, StopKind.BOSS):
        return 0
    sea = content.seas[content.voyage.seas[view.sea - seas_out(view)]]
    island = stop.template(content)
    growth = _grown(sea.quota_rise, step) * _grown(sea.quota_per_rank, view.rank)
    share = Fraction(sea.quota, 100) * Fraction(island.demand, 100) * growth
    if elite := elite_terms(view, stop):
        share *= Fraction(elite.demand, 100)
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


def elite_terms(view: VoyageView, stop: Stop) -> Elite | None:
    return view.content.seas[view.sea_id].elite if stop.elite else None


def rewards_at(view: VoyageView, step: int, lane: int) -> list[Reward]:
    """Those of a stop on this chart, were the boat to land there now, from the lowest up."""
    stop = view.chart[step][lane]
    return _rewards(view, stop, quota_of(view, step, lane), bonus_score(view, step, lane))


def rewards_here(view: VoyageView) -> list[Reward]:
    """Those of the island that the boat is at, from the lowest up."""
    score = view.ashore().visit.score
    return _rewards(view, view.stop, score.quota, score.bonus_at) if view.stop else []


def ends_the_voyage(view: VoyageView, stop: Stop) -> bool:
    return stop.kind is StopKind.BOSS and view.sea + 1 == len(view.charts)


def _rewards(view: VoyageView, stop: Stop, quota: int, bonus_at: int) -> list[Reward]:
    island, elite = stop.template(view.content), elite_terms(view, stop)
    higher = island.higher_bonuses
    if higher is None:
        higher = () if ends_the_voyage(view, stop) else view.content.voyage.higher_bonuses
    rewards = [Reward(quota, elite.prize, is_elite_prize=True)] if elite else []
    rewards += [Reward(bonus_at, island.bonus)] if bonus_at and island.bonus else []
    rewards += [Reward(quota * bonus.at // 100, bonus.do) for bonus in higher if quota]
    return sorted(rewards, key=lambda reward: reward.score)


def shortfall_hull(most: int, score: int, quota: int) -> int:
    """The hull lost for a missed quota: `most` times the share that is missing, rounded up."""
    return -(-most * (quota - score) // quota) if score < quota else 0


def _grown(percent: int, times: int) -> Fraction:
    return Fraction(100 + percent, 100) ** times
