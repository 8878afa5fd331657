"""Whether the price in a list of effects can be paid. One that cannot buys nothing."""

from collections import Counter
from collections.abc import Iterable, Sequence

from roguesweeper.campaign import racks
from roguesweeper.campaign.powers.conditions import Situation
from roguesweeper.campaign.powers.picks import picked
from roguesweeper.campaign.powers.stats import max_hull
from roguesweeper.campaign.turn_events import Cause
from roguesweeper.engine.english import counted
from roguesweeper.packs.vocabulary import effects as words
from roguesweeper.packs.vocabulary import relic_effects as relic_words
from roguesweeper.packs.vocabulary.effect_base import Price
from roguesweeper.packs.vocabulary.effects import AnyEffect

_NO_SUCH_RELIC = "You have too few such relics."


def can_buy(seen: Situation, effects: Sequence[AnyEffect], owner: Cause) -> bool:
    """Whether the effects' price can be paid. Losses with no gain beside them always can."""
    is_bargain = not all(it.IS_COST or it.is_price for it in effects) or any(
        isinstance(it, relic_words.TransformRelic) for it in effects
    )
    return not (is_bargain and shortage(seen, effects, owner))


def shortage(seen: Situation, effects: Iterable[AnyEffect], owner: Cause) -> str | None:
    """What the boat lacks for these effects, as a sentence; None if it lacks nothing."""
    view, owed, spent = seen.view, Counter[type](), Counter[str]()
    for effect in filter(lambda it: it.is_price, effects):
        match effect:
            case Price():
                owed[type(effect)] += max(0, seen.amount(effect.amount))
            case words.SpendCount():
                spent[effect.counter] += effect.amount or 0
            case relic_words.LoseRelic() | relic_words.TransformRelic():
                if len(picked(view, effect, owner)) < effect.count:
                    return "You have no relic to give." if not view.relics else _NO_SUCH_RELIC
                owed[relic_words.LoseRelic] += effect.count
            case relic_words.GainRelic():
                if effect.relic in view.relics:
                    return "You already have that relic."
                owed[relic_words.GainRelic] += 1
            case _:
                pass
    if not (owed or spent):
        return None
    if owed[relic_words.LoseRelic] > len(view.relics):
        return "You have no relic to give."
    if owed[relic_words.GainRelic] > racks.room(view) + owed[relic_words.LoseRelic]:
        return "The rack has no free slot."
    for noun, price, held in (
        ("coin(s)", owed[words.LoseCoins], view.coins),
        ("tide", owed[words.LoseTide], view.visit.tide if view.visit else 0),
        *((f"{name}(s)", price, view.counters.get(name, 0)) for name, price in spent.items()),
    ):
        if price > held:
            return f"It costs {counted(price, noun)}, and you have {held}."
    if 0 < owed[words.Damage] >= view.hull or owed[words.LoseMaxHull] >= max_hull(view):
        return "The hull would not bear it."
    if owed[words.Drain] > max(view.tools.values(), default=0):
        return "No tool has that many charges."
    return None
