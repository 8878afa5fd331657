"""Proves what an island's map draws: its mines, and the paths of its foes."""

from __future__ import annotations

from dataclasses import replace

from roguesweeper.campaign.dealing.fight import struck
from roguesweeper.campaign.dealing.gunner import MOST_MOVES, Gunner
from roguesweeper.campaign.dealing.plan import Deal, IslandPlan
from roguesweeper.campaign.dealing.scout import Scout, Task, can_be_won
from roguesweeper.campaign.planned_move import PlannedMove
from roguesweeper.engine.board import Board
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.firing import chain_through
from roguesweeper.engine.notation import cell_name
from roguesweeper.engine.random import Rng
from roguesweeper.foes.fleet import Fleet
from roguesweeper.generator.proof import Proof
from roguesweeper.generator.recipe import Placement
from roguesweeper.packs.models.maps import Drawing

_ATTEMPTS, _ATTEMPTS_ON_DEALT_MINES = 40, 6
"""How often the bot plays one board. Where mines are dealt, another board is the better hope."""


def drawn_board(plan: IslandPlan, drawing: Drawing) -> Deal:
    """The island of a map that draws its mines. Raises `BadInput` unless it is fair."""
    if plan.recipe.rule:
        try:
            return board_as_drawn(plan, drawing)
        except BadInput:
            lawless = replace(plan, recipe=replace(plan.recipe, rule=()))
            return replace(board_as_drawn(lawless, drawing), rule_dropped=True)
    return board_as_drawn(plan, drawing)


def board_as_drawn(plan: IslandPlan, drawing: Drawing) -> Deal:
    """The same, but never without its rule."""
    recipe = plan.recipe
    kinds = {recipe.plain: Placement.ANYWHERE} | {it.kind: it.placement for it in recipe.specials}
    board = drawing.board(plan.goal, kinds, recipe.rule)
    check_guess_free(board, recipe.tier)
    task = Task(plan.goal.rules, drawing.landing, drawing.targets)
    if not can_be_won(board, task, chests=0):
        raise BadInput("its goal is met on landing, or no safe ground leads there")
    par = Scout(board, task, recipe.tier, Rng.of("map")).par()
    par = max(par, plan.standard.par) if plan.standard else par
    (landing,) = board.grid.cells(drawing.landing)
    return Deal(board.layout, landing, drawing.targets, drawing.chests, par, opened=board.opened)


def check_guess_free(board: Board, tier: int) -> None:
    proof = Proof(board, tier)
    if not proof.finish():
        stuck = proof.board.hidden & board.layout.safe
        cell = board.grid.cells(stuck & board.grid.grow(proof.board.opened) or stuck)[0]
        raise BadInput(
            f"its map cannot be cleared without a guess at depth {tier}: "
            f"nothing proves {cell_name(cell)} safe"
        )


def on_drawn_paths(plan: IslandPlan, drawing: Drawing, dealt: Deal, rng: Rng) -> Deal:
    """With as many of its foes, from the first on, as the bot finds a way to stop."""
    attempts = _ATTEMPTS if drawing.mines else _ATTEMPTS_ON_DEALT_MINES
    names = tuple(kind.id for kind in plan.foes)
    for count in range(len(names), 0, -1):
        fleet = drawing.fleet(plan.goal, plan.foes[:count])
        for attempt in range(attempts):
            if solution := _fight(plan, dealt, fleet, rng, may_hold=attempt > 0):
                return replace(dealt, fleet=fleet, solution=solution, foes_left_out=names[count:])
    return replace(dealt, foes_left_out=names)


def _fight(
    plan: IslandPlan, dealt: Deal, fleet: Fleet, rng: Rng, may_hold: bool
) -> tuple[PlannedMove, ...]:
    """The gunner's moves, by the bare rules; none if it fails."""
    goal, layout, board = plan.goal.rules, dealt.layout, dealt.first_board(plan.goal)
    grid, landing, moves = layout.grid, layout.grid.bit(dealt.landing), list[PlannedMove]()
    aim = goal.aim(landing, dealt.targets)
    gunner = Gunner(board.view, aim, plan.recipe.tier, rng, may_hold=may_hold)
    while len(moves) < MOST_MOVES:
        joined = grid.flood(landing, board.opened)
        is_met = not goal.is_measured or goal.is_met(board, dealt.targets, joined)
        if is_met and not fleet.harmful and moves:
            return tuple(moves)
        if (move := gunner.next_move(board.view, fleet)) is None:
            break
        moves.append(move)
        cell = grid.bit(move.cell)
        if move.chain:
            fleet = struck(fleet, chain_through(grid, cell, move.chain), layout)
        else:
            board = board.with_opened(board.opened | layout.cascade(cell, board.opened))
        fleet, foe_turns = fleet.advanced()
        if any(foe_turn.got_through for foe_turn in foe_turns):
            break
    return ()
