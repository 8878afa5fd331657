"""Drawing relics and tools from the pool, for ports, chests, prizes and events."""

from collections.abc import Callable

from roguesweeper.campaign.items import Item, Rack
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import Lost, Source
from roguesweeper.engine.random import Rng
from roguesweeper.packs.terms import Rarity

Filter = Callable[[Rarity, tuple[str, ...]], bool]
"""Whether an item of that rarity, with those tags, may be drawn."""


def draw(
    turn: Turn, rack: Rack, count: int, besides: tuple[Item, ...] = (), admits: Filter | None = None
) -> tuple[Item, ...]:
    """Up to `count` different items of the pool that are not aboard, on offer or just given up."""
    content, offered = turn.content, (item for pick in turn.view.offers for item in pick)
    items = _pool(turn, rack, {*besides, *offered}, admits)
    drawn = []
    for _ in range(min(count, len(items))):
        item = turn.loot.weighted(items, [item.entry(content).draw_weight for item in items])
        items.remove(item)
        drawn.append(item)
        turn.meet(Source(*item))
    return tuple(drawn)


def draw_relic_by_seed(turn: Turn, admits: Filter) -> str | None:
    """Drawn by the seed and not by the loot stream, so that a rehearsal draws the same relic."""
    view = turn.view
    if not (items := _pool(turn, "relics", set(), admits)):
        return None
    rng = Rng.of(view.seed, "unasked", view.sea, len(view.path), *sorted(view.relics))
    return rng.weighted(items, [item.entry(view.content).draw_weight for item in items]).id


def offer(
    turn: Turn, rack: Rack, choices: int, named: str | None = None, admits: Filter | None = None
) -> None:
    if named is None:
        items = draw(turn, rack, choices, admits=admits)
    else:
        item = Item(rack, named)
        repeated = named in turn.view.held(rack) or any(item in pick for pick in turn.view.offers)
        items = () if repeated else (item,)
        turn.meet(Source(*item))
    if items:
        turn.update(offers=(*turn.view.offers, items))


def _pool(turn: Turn, rack: Rack, taken: set[Item], admits: Filter | None) -> list[Item]:
    view, content = turn.view, turn.content
    taken = taken | {event.item for event in turn.events if isinstance(event, Lost)}
    barred = {*view.held(rack), *(view.locked if rack == "relics" else ())}
    names = sorted(content.relics if rack == "relics" else content.tools)
    items = [Item(rack, name) for name in names if name not in barred]
    items = [item for item in items if item not in taken and item.entry(content).frequency]
    if admits:
        items = [it for it in items if admits(it.entry(content).rarity, it.entry(content).tags)]
    return items
