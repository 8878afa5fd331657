"""The cost of each action on an island, read from the view so that it can be shown first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.stats import reading, value
from roguesweeper.campaign.powers.tolls import (
    HULL,
    TIDE,
    Toll,
    costly,
    in_words,
    most,
    toll_of,
    toll_on,
)
from roguesweeper.campaign.state import Chest, VoyageView
from roguesweeper.campaign.turn_events import Source
from roguesweeper.engine.grid import Cell
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat


@dataclass(frozen=True)
class Cost:
    tide: int = 0
    hull: int = 0
    storm_digs: int = 0
    """How far it moves the storm's count."""
    besides: str = ""
    """Whatever else reactions take, in words."""


def dig_cost(view: VoyageView, cell: Cell) -> Cost:
    """With what reactions take for the storm and the waves that it brings."""
    toil = dig_toil(view, cell)
    return _with_toll(view, toil, _weather_toll(view, toil, cell))


def dig_toil(view: VoyageView, cell: Cell) -> Cost:
    if not view.ashore().visit.has_tide:
        return Cost()
    return _toil(view, value(view, Stat.DIG_COST, moment=Moment(cell)))


def hoist_tide(view: VoyageView, strongbox: Chest) -> int:
    return value(view, Stat.HOIST_COST, strongbox.heft)


def hoist_cost(view: VoyageView, strongbox: Chest) -> Cost:
    """With what reactions take for the chest, the storm and the waves."""
    toil, toll = hoist_toil(view, strongbox), chest_toll(view, strongbox)
    return _with_toll(view, toil, toll + _weather_toll(view, toil, strongbox.cell))


def hoist_toil(view: VoyageView, strongbox: Chest) -> Cost:
    return _toil(view, hoist_tide(view, strongbox))


def chest_toll(view: VoyageView, chest: Chest, times: int = 1) -> Toll:
    return toll_on(view, Trigger.CHEST, Moment(chest.cell, worth=chest.worth), times)


def tool_toll(view: VoyageView, tool: str, cell: Cell) -> Toll:
    """What a use takes beside its charge."""
    moment = Moment(cell, tool=tool, before=view)
    own = toll_of(reading(view, moment), view.content.tools[tool].do, Source("tools", tool))
    return own + toll_on(view, Trigger.TOOL, moment)


def standing_tolls(view: VoyageView) -> dict[str, str]:
    """What reactions take at moments that a dig may bring without warning, by the moment."""
    visit, board = view.ashore()
    tolls = {
        "a chest": most(_dearest_claims(view)),
        "the goal": Toll() if visit.goal_met else toll_on(view, Trigger.GOAL, Moment()),
        "a full clear": Toll() if visit.cleared else toll_on(view, Trigger.CLEAR, Moment()),
        "the storm": toll_on(view, Trigger.STORM, Moment()) if visit.tide else Toll(),
    }
    if any(costly(view, Trigger.BOUNTY)):
        tolls["a bounty"] = most(
            toll_on(view, Trigger.BOUNTY, Moment(cell, stock.kind.id), times)
            - toll_on(view, Trigger.BOUNTY, Moment(cell, stock.kind.id), times - 1)
            for stock in board.setup.stocks
            for cell in board.grid.cells(stock.zone & ~board.opened)
            for times in (1, 2)
        )
    return {moment: in_words(toll) for moment, toll in tolls.items() if toll}


def _dearest_claims(view: VoyageView) -> Iterator[Toll]:
    """One dig may claim several chests, and a reaction may wait for the second."""
    chests = view.ashore().visit.waiting_chests
    for chest in chests if any(costly(view, Trigger.CHEST)) else ():
        for times in range(len(chests)):
            yield chest_toll(view, chest, times + 1) - chest_toll(view, chest, times)


def _weather_toll(view: VoyageView, toil: Cost, cell: Cell) -> Toll:
    toll = Toll()
    if 0 < view.ashore().visit.tide <= toil.tide:
        toll += toll_on(view, Trigger.STORM, Moment())
    if toil.hull:
        toll += toll_on(view, Trigger.WAVE, Moment(cell, before=view), toil.hull)
    return toll


def _with_toll(view: VoyageView, toil: Cost, toll: Toll) -> Cost:
    """Only a hit's toll can sink the boat, so this one stops short of the last hull."""
    if not toll:
        return toil
    tide = min(view.ashore().visit.tide, toil.tide + toll.pop(TIDE, 0))
    hull = toil.hull + min(toll.pop(HULL, 0), max(0, view.hull - toil.hull - 1))
    return Cost(tide, hull, toil.storm_digs, in_words(toll))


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


def wave_hull(view: VoyageView) -> int:
    """What one wave takes, with what reactions add to one at the landing."""
    moment = Moment(view.ashore().visit.landing, before=view)
    return _with_toll(view, Cost(hull=1), toll_on(view, Trigger.WAVE, moment)).hull


def hit_cost(view: VoyageView, cell: Cell, mine: str) -> Cost:
    """What hitting that kind there would cost beyond the dig, before the kind's own effects."""
    moment = Moment(cell, mine)
    toll = toll_on(view, Trigger.HIT, replace(moment, before=view))
    tide = value(view, Stat.HIT_TIDE, moment=moment) + toll.pop(TIDE, 0)
    hull = value(view, Stat.HIT_HULL, moment=moment) + toll.pop(HULL, 0)
    return Cost(tide if view.ashore().visit.has_tide else 0, hull, besides=in_words(toll))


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
    """In coins, of which the base pack asks none."""
    step = next_hint(view)
    return value(view, step) if step else 0
