"""Sailing from an island: the tally, the quota, and its pay or the cost of giving up."""

from collections.abc import Sequence

from roguesweeper.campaign import quotas
from roguesweeper.campaign.powers.effects import perform
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.prices import can_buy
from roguesweeper.campaign.powers.reactions import resolve
from roguesweeper.campaign.powers.stats import situation
from roguesweeper.campaign.state import Stop
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import BonusEarned, Reason, Source
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat


def leave(turn: Turn) -> None:
    """All that sailing does while the boat is still at the island."""
    view, visit = turn.view, turn.visit
    if view.at_boss and not visit.goal_met:
        # Nothing saves a voyage that turns from its boss, so no reaction is asked.
        turn.change_hull(-view.hull, Reason.DESERTION)
        return
    if stage := view.next_stage:
        _leave_stage(turn, stage)
        return
    tally(turn)
    if not visit.goal_met:
        turn.change_hull(-turn.stat(Stat.DESERTION), Reason.DESERTION)
    score = turn.visit.score
    if score.total < score.quota:
        cost = quotas.shortfall_hull(turn.stat(Stat.SHORTFALL_HULL), score.total, score.quota)
        turn.change_hull(-cost, Reason.SHORTFALL)
    resolve(turn)
    if visit.goal_met and view.stop and turn.view.hull:
        _collect(turn, view.stop)


def tally(turn: Turn) -> None:
    turn.announce(Trigger.TALLY)
    resolve(turn)


def _leave_stage(turn: Turn, onward: Stop) -> None:
    """Spare tide is paid in coins only if the next stage has no tide to add it to."""
    if turn.visit.has_tide and not onward.template(turn.content).goal.rules.has_tide:
        turn.change_coins(turn.stat(Stat.SPARE_TIDE_PAY, turn.visit.tide), Reason.SPARE_TIDE)
    resolve(turn)


def _collect(turn: Turn, stop: Stop) -> None:
    template, visit = stop.template(turn.content), turn.visit
    # Both are read first, since a modifier of one may depend on the coins in hand.
    goal_pay = turn.stat(Stat.GOAL_PAY, template.coins)
    tide_pay = turn.stat(Stat.SPARE_TIDE_PAY, visit.tide) if visit.has_tide else 0
    turn.change_coins(goal_pay, Reason.GOAL)
    turn.change_coins(tide_pay, Reason.SPARE_TIDE)
    source = Source("bosses" if turn.view.at_boss else "islands", stop.entry)
    _award(turn, template.prize, source)
    earned = [it for it in quotas.rewards_here(turn.view) if it.score <= visit.score.total]
    if not all(reward.is_elite_prize for reward in earned):
        turn.events.append(BonusEarned())
    for reward in earned:
        _award(turn, reward.effects, source)
    turn.announce(Trigger.SAIL)
    resolve(turn)


def _award(turn: Turn, effects: Sequence[AnyEffect], source: Source) -> None:
    if can_buy(situation(turn.view), effects, source):
        perform(turn, effects, source, Moment())
