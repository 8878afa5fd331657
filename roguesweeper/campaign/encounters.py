"""Answering an event at sea."""

from roguesweeper.campaign.events import Answered, Source
from roguesweeper.campaign.powers.effects import perform
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.stats import max_hull, reading, slots
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.engine.errors import Refused
from roguesweeper.packs.models.places import Choice
from roguesweeper.packs.vocabulary import effects as words
from roguesweeper.packs.vocabulary.score_effects import GainSlot, ImproveRelic, LiftCurse
from roguesweeper.packs.vocabulary.stats import STATS, Stat


def obstacle(view: VoyageView, choice: Choice) -> str | None:
    """Why the choice is closed, or None if it is open."""
    seen = reading(view)
    if not seen.holds(choice.conditions):
        return "Its condition is not met."

    def owed(cost: type[words.LoseCoins | words.Damage | words.LoseMaxHull | words.Drain]) -> int:
        return sum(max(0, seen.amount(e.amount)) for e in choice.do if isinstance(e, cost))

    if owed(words.LoseCoins) > view.coins:
        return "You have too few coins."
    if owed(words.Damage) >= view.hull or owed(words.LoseMaxHull) >= max_hull(view):
        return "The hull would not bear it."
    if owed(words.Drain) > max(view.tools.values(), default=0):
        return "No tool has that many charges."
    if sum(isinstance(effect, words.LoseRelic) for effect in choice.do) > len(view.relics):
        return "You have no relic to give."
    # A choice without a cost stays open, since it may be the event's only way out.
    if any(effect.IS_COST for effect in choice.do):
        return next(filter(None, (_why_useless(view, effect) for effect in choice.do)), None)
    return None


def _why_useless(view: VoyageView, effect: words.AnyEffect) -> str | None:
    match effect:
        case ImproveRelic() if not any(map(view.can_be_improved, view.relics)):
            return "No relic aboard can be improved."
        case LiftCurse() if not any(map(view.is_cursed, view.relics)):
            return "You bear no curse."
        case GainSlot() if slots(view, "relics") >= STATS[Stat.RELIC_SLOTS].high:
            return "The rack can hold no more slots."
        case words.OfferRelic() if effect.relic in view.relics:
            return "You already have that relic."
        case _:
            return None


def choose(turn: Turn, event: str, number: int) -> None:
    choices = turn.content.events[event].choices
    if not 0 <= number < len(choices):
        raise Refused("There is no such choice.")
    choice = choices[number]
    if reason := obstacle(turn.view, choice):
        raise Refused(reason)

    effects, won = choice.do, None
    if gamble := choice.gamble:
        won = turn.loot.chance(gamble.percent)
        effects += gamble.win if won else gamble.lose
    turn.events.append(Answered(event, number, won))
    perform(turn, effects, Source("events", event), Moment())
    turn.update(event=None)
