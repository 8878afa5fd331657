"""Trading at a port.

A price is quoted and charged by one formula. Charging reads its stats through `Turn.stat`, which
also credits the relics that changed them.
"""

from dataclasses import replace
from functools import partial

from roguesweeper.campaign import racks
from roguesweeper.campaign.events import Reason
from roguesweeper.campaign.powers.measures import StatReader
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.stats import max_hull, value
from roguesweeper.campaign.state import Item, Port, VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.engine.errors import Refused
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat


def price(view: VoyageView, item: Item) -> int:
    return value(view, *_pricing(view, item))


def buyback_price(view: VoyageView, item: Item) -> int:
    return _buyback_price(view, item, partial(value, view))


def repair_price(view: VoyageView) -> int:
    return value(view, Stat.REPAIR_PRICE)


def reroll_price(view: VoyageView) -> int:
    return _reroll_price(view, partial(value, view))


def dock(turn: Turn) -> None:
    racks.refill(turn, "port", "island")
    turn.update(port=Port(_stock(turn, besides=())))
    turn.announce(Trigger.PORT)


def buy(turn: Turn, port: Port, item: Item, selling: str | None) -> None:
    if item not in port.wares:
        raise Refused("That is not for sale here.")
    cost = turn.stat(*_pricing(turn.view, item))
    refund = _refund(turn, Item(item.rack, selling)) if selling is not None else 0
    racks.make_room(turn, item, selling)
    turn.change_coins(refund, Reason.TRADE)
    turn.spend(cost, Reason.TRADE)
    turn.update(port=replace(port, wares=tuple(ware for ware in port.wares if ware != item)))
    racks.gain(turn, item)
    turn.announce(Trigger.BUY)


def sell(turn: Turn, item: Item) -> None:
    refund = _refund(turn, item)
    racks.lose(turn, item)
    turn.change_coins(refund, Reason.TRADE)


def mend(turn: Turn) -> None:
    if turn.view.hull >= max_hull(turn.view):
        raise Refused("The hull is whole.")
    turn.spend(turn.stat(Stat.REPAIR_PRICE), Reason.TRADE)
    turn.change_hull(1, Reason.TRADE)


def reroll(turn: Turn, port: Port) -> None:
    turn.spend(_reroll_price(turn.view, turn.stat), Reason.TRADE)
    wares = _stock(turn, besides=port.wares)
    if not wares:
        raise Refused("The port has nothing else to show.")
    turn.update(port=Port(wares, port.rerolls + 1))


def _pricing(view: VoyageView, item: Item) -> tuple[Stat, int, Moment]:
    listed = item.entry(view.content).price
    if item.rack == "relics":
        return Stat.RELIC_PRICE, listed, Moment()
    return Stat.TOOL_PRICE, listed, Moment(tool=item.id)


def _buyback_price(view: VoyageView, item: Item, stat: StatReader) -> int:
    """A share of today's price, so that selling never earns more than buying costs."""
    return price(view, item) * stat(Stat.BUYBACK) // 100


def _reroll_price(view: VoyageView, stat: StatReader) -> int:
    rerolls = view.port.rerolls if view.port else 0
    return stat(Stat.REROLL_PRICE) + rerolls * view.content.voyage.reroll_rise


def _refund(turn: Turn, item: Item) -> int:
    if item.id not in turn.view.held(item.rack):
        raise Refused("You do not have that.")
    return _buyback_price(turn.view, item, turn.stat)


def _stock(turn: Turn, besides: tuple[Item, ...]) -> tuple[Item, ...]:
    relics = racks.draw(turn, "relics", turn.stat(Stat.PORT_RELICS), besides)
    return relics + racks.draw(turn, "tools", turn.stat(Stat.PORT_TOOLS), besides)
