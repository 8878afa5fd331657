"""Proves by the real rules that an island's foes can be stopped, and with how much tide.

The dealer counts a tide for each move, and knows of no power. An island, a sea, a rank, a ship or
a foe may charge more, or move foes away from the dealer's shots.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from roguesweeper.campaign.ashore import digging, firing, scoring
from roguesweeper.campaign.ashore.costs import own_cost
from roguesweeper.campaign.planned_move import PlannedMove
from roguesweeper.campaign.powers.reactions import resolve
from roguesweeper.campaign.powers.sources import in_play
from roguesweeper.campaign.state import Voyage, VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import FoeHit, FoeMoved, FoeSunk
from roguesweeper.engine.random import Rng
from roguesweeper.packs.models.entry import Powers
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat

_ATTEMPTS = 6
"""How often a bot plays the island, if the dealer's moves fail."""
_AMPLE_TIDE = 200
"""What the bot plays with. How much its moves need is found afterwards."""
_TIDES_TRIED = 4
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


class ProvedMoves(NamedTuple):
    """Moves that meet the goal and stop every foe, and the tide that they take."""

    moves: tuple[PlannedMove, ...]
    tide: int


def without_gear(view: VoyageView) -> VoyageView:
    return replace(view, relics=(), tools={}, levels={}, lifted=(), next_tide=0)


def ways_to_stop_the_foes(landed: Voyage, attempts: int = _ATTEMPTS) -> Iterator[ProvedMoves]:
    """For a boat without gear that has just landed: the dealer's, and then those of a bot."""
    bare = replace(landed, view=without_gear(landed.view))
    if landed.solution and not _has_twists(bare.view):
        yield ProvedMoves(landed.solution, len(landed.solution))
        return
    for moves in chain([landed.solution], map(partial(_improvised, bare), range(attempts))):
        if moves and (tide := _tide_needed(bare, moves)):
            yield ProvedMoves(moves, tide)
    # A foe that a power holds back for good may be out of every blast's reach, and needs none.
    if landed.solution and (tide := _tide_needed(bare, landed.solution, may_leave_foes=True)):
        replay = _Replay(bare, tide)
        for move in landed.solution:
            replay.play(move)
        _play_on(replay, attempt=0)
        if replay.holds_the_rest:
            yield ProvedMoves(landed.solution, tide)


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


def _improvised(landed: Voyage, attempt: int) -> tuple[PlannedMove, ...]:
    """The moves of a bot that answers what really happens; none if it fails."""
    replay = _Replay(landed, tide=_AMPLE_TIDE)
    moves = _play_on(replay, attempt)
    return moves if replay.is_won else ()


def _play_on(replay: _Replay, attempt: int) -> tuple[PlannedMove, ...]:
    """The bot's moves, until the island is won or lost or it has none left."""
    # The solver's bots are imported only now, since few islands need them.
    from roguesweeper.campaign.dealing.gunner import MOST_MOVES, Gunner

    turn, stop, moves = replay.turn, replay.turn.view.stop, list[PlannedMove]()
    assert stop, "an island lies at a stop"
    (visit, board), tier = turn.view.ashore(), stop.template(turn.content).tier
    goal = visit.goal.rules.aim(board.grid.bit(visit.landing), visit.targets)
    gunner = Gunner(board, goal, tier, Rng.of("improvise", attempt), may_hold=attempt > 0)
    while len(moves) < MOST_MOVES and not (replay.is_won or replay.is_lost):
        if (move := gunner.next_move(turn.board.view, turn.visit.fleet)) is None:
            break
        replay.play(move)
        moves.append(move)
    return tuple(moves)


def _tide_needed(
    landed: Voyage, moves: tuple[PlannedMove, ...], *, may_leave_foes: bool = False
) -> int | None:
    """None if the moves fail, whatever the tide."""
    tide = len(moves)
    for _ in range(_TIDES_TRIED):
        replay = _Replay(landed, tide)
        for move in moves:
            replay.play(move)
        succeeds = replay.is_unbeaten if may_leave_foes else replay.is_won
        if not (succeeds and replay.tide_lent):
            return tide if succeeds else None
        tide += replay.tide_lent
    return None


class _Replay:
    """An island played from its landing, by a boat that is lent tide and never sinks."""

    def __init__(self, landed: Voyage, tide: int) -> None:
        self.turn = turn = Turn(landed)
        self.tide_lent = 0
        turn.update_visit(tide=tide, full_tide=tide)
        self._arrived_earlier = turn.visit.arrived
        turn.announce(Trigger.LAND)
        resolve(turn)
        scoring.follow_insights(turn, by_insight=False)

    @property
    def is_lost(self) -> bool:
        blows = (it.blow for it in self.turn.events if isinstance(it, FoeHit | FoeSunk))
        has_hit_a_friend = any(blow.foe.kind.is_friend for blow in blows)
        return self.turn.visit.arrived > self._arrived_earlier or has_hit_a_friend

    @property
    def is_unbeaten(self) -> bool:
        """Whether the goal is met, with no foe through and no friend hit."""
        visit = self.turn.visit
        return (visit.goal_met or visit.goal.rules.has_conditions) and not self.is_lost

    @property
    def is_won(self) -> bool:
        return not self.turn.visit.fleet.harmful and self.is_unbeaten

    @property
    def holds_the_rest(self) -> bool:
        """Whether it is a power that has kept each foe that is left from arriving."""
        hindered = {it.before.number for it in self.turn.events if isinstance(it, FoeMoved)}
        return self.is_unbeaten and all(
            it.number in hindered for it in self.turn.visit.fleet.harmful
        )

    def play(self, move: PlannedMove) -> None:
        turn = self.turn
        if not turn.board.grid.bit(move.cell) & (turn.board.hidden | turn.board.view.live):
            return  # Something else has made it needless.
        for flag in move.flags_to_change(turn.board.view):
            turn.play(flag)
        price = Stat.FIRE_COST if move.chain else Stat.DIG_COST
        lacking = max(turn.visit.storm, own_cost(turn.view, move.cell, price).storm_digs)
        self.tide_lent += lacking
        turn.update_visit(tide=turn.visit.tide + lacking)
        turn.update(hull=max(1, turn.view.hull))
        turn.chosen_in, turn.chained_reactions = turn.view, 0
        (firing.fire if move.chain else digging.dig)(turn, move.cell)
