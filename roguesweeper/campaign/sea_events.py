"""Answering an event at sea."""

from roguesweeper.campaign.powers.effects import perform
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.picks import picked
from roguesweeper.campaign.powers.prices import shortage
from roguesweeper.campaign.powers.stats import max_hull, situation, slots
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import Answered, Source
from roguesweeper.engine.english import listed
from roguesweeper.engine.errors import Refused
from roguesweeper.packs.models.sea_events import Choice
from roguesweeper.packs.vocabulary.effects import AnyEffect, Damage, GainMaxHull, Repair
from roguesweeper.packs.vocabulary.picks import Picking
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.relic_effects import ImproveRelic, OfferRelic, TransformRelic
from roguesweeper.packs.vocabulary.score_effects import GainSlot, LiftCurse
from roguesweeper.packs.vocabulary.stats import STATS, Stat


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
    # A choice without a cost stays open, since it may be the event's only way out.
    if any(effect.IS_COST for effect in choice.do):
        return next(filter(None, (_why_useless(view, it, source) for it in choice.do)), None)
    return None


def remarks(view: VoyageView, choice: Choice) -> list[str]:
    """What an open choice means for this boat: which relics it touches, and what would be idle."""
    source, gamble = Source("events", view.event or ""), choice.gamble
    effects = (*choice.do, *(gamble.win + gamble.lose if gamble else ()))
    said = [_why_useless(view, it, source) or _relics_touched(view, it, source) for it in effects]
    kinds = set(map(type, effects))
    if Repair in kinds and not kinds & {Damage, GainMaxHull} and view.hull >= max_hull(view):
        said.append("Your hull is whole already.")
    return list(dict.fromkeys(filter(None, said)))


def _relics_touched(view: VoyageView, effect: AnyEffect, source: Source) -> str:
    if not isinstance(effect, Picking) or effect.relic:
        return ""
    improves = isinstance(effect, ImproveRelic)
    relics = picked(view, effect, source, view.can_be_improved if improves else bool)
    names = listed(view.content.relics[relic].name for relic in relics)
    return f"You would {'improve' if improves else 'give up'} {names}." if relics else ""


def _why_useless(view: VoyageView, effect: AnyEffect, source: Source) -> str | None:
    match effect:
        case ImproveRelic() if not picked(view, effect, source, view.can_be_improved):
            return "No relic aboard can be improved."
        case LiftCurse() if not any(map(view.is_cursed, view.relics)):
            return "You bear no curse."
        case GainSlot() if slots(view, "relics") >= STATS[Stat.RELIC_SLOTS].high:
            return "The rack can hold no more slots."
        case OfferRelic(relic=relic) | TransformRelic(into=relic) if relic in view.relics:
            return "You already have that relic."
        case _:
            return None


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
