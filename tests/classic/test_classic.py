from datetime import date

import pytest

from roguesweeper.classic.advice import advise
from roguesweeper.classic.game import Assist, Game, Status, TakeHint, Wait, apply
from roguesweeper.classic.records import KEPT, Record, best, record_of, three_bv
from roguesweeper.classic.terms import PRESETS, Terms
from roguesweeper.engine.actions import Dig, Flag
from roguesweeper.engine.errors import BadInput, Refused
from roguesweeper.engine.notation import read_layout
from roguesweeper.engine.view import View

BEGINNER, DAY = PRESETS["beginner"], date(2030, 1, 2)


def played(game, *actions):
    for action in actions:
        game, _ = apply(game, action)
    return game


def advised_to_the_end(game):
    while not game.is_over:
        advice = advise(game.view, (0, 0))
        assert advice.safe or game.status is Status.READY
        for move in advice.moves(game.view):
            if not game.is_over and game.view.hidden & game.view.grid.bit(move.cell):
                game = played(game, move)
    return game


@pytest.mark.parametrize("guess_free", [True, False])
@pytest.mark.parametrize("cell", [(0, 0), (8, 8), (0, 4), (4, 4)])
def test_the_first_dig_opens_an_area_even_on_a_full_board(cell, guess_free):
    game = played(Game.new(Terms(9, 9, 60, guess_free), "gull"), Dig(cell))
    assert game.view.number(cell) == 0
    assert game.board.layout.mines.bit_count() == 60


@pytest.mark.parametrize("seed", "abc")
def test_advice_alone_clears_a_guess_free_board(seed):
    assert advised_to_the_end(Game.new(PRESETS["intermediate"], seed)).status is Status.WON


def test_where_nothing_is_sure_advice_names_a_guess_and_its_risk():
    advice = advise(View.parse("??\n11", mines=1), (0, 0))
    assert (advice.safe, "50% risk" in advice.words) == (0, True)


def test_a_seed_and_a_first_dig_fix_the_board():
    one, same, other = (played(Game.new(BEGINNER, seed), Dig((4, 4))) for seed in "aab")
    assert one == same
    assert one.board != other.board


def test_a_flag_planted_before_the_first_dig_guards_its_cell():
    game = played(Game.new(BEGINNER, "gull"), Flag((0, 0)))
    with pytest.raises(Refused, match="flagged"):
        apply(game, Dig((0, 0)))
    assert game.status is Status.READY


def test_time_counts_only_from_the_first_dig_to_the_end():
    game = played(Game.new(BEGINNER, "gull"), Wait(500), Dig((4, 4)), Wait(70))
    mine = game.board.grid.cells(game.board.layout.mines)[0]
    game = played(game, Dig(mine), Wait(900))
    assert (game.status, game.milliseconds) == (Status.LOST, 70)
    with pytest.raises(Refused, match="over"):
        apply(game, Flag((0, 0)))


def test_only_a_win_without_help_is_a_record():
    begun = played(Game.new(BEGINNER, "gull"), Dig((4, 4)), Wait(1234))
    assert record_of(begun, DAY) is None
    assert record_of(advised_to_the_end(begun), DAY).milliseconds == 1234
    assert record_of(advised_to_the_end(played(begun, Assist())), DAY) is None


def test_only_a_hint_is_free_before_the_first_dig():
    new = Game.new(BEGINNER, "gull")
    assert not played(new, TakeHint(), Dig((4, 4))).assisted
    assert played(new, Dig((4, 4)), TakeHint()).assisted
    assert played(new, Assist()).assisted


def test_3bv_counts_each_opening_once_and_each_clue_away_from_one():
    layout = read_layout("""
        ..*..*.
        ..*..*.
    """)
    assert three_bv(layout) == 1 + 6
    assert three_bv(layout, layout.cascade(layout.grid.bit((0, 0)))) == 1


def test_best_times_are_kept_apart_for_boards_that_may_need_guesses():
    risky = Record(Terms(9, 9, 10, guess_free=False), 1, 5, DAY)
    fair = [Record(BEGINNER, time, 5, DAY) for time in range(9, 1, -1)]
    assert best([risky, *fair], BEGINNER) == fair[::-1][:KEPT]


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ((9, 9, 73), "from 1 to 72 mines"),
        ((9, 9, 0), "from 1 to 72 mines"),
        ((101, 9, 10), "from 1 to 100"),
        ((9, 0, 10), "from 1 to 100"),
        ((3, 3, 1), "holds 0 mines"),
    ],
)
def test_impossible_terms_are_refused_with_the_limit(terms, words):
    with pytest.raises(BadInput, match=words):
        Terms(*terms)
