"""The cost of each action on an island, read from the view so that it can be shown first."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction

from roguesweeper.campaign.powers.effects import toll_of
from roguesweeper.campaign.powers.foretelling import costly, dearest_toll_on, toll_on
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.stats import exact_value, situation, value
from roguesweeper.campaign.powers.tolls import Loss, Toll, most
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn_events import Source
from roguesweeper.engine.figures import Exact, to_places
from roguesweeper.engine.grid import Cell
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat


@dataclass(frozen=True)
class Cost:
    tide: int = 0
    hull: int = 0
    storm_digs: int = 0
    """How far it moves the storm's count."""
    besides: Toll = field(default_factory=Toll)
    """Whatever else reactions take."""


def dig_cost(view: VoyageView, cell: Cell, price: Stat = Stat.DIG_COST) -> Cost:
    """The whole cost of a dig, with what reactions take for the storm and its waves."""
    own = own_cost(view, cell, price)
    return _with_toll(view, own, _weather_toll(view, own, cell))


def fire_cost(view: VoyageView, cell: Cell) -> Cost:
    return dig_cost(view, cell, Stat.FIRE_COST)


def own_cost(view: VoyageView, cell: Cell, price: Stat) -> Cost:
    """What a move at that price costs in tide and storm, without what reactions take."""
    if not view.ashore().visit.has_tide:
        return Cost()
    return _split_by_tide(view, value(view, price, moment=Moment(cell)))


def tool_toll(view: VoyageView, tool: str, cell: Cell) -> Toll:
    """What a use takes beside its charge."""
    moment = Moment(cell, tool=tool, before=view)
    own = toll_of(situation(view, moment), view.content.tools[tool].do, Source("tools", tool))
    return own + toll_on(view, Trigger.TOOL, moment)


def standing_tolls(view: VoyageView) -> dict[Trigger, Toll]:
    """What reactions take at moments that a dig may bring without warning, by the moment."""
    visit = view.ashore().visit
    tolls = {
        Trigger.CHEST: most(_dearest_claims(view)),
        Trigger.GOAL: Toll() if visit.goal_met else toll_on(view, Trigger.GOAL, Moment()),
        Trigger.CLEAR: Toll() if visit.cleared else toll_on(view, Trigger.CLEAR, Moment()),
        Trigger.STORM: toll_on(view, Trigger.STORM, Moment()) if visit.tide else Toll(),
    }
    return {trigger: toll for trigger, toll in tolls.items() if toll}


def _dearest_claims(view: VoyageView) -> Iterator[Toll]:
    """One dig may claim several chests."""
    chests = view.ashore().visit.waiting_chests
    for chest in chests if any(costly(view, Trigger.CHEST)) else ():
        moment = Moment(chest.cell, worth=chest.worth)
        yield dearest_toll_on(view, Trigger.CHEST, moment, len(chests))


def _weather_toll(view: VoyageView, own: Cost, cell: Cell) -> Toll:
    toll = Toll()
    if 0 < view.ashore().visit.tide <= own.tide:
        toll += toll_on(view, Trigger.STORM, Moment())
    if own.hull:
        toll += toll_on(view, Trigger.WAVE, Moment(cell, before=view), own.hull)
    return toll


def _with_toll(view: VoyageView, own: Cost, toll: Toll) -> Cost:
    """Only a hit's toll can sink the boat, so this one stops short of the last hull."""
    if not toll:
        return own
    tide = min(view.ashore().visit.tide, own.tide + toll.pop(Loss.TIDE, 0))
    hull = own.hull + min(toll.pop(Loss.HULL, 0), max(0, view.hull - own.hull - 1))
    return Cost(tide, hull, own.storm_digs, toll)


def _split_by_tide(view: VoyageView, price: int) -> Cost:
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


def wave_hull(view: VoyageView) -> int:
    """What one wave takes, with what reactions add to one at the landing."""
    moment = Moment(view.ashore().visit.landing, before=view)
    return _with_toll(view, Cost(hull=1), toll_on(view, Trigger.WAVE, moment)).hull


def hit_cost(view: VoyageView, cell: Cell, mine: str) -> Cost:
    """What hitting that kind there would cost beyond the dig, before the kind's own effects."""
    moment = Moment(cell, mine)
    toll = toll_on(view, Trigger.HIT, replace(moment, before=view))
    tide = value(view, Stat.HIT_TIDE, moment=moment) + toll.pop(Loss.TIDE, 0)
    hull = value(view, Stat.HIT_HULL, moment=moment) + toll.pop(Loss.HULL, 0)
    return Cost(tide if view.ashore().visit.has_tide else 0, hull, besides=toll)


def slip_wind(view: VoyageView) -> Exact:
    """The wind that a hit or a lucky dig would cost."""
    wind = view.ashore().visit.score.wind
    kept = Fraction(wind * exact_value(view, Stat.WIND_KEPT), 100)
    return to_places(max(0, min(wind - 1, wind - kept)))
