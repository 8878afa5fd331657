"""Firing the reactions that answer each queued trigger."""

from dataclasses import replace

from roguesweeper.campaign.ashore import claims
from roguesweeper.campaign.powers import foretelling
from roguesweeper.campaign.powers.conditions import Situation
from roguesweeper.campaign.powers.effects import adds_to_score, perform
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.prices import can_buy
from roguesweeper.campaign.powers.sources import in_play
from roguesweeper.campaign.powers.stats import situation
from roguesweeper.campaign.powers.uses import comes_up, count_use, progress, uses_left
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import Source
from roguesweeper.packs.vocabulary.reactions import MAX_CHAIN, Reaction, Trigger
from roguesweeper.packs.vocabulary.word import Fact


def resolve(turn: Turn) -> None:
    """Fire reactions, and claim what they join, until nothing more follows."""
    _fire_pending(turn)
    if turn.view.hull == 0 and turn.view.visit:
        turn.announce(Trigger.SINKING)
        _fire_pending(turn)


def _fire_pending(turn: Turn) -> None:
    while True:
        if turn.view.visit and (turn.rehearses_claims or not turn.is_rehearsal):
            claims.settle(turn)
        if not turn.pending:
            return
        trigger, moment, is_chained = turn.pending.popleft()
        if trigger is Trigger.FOE_SUNK and moment.foe:
            kind = moment.foe.kind.id
            perform(turn, turn.content.foes[kind].on_sunk, Source("foes", kind), moment)
        for source, entry in list(in_play(turn.view)):
            if trigger is Trigger.SINKING and turn.view.hull:
                break  # The boat is saved, so no other rescue is used up.
            for number, reaction in enumerate(entry.reactions):
                is_cut_off = is_chained and turn.chained_reactions >= MAX_CHAIN
                if reaction.on is trigger and not is_cut_off:
                    own_tool = source.table == "tools" and not moment.tool
                    seen = replace(moment, tool=source.id) if own_tool else moment
                    if _is_due(turn, source, number, reaction, seen):
                        turn.chained_reactions += is_chained
                        _fire(turn, source, number, reaction, seen)


def _quoted(turn: Turn, reaction: Reaction, moment: Moment) -> Situation | None:
    """The situation in which the reaction's costs were shown, if its trigger was hidden then."""
    view = turn.chosen_in
    is_same_ground = view.visit is not None and view.stage == turn.view.stage
    if reaction.may_harm and reaction.on in foretelling.FORETOLD and is_same_ground:
        return foretelling.foreseen(view, reaction.on, moment)
    return None


def _is_due(turn: Turn, source: Source, number: int, reaction: Reaction, moment: Moment) -> bool:
    now = situation(turn.view, moment, for_score=_is_for_score(turn, reaction))
    quoted = _quoted(turn, reaction, moment)
    if turn.skips_the_unsure and _is_unsure(reaction):
        return False
    if uses_left(turn.view, source, number, reaction) == 0:
        return False
    if not (quoted or now).holds(reaction.conditions):
        return False
    if quoted and (source, number, reaction) not in foretelling.costly(quoted.view, reaction.on):
        return False
    if not all(can_buy(seen, reaction.do, source) for seen in (now, quoted) if seen):
        return False
    if reaction.every > 1:
        count_use(turn, "every", source, number)
        if progress(turn.view, source, number, reaction):
            return False
    return reaction.chance == 100 or comes_up(turn, source, number, reaction)


def _is_for_score(turn: Turn, reaction: Reaction) -> bool:
    """A cost is read as it was shown, and in the storm only a reaction's other gains are left."""
    if reaction.on is Trigger.TALLY:
        return True
    return not (reaction.may_harm or turn.is_in_storm) and any(map(adds_to_score, reaction.do))


def _is_unsure(reaction: Reaction) -> bool:
    return reaction.chance < 100 or any(Fact.OUTCOME in it.needs() for it in reaction.conditions)


def _fire(turn: Turn, source: Source, number: int, reaction: Reaction, moment: Moment) -> None:
    before, first_event = turn.view, len(turn.events)
    turn.is_reacting = True
    quoted = _quoted(turn, reaction, moment)
    perform(turn, reaction.do, source, moment, quoted, is_tally=reaction.on is Trigger.TALLY)
    turn.is_reacting = False
    # A reaction that changed nothing, like mending a whole hull, is neither shown nor used up.
    if turn.view != before:
        effects = turn.events[first_event:]
        del turn.events[first_event:]
        turn.credit(source)
        turn.events += effects
        if reaction.limit:
            count_use(turn, reaction.limit.per, source, number)
