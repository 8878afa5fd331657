"""The explanation of a mistake, and the offer to finish a Sweep."""

from dataclasses import replace
from typing import Literal

from roguesweeper.campaign.ashore import scoring
from roguesweeper.campaign.explanation import explanation_of
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.visit import Advice, AdviceKind
from roguesweeper.engine.actions import Uncover
from roguesweeper.engine.board import Board, apply
from roguesweeper.engine.grid import Cell
from roguesweeper.solver.grading.credit import credit_for
from roguesweeper.solver.grading.grades import Lucky
from roguesweeper.solver.prover import Prover
from roguesweeper.solver.suppositions import mines_round

_FINISH_WITHIN_PERCENT = 30
"""An easy Sweep is trivial from the start, so the offer waits for its last stretch."""


def explain(turn: Turn, kind: Literal["hit", "misfire"], before: VoyageView, cell: Cell) -> None:
    """What it gives away is plain from now on."""
    turn.update_visit(advice=_advice(turn, kind, before, cell))
    explanation = explanation_of(turn.view)
    assert explanation, "advice has just been given"
    told = [step for reason in explanation.reasons for step in reason.steps if step.tier > 1]
    if told:
        scoring.make_plain(turn, credit_for(told))


def explain_luck(turn: Turn, before: VoyageView, cell: Cell, luck: Lucky) -> None:
    """Show the mines that would have met the clues round the cell just as well."""
    supposed = mines_round(before.ashore().board, cell, luck.placed)
    turn.update_visit(advice=replace(_advice(turn, "lucky", before, cell), supposed=supposed))


def _advice(turn: Turn, kind: AdviceKind, before: VoyageView, cell: Cell) -> Advice:
    visit, board = before.ashore()
    revealed, credit = board.hidden & ~turn.board.hidden, visit.score.insights.credit
    focus, tallies = board.grid.bit(cell), len(board.tallies)
    return Advice(kind, focus, board.known_safe, tallies, revealed, credit=credit)


def review_sweep(turn: Turn) -> None:
    """Offer to finish a Sweep while no insight waits, and single clues settle all that is left."""
    visit, board = turn.visit, turn.board
    if visit.goal.rules.opens_everything and not visit.goal_met:
        left = (board.layout.safe & ~board.opened).bit_count()
        is_near = 100 * left <= _FINISH_WITHIN_PERCENT * board.layout.safe.bit_count()
        is_trivial = is_near and not scoring.waiting(turn.view) and trivial_digs(board) is not None
        turn.update_visit(can_finish=is_trivial)


def trivial_digs(board: Board) -> list[Cell] | None:
    """Digs that clear the board, each proved by single clues; None if those are not enough."""
    digs: list[Cell] = []
    prover = Prover(board.view)
    while not board.cleared:
        prover.see(board.view)
        safe = prover.find_safe(tier=1)
        if not safe:
            return None
        digs += board.grid.cells(safe)
        board, _ = apply(board, Uncover(safe))
    return digs
