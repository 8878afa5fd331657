"""Whether the price in a list of effects can be paid. One that cannot buys nothing."""

from collections import Counter
from collections.abc import Iterable, Sequence

from roguesweeper.campaign import racks
from roguesweeper.campaign.powers.conditions import Situation
from roguesweeper.campaign.powers.effects import toll_of
from roguesweeper.campaign.powers.effects.handlers import HANDLERS, Occasion
from roguesweeper.campaign.powers.stats import max_hull
from roguesweeper.campaign.powers.tolls import NOUNS, Loss, Toll
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn_events import Cause
from roguesweeper.engine.english import counted
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.packs.vocabulary.effects.gear import TransformRelic
from roguesweeper.packs.vocabulary.effects.memory import SpendCount


def can_buy(seen: Situation, effects: Sequence[AnyEffect], owner: Cause) -> bool:
    """Whether the effects' price can be paid. Losses with no gain beside them always can."""
    is_bargain = not all(it.is_cost or it.is_price for it in effects) or any(
        isinstance(it, TransformRelic) for it in effects
    )
    return not (is_bargain and shortage(seen, effects, owner))


def shortage(seen: Situation, effects: Iterable[AnyEffect], owner: Cause) -> str | None:
    """What the boat lacks for these effects, as a sentence; None if it lacks nothing."""
    prices, spent = [effect for effect in effects if effect.is_price], Counter[str]()
    for price in prices:
        lacks = HANDLERS[type(price)].lacks
        if lack := lacks and lacks(price, Occasion(seen, owner)):
            return lack
        if isinstance(price, SpendCount):
            spent[price.counter] += price.amount or 0
    return _shortage_in_all(seen.view, toll_of(seen, prices, owner), spent) if prices else None


def _shortage_in_all(view: VoyageView, owed: Toll, spent: Counter[str]) -> str | None:
    """Prices that could each be paid may be too much together."""
    if owed[Loss.RELICS] > len(view.relics):
        return "You have no relic to give."
    if owed[Loss.RELIC_SLOTS] > racks.room(view) + owed[Loss.RELICS]:
        return "The rack has no free slot."
    held = {Loss.COINS: view.coins, Loss.TIDE: 0}
    if visit := view.visit:
        haul, wind = int(visit.score.haul), int(visit.score.wind)
        held |= {Loss.TIDE: visit.tide, Loss.HAUL: haul, Loss.WIND: max(0, wind - 1)}
    for noun, price, there_is in (
        *((NOUNS[loss], owed[loss], amount) for loss, amount in held.items()),
        *((f"{name}(s)", price, view.counters.get(name, 0)) for name, price in spent.items()),
    ):
        if price > there_is:
            to_spare = " to spare" if noun == NOUNS[Loss.WIND] else ""
            return f"It costs {counted(price, noun)}, and you have {there_is}{to_spare}."
    if 0 < owed[Loss.HULL] >= view.hull or owed[Loss.MAX_HULL] >= max_hull(view):
        return "The hull would not bear it."
    if owed[Loss.CHARGES] > max(view.tools.values(), default=0):
        return "No tool has that many charges."
    return None
