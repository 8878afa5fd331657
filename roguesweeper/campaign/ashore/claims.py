"""Claiming chests and caches, and noticing that the goal is met."""

from dataclasses import replace

from roguesweeper.campaign import ground, loot
from roguesweeper.campaign.ashore import goal
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.record import Total
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import (
    CacheClaimed,
    ChestClaimed,
    ChestDestroyed,
    GoalMet,
    Reason,
)
from roguesweeper.campaign.visit import Chest
from roguesweeper.engine.grid import Mask
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat


def settle(turn: Turn) -> None:
    """Claim whatever is newly joined, and notice a met goal or a cleared island."""
    joined = ground.joined(turn.view)
    claim_chests(turn, ground.joined(turn.view, moorings=True) if turn.visit.moorings else joined)
    if not turn.visit.goal_met:
        _claim_caches(turn, joined)
        if goal.is_met_off_the_board(turn.view) or _is_met_on_the_board(turn, joined):
            turn.update_visit(goal_met=True, can_finish=False)
            turn.events.append(GoalMet())
            if turn.view.next_stage is None:
                turn.count(Total.GOALS)
            is_in_storm, turn.is_in_storm = turn.is_in_storm, False
            turn.score_stat(Stat.GOAL_HAUL, Reason.GOAL)
            turn.is_in_storm = is_in_storm
            turn.announce(Trigger.GOAL)
    if not turn.is_rehearsal and turn.board.cleared and not turn.visit.cleared:
        turn.update_visit(cleared=True)
        turn.count(Total.CLEARS)
        turn.announce(Trigger.CLEAR)


def _is_met_on_the_board(turn: Turn, joined: Mask) -> bool:
    rules, targets = turn.visit.goal.rules, turn.visit.targets
    if turn.is_rehearsal:
        return rules.is_reached(targets, joined)
    return rules.is_met(turn.board, targets, joined)


def claim_chests(turn: Turn, cells: Mask) -> None:
    for chest in _waiting_in(turn, cells):
        _claim(turn, chest)


def _claim(turn: Turn, chest: Chest) -> None:
    moment = Moment(cell=chest.cell, worth=chest.worth)
    _exchange(turn, chest, replace(chest, fate="claimed"))
    paid = turn.stat(Stat.CHEST_PAY, chest.worth, moment)
    turn.events.append(ChestClaimed(chest.cell, paid))
    turn.change_coins(paid, Reason.CHEST)
    turn.score_stat(Stat.CHEST_HAUL, Reason.CHEST, chest.worth, moment)
    turn.count(Total.CHESTS)
    if chest.relic:
        loot.offer(turn, "relics", choices=1)
    turn.announce(Trigger.CHEST, moment)


def destroy_chest(turn: Turn, cells: Mask) -> None:
    for chest in _waiting_in(turn, cells)[:1]:
        _exchange(turn, chest, replace(chest, fate="destroyed"))
        turn.events.append(ChestDestroyed(chest.cell))


def _waiting_in(turn: Turn, cells: Mask) -> list[Chest]:
    grid = turn.view.ashore().board.grid
    return [chest for chest in turn.visit.waiting_chests if cells & grid.bit(chest.cell)]


def _exchange(turn: Turn, old: Chest, new: Chest) -> None:
    turn.update_visit(chests=tuple(new if chest == old else chest for chest in turn.visit.chests))


def _claim_caches(turn: Turn, joined: Mask) -> None:
    visit = turn.visit
    if caches := visit.goal.rules.claims(visit.targets_left, joined):
        turn.update_visit(caches_claimed=visit.caches_claimed | caches)
        turn.events += map(CacheClaimed, turn.view.ashore().board.grid.cells(caches))
