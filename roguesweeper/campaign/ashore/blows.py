"""Paying for blows to harmful foes, whether a chain dealt them or gear did."""

from collections.abc import Iterable
from dataclasses import replace

from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.record import Total
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import FoeHit, FoeSunk, Reason, Source
from roguesweeper.foes.fleet import Blow
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat


def land_blows(turn: Turn, blows: Iterable[Blow], fire: Moment) -> int:
    """Tell of each, and pay for those that sink. Returns how many the chain has now sunk."""
    sunk = fire.sunk
    for blow in blows:
        sunk += blow.sinks
        moment = replace(fire, cell=blow.foe.cell, foe=blow.foe, sunk=sunk)
        if blow.sinks:
            _sink(turn, blow, moment)
        else:
            turn.events.append(FoeHit(blow))
            turn.announce(Trigger.FOE_HIT, moment)
    return sunk


def _sink(turn: Turn, blow: Blow, moment: Moment) -> None:
    haul = turn.visit.score.haul
    turn.score_stat(Stat.SINKING_HAUL, Reason.SINKING, blow.foe.worth * moment.chain, moment)
    turn.events.append(FoeSunk(blow, turn.visit.score.haul - haul, moment.chain))
    if moment.sunk > 1:
        turn.score_stat(Stat.VOLLEY_WIND, Reason.VOLLEY, moment=moment)
    turn.update_visit(sunk=turn.visit.sunk + 1)
    turn.count(Total.FOES_SUNK)
    for splinter in blow.splinters:
        turn.meet(Source("foes", splinter.kind.id))
    turn.announce(Trigger.FOE_SUNK, moment)
