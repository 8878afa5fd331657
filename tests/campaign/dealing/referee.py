"""Judges a dealt island by playing it through the engine, from the view alone."""

from dataclasses import replace

from roguesweeper.campaign.dealing.par import Task
from roguesweeper.campaign.dealing.yardstick import Yardstick
from roguesweeper.engine.actions import Dig
from roguesweeper.engine.board import Board, apply
from roguesweeper.engine.events import Hit
from roguesweeper.packs.terms import Goal
from roguesweeper.solver.geometry import pick
from roguesweeper.solver.prover import Prover


def first_board(plan, dealt):
    board = Board.landed(dealt.layout, dealt.landing)
    return replace(board, shown=dealt.targets) if plan.goal is Goal.HUNT else board


def needs_a_guess(plan, dealt, rng):
    """Digs one proved cell at a time, in a random order, until the board is clear or none is."""
    board = first_board(plan, dealt)
    prover = Prover(board.view)
    while not board.cleared:
        prover.see(board.view)
        if not (safe := prover.find_safe(plan.recipe.tier)):
            return True
        board, events = apply(board, Dig(board.grid.cells(pick(safe, rng))[0]))
        if isinstance(events[0], Hit):
            return True
    return False


def share_scored(plan, dealt, rng):
    """The tuning bot's mean score in fresh runs, over the chart's."""
    task = Task(plan.goal.rules, dealt.layout.grid.bit(dealt.landing), dealt.targets)
    return (
        Yardstick(first_board(plan, dealt), task, plan.standard, rng).mean(8) / plan.standard.score
    )


def is_all_reachable(plan, dealt):
    grid = dealt.layout.grid
    reachable = grid.flood(grid.bit(dealt.landing), dealt.layout.safe)
    needed = grid.mask(dealt.chests) | (dealt.targets if plan.goal is Goal.SALVAGE else 0)
    shore = plan.goal is not Goal.CROSSING or bool(dealt.targets & reachable)
    return shore and not needed & ~reachable
