"""Decisions between islands: what to buy and take, the rack's order, and an event's answer."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from operator import attrgetter, itemgetter
from typing import NamedTuple

from roguesweeper.campaign import actions as do
from roguesweeper.campaign import port, racks, sea_events
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.powers.stats import max_hull, situation, value
from roguesweeper.campaign.state import Port, Voyage, VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.engine.random import Rng
from roguesweeper.packs.models.sea_events import Choice, Page
from roguesweeper.packs.vocabulary.effects.memory import Remember
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import rates
from roguesweeper.simulation.captains.gear_value import GearValue
from roguesweeper.simulation.captains.stowage import minds_its_place, without

RELIC_PRICE = 50
_MOST_REROLLS = 6
_SEQUEL_CHANCE, _USUAL_EVENT = 0.7, 20
_NOTHING = 1e-6
"""A gain below this is an error of rounding."""


class _Bargain(NamedTuple):
    gain: float
    price: int
    action: do.PortAction


def take_any(gear_value: GearValue, offer: Iterable[Item], rng: Rng) -> do.Take | do.Decline:
    """Any item, in place of whatever would be missed least."""
    for item in rng.shuffled(list(offer)):
        if trades := gear_value.trades(item):
            return do.Take(item, max(trades, key=itemgetter(0))[1])
    return do.Decline()


def buy_any(gear_value: GearValue, here: Port, rng: Rng) -> do.PortAction:
    """Repairs first, and then anything that the purse allows."""
    view = gear_value.view
    if any(it.gain > it.price <= view.coins for it in _repairs(view)):
        return do.Mend()
    services = (_Bargain(0, price, it) for it, price in port.services(view).items())
    affordable = [it for it in (*_wares(gear_value, here), *services) if 0 < it.price <= view.coins]
    return rng.choice(affordable).action if affordable else do.Sail()


def answer_offer(gear_value: GearValue, offer: Iterable[Item]) -> do.Take | do.Decline:
    """Even a useless item is taken into a free slot, since a port will buy it."""
    takes = (
        (gain, do.Take(item, dropped))
        for item in offer
        for gain, dropped in gear_value.trades(item)
        if gain > (-_NOTHING if dropped is None else _NOTHING)
    )
    best = max(takes, key=itemgetter(0), default=None)
    return best[1] if best else do.Decline()


def answer_event(gear_value: GearValue, event: str) -> do.Choose:
    view = gear_value.view
    worths = _choice_worths(gear_value, view, event, view.content.events[event].page(view.page))
    return do.Choose(max(worths, key=worths.__getitem__))


def rearrange(gear_value: GearValue) -> do.Arrange | None:
    """The move of one relic that gains most, if any does."""
    view, best, best_gain = gear_value.view, None, _NOTHING
    places = range(len(view.relics))
    movers = [place for place in places if minds_its_place(view, place)]
    for start, place in product(movers, places):
        # Among relics that do not mind their places, only the two ends are worth a try.
        is_fussy = view.content.relics[view.relics[start]].repeats or place in movers
        if not (is_fussy or place in (0, places[-1])):
            continue
        rack = list(view.relics)
        rack.insert(place, rack.pop(start))
        if (gain := gear_value.gain(replace(view, relics=tuple(rack)))) > best_gain:
            best, best_gain = do.Arrange(view.relics[start], place), gain
    return best


def trade(gear_value: GearValue, here: Port) -> do.PortAction:
    """The best part of the best basket that the purse allows, until the coins are better kept."""
    view, kept = gear_value.view, _kept_coin(gear_value.view)
    offered = (*_repairs(view), *_wares(gear_value, here), *_services(gear_value, here))
    bargains = [it._replace(gain=it.gain - kept * it.price) for it in offered]
    bargains = [bargain for bargain in bargains if bargain.gain > _NOTHING]
    if basket := _basket(bargains, view.coins):
        return max(basket, key=attrgetter("gain")).action
    if sale := _sale(gear_value, bargains, kept):
        return sale
    return do.Reroll() if _should_reroll(gear_value, here) else do.Sail()


def _choice_worths(
    gear_value: GearValue, view: VoyageView, event: str, page: Page
) -> dict[int, float]:
    """Of the open choices, each with the best of the page and the events that it leads to."""

    def onward(choice: Choice, won: bool) -> float:
        if (name := choice.page_after(won)) is None:
            return 0
        later = view.content.events[event].page(name)
        return max(_choice_worths(gear_value, view, event, later).values())

    def expected(choice: Choice) -> float:
        worth = gear_value.effects(choice.do) + _sequels(gear_value, view, choice)
        if (gamble := choice.gamble) is None:
            return worth + onward(choice, won=False)
        win = gear_value.effects(gamble.win) + onward(choice, won=True)
        lose = gear_value.effects(gamble.lose) + onward(choice, won=False)
        return worth + lose + (win - lose) * gamble.percent / 100

    return {
        number: expected(choice)
        for number, choice in enumerate(page.choices)
        if not sea_events.obstacle(view, choice)
    }


def _sequels(gear_value: GearValue, view: VoyageView, choice: Choice) -> float:
    """What the events that follow from its deeds gain over those whose places they take."""
    deeds = tuple(effect.deed for effect in choice.do if isinstance(effect, Remember))
    if not deeds or view.deeds != gear_value.view.deeds:
        return 0
    after = replace(view, deeds=view.deeds + deeds)
    return _SEQUEL_CHANCE * sum(
        max(_choice_worths(gear_value, after, name, event).values()) - _USUAL_EVENT
        for name, event in view.content.events.items()
        if situation(after).holds(event.conditions) and not situation(view).holds(event.conditions)
    )


def _kept_coin(view: VoyageView) -> float:
    """What a coin kept for a later port will buy. A full purse has more than it can use."""
    if not rates.coins_have_a_future(view):
        return 0
    return 0.5 if view.coins > 2 * RELIC_PRICE else 0.9


def _basket(bargains: Iterable[_Bargain], coins: int) -> list[_Bargain]:
    """Those that gain most together, taking each to be worth what it is alone."""
    baskets: dict[int, tuple[float, list[_Bargain]]] = {0: (0, [])}
    for bargain in bargains:
        for spent, (gain, basket) in list(baskets.items()):
            price, total = spent + max(0, bargain.price), gain + bargain.gain
            if price <= coins and total > baskets.get(price, (0, []))[0]:
                baskets[price] = total, [*basket, bargain]
    return max(baskets.values(), key=itemgetter(0))[1]


def _repairs(view: VoyageView) -> Iterator[_Bargain]:
    price = port.repair_price(view)
    for hull in range(view.hull, max_hull(view)):
        yield _Bargain(rates.hull_rate(view, hull), price, do.Mend())


def _wares(gear_value: GearValue, here: Port) -> Iterator[_Bargain]:
    view = gear_value.view
    for item in here.wares:
        price = port.price(view, item)
        held = (Item(item.rack, it) for it in view.held(item.rack))
        if price > view.coins + max((port.buyback_price(view, it) for it in held), default=0):
            continue
        if trades := gear_value.trades(item):
            gain, sold = max(trades, key=itemgetter(0))
            refund = port.buyback_price(view, Item(item.rack, sold)) if sold else 0
            yield _Bargain(gain, price - refund, do.Buy(item, sold))


def _services(gear_value: GearValue, here: Port) -> Iterator[_Bargain]:
    view = gear_value.view
    for service, price in port.services(view).items():
        if price > view.coins + RELIC_PRICE // 2:
            continue
        turn = Turn(Voyage(replace(view, coins=price), loot=0))
        port.buy_service(turn, service)
        if not isinstance(service, do.BuySlot):
            yield _Bargain(gear_value.gain(turn.view), price, service)
        elif racks.is_full(view, "relics"):
            # A slot is bought together with what is to fill it.
            filled = [
                _Bargain(gain, price + port.price(view, item), service)
                for item in here.wares
                if item.rack == "relics"
                for gain, _ in gear_value.trades(item, turn.view)
            ]
            yield from sorted(filled, key=attrgetter("gain"))[-1:]


def _sale(gear_value: GearValue, bargains: list[_Bargain], kept: float) -> do.Sell | None:
    """Of a relic that does harm, or whose price would bring something better within reach."""
    view, best, best_gain = gear_value.view, None, _NOTHING
    held = (Item("relics", relic) for relic in view.relics)
    for item in (it for it in held if racks.can_part_with(view, it)):
        refund = port.buyback_price(view, item)
        gain = gear_value.gain(without(view, item)) + kept * refund
        gain += max(
            (
                bargain.gain / 2
                for bargain in bargains
                if bargain.price <= view.coins + refund
                and isinstance(bargain.action, do.Mend | do.Study | do.Improve)
                and bargain.action != do.Improve(item.id)
            ),
            default=0,
        )
        if gain > best_gain:
            best, best_gain = do.Sell(item), gain
    return best


def _should_reroll(gear_value: GearValue, here: Port) -> bool:
    """Only with relics left to show, and a relic's price to spare unless it is the last port."""
    view = gear_value.view
    if not gear_value.style.takes_gear or here.rerolls >= _MOST_REROLLS:
        return False
    needed = RELIC_PRICE if rates.coins_have_a_future(view) else RELIC_PRICE // 3
    if view.coins - port.reroll_price(view) < needed or not value(view, Stat.PORT_RELICS):
        return False
    seen = {*view.locked, *view.relics, *(item.id for item in here.wares if item.rack == "relics")}
    return any(relic.frequency and name not in seen for name, relic in view.content.relics.items())
