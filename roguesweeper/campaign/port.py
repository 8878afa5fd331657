"""Trading at a port.

A price is quoted and charged by one formula. Charging reads its stats through `Turn.stat`, which
also credits the relics that changed them.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from roguesweeper.campaign import actions as do
from roguesweeper.campaign import loot, racks, refits
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.powers.measures import StatReader
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.stats import max_hull, value
from roguesweeper.campaign.state import Port, VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import Reason
from roguesweeper.engine.errors import Refused
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.solver.grading.grades import InsightPattern


def price(view: VoyageView, item: Item) -> int:
    return value(view, *_pricing(view, item))


def buyback_price(view: VoyageView, item: Item) -> int:
    return _buyback_price(view, item, partial(value, view))


def repair_price(view: VoyageView) -> int:
    return value(view, Stat.REPAIR_PRICE)


def reroll_price(view: VoyageView) -> int:
    return _reroll_price(view, partial(value, view))


def services(view: VoyageView) -> dict[do.Service, int]:
    """What the port will do beside selling and mending, with the price of each."""
    offered: list[do.Service] = [do.Improve(it) for it in view.relics if view.can_be_improved(it)]
    offered += [do.Lift(relic) for relic in view.relics if view.is_cursed(relic)]
    offered += map(do.Study, view.port.studies if view.port else ())
    if view.content.voyage.start_of(Stat.SLOT_PRICE) and refits.has_room_for_a_slot(view):
        offered.append(do.BuySlot())
    return {service: _service_price(view, service, partial(value, view)) for service in offered}


def dock(turn: Turn) -> None:
    racks.refill(turn, "port", "island")
    turn.update(port=Port(_stock(turn, besides=()), studies=_syllabus(turn)))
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
    racks.part_with(turn, item)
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
    turn.update(port=Port(wares, port.rerolls + 1, _syllabus(turn)))


def buy_service(turn: Turn, service: do.Service) -> None:
    if service not in services(turn.view):
        raise Refused("The port does not offer that.")
    turn.spend(_service_price(turn.view, service, turn.stat), Reason.TRADE)
    match service:
        case do.Improve(relic):
            refits.improve(turn, relic)
        case do.Lift(relic):
            refits.lift(turn, relic)
        case do.Study(pattern):
            refits.study(turn, pattern)
        case do.BuySlot():
            refits.add_slot(turn)
    turn.trim_to_capacities(Reason.TRADE)


def _service_price(
    view: VoyageView, service: do.Service, stat: Callable[[Stat, int | None], int]
) -> int:
    """A second study of one pattern, or a second slot, costs twice the first, and so on."""
    relics = view.content.relics
    match service:
        case do.Improve(relic):
            return stat(Stat.IMPROVE_PRICE, relics[relic].improvements[view.level(relic)].price)
        case do.Lift(relic):
            curse = relics[relic].curse
            return stat(Stat.LIFT_PRICE, curse.price if curse else 0)
        case do.Study(pattern):
            return stat(Stat.STUDY_PRICE, None) * (view.studies.get(pattern, 0) + 1)
        case do.BuySlot():
            return stat(Stat.SLOT_PRICE, None) * (view.extra_slots + 1)


def _syllabus(turn: Turn) -> tuple[InsightPattern, ...]:
    taught = [pattern for pattern in InsightPattern if pattern in turn.content.voyage.studies]
    drawn = turn.loot.sample(taught, turn.stat(Stat.PORT_STUDIES))
    return tuple(pattern for pattern in taught if pattern in drawn)


def _pricing(view: VoyageView, item: Item) -> tuple[Stat, int, Moment]:
    listed = item.entry(view.content).price
    if item.rack == "relics":
        return Stat.RELIC_PRICE, listed, Moment()
    return Stat.TOOL_PRICE, listed, Moment(tool=item.id)


def _buyback_price(view: VoyageView, item: Item, stat: StatReader) -> int:
    """What a port pays: a share of its price, so selling never earns more than buying costs."""
    return price(view, item) * stat(Stat.BUYBACK) // 100


def _reroll_price(view: VoyageView, stat: StatReader) -> int:
    rerolls = view.port.rerolls if view.port else 0
    return stat(Stat.REROLL_PRICE) + rerolls * view.content.voyage.reroll_rise


def _refund(turn: Turn, item: Item) -> int:
    if item.id not in turn.view.held(item.rack):
        raise Refused("You do not have that.")
    return _buyback_price(turn.view, item, turn.stat)


def _stock(turn: Turn, besides: tuple[Item, ...]) -> tuple[Item, ...]:
    relics = loot.draw(turn, "relics", turn.stat(Stat.PORT_RELICS), besides)
    return relics + loot.draw(turn, "tools", turn.stat(Stat.PORT_TOOLS), besides)
