"""Grading each dig, and what its grade does to the wind."""

from collections import deque
from dataclasses import replace

from roguesweeper.campaign.ashore.costs import slip_wind
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.refits import studied_wind
from roguesweeper.campaign.score import Found, Score, Share
from roguesweeper.campaign.state import Total, VoyageView
from roguesweeper.campaign.turn import Turn, added
from roguesweeper.campaign.turn_events import Graded, Reason
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.view import View
from roguesweeper.goals.base import AreaGoal
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.solver.grading.credit import Credit, joined
from roguesweeper.solver.grading.grader import Grader, Waiting
from roguesweeper.solver.grading.grades import Grade, Insight, Lucky, Plain
from roguesweeper.solver.prover import TOP_TIER, Prover

_latest: deque[tuple[View, Credit, Grader]] = deque(maxlen=1)
"""The position whose insights were just counted is the one from which the next dig is graded."""


def grader_of(view: VoyageView) -> Grader:
    """One that knows what has been paid for on this island."""
    visit, board = view.ashore()
    credit = visit.score.credit
    for seen, paid, grader in tuple(_latest):
        if seen is board and paid == credit:
            return grader.copy()
    grader = Grader(board, credit)
    _latest.append((board, credit, grader))
    return grader.copy()


def waiting(view: VoyageView) -> Waiting:
    """How many insights there are to be found now."""
    return grader_of(view).waiting()


def needs_a_given_cell(view: VoyageView) -> bool:
    """Whether the only plain digs are on cells that are shown to be safe, such as chests."""
    plain = grader_of(view).plain
    return bool(plain) and not plain & ~view.ashore().board.known_safe


def pointed_out(view: VoyageView) -> Mask:
    """The clues that an assist lights, which hold an insight."""
    is_on = any(view.content.assists[assist].shows_insights for assist in view.mode.assists)
    return grader_of(view).next_clues() if is_on else 0


def grade_of(before: VoyageView, cell: Cell) -> Grade:
    """The grade of a dig that turned out safe."""
    grade = grader_of(before).grade(cell)
    return Plain() if isinstance(grade, Lucky) and _goal_tells(before, cell) else grade


def _goal_tells(view: VoyageView, cell: Cell) -> bool:
    """A goal that is still unmet wants a safe cell, so the last that may be one is no guess."""
    visit, board = view.ashore()
    rules = visit.goal.rules
    if visit.goal_met or not isinstance(rules, AreaGoal):
        return False
    prover = Prover(board)
    prover.settle(TOP_TIER)
    wanted = rules.wanted_cells(board.grid, visit.targets) & board.hidden
    return wanted & ~prover.mines == board.grid.bit(cell)


def pay(turn: Turn, grade: Grade, dig: Moment) -> None:
    score = turn.visit.score
    match grade:
        case Plain():
            run, digs = score.plain_run + 1, score.plain_digs + 1
            turn.update_score(insight_run=0, plain_run=run, plain_digs=digs)
            turn.announce(Trigger.PLAIN, dig)
        case Insight():
            _pay_insight(turn, score, grade, replace(dig, insight=grade))
        case Lucky():
            turn.events.append(Graded(dig.cell, grade))
            turn.update_score(lucky_digs=score.lucky_digs + 1)
            turn.count(Total.LUCKY)
            drop_wind(turn, Reason.LUCK)
            turn.announce(Trigger.LUCKY, dig)


def drop_wind(turn: Turn, reason: Reason) -> None:
    turn.stat(Stat.WIND_KEPT)
    lost = slip_wind(turn.view)
    turn.update_score(insight_run=0, plain_run=0)
    turn.change_score(Share(wind=-lost), reason)


def make_plain(turn: Turn, credit: Credit) -> None:
    """No later dig is paid for these deductions."""
    turn.update_score(credit=joined(turn.visit.score.credit, credit))


def _pay_insight(turn: Turn, score: Score, insight: Insight, moment: Moment) -> None:
    turn.events.append(Graded(moment.cell, insight))
    make_plain(turn, insight.credit)
    found = (*score.found, Found(insight.pattern, insight.depth))
    turn.update_score(found=found, insight_run=score.insight_run + 1, plain_run=0)
    record = turn.view.record
    turn.update(record=replace(record, patterns=added(record.patterns, insight.pattern, 1)))
    turn.count(Total.INSIGHTS)
    worth = insight.depth + studied_wind(turn.view, insight.pattern)
    turn.score_stat(Stat.INSIGHT_WIND, Reason.INSIGHT, worth, moment)
    turn.announce(Trigger.INSIGHT, moment)
