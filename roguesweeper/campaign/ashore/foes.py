"""The foes' turn, which follows each move, and what it will cost, which is known beforehand."""

from collections.abc import Iterable
from typing import NamedTuple

from roguesweeper.campaign.powers.effects import perform, toll_of
from roguesweeper.campaign.powers.foretelling import dearest_toll_on, toll_on
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.reactions import resolve
from roguesweeper.campaign.powers.stats import situation
from roguesweeper.campaign.powers.tolls import Toll
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import FoeActed, FoeBattered, Source
from roguesweeper.foes.fleet import Fleet, Foe, FoeTurn
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.packs.vocabulary.reactions import Trigger


class Threat(NamedTuple):
    """What one foe will do after the next move, unless that sinks it."""

    foe_turn: FoeTurn
    toll: Toll


def advance(turn: Turn, before: VoyageView) -> None:
    """`before` is the view in which the move was chosen, and so the costs were shown."""
    if not turn.visit.fleet.foes:
        return
    fleet, foe_turns = turn.visit.fleet.advanced()
    turn.update_visit(fleet=fleet)
    for foe_turn in foe_turns:
        foe = foe_turn.before
        turn.events.append(FoeActed(foe_turn))
        if foe_turn.sent:
            turn.meet(Source("foes", foe_turn.sent.kind.id))
        source, moment = Source("foes", foe.kind.id), _moment(foe, foe_turn.has_arrived)
        perform(turn, _effects(turn.content, foe_turn), source, moment, situation(before, moment))
        if foe_turn.got_through:
            turn.update_visit(arrived=turn.visit.arrived + 1)
            turn.announce(Trigger.FOE_ARRIVES, moment)
        elif (after := foe_turn.after) and after.step > foe.step and not foe.kind.is_friend:
            turn.announce(Trigger.FOE_STEPS, Moment(after.cell, foe=after))
    if foe_turns:
        resolve(turn)


def batter(turn: Turn, waves: int) -> None:
    """Fired mines never come back, so a battle could otherwise last until the island is cleared."""
    for _ in range(waves if turn.visit.goal.rules.sinks_foes else 0):
        fleet, blows = turn.visit.fleet.battered()
        turn.update_visit(fleet=fleet)
        for blow in blows:
            turn.events.append(FoeBattered(blow))
            for splinter in blow.splinters:
                turn.meet(Source("foes", splinter.kind.id))
        resolve(turn)


def threats(view: VoyageView, fleet: Fleet | None = None) -> list[Threat]:
    """One for each foe that will step, act or come onto the board after the next move.

    `fleet` is what that move will leave of the foes. Their costs are read before it all the same.
    """
    found, arrivals = [], 0
    for foe_turn in (fleet or view.ashore().visit.fleet).advanced()[1]:
        foe = foe_turn.before
        source, moment = Source("foes", foe.kind.id), _moment(foe, foe_turn.has_arrived)
        toll = toll_of(situation(view, moment), _effects(view.content, foe_turn), source)
        if foe_turn.got_through:
            arrivals += 1
            toll += dearest_toll_on(view, Trigger.FOE_ARRIVES, moment, arrivals)
        found.append(Threat(foe_turn, toll))
    return found


def arrival_toll(view: VoyageView, foe: Foe) -> Toll:
    """What it would take if it arrived now."""
    moment, effects = _moment(foe, has_arrived=True), view.content.foes[foe.kind.id].on_arrival
    toll = toll_of(situation(view, moment), effects, Source("foes", foe.kind.id))
    return toll if foe.kind.is_friend else toll + toll_on(view, Trigger.FOE_ARRIVES, moment)


def toll_of_threats(threats: Iterable[Threat]) -> Toll:
    return sum((threat.toll for threat in threats), Toll())


def _effects(content: Content, foe_turn: FoeTurn) -> tuple[AnyEffect, ...]:
    entry = content.foes[foe_turn.before.kind.id]
    own = entry.acts[foe_turn.act].do if entry.acts and foe_turn.act is not None else ()
    return (*own, *(entry.on_arrival if foe_turn.has_arrived else ()))


def _moment(foe: Foe, has_arrived: bool) -> Moment:
    return Moment(foe.path[-1] if has_arrived else foe.cell, foe=foe, can_sink=True)
