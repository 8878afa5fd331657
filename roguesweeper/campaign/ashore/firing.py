"""Firing a chain: each of its mines is graded, and those that were proved strike the foes."""

from dataclasses import replace

from roguesweeper.campaign.ashore import advice, blasts, moves, scoring
from roguesweeper.campaign.ashore.blasts import Link
from roguesweeper.campaign.ashore.costs import own_cost
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.state import Total
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import Misfired
from roguesweeper.engine.actions import Detonate
from roguesweeper.engine.events import Detonated
from roguesweeper.engine.firing import chain_from
from roguesweeper.engine.grid import Cell
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.solver.grading.grades import Insight, Lucky


def fire(turn: Turn, cell: Cell) -> None:
    before = turn.view
    chain, moment = chain_from(turn.board.view, cell), Moment(cell, before=before)
    proved: list[Link] = []
    misfire: Cell | None = None
    luck: tuple[Cell, Lucky] | None = None
    with moves.move(turn):
        if turn.visit.has_tide:
            turn.stat(Stat.FIRE_COST, moment=moment)
        moves.pay(turn, own_cost(before, cell, Stat.FIRE_COST), moment)
        turn.update_visit(fires=turn.visit.fires + 1)
        turn.count(Total.FIRES)
        for mine in chain:
            outcome = turn.play(Detonate(mine))[0]
            if not isinstance(outcome, Detonated):
                misfire = mine
                break
            grade = scoring.grade_of(before, mine, is_mine=True)
            if isinstance(grade, Lucky):
                luck = mine, grade
                break
            if isinstance(grade, Insight):
                scoring.pay_insight(turn, replace(moment, cell=mine))
            proved.append(Link(mine, outcome.kind))
        blasts.strike(turn, proved, moment)
        if luck:
            scoring.pay_luck(turn, luck[1], replace(moment, cell=luck[0]))
        if misfire:
            turn.events.append(Misfired(misfire))
            turn.update_visit(other_hits=turn.visit.other_hits + 1)
            plain = turn.content.voyage.plain_mine
            moves.suffer(turn, replace(moment, cell=misfire, mine=plain, can_sink=True))
    if misfire:
        advice.explain(turn, "misfire", before, misfire)
    elif luck:
        advice.explain_luck(turn, before, *luck)
