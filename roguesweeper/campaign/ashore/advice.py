"""Hints, the explanation of a hit or a lucky dig, and the offer to finish a Sweep."""

from dataclasses import replace

from roguesweeper.campaign.ashore import scoring
from roguesweeper.campaign.explanation import clues_counting, explanation_of
from roguesweeper.campaign.ground import waiting_chests
from roguesweeper.campaign.state import Advice, AdviceKind, Total, VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.engine.actions import Uncover
from roguesweeper.engine.board import Board, apply
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.view import View
from roguesweeper.solver.grading.credit import credit_for
from roguesweeper.solver.grading.grades import Lucky
from roguesweeper.solver.prover import Prover
from roguesweeper.solver.routes import Join, worth_a_hint

_FINISH_WITHIN_PERCENT = 30
"""An easy Sweep is trivial from the start, so the offer waits for its last stretch."""


def can_ask_hint(view: VoyageView) -> bool:
    """A hint has two steps, where to look and why; False once both have been given."""
    advice = view.ashore().visit.advice
    return advice is None or advice.kind != "why"


def hint(turn: Turn) -> None:
    if not can_ask_hint(turn.view):
        raise Refused("The hint has no more to tell.")
    visit, board = turn.view.ashore()
    toward = waiting_chests(turn.view) if visit.goal_met else visit.targets_left
    is_second_step = visit.advice is not None and visit.advice.kind == "where"
    advice = _advice(turn, "why" if is_second_step else "where", board, toward)
    if not _give(turn, replace(advice, among=_on_the_way(turn.view))):
        raise Refused("Every safe cell is open.")
    turn.count(Total.HINTS)
    turn.update_visit(hints=visit.hints + 1)


def _on_the_way(view: VoyageView) -> Mask:
    """Digs are scarce, so a hint is for a cell that leads to the goal, or after it to a chest."""
    visit, board = view.ashore()
    if not (visit.has_tide and view.stop):
        return 0
    landing = board.grid.bit(visit.landing)
    to_goal = visit.goal.rules.aim(landing, visit.targets_left)
    aim = Join(landing, waiting_chests(view)) if visit.goal_met else to_goal
    return worth_a_hint(board, aim, view.stop.template(view.content).tier)


def explain(turn: Turn, before: View, hit: Cell) -> None:
    _give(turn, _advice(turn, "hit", before, before.grid.bit(hit)))


def explain_misfire(turn: Turn, before: View, cell: Cell) -> None:
    _give(turn, _advice(turn, "misfire", before, before.grid.bit(cell)))


def explain_luck(turn: Turn, before: View, cell: Cell, luck: Lucky) -> None:
    """Show the mines that would have met the clues round the cell just as well."""
    near = before.grid.bit(cell)
    advice = _advice(turn, "lucky", before, near)
    for clue in before.grid.cells(clues_counting(before, cell)):
        near |= before.setup.influences(clue) & before.hidden
    _give(turn, replace(advice, supposed=tuple(mines & near for mines in luck.placed)))


def _advice(turn: Turn, kind: AdviceKind, before: View, focus: Mask) -> Advice:
    revealed = before.hidden & ~turn.board.hidden
    return Advice(kind, focus, before.known_safe, len(before.tallies), revealed)


def _give(turn: Turn, advice: Advice) -> bool:
    """What it gives away is plain from now on. Returns whether it has any deduction to tell."""
    turn.update_visit(advice=advice)
    explanation = explanation_of(turn.view)
    reasons = explanation.reasons if explanation else ()
    for reason in reasons:
        scoring.make_plain(turn, credit_for(reason.steps))
    return bool(reasons)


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
