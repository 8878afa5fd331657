"""Hints, the explanation of a hit or a lucky dig, and the offer to finish a Sweep."""

from dataclasses import replace

from roguesweeper.campaign.ashore import scoring
from roguesweeper.campaign.ground import waiting_chests
from roguesweeper.campaign.state import Advice, Total, VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.engine.actions import Uncover
from roguesweeper.engine.board import Board, apply
from roguesweeper.engine.english import listed
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.notation import cell_name
from roguesweeper.engine.view import View
from roguesweeper.solver.grading.credit import credit_for
from roguesweeper.solver.grading.grades import Lucky
from roguesweeper.solver.prover import Prover
from roguesweeper.solver.reasons import explain_hit, next_safe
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
    reason = next_safe(board, toward, among=_on_the_way(turn.view))
    if reason is None:
        raise Refused("Every safe cell is open.")

    turn.count(Total.HINTS)
    if visit.advice and visit.advice.kind == "where":
        links, safe = reason.links(board), board.grid.bit(reason.cell)
        advice = Advice("why", links[0].words, reason.evidence, safe)
        if len(links) > 1:
            advice = replace(advice, words=f"{cell_name(reason.cell)} is safe.", links=links)
    else:
        advice = Advice("where", reason.where(board), reason.step.evidence)
    turn.update_visit(advice=advice, hints=visit.hints + 1)
    scoring.make_plain(turn, credit_for(reason.steps))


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
    hindsight = explain_hit(before, hit)
    clues = 0
    for reason in filter(None, (hindsight.mine, hindsight.safe)):
        clues |= reason.evidence
        scoring.make_plain(turn, credit_for(reason.steps))
    safe = before.grid.bit(hindsight.safe.cell) if hindsight.safe else 0
    advice = Advice("hit", hindsight.words(before), clues, safe)
    if len(links := hindsight.links(before)) > 1:
        advice = replace(advice, words=hindsight.verdict, links=links)
    turn.update_visit(advice=advice)


def explain_luck(turn: Turn, before: View, cell: Cell, luck: Lucky) -> None:
    """Show the mines that would have met the clues round the cell just as well."""
    grid, setup = before.grid, before.setup
    clues = sum(
        grid.bit(at) for at in grid.cells(before.opened) if setup.influences(at) & grid.bit(cell)
    )
    near = grid.bit(cell)
    for clue in grid.cells(clues):
        near |= setup.influences(clue) & before.hidden
    supposed = tuple(mines & near for mines in luck.placed)
    others = [cell_name(at) for at in grid.cells(sum(supposed)) if at != cell]
    words = f"{cell_name(cell)} was not proved safe: "
    if others:
        words += f"mines at {listed([cell_name(cell), *others])} would have fitted every clue too."
    else:
        words += "a mine there would have fitted every clue too."
    turn.update_visit(advice=Advice("lucky", words, clues, supposed=supposed))


def review_sweep(turn: Turn) -> None:
    """Offer to finish a Sweep once single clues settle all that is left."""
    visit, board = turn.visit, turn.board
    if visit.goal.rules.opens_everything and not visit.goal_met and not visit.can_finish:
        left = (board.layout.safe & ~board.opened).bit_count()
        if 100 * left <= _FINISH_WITHIN_PERCENT * board.layout.safe.bit_count():
            turn.update_visit(can_finish=trivial_digs(board) is not None)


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
