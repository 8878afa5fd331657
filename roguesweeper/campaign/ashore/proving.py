"""Plays the dealer's moves by the real rules, to learn the tide that the seventh promise needs.

The dealer counts a tide for each move. An island, a sea, a rank or a foe may charge more.
"""

from collections.abc import Iterator
from dataclasses import replace

from roguesweeper.campaign.actions import Fire
from roguesweeper.campaign.ashore import digging, firing, scoring
from roguesweeper.campaign.ashore.costs import own_cost
from roguesweeper.campaign.dealing.plan import Move
from roguesweeper.campaign.powers.reactions import resolve
from roguesweeper.campaign.powers.sources import in_play
from roguesweeper.campaign.state import Voyage, VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.engine.actions import Dig, Flag
from roguesweeper.engine.view import View
from roguesweeper.packs.models.entry import Powers
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat

_TRIES = 4
"""A cost may depend on the tide itself, so more of it is tried so many times."""
_BEARING = (
    Stat.DIG_COST,
    Stat.FIRE_COST,
    Stat.BLAST_FORCE,
    Stat.BLAST_REACH,
    Stat.CHAIN_LENGTH,
    Stat.CHAIN_JUMP,
    Stat.CRATERS_CARRY,
)
_AFTERWARDS = (Trigger.SEA, Trigger.PORT, Trigger.BUY, Trigger.EVENT, Trigger.TALLY, Trigger.SAIL)


def without_gear(view: VoyageView) -> VoyageView:
    return replace(view, relics=(), tools={}, levels={}, lifted=(), next_tide=0)


def actions_of(move: Move, board: View) -> Iterator[Flag | Dig | Fire]:
    """None if something else has made the move needless."""
    grid = board.grid
    if grid.bit(move.cell) & (board.hidden | board.live):
        yield from map(Flag, grid.cells(board.flags ^ move.chain & board.hidden))
        yield Fire(move.cell) if move.chain else Dig(move.cell)


def tide_needed(landed: Voyage) -> int | None:
    """For a boat without gear that has just landed; None if its moves let a foe through."""
    bare = replace(landed, view=without_gear(landed.view))
    tide = len(landed.solution)
    if not _has_twists(bare.view):
        return tide
    for _ in range(_TRIES):
        if not (short := _shortfall(bare, tide)):
            return None if short is None else tide
        tide += short
    return None


def _has_twists(view: VoyageView) -> bool:
    kinds = dict.fromkeys(foe.kind.id for foe in view.ashore().visit.fleet.foes)
    foes = [
        view.content.foes[it] for kind in kinds for it in (kind, *view.content.foes[kind].offspring)
    ]
    powers: list[Powers] = [*foes, *(entry for _, entry in in_play(view))]
    return (
        any(foe.on_sunk or any(act.do for act in foe.acts) for foe in foes)
        or any(it.stat in _BEARING for entry in powers for it in entry.modifiers)
        or any(it.on not in _AFTERWARDS for entry in powers for it in entry.reactions)
    )


def _shortfall(landed: Voyage, tide: int) -> int | None:
    """By how much the tide falls short; None if a foe is not stopped, whatever the tide."""
    turn, short = Turn(landed), 0
    turn.update_visit(tide=tide, full_tide=tide)
    turn.announce(Trigger.LAND)
    resolve(turn)
    scoring.follow_insights(turn, by_insight=False)
    for move in landed.solution:
        for action in tuple(actions_of(move, turn.board.view)):
            if isinstance(action, Flag):
                turn.play(action)
                continue
            turn.chosen_in = turn.view
            price = Stat.FIRE_COST if move.chain else Stat.DIG_COST
            if turn.visit.has_tide:
                lacking = max(turn.visit.storm, own_cost(turn.view, move.cell, price).storm_digs)
                turn.update_visit(tide=turn.visit.tide + lacking)
                short += lacking
            (firing.fire if move.chain else digging.dig)(turn, move.cell)
    return None if turn.visit.arrived or turn.visit.fleet.harmful else short
