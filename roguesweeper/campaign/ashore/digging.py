"""Digs, chords and finishing a Sweep."""

from collections.abc import Iterable
from dataclasses import replace

from roguesweeper.campaign.ashore import advice, foes, moves, scoring
from roguesweeper.campaign.ashore.costs import dig_cost, own_cost
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.tolls import in_words
from roguesweeper.campaign.record import Total
from roguesweeper.campaign.state import Phase, VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.engine.actions import Dig, Flag
from roguesweeper.engine.chord import chord_targets
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.events import Hit, Opened
from roguesweeper.engine.grid import Cell
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.solver.grading.grades import Lucky


def dig(turn: Turn, cell: Cell) -> None:
    if cell not in turn.board.grid:
        raise Refused("That is not on the board.")
    before, grade = turn.view, None
    moment = Moment(cell, before=before)
    with moves.move(turn):
        pay_for_dig(turn, moment)
        outcome = turn.play(Dig(cell))[0]
        count_dig(turn, cell)
        if isinstance(outcome, Opened):
            moment = replace(moment, opened=outcome.cells.bit_count())
            turn.announce(Trigger.DIG, moment)
            grade = scoring.grade_of(before, cell)
            scoring.pay_dig(turn, grade, moment)
            if isinstance(grade, Lucky):
                moves.suffer_for_luck(turn, moment)
        elif isinstance(outcome, Hit):
            moves.suffer(turn, replace(moment, mine=outcome.kind.id, can_sink=True))
    if isinstance(outcome, Hit):
        advice.explain(turn, "hit", before, cell)
    elif isinstance(grade, Lucky):
        advice.explain_luck(turn, before, cell, grade)


def pay_for_dig(turn: Turn, dig: Moment) -> None:
    cost = own_cost(dig.before or turn.view, dig.cell, Stat.DIG_COST)
    if turn.visit.has_tide:
        turn.stat(Stat.DIG_COST, moment=dig)
    moves.pay(turn, cost, dig)


def count_dig(turn: Turn, cell: Cell) -> None:
    visit = turn.visit
    turn.update_visit(digs=visit.digs + 1, streak=visit.streak + 1, last_dig=cell)
    turn.count(Total.DIGS)


def chord(turn: Turn, cell: Cell) -> None:
    _dig_in_turn(turn, chord_targets(turn.board.view, cell))


def finish(turn: Turn) -> None:
    """Each is a dig like any other, so that relics answer it as they would by hand."""
    digs = advice.trivial_digs(turn.board) if turn.visit.can_finish else None
    if digs is None:
        raise Refused("There is still thinking to do here.")
    _dig_in_turn(turn, digs, until_an_insight=True)


def _dig_in_turn(turn: Turn, cells: Iterable[Cell], until_an_insight: bool = False) -> None:
    """It stops at a hit or a lucky dig, and before any dig that the player should choose."""
    start = turn.view
    for cell in cells:
        bit = turn.board.grid.bit(cell)
        if not turn.board.hidden & bit:
            continue
        if (reason := _needs_a_choice(turn.view, cell)) and turn.view is start:
            raise Refused(f"{reason}, so it must be made by hand.")
        if reason or turn.view.record.mistakes != start.record.mistakes:
            return
        if turn.view.phase is not Phase.ISLAND:  # An offer or a pick waits for its answer.
            return
        if until_an_insight and scoring.waiting(turn.view):
            return
        if turn.board.flags & bit:
            turn.play(Flag(cell))
        dig(turn, cell)


def _needs_a_choice(view: VoyageView, cell: Cell) -> str:
    cost = dig_cost(view, cell)
    if dear := "hull" if cost.hull else in_words(cost.besides):
        return f"The next dig costs {dear}"
    for foe_turn, toll in foes.threats(view):
        if toll or foe_turn.got_through:
            name = view.content.foes[foe_turn.before.kind.id].name
            return (
                f"The {name} {'arrives' if foe_turn.has_arrived else 'strikes'} after the next dig"
            )
    return ""
