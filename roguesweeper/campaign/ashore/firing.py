"""Firing a chain: each of its mines is graded, and those that were proved strike the foes."""

from dataclasses import replace

from roguesweeper.campaign.ashore import advice, blasts, moves, scoring
from roguesweeper.campaign.ashore.blasts import ChainLink
from roguesweeper.campaign.ashore.costs import own_cost
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.record import Total
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import Misfired
from roguesweeper.engine.actions import Detonate
from roguesweeper.engine.events import Detonated
from roguesweeper.engine.firing import chain_through
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.kinds import MineKind
from roguesweeper.engine.view import View
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.solver.grading.grades import Insight, Lucky


def begin_fire(turn: Turn, chain: list[Cell], fire: Moment) -> None:
    """Pay for it and count it, and give credit to any gear that changed where it runs."""
    board = turn.view.ashore().board
    mines = board.grid.mask(chain)
    if mines & board.craters or chain != chain_through(
        board.grid, board.grid.bit(fire.cell), mines
    ):
        for stat in blasts.CHAIN_STATS:
            turn.stat(stat)
    cost = own_cost(turn.view, fire.cell, Stat.FIRE_COST)
    if turn.visit.has_tide:
        turn.stat(Stat.FIRE_COST, moment=fire)
    moves.pay(turn, cost, fire)
    turn.update_visit(fires=turn.visit.fires + 1)
    turn.count(Total.FIRES)


def _crater_kind(board: View, cell: Cell) -> MineKind | None:
    return board.kind_at(cell) if board.grid.bit(cell) & board.craters else None


def fire(turn: Turn, cell: Cell) -> None:
    before = turn.view
    chain, moment = blasts.chain_at(before, cell), Moment(cell, before=before)
    proved: list[ChainLink] = []
    misfire: Cell | None = None
    luck: tuple[Cell, Lucky] | None = None
    with moves.move(turn):
        begin_fire(turn, chain, moment)
        for mine in chain:
            if kind := _crater_kind(turn.board.view, mine):
                proved.append(ChainLink(mine, kind))
                continue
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
            proved.append(ChainLink(mine, outcome.kind))
        blasts.set_off(turn, proved, moment)
        if luck:
            scoring.pay_luck(turn, luck[1], replace(moment, cell=luck[0]))
            moves.suffer_for_luck(turn, replace(moment, cell=luck[0]))
        if misfire:
            turn.events.append(Misfired(misfire))
            moves.suffer_plain_hit(turn, replace(moment, cell=misfire))
    if misfire:
        advice.explain(turn, "misfire", before, misfire)
    elif luck:
        advice.explain_luck(turn, before, *luck)
