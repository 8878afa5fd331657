"""Digs, chords and hits, and what they cost."""

from dataclasses import replace

from roguesweeper.campaign.ashore import advice, scoring
from roguesweeper.campaign.ashore.costs import Cost, dig_cost, dig_toil, storm_countdown
from roguesweeper.campaign.powers.effects import perform
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.reactions import resolve
from roguesweeper.campaign.powers.tolls import in_words
from roguesweeper.campaign.state import Total
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import Reason, Source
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
    before = turn.view
    moment = Moment(cell, before=before)
    if turn.visit.has_tide:
        turn.stat(Stat.DIG_COST, moment=moment)
    _pay(turn, dig_toil(before, cell), moment)
    outcome = turn.play(Dig(cell))[0]
    visit = turn.visit
    turn.update_visit(digs=visit.digs + 1, streak=visit.streak + 1, last_dig=cell)
    turn.count(Total.DIGS)
    grade = None
    if isinstance(outcome, Opened):
        moment = replace(moment, opened=outcome.cells.bit_count())
        turn.announce(Trigger.DIG, moment)
        grade = scoring.grade_of(before, cell)
        scoring.pay(turn, grade, moment)
    elif isinstance(outcome, Hit):
        _suffer(turn, replace(moment, mine=outcome.kind.id, can_sink=True))
    resolve(turn)
    if isinstance(outcome, Hit):
        advice.explain(turn, before.ashore().board, cell)
    elif isinstance(grade, Lucky):
        advice.explain_luck(turn, before.ashore().board, cell, grade)


def chord(turn: Turn, cell: Cell) -> None:
    targets = chord_targets(turn.board.view, cell)
    if dear := _more_than_tide(turn, targets[0]):
        raise Refused(f"The next dig costs {dear}, so it must be made by hand.")
    slips = _slips(turn)
    for target in targets:
        if turn.board.hidden & turn.board.grid.bit(target):
            if _more_than_tide(turn, target) or _slips(turn) != slips:
                return
            dig(turn, target)


def finish(turn: Turn) -> None:
    """Each is a dig like any other, so that relics answer it as they would by hand."""
    digs = advice.trivial_digs(turn.board) if turn.visit.can_finish else None
    if digs is None:
        raise Refused("There is still thinking to do here.")
    for cell in digs:
        bit = turn.board.grid.bit(cell)
        if turn.board.flags & bit:
            turn.play(Flag(cell))
        if turn.board.hidden & bit:
            dig(turn, cell)


def _more_than_tide(turn: Turn, cell: Cell) -> str:
    cost = dig_cost(turn.view, cell)
    return "hull" if cost.hull else in_words(cost.besides)


def _slips(turn: Turn) -> tuple[int, ...]:
    """How many digs have been hits, and how many lucky. A chord stops at either."""
    return tuple(turn.view.record.totals.get(total, 0) for total in (Total.HITS, Total.LUCKY))


def _pay(turn: Turn, cost: Cost, moment: Moment) -> None:
    counted = turn.visit.storm_digs + cost.storm_digs
    if cost.hull:
        past_first_wave = cost.storm_digs - storm_countdown(turn.view)
        counted = past_first_wave % turn.stat(Stat.STORM_INTERVAL)
    turn.change_tide(-cost.tide, Reason.DIG)
    turn.update_visit(storm_digs=counted)
    turn.change_hull(-cost.hull, Reason.STORM)
    for _ in range(cost.hull):
        turn.count(Total.WAVES)
        turn.announce(Trigger.WAVE, moment)


def _suffer(turn: Turn, hit: Moment) -> None:
    turn.change_hull(-turn.stat(Stat.HIT_HULL, moment=hit), Reason.HIT)
    if turn.visit.has_tide:
        turn.change_tide(-turn.stat(Stat.HIT_TIDE, moment=hit), Reason.HIT)
    turn.update_visit(streak=0)
    turn.count(Total.HITS)
    scoring.drop_wind(turn, Reason.HIT)
    perform(turn, turn.content.mines[hit.mine].on_hit, Source("mines", hit.mine), hit)
    turn.announce(Trigger.HIT, hit)
