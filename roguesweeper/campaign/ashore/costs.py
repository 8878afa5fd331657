"""The cost of each action on an island, read from the view so that it can be shown first."""

from dataclasses import dataclass

from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.state import Chest, VoyageView
from roguesweeper.engine.grid import Cell
from roguesweeper.packs.vocabulary.stats import Stat


@dataclass(frozen=True)
class Cost:
    tide: int = 0
    hull: int = 0
    storm_digs: int = 0
    """How far it moves the storm's count."""


def dig_cost(view: VoyageView, cell: Cell) -> Cost:
    if not view.ashore().visit.has_tide:
        return Cost()
    return _toil(view, value(view, Stat.DIG_COST, moment=Moment(cell)))


def hoist_tide(view: VoyageView, strongbox: Chest) -> int:
    return value(view, Stat.HOIST_COST, strongbox.heft)


def hoist_cost(view: VoyageView, strongbox: Chest) -> Cost:
    return _toil(view, hoist_tide(view, strongbox))


def _toil(view: VoyageView, price: int) -> Cost:
    """Each point that the tide cannot pay counts as a dig in the storm."""
    tide = view.ashore().visit.tide
    if price <= tide:
        return Cost(price)
    interval = value(view, Stat.STORM_INTERVAL)
    waves = (price - tide + interval - storm_countdown(view)) // interval
    return Cost(tide, waves, storm_digs=price - tide)


def storm_countdown(view: VoyageView) -> int:
    """Which dig in the storm will be the next to cost hull: 1 for the very next."""
    return max(1, value(view, Stat.STORM_INTERVAL) - view.ashore().visit.storm_digs)


def hit_cost(view: VoyageView, cell: Cell, mine: str) -> Cost:
    """What hitting that kind there would cost beyond the dig, before the kind's own effects."""
    moment = Moment(cell, mine)
    tide = value(view, Stat.HIT_TIDE, moment=moment) if view.ashore().visit.has_tide else 0
    return Cost(tide, value(view, Stat.HIT_HULL, moment=moment))


def slip_wind(view: VoyageView) -> int:
    """The wind that a hit or a lucky dig would cost."""
    score = view.ashore().visit.score
    wind = score.wind if score else 0
    return max(0, wind - max(1, wind * value(view, Stat.WIND_KEPT) // 100))


def next_hint(view: VoyageView) -> Stat | None:
    """The price that the next hint is sold at; None once both steps are bought."""
    advice = view.ashore().visit.advice
    steps = {"where": Stat.HINT_WHY_PRICE, "why": None}
    return steps.get(advice.kind if advice else "", Stat.HINT_WHERE_PRICE)


def hint_price(view: VoyageView) -> int:
    """Never more than the purse holds, so that no player is left with only a guess."""
    step = next_hint(view)
    return min(view.coins, value(view, step)) if step else 0
