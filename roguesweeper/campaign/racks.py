"""Drawing, gaining, losing and recharging relics and tools."""

from roguesweeper.campaign.events import Gained, Lost, Source
from roguesweeper.campaign.powers.stats import max_charges, max_hull, slots
from roguesweeper.campaign.state import Item, Rack, VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.engine.errors import Refused
from roguesweeper.packs.vocabulary.stats import Stat

_FELT_AT_ONCE = (Stat.MAX_HULL, Stat.RELIC_SLOTS, Stat.TOOL_SLOTS, Stat.TOOL_CHARGES)


def is_full(view: VoyageView, rack: Rack) -> bool:
    return len(view.held(rack)) >= slots(view, rack)


def missing_charges(view: VoyageView, tool: str) -> int:
    return max(0, max_charges(view, tool) - view.tools[tool])


def draw(turn: Turn, rack: Rack, count: int, besides: tuple[Item, ...] = ()) -> tuple[Item, ...]:
    """Up to `count` different items of the pool that are not aboard, on offer or just given up."""
    view, content = turn.view, turn.content
    taken = {*besides, *(item for pick in view.offers for item in pick)}
    taken |= {event.item for event in turn.events if isinstance(event, Lost)}
    barred = {*view.held(rack), *(view.locked if rack == "relics" else ())}
    names = sorted(content.relics if rack == "relics" else content.tools)
    items = [Item(rack, name) for name in names if name not in barred]
    items = [item for item in items if item not in taken and item.entry(content).frequency]
    drawn = []
    for _ in range(min(count, len(items))):
        item = turn.loot.weighted(items, [item.entry(content).frequency for item in items])
        items.remove(item)
        drawn.append(item)
        turn.meet(Source(*item))
    return tuple(drawn)


def offer(turn: Turn, rack: Rack, choices: int, named: str | None = None) -> None:
    if named is None:
        items = draw(turn, rack, choices)
    else:
        item = Item(rack, named)
        repeated = named in turn.view.held(rack) or any(item in pick for pick in turn.view.offers)
        items = () if repeated else (item,)
        turn.meet(Source(*item))
    if items:
        turn.update(offers=(*turn.view.offers, items))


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
        lose(turn, Item(item.rack, dropping))
    elif is_full(turn.view, item.rack):
        raise Refused(f"There is no room for more {item.rack}. Give one up first.")


def gain(turn: Turn, item: Item) -> None:
    """Bring an item aboard, together with whatever hull or charges it makes room for."""
    before, source = turn.view, Source(*item)
    if item.rack == "relics":
        turn.update(relics=(*before.relics, item.id))
    else:
        turn.update(tools={**before.tools, item.id: 0})
    turn.meet(source)
    turn.events.append(Gained(item))
    if any(modifier.stat in _FELT_AT_ONCE for modifier in item.entry(turn.content).modifiers):
        turn.credit(source)
    turn.change_hull(max(0, max_hull(turn.view) - max_hull(before)), source)
    for tool in turn.view.tools:
        had_room_for = max_charges(before, tool) if tool in before.tools else 0
        turn.change_charges(tool, max(0, max_charges(turn.view, tool) - had_room_for))


def lose(turn: Turn, item: Item) -> None:
    view = turn.view
    if item.id not in view.held(item.rack):
        raise Refused("You do not have that.")
    if item.rack == "relics":
        turn.update(relics=tuple(relic for relic in view.relics if relic != item.id))
    else:
        turn.update(tools={tool: left for tool, left in view.tools.items() if tool != item.id})
    turn.events.append(Lost(item))
    # A change of nothing still brings hull and charges down to their new maximum.
    turn.change_hull(0, Source(*item))
    for tool in turn.view.tools:
        turn.change_charges(tool, 0)


def refill(turn: Turn, *occasions: str) -> None:
    for tool in turn.view.tools:
        if turn.content.tools[tool].refill in occasions:
            turn.change_charges(tool, missing_charges(turn.view, tool))
