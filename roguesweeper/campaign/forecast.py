"""What reactions take from an action that hides nothing, found by rehearsing it."""

from contextlib import suppress
from math import ceil

from roguesweeper.campaign import actions as do
from roguesweeper.campaign import turn_events as told
from roguesweeper.campaign.powers.choosing import owner_of
from roguesweeper.campaign.powers.effects import toll_of
from roguesweeper.campaign.powers.picks import silenced_on_landing
from roguesweeper.campaign.powers.sources import in_play
from roguesweeper.campaign.powers.stats import situation
from roguesweeper.campaign.powers.tolls import Loss, Toll
from roguesweeper.campaign.state import Voyage, VoyageView
from roguesweeper.campaign.voyage import apply
from roguesweeper.engine.errors import Refused
from roguesweeper.packs.models.entry import Powers
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.vocabulary.reactions import Trigger

Rehearsable = do.Travel | do.Sail | do.Buy | do.Take | do.Decline

_ON_LANDING = (Trigger.LAND, Trigger.STORM, Trigger.CHEST, Trigger.GOAL, Trigger.CLEAR)
"""A reaction to landing may open ground or take tide, and so bring on the others."""
_LOSS_OF = {
    told.CoinsChanged: Loss.COINS,
    told.HullChanged: Loss.HULL,
    told.MaxHullChanged: Loss.MAX_HULL,
    told.TideChanged: Loss.TIDE,
    told.NextTideChanged: Loss.NEXT_TIDE,
}


def toll_of_action(view: VoyageView, action: Rehearsable) -> Toll:
    """What the action takes beside its own price; empty if it would be refused."""
    toll = Toll()
    if _would_deal_for_nothing(view, action):
        return toll
    with suppress(Refused):
        given_up = getattr(action, "selling", None) or getattr(action, "dropping", None)
        after, events = apply(Voyage(view, loot=0), action)
        for event in events:
            toll += _loss(event, given_up)
        for pick in after.view.picks:
            toll += toll_of(situation(after.view), (pick.effect, *pick.then), owner_of(pick))
        if isinstance(action, do.Travel):  # On sailing, the score has a ledger of its own.
            toll += _lost_score(events)
        if any(isinstance(event, told.Arrived) for event in events):
            toll += _silenced_by_reactions(after.view)
    return toll


def _loss(event: told.Event, given_up: str | None) -> Toll:
    match event:
        case (
            told.CoinsChanged()
            | told.HullChanged()
            | told.MaxHullChanged()
            | told.TideChanged()
            | told.NextTideChanged()
        ) if isinstance(event.cause, told.Source):
            return Toll({_LOSS_OF[type(event)]: max(0, -event.by)})
        case told.ChargesChanged():
            return Toll({Loss.CHARGES: max(0, -event.by)})
        case told.Lost() if event.item.id != given_up:
            return Toll([Loss.RELICS])
        case told.ChestDestroyed():
            return Toll([Loss.CHESTS])
        case _:
            return Toll()


def _lost_score(events: list[told.Event]) -> Toll:
    changes = [it for it in events if isinstance(it, told.ScoreChanged)]
    haul, wind = -sum(min(0, it.haul) for it in changes), -sum(min(0, it.wind) for it in changes)
    return Toll({Loss.HAUL: ceil(haul), Loss.WIND: ceil(wind)})


def _silenced_by_reactions(landed: VoyageView) -> Toll:
    """An island's own `silences` are left out, since its card names them."""
    if landed.visit is None:
        return Toll()
    return Toll({Loss.SILENCE: len({*landed.visit.silenced} - {*silenced_on_landing(landed)})})


def _would_deal_for_nothing(view: VoyageView, action: Rehearsable) -> bool:
    """Dealing is slow, and only a cost on landing makes it worth doing ahead."""
    stop = view.next_stage if isinstance(action, do.Sail) else None
    if isinstance(action, do.Travel) and action.lane in view.onward:
        stop = view.chart[len(view.path)][action.lane]
    if stop is None or stop.kind not in (StopKind.ISLAND, StopKind.BOSS):
        return False
    powers: list[Powers] = [stop.template(view.content), *(it for _, it in in_play(view))]
    powers += (view.content.foes[foe] for foe in stop.foes)
    if view.visit:
        powers += (
            view.content.relics[it].cursed_powers[view.level(it)] for it in view.visit.silenced
        )
    reactions = [reaction for power in powers for reaction in power.reactions]
    lands = any(it.on is Trigger.LAND for it in reactions)
    return not (lands and any(it.may_harm and it.on in _ON_LANDING for it in reactions))
