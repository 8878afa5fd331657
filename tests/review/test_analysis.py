"""What a review finds in a log."""

from collections import Counter
from dataclasses import replace

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.sightings import MOST_VOYAGES, Seen, Sightings, seen, with_island
from roguesweeper.campaign.turn_events import Graded
from roguesweeper.campaign.voyage import apply, start
from roguesweeper.classic import game as classic
from roguesweeper.classic.replays import given
from roguesweeper.classic.terms import Terms
from roguesweeper.engine.actions import Chord, Dig, Flag
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.notation import cell_name, read_layout
from roguesweeper.engine.random import Rng
from roguesweeper.packs.library import base_content
from roguesweeper.review.analysis import analyse
from roguesweeper.review.finding import Kind
from roguesweeper.review.log import MoveKind
from roguesweeper.review.of_classic import log_of
from roguesweeper.review.of_voyage import Played, board_id_in_play, extended, taken_up
from roguesweeper.review.position import ReviewPosition
from roguesweeper.review.remarks import fate_of, remark_on
from roguesweeper.solver.grading.grades import InsightPattern as Pattern
from roguesweeper.storage.review_format import Filed, log_bytes, read_log
from tests.reviews import log_after
from tests.vocabulary.scored import (
    GOAL,
    HIT,
    LUCKY,
    ONE_ONE,
    ONE_TWO_ONE,
    PLAIN,
    SECOND_ONE_ONE,
    scored,
)
from tests.voyages import careful_action, play


def missed(log):
    return [entry for entry in analyse(log).entries if entry.kind is Kind.MISSED]


def test_each_dig_has_its_grade_and_its_wind():
    entries = analyse(log_after(ONE_TWO_ONE, PLAIN, ONE_ONE, LUCKY, HIT)).entries
    digs = [(it.kind, it.after.wind) for it in entries if it.number]
    assert digs[:3] == [(Kind.INSIGHT, 3), (Kind.PLAIN, 3), (Kind.INSIGHT, 4)]
    assert digs[3:] == [(Kind.LUCKY, 2), (Kind.HIT, 1)]


def test_an_insight_that_is_left_behind_is_missed_once():
    analysis = analyse(log_after(ONE_TWO_ONE, PLAIN, ONE_ONE, GOAL, do.Sail()))
    assert analysis.found == {Pattern.ONE_TWO_ONE: 1, Pattern.ONE_ONE: 1}
    assert analysis.there == {Pattern.ONE_TWO_ONE: 1, Pattern.ONE_ONE: 2}
    last = analysis.entries[-1]
    assert last.cell in [(0, 12), (0, 13)]
    assert fate_of(last) == "It was there for 5 turns, and was left behind."


def test_an_insight_that_a_hint_gives_away_is_missed_there():
    voyage = scored(drawing="X*.*. ..... L....", coins=50)
    (entry,) = missed(
        log_after(do.AskHint(of_insight=True), do.AskHint(), ONE_TWO_ONE, voyage=voyage)
    )
    assert entry.insight.pattern is Pattern.ONE_TWO_ONE
    assert fate_of(entry) == "It was there for 1 turn, until a hint gave it away."


def test_the_board_is_not_looked_at_between_the_digs_of_a_chord():
    log = log_after(ONE_TWO_ONE, PLAIN, GOAL)
    as_a_chord = replace(log, moves=tuple(replace(move, action=1) for move in log.moves))
    assert {entry.waited for entry in missed(log)} == {3}
    assert {entry.waited for entry in missed(as_a_chord)} == {1}


@pytest.mark.parametrize(("tide", "could_dig", "turns"), [(4, True, 4), (3, False, 3)])
def test_sailing_is_a_turn_to_find_an_insight_only_while_there_is_tide(tide, could_dig, turns):
    log = log_after(ONE_TWO_ONE, PLAIN, GOAL, do.Sail(), voyage=scored(tide=tide))
    assert log.parting.could_dig is could_dig
    assert {entry.waited for entry in missed(log)} == {turns}


def test_an_insight_is_not_called_missed_for_what_happened_in_a_gap_in_the_log():
    log = log_after(ONE_TWO_ONE)
    later, _ = play(scored(), ONE_TWO_ONE, ONE_ONE, SECOND_ONE_ONE)
    resumed = taken_up(later, log)
    assert [move.kind for move in resumed.moves] == [MoveKind.DIG, MoveKind.GAP]
    assert (len(missed(log)), missed(resumed)) == (2, [])


