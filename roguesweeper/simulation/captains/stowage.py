"""The boat as it would be with a ware more or less, and which places in its rack matter."""

from collections.abc import Iterator
from dataclasses import replace

from roguesweeper.campaign import racks
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.powers.sources import relic_powers
from roguesweeper.campaign.state import VoyageView
from roguesweeper.packs.vocabulary.amounts import Measure
from roguesweeper.packs.vocabulary.effects.score import Multiplying
from roguesweeper.packs.vocabulary.word import Word

_OF_THE_SCORE = (Measure.HAUL, Measure.WIND, Measure.QUOTA_PERCENT)


def stowings(boat: VoyageView, item: Item) -> Iterator[VoyageView]:
    """The boat with the item in each place that could be the best."""
    if item.rack == "tools":
        yield replace(boat, tools={**boat.tools, item.id: 0})
        return
    rack, relics = boat.relics, boat.content.relics
    echoes = any(relics[relic].repeats for relic in (*rack, item.id))
    places = {len(rack)}
    if echoes:
        places.update(range(len(rack)))
    elif any(minds_its_place(boat, place) for place in range(len(rack))):
        is_last = minds_its_place(replace(boat, relics=(item.id,)), 0)
        places = {len(rack) if is_last else 0}
    for place in sorted(places, reverse=True):
        laden = (*rack[:place], item.id, *rack[place:])
        yield replace(boat, relics=laden, arrivals=(*racks.by_age(boat), item.id))


def minds_its_place(boat: VoyageView, place: int) -> bool:
    """Whether the relic there repeats another, or turns on the score as it stands when it fires."""
    powers = relic_powers(boat, place)
    return bool(boat.content.relics[boat.relics[place]].repeats or powers.silences) or any(
        isinstance(word, Multiplying) or _measure_of(word) in _OF_THE_SCORE
        for reaction in powers.reactions
        for word in (*reaction.conditions, *reaction.do)
    )


def _measure_of(word: Word) -> Measure | None:
    return getattr(getattr(word, "amount", None), "per", None) or getattr(word, "of", None)


def without(boat: VoyageView, item: Item) -> VoyageView:
    if item.rack == "tools":
        return replace(boat, tools={it: left for it, left in boat.tools.items() if it != item.id})
    return replace(
        boat,
        relics=tuple(relic for relic in boat.relics if relic != item.id),
        levels={relic: level for relic, level in boat.levels.items() if relic != item.id},
    )
