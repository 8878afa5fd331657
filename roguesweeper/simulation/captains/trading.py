"""Decisions between islands: what to buy, what to take, and how to answer an event."""

from collections.abc import Iterator
from operator import itemgetter

from roguesweeper.campaign import actions as do
from roguesweeper.campaign import encounters, port
from roguesweeper.campaign.powers.stats import max_hull, value
from roguesweeper.campaign.state import Item, Port, VoyageView
from roguesweeper.packs.models.places import Choice
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import rates
from roguesweeper.simulation.captains.appraisal import RELIC
from roguesweeper.simulation.captains.gear_value import GearValue

_MOST_REROLLS = 3


def answer_offer(gear_value: GearValue) -> do.Take | do.Decline:
    """Even a useless item is taken into a free slot, since a port will buy it."""
    takes = (
        (gain, do.Take(item, dropped))
        for item in gear_value.view.offers[0]
        for gain, dropped in gear_value.trades(item)
        if gain > 0 or (gain == 0 and dropped is None)
    )
    best = max(takes, key=itemgetter(0), default=None)
    return best[1] if best else do.Decline()


def answer_event(gear_value: GearValue, event: str) -> do.Choose:
    choices = gear_value.view.content.events[event].choices
    allowed = [
        n for n, choice in enumerate(choices) if not encounters.obstacle(gear_value.view, choice)
    ]
    return do.Choose(max(allowed, key=lambda number: _expected(gear_value, choices[number])))


def trade(gear_value: GearValue, here: Port) -> do.PortAction:
    """The best bargain, coin for coin, until the coins are better kept."""
    best = max(_bargains(gear_value, here), key=itemgetter(0), default=None)
    if best and best[0] > _kept_coin(gear_value.view):
        return best[1]
    return do.Reroll() if _should_reroll(gear_value, here) else do.Sail()


def _expected(gear_value: GearValue, choice: Choice) -> float:
    worth = gear_value.effects(choice.do)
    if gamble := choice.gamble:
        odds = gamble.percent / 100
        worth += odds * gear_value.effects(gamble.win) + (1 - odds) * gear_value.effects(
            gamble.lose
        )
    return worth


def _kept_coin(view: VoyageView) -> float:
    """What a coin kept for a later port will buy. A full purse has more than it can use."""
    if not rates.coins_have_a_future(view):
        return 0
    return 0.5 if view.coins > 2 * RELIC else 0.9


def _bargains(gear_value: GearValue, here: Port) -> Iterator[tuple[float, do.PortAction]]:
    view = gear_value.view
    if view.hull < max_hull(view) and (price := port.repair_price(view)) <= view.coins:
        yield rates.hull_rate(view, view.hull + 1) / price, do.Mend()
    for item in here.wares:
        price = port.price(view, item)
        for gain, sold in gear_value.trades(item):
            cost = price - (port.buyback_price(view, Item(item.rack, sold)) if sold else 0)
            if cost <= view.coins:
                yield gain / max(1, cost), do.Buy(item, sold)


def _should_reroll(gear_value: GearValue, here: Port) -> bool:
    """Only with a relic's price to spare, and relics left to show."""
    view = gear_value.view
    if not gear_value.style.takes_gear or here.rerolls >= _MOST_REROLLS:
        return False
    if view.coins - port.reroll_price(view) < RELIC or not value(view, Stat.PORT_RELICS):
        return False
    seen = {*view.locked, *view.relics, *(item.id for item in here.wares if item.rack == "relics")}
    return any(relic.frequency and name not in seen for name, relic in view.content.relics.items())