def test_a_chord_is_logged_dig_by_dig():
    voyage = scored(drawing="L.*.X ..... .*...")
    log = log_after(Flag((2, 1)), Chord((1, 0)), voyage=voyage)
    assert [move.cell for move in log.moves] == [(2, 0)]
    log = log_after(Flag((0, 2)), Chord((0, 1)), Flag((2, 1)), Chord((1, 2)), voyage=voyage)
    chorded = [move for move in log.moves if move.action == 4]
    assert len(chorded) > 1
    hauls = [move.after.haul for move in chorded]
    assert hauls == sorted(set(hauls))


@pytest.mark.parametrize("seed", ["gull", "tern"])
def test_a_review_agrees_with_the_game_and_with_its_file(seed):
    voyage, rng, log, graded, boards = start(base_content(), seed), Rng.of(seed), None, [], 0
    while boards < 3 and voyage.view.status == "sailing":
        action, board = careful_action(voyage.view), voyage.board
        if isinstance(action, Dig) and rng.chance(15):
            action = Dig(rng.choice(board.grid.cells(board.hidden & board.layout.safe)))
        after, events = apply(voyage, action)
        if board_id_in_play(voyage):
            log = extended(log or taken_up(voyage, None), Played(voyage, action, after, events))
            graded += [(it.cell, it.grade) for it in events if isinstance(it, Graded)]
        voyage = after
        if log and log.parting:
            filed = read_log(log_bytes(Filed("run", seed, log)))
            assert filed.log.end.board == log.end.board
            entries = analyse(filed.log).entries
            told = (Kind.INSIGHT, Kind.LUCKY)
            assert [(it.cell, it.verdict) for it in entries if it.kind in told] == graded
            for entry in entries:
                words, position = remark_on(entry).words, entry.position
                assert entry.cell is None or cell_name(entry.cell) in words
                assert not position.view.flags & log.end.board.layout.safe
                if entry.kind is Kind.MISSED:
                    verdicts = position.verdict(entry.cell), position.fired([entry.cell])[0].verdict
                    assert entry.insight in verdicts
            log, graded, boards = None, [], boards + 1
    assert boards


def test_a_classic_game_is_reviewed_from_its_first_opening_once_it_is_over():
    game = given(read_layout(".*.*.\n.....\n....."), (2, 0))
    for cell in ((2, 0), (0, 2), (0, 0)):
        game, _ = classic.apply(game, Dig(cell))
    with pytest.raises(Refused, match="once it is over"):
        log_of(game)
    game, _ = classic.apply(game, Dig((0, 1)))
    entries = analyse(log_of(game)).entries
    assert [entry.kind for entry in entries] == [Kind.INSIGHT, Kind.PLAIN, Kind.HIT]
    assert remark_on(entries[-1]).words.startswith("B1 had to be a mine.")


def test_an_insight_that_later_clues_spoil_is_shown_before_the_dig_that_did_it():
    game, _ = classic.apply(classic.Game.new(Terms(16, 16, 50), "gull"), Dig((8, 8)))
    while not game.is_over:
        position = ReviewPosition.of(game.board)
        cells = position.plain.safe or position.insights.waiting[0].cells
        game, _ = classic.apply(game, Dig(game.board.grid.cells(cells)[0]))
    entries = analyse(log_of(game)).entries
    spoiled = [(at, it) for at, it in enumerate(entries) if it.kind is Kind.MISSED]
    assert spoiled
    for place, entry in spoiled:
        dig = next(it for it in entries[place:] if it.number)
        assert dig.move is entry.move
        assert fate_of(entry).endswith(f"until the dig at {cell_name(dig.cell)} gave it away.")
    assert max(Counter(entry.cell for _, entry in spoiled).values()) == 1


def test_sightings_add_up_once_and_old_voyages_are_not_lost():
    def island(run, through):
        return Sightings(f"{run:016x}", through, {Pattern.ONE_TWO: 3}, {Pattern.ONE_TWO: 1})

    voyages = ()
    for run in range(MOST_VOYAGES + 5):
        for through in (10, 10, 20):
            voyages = with_island(voyages, island(run, through))
    assert len(voyages) == MOST_VOYAGES
    assert seen(voyages, Pattern.ONE_TWO) == Seen(6 * 105, 2 * 105)
    assert seen(voyages[-1:], Pattern.ONE_ONE).share == 0
