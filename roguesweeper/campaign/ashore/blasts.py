"""What a chain of proved mines does to the foes and the score. It needs only the view."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from roguesweeper.campaign.ashore import scoring
from roguesweeper.campaign.powers.effects import perform
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.state import Total
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import ChainFired, FoeHit, FoeSunk, Reason, Source
from roguesweeper.engine.firing import Blast, blast_of
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.kinds import MineKind
from roguesweeper.foes.fleet import Blow
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat


class Link(NamedTuple):
    """One mine of a chain."""

    cell: Cell
    kind: MineKind


def strike(turn: Turn, links: Sequence[Link], fire: Moment) -> None:
    if not links:
        return
    fire = replace(fire, chain=len(links))
    moments = [replace(fire, cell=cell, mine=kind.id) for cell, kind in links]
    blasts = tuple(map(_blast, [turn] * len(links), links, moments))
    turn.events.append(ChainFired(blasts))
    turn.update_visit(best_chain=max(turn.visit.best_chain, len(links)))
    turn.count(Total.MINES_FIRED, len(links))
    for moment in moments:
        turn.score_stat(Stat.BLAST_HAUL, Reason.BLAST, moment=moment)
        turn.announce(Trigger.BLAST, moment)
    fleet, blows = turn.visit.fleet.struck(blasts)
    turn.update_visit(fleet=fleet)
    turn.announce(Trigger.FIRE, replace(fire, sunk=land_blows(turn, blows, fire)))


def land_blows(turn: Turn, blows: Sequence[Blow], fire: Moment) -> int:
    """Tell of each, and pay for those that sink. Returns how many harmful foes they sank."""
    sunk = 0
    for blow in blows:
        moment = replace(fire, cell=blow.foe.cell, foe=blow.foe)
        if blow.foe.kind.is_friend:
            turn.events.append(FoeSunk(blow, haul=0) if blow.sinks else FoeHit(blow))
            if blow.sinks:
                scoring.drop_wind(turn, Reason.FRIEND)
        elif blow.sinks:
            sunk += 1
            _sink(turn, blow, replace(moment, sunk=sunk))
        else:
            turn.events.append(FoeHit(blow))
            turn.announce(Trigger.FOE_HIT, moment)
    return sunk


def _blast(turn: Turn, link: Link, moment: Moment) -> Blast:
    blast = blast_of(turn.view.ashore().board.setup, link.kind, link.cell)
    return blast._replace(force=turn.stat(Stat.BLAST_FORCE, blast.force, moment))


def _sink(turn: Turn, blow: Blow, moment: Moment) -> None:
    foe, haul = blow.foe, turn.visit.score.haul
    turn.score_stat(Stat.SINKING_HAUL, Reason.SINKING, foe.worth * moment.chain, moment)
    turn.events.append(FoeSunk(blow, turn.visit.score.haul - haul))
    if moment.sunk > 1:
        turn.score_stat(Stat.VOLLEY_WIND, Reason.VOLLEY, moment=moment)
    turn.update_visit(sunk=turn.visit.sunk + 1)
    turn.count(Total.FOES_SUNK)
    for splinter in blow.splinters:
        turn.meet(Source("foes", splinter.kind.id))
    perform(turn, turn.content.foes[foe.kind.id].on_sunk, Source("foes", foe.kind.id), moment)
    turn.announce(Trigger.FOE_SUNK, moment)
