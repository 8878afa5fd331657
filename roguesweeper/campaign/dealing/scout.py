"""The bot behind the seventh promise: it sees the view, has no gear, and fires when it can."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from roguesweeper.campaign.dealing.par import Task
from roguesweeper.campaign.dealing.plan import Move
from roguesweeper.engine.board import Board
from roguesweeper.engine.firing import blast_of
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.random import Rng
from roguesweeper.foes.fleet import Fleet
from roguesweeper.foes.shots import Arsenal
from roguesweeper.solver.geometry import pick
from roguesweeper.solver.prover import Prover
from roguesweeper.solver.routes import Aim, Everywhere, Join, best_digs

_ROUTINE_TIER = 2
_SPARE_DIGS = 4
"""How far it goes past the goal even if that is beyond the tide, so that a foe can be fitted."""


class Leg(NamedTuple):
    """The bot's position before one dig."""

    arsenal: Arsenal
    is_goal_met: bool
    dig: Cell | None
    """None in the last."""


def scouted(
    board: Board, task: Task, chests: Mask, tier: int, digs: int, rng: Rng, then: Aim | None = None
) -> list[Leg]:
    """Its digs to the goal and `then`, or to the chests: so many, or as many as the goal takes.

    They take no account of foes, so one course serves to try any number of paths.
    """
    goal, grid = task.goal, board.grid
    prover, legs = Prover(board.view), list[Leg]()
    while True:
        prover.see(board.view)
        prover.settle(min(tier, _ROUTINE_TIER))
        joined = grid.flood(task.landing, board.opened)
        is_met = not goal.is_measured or goal.is_met(board, task.targets, joined)
        digs = digs if is_met else max(digs, len(legs) + 1 + _SPARE_DIGS)
        if board.cleared or len(legs) == digs:
            return [*legs, Leg(Arsenal.of(prover), is_met, None)]
        aim: Aim = goal.aim(task.landing, task.targets)
        if is_met:
            aim = then or (Join(task.landing, chests) if chests & ~joined else Everywhere())
        arsenal, cell = Arsenal.of(prover), pick(best_digs(prover, board.view, aim, tier), rng)
        legs.append(Leg(arsenal, is_met, grid.cells(cell)[0]))
        board = board.with_opened(board.opened | board.layout.cascade(cell, board.opened))


def fought(legs: Sequence[Leg], fleet: Fleet, layout: Layout) -> tuple[Move, ...] | None:
    """Its moves until the goal is met and each harmful foe sunk; None if one gets through."""
    moves: list[Move] = []
    leg, fired = 0, 0
    while fleet.harmful or not legs[leg].is_goal_met:
        arsenal, _, dig = legs[leg]
        if shot := arsenal.without(fired).thriftiest_shot(fleet):
            mines = layout.grid.mask(shot.chain)
            kinds = {cell: kind for cell in shot.chain if (kind := layout.kind_at(cell))}
            fleet = fleet.struck([blast_of(layout.setup, it, at) for at, it in kinds.items()])[0]
            moves.append(Move(shot.chain[0], mines))
            fired |= mines
        elif dig:
            moves.append(Move(dig))
            leg += 1
        else:
            return None
        fleet, deeds = fleet.advanced()
        if any(deed.has_arrived and not deed.before.kind.is_friend for deed in deeds):
            return None
    return tuple(moves)
