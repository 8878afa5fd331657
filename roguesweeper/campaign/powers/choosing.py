"""Picks that wait for the player, where a word says `which = "choose"`."""

from roguesweeper.campaign.items import Item
from roguesweeper.campaign.powers.effects import perform
from roguesweeper.campaign.powers.effects.gear import candidates
from roguesweeper.campaign.powers.effects.handlers import HANDLERS, Occasion
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.picks import silences
from roguesweeper.campaign.powers.stats import situation
from roguesweeper.campaign.state import VoyageView, WaitingPick
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import Source
from roguesweeper.engine.errors import Refused
from roguesweeper.packs.vocabulary.effects.gear import PickingEffect, SilenceRelic


def choosable(view: VoyageView) -> list[Item]:
    """The answers to the first pick that waits."""
    pick = view.picks[0]
    among = candidates(pick.effect, Occasion(situation(view), owner_of(pick)))
    return [Item(pick.effect.RACK, it) for it in among]


def owner_of(pick: WaitingPick) -> Source:
    return Source(*pick.owner.split("."))


def verb_of(effect: PickingEffect) -> str:
    """Such as "give up"."""
    picks = HANDLERS[type(effect)].picks
    return picks[0] if picks else ""


def answer(turn: Turn, item: Item) -> None:
    if item not in choosable(turn.view):
        raise Refused("That cannot be picked.")
    pick = turn.view.picks[0]
    turn.update(picks=turn.view.picks[1:])
    perform(turn, (pick.effect.naming(item.id), *pick.then), owner_of(pick), Moment())


def drop_empty_picks(turn: Turn) -> None:
    """What a pick was to be made among may have gone since it was asked."""
    if not turn.view.visit and turn.view.picks:
        turn.update(picks=tuple(it for it in turn.view.picks if not it.effect.needs()))
    while turn.view.picks and not choosable(turn.view):
        pick = turn.view.picks[0]
        turn.update(picks=turn.view.picks[1:])
        perform(turn, pick.then, owner_of(pick), Moment())


def ask_for_silences(turn: Turn) -> None:
    """On landing, for the silences that leave the relic to the player."""
    for source, it in list(silences(turn.view)):
        if it.choices:
            asked = SilenceRelic(effect="silence_relic", which=it.which, count=it.count, tag=it.tag)
            perform(turn, (asked,), source, Moment())
