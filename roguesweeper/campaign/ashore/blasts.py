"""Where a chain runs, and what its proved mines do. The fire and its preview both come here."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from roguesweeper.campaign.ashore import scoring
from roguesweeper.campaign.ashore.blows import land_blows
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.record import Total
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import ChainFired, FoeHit, FoeSunk, Reason
from roguesweeper.engine.firing import Blast, ChainRules, blast_of, chain_from, widened
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.kinds import MineKind
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat

CHAIN_STATS = (Stat.CHAIN_JUMP, Stat.CRATERS_CARRY, Stat.CRATERS_REFIRE)
"""Those that change where a chain runs."""


class ChainLink(NamedTuple):
    """One mine of a chain."""

    cell: Cell
    kind: MineKind


def chain_rules(view: VoyageView) -> ChainRules:
    visit, board = view.ashore()
    jump, carry, refire = (value(view, stat) for stat in CHAIN_STATS)
    relays = visit.fuses | (board.craters if carry else 0)
    return ChainRules(jump, relays, board.craters & ~visit.refired if refire else 0)


def fireable(view: VoyageView) -> Mask:
    """The flags, the live mines in sight, and the craters that can go off again."""
    board = view.ashore().board
    return board.flags | board.live | chain_rules(view).loaded


def chain_at(view: VoyageView, cell: Cell, flags: Mask | None = None) -> list[Cell]:
    """What firing there sets off, if the flags, or those supposed, are right. Raises `Refused`."""
    return chain_from(view.ashore().board, cell, chain_rules(view), flags)


def set_off(turn: Turn, links: Sequence[ChainLink], fire: Moment) -> None:
    """The mines are craters already. `fire` has the view in which they were chosen."""
    if not links:
        return
    length = turn.stat(Stat.CHAIN_LENGTH, len(links), replace(fire, chain=len(links)))
    moments = [replace(fire, cell=cell, mine=kind.id, chain=length) for cell, kind in links]
    blasts = tuple(map(blast_at, [turn] * len(links), links, moments))
    turn.events.append(ChainFired(blasts))
    _count(turn, links, fire.before or turn.view)
    for moment, blast in zip(moments, blasts, strict=True):
        turn.score_stat(Stat.BLAST_HAUL, Reason.BLAST, moment=moment)
        turn.announce(Trigger.BLAST, replace(moment, blast=blast.cells))
    fleet, blows = turn.visit.fleet.struck(blasts, length)
    turn.update_visit(fleet=fleet)
    fire = replace(fire, chain=length, blast=frozenset().union(*(it.cells for it in blasts)))
    sunk = land_blows(turn, (it for it in blows if not it.foe.kind.is_friend), fire)
    for blow in (it for it in blows if it.foe.kind.is_friend):
        turn.events.append(FoeSunk(blow, haul=0) if blow.sinks else FoeHit(blow))
        if blow.sinks:
            scoring.drop_wind(turn, Reason.FRIEND)
    turn.announce(Trigger.FIRE, replace(fire, sunk=sunk))


def blast_at(turn: Turn, link: ChainLink, moment: Moment) -> Blast:
    """That of one mine, under the powers in play."""
    blast = blast_of(turn.view.ashore().board.setup, link.kind, link.cell)
    blast = widened(blast, turn.stat(Stat.BLAST_REACH, moment=moment))
    return blast._replace(force=turn.stat(Stat.BLAST_FORCE, blast.force, moment))


def _count(turn: Turn, links: Sequence[ChainLink], before: VoyageView) -> None:
    visit, board = turn.visit, before.ashore().board
    refired = visit.refired | board.grid.mask(cell for cell, _ in links) & board.craters
    turn.update_visit(best_chain=max(visit.best_chain, len(links)), refired=refired)
    if not turn.is_in_storm and len(links) > visit.score.longest_chain:
        turn.update_score(longest_chain=len(links))
    turn.count(Total.MINES_FIRED, len(links))
