"""Proves what an island's map draws: its mines, and the paths of its foes."""

from __future__ import annotations

from dataclasses import replace

from roguesweeper.campaign.dealing.fight import struck
from roguesweeper.campaign.dealing.plan import Deal, IslandPlan, Move
from roguesweeper.campaign.dealing.scout import Scout, Task, can_be_won
from roguesweeper.engine.board import Board
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import ORTHOGONAL, Mask
from roguesweeper.engine.notation import cell_name
from roguesweeper.engine.random import Rng
from roguesweeper.foes.fleet import Fleet
from roguesweeper.foes.shots import Arsenal
from roguesweeper.generator.proof import Proof
from roguesweeper.generator.recipe import Placement
from roguesweeper.packs.models.maps import Drawing
from roguesweeper.solver.geometry import pick
from roguesweeper.solver.prover import Prover
from roguesweeper.solver.routes import Aim, Surround, best_digs

_ATTEMPTS, _ATTEMPTS_ON_DEALT_MINES = 40, 6
"""How often the bot plays one board. Where mines are dealt, another board is the better hope."""
_HOLD_PERCENT = 30
"""How often it digs although it has a shot, after its first attempt."""
_MOST_MOVES = 200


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
            if solution := _fight(plan, dealt, fleet, _HOLD_PERCENT if attempt else 0, rng):
                return replace(dealt, fleet=fleet, solution=solution, foes_left_out=names[count:])
    return replace(dealt, foes_left_out=names)


def _fight(
    plan: IslandPlan, dealt: Deal, fleet: Fleet, hold_percent: int, rng: Rng
) -> tuple[Move, ...]:
    """A bot that sees only the view digs toward a foe's path, and fires. Empty if it fails."""
    goal, tier, layout = plan.goal.rules, plan.recipe.tier, dealt.layout
    board, grid = dealt.first_board(plan.goal), layout.grid
    prover, landing, fired, moves = Prover(board.view), grid.bit(dealt.landing), 0, list[Move]()
    while len(moves) < _MOST_MOVES:
        joined = grid.flood(landing, board.opened)
        is_met = not goal.is_measured or goal.is_met(board, dealt.targets, joined)
        if is_met and not fleet.harmful and moves:
            return tuple(moves)
        prover.see(board.view)
        prover.settle(tier)
        shot = Arsenal.of(prover).without(fired).thriftiest_shot(fleet)
        if shot and (board.cleared or not rng.chance(hold_percent)):
            fleet = struck(fleet, shot.chain, layout)
            moves.append(Move(shot.chain[0], grid.mask(shot.chain)))
            fired |= grid.mask(shot.chain)
        elif board.cleared:
            break
        else:
            ahead = _ground_ahead(fleet, board, rng)
            aim: Aim = Surround(ahead) if ahead else goal.aim(landing, dealt.targets)
            cell = pick(best_digs(prover, board.view, aim, tier), rng)
            moves.append(Move(grid.cells(cell)[0]))
            board = board.with_opened(board.opened | layout.cascade(cell, board.opened))
        fleet, deeds = fleet.advanced()
        if any(deed.has_arrived and not deed.before.kind.is_friend for deed in deeds):
            break
    return ()


def _ground_ahead(fleet: Fleet, board: Board, rng: Rng) -> Mask:
    """The land by the rest of a harmful foe's path: mostly that of the next to arrive."""
    if not (foes := fleet.harmful):
        return 0
    soonest = min(foes, key=lambda foe: foe.wait + foe.steps_left * foe.kind.pace)
    foe = rng.choice([soonest, soonest, rng.choice(foes)])
    near = (
        (row + down, column + right)
        for row, column in foe.path[max(0, foe.step) : -1]
        for down, right in ((0, 0), *ORTHOGONAL)
    )
    return board.grid.mask(cell for cell in near if cell in board.grid)
