"""What score, hull and tide are worth in coins at this point of a voyage."""

from math import exp, log, log1p
from typing import NamedTuple

from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.state import Stop, VoyageView
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.vocabulary.stats import Stat

SCORE = 20
"""Score for its own sake: one percent more on an island is worth a hundredth of this."""
SPARE_TIDE = 1.4
"""More than the coin that it pays, since it may also buy the way to a chest."""
DIGS_A_CHARGE = 2.5
"""What the use of a tool usually saves."""
SUNK = -2000
_SCARCITY = 8
"""With this much hull, a point of it is worth two repairs."""
_LAST_COINS = 0.05
"""What a coin is worth once no port is left to spend it in."""
_WORN = 4
_LUCK = 0.2
"""How far the logarithm of a score strays from what was foreseen."""


class Terms(NamedTuple):
    """What hangs on an island's score."""

    quota: float
    shortfall: float
    """The worth of the hull that scoring nothing would cost."""
    rewards: tuple[tuple[float, float], ...]
    """The score that earns each, and its worth."""

    def worth(self, score: float) -> float:
        """Of a score that is only foreseen. Far under quota, each doubling still counts alike."""
        size = log(max(score, 1e-9))
        worth = SCORE * size
        if self.quota:
            worth -= self.shortfall * excess(log(self.quota) - size, _LUCK)
        for needed, reward in self.rewards:
            worth += reward * chance_over(size - log(needed), _LUCK) if needed else 0
        return worth


def excess(margin: float, spread: float) -> float:
    """The mean of `max(0, margin)`, where luck moves the margin by about `spread`."""
    return max(0, margin) + spread * log1p(exp(-abs(margin) / spread))


def chance_over(margin: float, spread: float) -> float:
    """The chance that such a margin is above 0."""
    return 1 / (1 + exp(min(50, -margin / spread)))


def stops_ahead(view: VoyageView) -> list[list[Stop]]:
    """The stops of this sea that can still be reached, step by step."""
    lanes, steps = set(view.onward), []
    for step in view.chart[len(view.path) :]:
        steps.append([step[lane] for lane in sorted(lanes)])
        lanes = {lane for stop in steps[-1] for lane in stop.onward}
    return steps


def port_before_boss(view: VoyageView) -> bool:
    return any(stop.kind is StopKind.PORT for step in stops_ahead(view) for stop in step)


def coins_have_a_future(view: VoyageView) -> bool:
    return view.sea + 1 < len(view.charts) or port_before_boss(view)


def coin_rate(view: VoyageView) -> float:
    """Of a coin that is kept for a later port."""
    return 1 if coins_have_a_future(view) else _LAST_COINS


def hull_rate(view: VoyageView, hull: float | None = None) -> float:
    """The worth of the last point of that much hull: a repair, and more the nearer to sinking."""
    return _repair(view) * (1 + _SCARCITY / max(1, view.hull if hull is None else hull))


def hull_worth(view: VoyageView, hull: float) -> float:
    """Of all its points together."""
    if hull < 1:
        return SUNK * min(1, 1 - hull) + _repair(view) * hull
    return _repair(view) * (hull + _SCARCITY * log(hull))


def boss_tide_rate(view: VoyageView) -> float:
    """Tide at a boss is worth the hull that the storm would take from a worn boat."""
    return hull_rate(view, _WORN) / view.content.voyage.start_of(Stat.STORM_INTERVAL)


def storm_dig_rate(view: VoyageView) -> float:
    """What a dig in the storm costs on the current island."""
    return hull_rate(view) / value(view, Stat.STORM_INTERVAL)


def _repair(view: VoyageView) -> int:
    return view.content.voyage.start_of(Stat.REPAIR_PRICE)
