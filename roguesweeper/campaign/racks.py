"""The racks of relics and tools: gaining, losing, ordering and recharging what they hold."""

from dataclasses import replace
from typing import get_args

from roguesweeper.campaign.items import Item, Rack
from roguesweeper.campaign.powers.stats import max_charges, max_hull, slots
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import Gained, Lost, Source
from roguesweeper.engine.errors import Refused
from roguesweeper.packs.vocabulary.stats import CAPACITIES


def is_full(view: VoyageView, rack: Rack) -> bool:
    return not room(view, rack)


def needs_room(view: VoyageView, item: Item) -> bool:
    """Whether something must be given up to take it."""
    return is_full(view, item.rack) or would_overfill(view, None, item)


def room(view: VoyageView, rack: Rack = "relics") -> int:
    return max(0, slots(view, rack) - len(view.held(rack)))


def would_overfill(view: VoyageView, losing: Item | None, gaining: Item | None = None) -> bool:
    """Whether a rack would be left with more than its slots, as when a relic gave some of them."""
    relics, tools = dict.fromkeys(view.relics, 0), dict(view.tools)
    if losing:
        (relics if losing.rack == "relics" else tools).pop(losing.id, 0)
    if gaining:
        (relics if gaining.rack == "relics" else tools)[gaining.id] = 0
    after = replace(view, relics=tuple(relics), tools=tools)
    return any(_excess(after, rack) > _excess(view, rack) for rack in get_args(Rack))


def can_part_with(view: VoyageView, item: Item, gaining: Item | None = None) -> bool:
    """Whether it may be sold, or given up for another."""
    is_sellable = item.rack == "tools" or view.content.relics[item.id].sellable
    return is_sellable and not would_overfill(view, item, gaining)


def _excess(view: VoyageView, rack: Rack) -> int:
    return max(0, len(view.held(rack)) - slots(view, rack))


def missing_charges(view: VoyageView, tool: str) -> int:
    return max(0, max_charges(view, tool) - view.tools[tool])


def by_age(view: VoyageView) -> tuple[str, ...]:
    """The relics aboard, oldest first."""
    ages = {relic: place for place, relic in enumerate(view.arrivals)}
    return tuple(sorted(view.relics, key=lambda relic: ages.get(relic, -1)))


def give(turn: Turn, relic: str | None, replacing: str | None = None) -> None:
    """Bring a relic aboard unasked, into a free slot or the place of another."""
    view = turn.view
    if relic is None or relic in view.relics or not (replacing or room(view)):
        return
    item, place = Item("relics", relic), len(view.relics)
    if replacing:
        place = view.relics.index(replacing)
        lose(turn, Item("relics", replacing))
    gain(turn, item)
    others = _without(turn.view.relics, relic)
    picks = (tuple(other for other in pick if other != item) for pick in view.offers)
    turn.update(relics=(*others[:place], relic, *others[place:]), offers=tuple(filter(None, picks)))
    if port := view.port:
        turn.update(port=replace(port, wares=tuple(it for it in port.wares if it != item)))


def take(turn: Turn, item: Item, dropping: str | None) -> None:
    if item not in turn.view.offers[0]:
        raise Refused("That is not on offer.")
    make_room(turn, item, dropping)
    decline(turn)
    gain(turn, item)


def decline(turn: Turn) -> None:
    turn.update(offers=turn.view.offers[1:])


def make_room(turn: Turn, item: Item, dropping: str | None) -> None:
    if item.id in turn.view.held(item.rack):
        raise Refused("You already have that.")
    if dropping is not None:
        part_with(turn, Item(item.rack, dropping), gaining=item)
    elif needs_room(turn.view, item):
        raise Refused(f"There is no room for more {item.rack}. Give one up first.")


def gain(turn: Turn, item: Item) -> None:
    """Bring an item aboard, together with whatever hull or charges it makes room for."""
    before, source = turn.view, Source(*item)
    if item.rack == "relics":
        turn.update(relics=(*before.relics, item.id), arrivals=(*by_age(before), item.id))
    else:
        turn.update(tools={**before.tools, item.id: 0})
    turn.meet(source)
    turn.events.append(Gained(item))
    if any(modifier.stat in CAPACITIES for modifier in item.entry(turn.content).modifiers):
        turn.credit(source)
    fill_capacities(turn, before, source)


def fill_capacities(turn: Turn, before: VoyageView, source: Source) -> None:
    """Fill whatever room for hull or charges is new, and give up what no longer fits."""
    turn.change_hull(max(0, max_hull(turn.view) - max_hull(before)), source)
    for tool in turn.view.tools:
        had_room_for = max_charges(before, tool) if tool in before.tools else 0
        turn.change_charges(tool, max(0, max_charges(turn.view, tool) - had_room_for))
    turn.trim_to_capacities(source)


def part_with(turn: Turn, item: Item, gaining: Item | None = None) -> None:
    """Lose it by the player's own wish."""
    view = turn.view
    if item.id in view.held(item.rack) and not can_part_with(view, item, gaining):
        name = item.entry(turn.content).name
        if would_overfill(view, item, gaining):
            raise Refused(f"Without {name} the rest would not fit. Give up something else first.")
        raise Refused(f"{name} cannot be sold or given up.")
    lose(turn, item)


def lose(turn: Turn, item: Item) -> None:
    view = turn.view
    if item.id not in view.held(item.rack):
        raise Refused("You do not have that.")
    if item.rack == "relics":
        turn.update(
            relics=_without(view.relics, item.id),
            arrivals=_without(view.arrivals, item.id),
            lifted=_without(view.lifted, item.id),
            levels={relic: level for relic, level in view.levels.items() if relic != item.id},
        )
    else:
        turn.update(tools={tool: left for tool, left in view.tools.items() if tool != item.id})
    turn.events.append(Lost(item))
    turn.trim_to_capacities(Source(*item))


def arrange(turn: Turn, relic: str, place: int) -> None:
    view = turn.view
    if view.visit:
        raise Refused("The rack is lashed down until the boat sails.")
    if relic not in view.relics:
        raise Refused("You do not have that.")
    if not 0 <= place < len(view.relics):
        raise Refused("The rack has no such place.")
    others = _without(view.relics, relic)
    turn.update(relics=(*others[:place], relic, *others[place:]), arrivals=by_age(view))


def refill(turn: Turn, *occasions: str) -> None:
    for tool in turn.view.tools:
        if turn.content.tools[tool].refill in occasions:
            turn.change_charges(tool, missing_charges(turn.view, tool))


def _without(relics: tuple[str, ...], relic: str) -> tuple[str, ...]:
    return tuple(other for other in relics if other != relic)
