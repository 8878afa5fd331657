"""Firing the reactions that answer each queued trigger."""

from dataclasses import replace

from roguesweeper.campaign.ashore import claims
from roguesweeper.campaign.events import Source
from roguesweeper.campaign.powers.effects import perform
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.sources import in_play
from roguesweeper.campaign.powers.stats import reading
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn import Turn, added
from roguesweeper.packs.vocabulary.reactions import MAX_CHAIN, Reaction, Trigger


def resolve(turn: Turn) -> None:
    """Fire reactions, and claim what they join, until nothing more follows."""
    turn.reactions_fired = 0
    _fire_pending(turn)
    if turn.view.hull == 0 and turn.view.visit:
        turn.announce(Trigger.SINKING)
        _fire_pending(turn)


def forget_uses(turn: Turn, span: str) -> None:
    """Start afresh the limits that hold for an "island" or a "sea"."""
    uses = turn.view.uses
    turn.update(uses={key: used for key, used in uses.items() if not key.startswith(f"{span} ")})


def forget_own_uses(turn: Turn, source: Source) -> None:
    """Start afresh the counts of a source whose reactions are no longer the same ones."""
    uses, name = turn.view.uses, f" {source.table}.{source.id} "
    turn.update(uses={key: used for key, used in uses.items() if name not in key})


def uses_left(view: VoyageView, source: Source, number: int, reaction: Reaction) -> int | None:
    """How often a source's nth reaction may still fire; None if it has no limit."""
    if reaction.limit is None:
        return None
    return reaction.limit.times - view.uses.get(_key(reaction.limit.per, source, number), 0)


def progress(view: VoyageView, source: Source, number: int, reaction: Reaction) -> int:
    """How far a source's nth reaction has come toward its `every`."""
    return view.uses.get(_key("every", source, number), 0) % reaction.every


def _key(span: str, source: Source, number: int) -> str:
    return f"{span} {source.table}.{source.id} {number}"


def _fire_pending(turn: Turn) -> None:
    while True:
        if turn.view.visit and not turn.is_rehearsal:
            claims.settle(turn)
        if not turn.pending:
            return
        trigger, moment = turn.pending.popleft()
        for source, entry in list(in_play(turn.view)):
            for number, reaction in enumerate(entry.reactions):
                if reaction.on is trigger and turn.reactions_fired < MAX_CHAIN:
                    own_tool = source.table == "tools" and not moment.tool
                    seen = replace(moment, tool=source.id) if own_tool else moment
                    _fire(turn, source, number, reaction, seen)


def _fire(turn: Turn, source: Source, number: int, reaction: Reaction, moment: Moment) -> None:
    view = turn.view
    if uses_left(view, source, number, reaction) == 0:
        return
    if not reading(view, moment).holds(reaction.conditions):
        return
    if reaction.every > 1:
        turn.update(uses=added(view.uses, _key("every", source, number), 1))
        if progress(turn.view, source, number, reaction):
            return

    turn.reactions_fired += 1
    before, first_event = turn.view, len(turn.events)
    perform(turn, reaction.do, source, moment)
    # A reaction that changed nothing, like mending a whole hull, is neither shown nor used up.
    if turn.view != before:
        effects = turn.events[first_event:]
        del turn.events[first_event:]
        turn.credit(source)
        turn.events += effects
        if reaction.limit:
            turn.update(uses=added(turn.view.uses, _key(reaction.limit.per, source, number), 1))
