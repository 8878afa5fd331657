"""Grading each dig and each fired mine, and what its grade does to the wind."""

from dataclasses import replace

from roguesweeper.campaign.ashore.costs import slip_wind
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.reactions import resolve
from roguesweeper.campaign.record import Total
from roguesweeper.campaign.refits import studied_wind
from roguesweeper.campaign.score import Found, Share
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn import Turn, added
from roguesweeper.campaign.turn_events import Graded, InsightsLost, Reason
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.solver.grading.credit import Credit
from roguesweeper.solver.grading.grades import Grade, Insight, Lead, Lucky, Plain


def waiting(view: VoyageView) -> tuple[Lead, ...]:
    """The insights that there are to be found now."""
    return view.ashore().visit.score.insights.waiting


def needs_a_given_cell(view: VoyageView) -> bool:
    """Whether the only plain digs are on cells that are shown to be safe, such as chests."""
    visit, board = view.ashore()
    plain = visit.score.insights.plain_prover(board).safe
    return bool(plain) and not plain & ~board.known_safe


def pointed_out(view: VoyageView) -> Mask:
    """The clues that an assist lights, which hold an insight."""
    is_on = any(view.content.assists[assist].shows_insights for assist in view.mode.assists)
    return waiting(view)[0].insight.clues if is_on and waiting(view) else 0


def grade_of(before: VoyageView, cell: Cell, *, is_mine: bool = False) -> Grade:
    """That of a dig that turned out safe, or of a fired cell that turned out a mine."""
    visit, board = before.ashore()
    told = visit.goal.rules.tells(board, visit.targets, visit.goal_met)
    return visit.score.insights.grade(board, cell, is_mine=is_mine, some_safe=told.some_safe)


def pay_dig(turn: Turn, grade: Grade, dig: Moment) -> None:
    score = turn.visit.score
    match grade:
        case Plain():
            run, digs = score.plain_run + 1, score.plain_digs + 1
            turn.update_score(insight_run=0, plain_run=run, plain_digs=digs)
            turn.announce(Trigger.PLAIN, dig)
        case Insight():
            pay_insight(turn, dig)
        case Lucky():
            pay_luck(turn, grade, dig)


def pay_insight(turn: Turn, move: Moment) -> None:
    """For the one that owns the cell, unless an earlier mine of the chain was paid for it."""
    insights = turn.visit.score.insights
    if lead := insights.lead_at(turn.board.grid.bit(move.cell)):
        turn.update_score(insights=insights.without(lead))
        pay_wind(turn, lead.insight, move)


def pay_luck(turn: Turn, luck: Lucky, move: Moment) -> None:
    turn.events.append(Graded(move.cell, luck))
    turn.update_score(lucky_digs=turn.visit.score.lucky_digs + 1)
    turn.count(Total.LUCKY)
    drop_wind(turn, Reason.LUCK)
    turn.announce(Trigger.LUCKY, move)


def drop_wind(turn: Turn, reason: Reason) -> None:
    turn.stat(Stat.WIND_KEPT)
    lost = slip_wind(turn.view)
    turn.update_score(insight_run=0, plain_run=0)
    turn.change_score(Share(wind=-lost), reason)


def make_plain(turn: Turn, credit: Credit) -> None:
    """No later move is paid for these deductions."""
    turn.update_score(insights=turn.visit.score.insights.told(credit))
    follow_insights(turn, by_insight=False)


def follow_insights(turn: Turn, *, by_insight: bool) -> None:
    """Count those that wait on the board as it now is, and settle those that have ended."""
    while True:
        visit, board = turn.view.ashore()
        told = visit.goal.rules.tells(board, visit.targets, visit.goal_met)
        known = visit.score.insights.told((told.mines,)) if told.mines else visit.score.insights
        insights, ended = known.updated(board, by_insight=by_insight)
        turn.update_score(insights=insights)
        if not (ended and by_insight):
            turn.events += [InsightsLost(ended)] if ended else []
            return
        for insight, cells in ended:
            pay_wind(turn, insight, Moment(board.grid.cells(cells)[0]))
        resolve(turn)  # What answers them may open more ground.


def pay_wind(turn: Turn, insight: Insight, move: Moment) -> None:
    score, moment = turn.visit.score, replace(move, insight=insight)
    turn.events.append(Graded(moment.cell, insight))
    found = (*score.found, Found(insight.pattern, insight.depth, turn.is_in_storm))
    turn.update_score(found=found, insight_run=score.insight_run + 1, plain_run=0)
    record = turn.view.record
    turn.update(record=replace(record, patterns=added(record.patterns, insight.pattern, 1)))
    turn.count(Total.INSIGHTS)
    worth = insight.depth + studied_wind(turn.view, insight.pattern)
    turn.score_stat(Stat.INSIGHT_WIND, Reason.INSIGHT, worth, moment)
    turn.announce(Trigger.INSIGHT, moment)
