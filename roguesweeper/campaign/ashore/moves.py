"""What every move has in common, be it a dig, a fire or the use of a tool."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from roguesweeper.campaign.ashore import foes, scoring
from roguesweeper.campaign.ashore.costs import Cost, storm_countdown
from roguesweeper.campaign.powers import storm_counts
from roguesweeper.campaign.powers.effects import perform
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.reactions import resolve
from roguesweeper.campaign.powers.stats import situation
from roguesweeper.campaign.record import Total
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import Reason, Source
from roguesweeper.engine.actions import Detonate
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat


@contextmanager
def move(turn: Turn) -> Iterator[None]:
    """The order is fixed: the move and all that answers it, and then each foe in turn."""
    before, found = turn.view, len(turn.visit.score.found)
    turn.is_in_storm = turn.visit.storm
    yield
    resolve(turn)
    if turn.view.hull:
        foes.batter(turn, _waves(turn.view) - _waves(before))
        foes.advance(turn, before)
        _set_off_the_rest(turn)
    # A chain that ends in a mistake is paid for no insight that the mistake opens.
    is_sound = turn.view.record.mistakes == before.record.mistakes
    scoring.follow_insights(turn, by_insight=is_sound and len(turn.visit.score.found) > found)
    if turn.is_in_storm or turn.visit.score.storm_counts:
        stat = situation(turn.view).stat
        turn.update_score(storm_counts=storm_counts.after_move(before, turn.view, stat))
    turn.is_in_storm = False


def pay(turn: Turn, cost: Cost, moment: Moment) -> None:
    """Spend its tide, and suffer the storm for what the tide cannot pay."""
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


def suffer_plain_hit(turn: Turn, move: Moment, *, drops_wind: bool = True) -> None:
    """For a mistake that leaves no hit mine on the board, such as a misfire."""
    turn.update_visit(other_hits=turn.visit.other_hits + 1)
    hit = replace(move, mine=turn.content.voyage.plain_mine, can_sink=True)
    suffer(turn, hit, drops_wind=drops_wind)


def suffer_for_luck(turn: Turn, move: Moment) -> None:
    """Where an unproved move is a hit. The luck has cost its wind already."""
    if turn.stat(Stat.LUCK_HITS, moment=move):
        suffer_plain_hit(turn, move, drops_wind=False)


def suffer(turn: Turn, hit: Moment, *, drops_wind: bool = True) -> None:
    """What a hit costs."""
    turn.change_hull(-turn.stat(Stat.HIT_HULL, moment=hit), Reason.HIT)
    if turn.visit.has_tide:
        turn.change_tide(-turn.stat(Stat.HIT_TIDE, moment=hit), Reason.HIT)
    turn.update_visit(streak=0)
    turn.count(Total.HITS)
    if drops_wind:
        scoring.drop_wind(turn, Reason.HIT)
    perform(turn, turn.content.mines[hit.mine].on_hit, Source("mines", hit.mine), hit)
    turn.announce(Trigger.HIT, hit)


def _waves(view: VoyageView) -> int:
    return view.record.totals.get(Total.WAVES, 0)


def _set_off_the_rest(turn: Turn) -> None:
    """Every mine of a cleared island is proved, and firing them one by one would be a chore."""
    if turn.board.cleared and not turn.visit.fleet.foes:
        board = turn.board.view
        for cell in board.grid.cells(board.hidden | board.live):
            turn.play(Detonate(cell))
            kind = turn.board.view.kind_at(cell)
            assert kind, "only mines are left"
            turn.score_stat(Stat.BLAST_HAUL, Reason.BLAST, moment=Moment(cell, kind.id, chain=1))
        resolve(turn)  # The craters may join a chest.
