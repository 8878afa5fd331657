"""Answering an event at sea."""

from roguesweeper.campaign.powers.choosing import verb_of
from roguesweeper.campaign.powers.effects import perform, why_wasted
from roguesweeper.campaign.powers.effects.gear import picked
from roguesweeper.campaign.powers.effects.handlers import Occasion
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.prices import shortage
from roguesweeper.campaign.powers.stats import max_hull, situation
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import Answered, Source
from roguesweeper.engine.english import listed
from roguesweeper.engine.errors import Refused
from roguesweeper.packs.models.sea_events import Choice
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.packs.vocabulary.effects.gear import (
    PickingEffect,
)
from roguesweeper.packs.vocabulary.effects.memory import Remember
from roguesweeper.packs.vocabulary.effects.supplies import Damage, GainMaxHull, Repair
from roguesweeper.packs.vocabulary.picks import ToolPicking
from roguesweeper.packs.vocabulary.reactions import Trigger


def begin(turn: Turn, event: str) -> None:
    turn.update(event=event, events_met=tuple(dict.fromkeys((*turn.view.events_met, event))))
    turn.announce(Trigger.EVENT)


def obstacle(view: VoyageView, choice: Choice) -> str | None:
    """Why the choice is closed, or None if it is open."""
    seen = situation(view)
    if not seen.holds(choice.conditions):
        return "Its condition is not met."
    source = Source("events", view.event or "")
    if lack := shortage(seen, choice.do, source):
        return lack
    # A choice without a cost stays open, since it may be the event's only way out. So does
    # one that is remembered, since the deed may be worth its cost.
    is_deed = any(isinstance(effect, Remember) for effect in choice.do)
    if any(effect.is_cost for effect in choice.do) and not is_deed:
        return next(
            filter(None, (why_wasted(it, Occasion(seen, source)) for it in choice.do)), None
        )
    return None


def remarks(view: VoyageView, choice: Choice) -> list[str]:
    """What an open choice means for this boat: which relics it touches, and what would be idle."""
    source, gamble = Source("events", view.event or ""), choice.gamble
    effects = (*choice.do, *(gamble.win + gamble.lose if gamble else ()))
    occasion = Occasion(situation(view), source)
    said = [why_wasted(it, occasion) or _gear_touched(it, occasion) for it in effects]
    kinds = set(map(type, effects))
    if Repair in kinds and not kinds & {Damage, GainMaxHull} and view.hull >= max_hull(view):
        said.append("Your hull is whole already.")
    return list(dict.fromkeys(filter(None, said)))


def _gear_touched(effect: AnyEffect, occasion: Occasion) -> str:
    if not isinstance(effect, PickingEffect) or effect.is_named or effect.choices:
        return ""
    if isinstance(effect, ToolPicking) and not effect.which:
        return ""
    content = occasion.view.content
    names = listed(content.name_of(effect.RACK, it) for it in picked(effect, occasion))
    return f"You would {verb_of(effect)} {names}." if names else ""


def choose(turn: Turn, event: str, number: int) -> None:
    page = turn.view.page
    choices = turn.content.events[event].page(page).choices
    if not 0 <= number < len(choices):
        raise Refused("There is no such choice.")
    choice = choices[number]
    if reason := obstacle(turn.view, choice):
        raise Refused(reason)

    effects, won = choice.do, None
    if gamble := choice.gamble:
        won = turn.loot.chance(gamble.percent)
        effects += gamble.win if won else gamble.lose
    turn.events.append(Answered(event, number, won, page))
    perform(turn, effects, Source("events", event), Moment())
    onward = choice.page_after(won)
    turn.update(event=event if onward else None, page=onward)
