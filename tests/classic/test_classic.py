from datetime import date

import oslex
import pytest

from roguesweeper.classic.advice import advise
from roguesweeper.classic.game import Assist, Game, Status, Step, TakeHint, Undo, Wait, apply
from roguesweeper.classic.records import KEPT, Record, best, record_of
from roguesweeper.classic.replays import again, given
from roguesweeper.classic.statistics import LATEST, Pace, Statistics
from roguesweeper.classic.terms import PRESETS, Terms
from roguesweeper.classic.three_bv import three_bv
from roguesweeper.engine.actions import Chord, Dig, Flag
from roguesweeper.engine.errors import BadInput, Refused
from roguesweeper.engine.notation import read_layout
from roguesweeper.engine.view import View
from roguesweeper.ui.classic.seed import command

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


def lost(game):
    return played(game, Dig(game.board.grid.cells(game.board.layout.mines & ~game.board.flags)[0]))


def test_undo_goes_back_to_before_the_hit_as_practice():
    begun = played(Game.new(BEGINNER, "gull"), Dig((4, 4)))
    undone = played(lost(begun), Undo())
    assert (undone.board, undone.digs) == (begun.board, begun.digs)
    assert record_of(advised_to_the_end(undone), DAY) is None
    with pytest.raises(Refused, match="lost the game"):
        apply(undone, Undo())


def test_the_same_board_again_keeps_its_mines_wherever_one_digs():
    first = lost(played(Game.new(BEGINNER, "gull"), Dig((4, 4)), Wait(9)))
    second = again(first)
    assert (second.status, second.start, second.milliseconds) == (Status.READY, (4, 4), 0)
    assert lost(second).board.layout == first.board.layout
    assert record_of(advised_to_the_end(played(second, Dig((4, 4)))), DAY) is None


def test_digs_are_kept_in_order_and_replay_to_the_same_board():
    game = given(read_layout("*..\n...\n..*"), (1, 1))
    game = played(game, Dig((0, 1)), Wait(50), Flag((0, 0)), Chord((0, 1)))
    assert game.digs[:2] == (Step((0, 1), 0), Step((0, 2), 50, by_chord=True))
    assert game.clicks == 3
    assert played(again(game), *(Dig(s.cell) for s in game.digs)).board.opened == game.board.opened


@pytest.mark.parametrize(
    ("rows", "guess_free"),
    [
        ("...\n...\n..*", True),
        ("..*\n...", False),
        ("..\n..", True),
        (".*", True),
        ("*..\n...", False),
        ("..*.", True),
    ],
)
def test_a_given_board_says_whether_it_needs_a_guess(rows, guess_free):
    game = given(read_layout(rows), None)
    assert game.terms.guess_free == guess_free
    begun = played(game, Dig(game.start))
    assert begun.status is not Status.LOST
    if guess_free:
        assert advised_to_the_end(begun).status is Status.WON


@pytest.mark.parametrize(("rows", "words"), [("**", "nothing to dig"), ("." * 101, "1 to 100")])
def test_a_given_board_that_cannot_be_played_is_refused(rows, words):
    with pytest.raises(BadInput, match=words):
        given(read_layout(rows), None)


def test_statistics_count_wins_and_streaks_and_keep_help_and_practice_out():
    begun = played(Game.new(BEGINNER, "gull"), Dig((4, 4)), Wait(2000))
    won, own = advised_to_the_end(begun), Statistics(BEGINNER)
    for game in (won, won, lost(begun), won, played(begun, Assist()), begun, again(won), won):
        own = own.after(game)
    assert (own.games, own.wins, own.assisted, own.streak, own.best_streak) == (6, 4, 1, 1, 2)
    assert own.latest == (Pace(three_bv(won.board.layout), 2000, won.clicks),) * 4
    for _ in range(LATEST):
        own = own.after(won)
    assert len(own.latest) == LATEST
    assert (Pace(30, 20_000, 40).speed, Pace(30, 20_000, 40).efficiency) == (1.5, 0.75)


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
        ((3, 3, 1), "one side must be 4 or more, as in 4x3"),
        ((1, 2, 1), "as in 1x4"),
    ],
)
def test_impossible_terms_are_refused_with_the_limit(terms, words):
    with pytest.raises(BadInput, match=words):
        Terms(*terms)


@pytest.mark.parametrize(
    ("quote", "typed"), [(oslex.quote_sh, "'salt & tar'"), (oslex.quote_ms, '"salt & tar"')]
)
def test_the_command_of_a_board_is_quoted_for_the_system_s_shell(quote, typed, monkeypatch):
    monkeypatch.setattr(oslex, "quote", quote)
    game = Game.new(PRESETS["beginner"], "salt & tar")
    assert command(game) == f"roguesweeper classic beginner --seed={typed}"
