import shutil
from contextlib import closing
from dataclasses import replace
from datetime import date

import pytest

from roguesweeper.classic.game import Game, Step, Wait, apply
from roguesweeper.classic.records import Record
from roguesweeper.classic.terms import PRESETS
from roguesweeper.engine.actions import Dig
from roguesweeper.storage.classic import MOST_GAMES, ClassicStore
from roguesweeper.storage.home import classic_path

BEGINNER = PRESETS["beginner"]


@pytest.fixture
def frozen(pytestconfig, home):
    home.mkdir()
    return (pytestconfig.rootpath / "tests/fixtures/classic/format-1.toml").read_text("utf-8")


def begun(seed, terms=BEGINNER):
    return apply(apply(Game.new(terms, seed), Dig((0, 0)))[0], Wait(4321))[0]


def opened(notices=None):
    return closing(ClassicStore(pytest.fail if notices is None else notices.append))


@pytest.mark.parametrize("seed", ["gull", "", "\udcff\x1b[2J"])
def test_a_game_comes_back_as_it_was_left(seed):
    with opened() as store:
        store.keep(begun(seed))
    with opened() as store:
        assert store.game_on(BEGINNER) == begun(seed)
        assert store.game_on(BEGINNER, "another seed") is None


def test_the_frozen_file_still_loads_and_its_game_goes_on(frozen):
    classic_path().write_text(frozen)
    with opened() as store:
        game = store.game_on(store.file.last)
        assert store.file.records == (Record(BEGINNER, 21500, 14, date(2026, 12, 25)),)
    assert (game.milliseconds, game.assisted) == (8250, True)
    assert apply(game, Dig((0, 4)))[0].view.rows() == ["..1F1?", "..12??", "...1??", "...1?F"]


def test_the_frozen_file_of_format_2_keeps_its_digs_and_notes(pytestconfig, home):
    home.mkdir()
    shutil.copy(pytestconfig.rootpath / "tests/fixtures/classic/format-2.toml", classic_path())
    with opened() as store:
        game = store.game_on(BEGINNER, "gull")
    assert (game.milliseconds, game.start, len(game.digs)) == (4367, (4, 4), 1)
    assert game.view.grid.cells(game.view.notes.safe) == [(3, 0)]


def test_format_1_is_written_on_as_format_2_with_nothing_lost_or_invented(frozen):
    classic_path().write_text(frozen)
    with opened() as store:
        before = store.file
        store.keep(before.games[0])
    assert classic_path().read_text().startswith("format = 2")
    with opened() as store:
        assert store.file == before
    game = before.games[0]
    assert (game.digs, game.start, game.practice, before.statistics) == (None, None, False, ())
    assert apply(game, Dig((0, 4)))[0].digs is None


def test_the_order_of_the_digs_is_kept():
    game = begun("gull")
    last = game.board.grid.cells(game.board.hidden & game.board.layout.safe)[-1]
    with opened() as store:
        store.keep(apply(game, Dig(last))[0])
    with opened() as store:
        assert store.game_on(BEGINNER).digs == (Step((0, 0), 0), Step(last, 4321))


def test_a_game_is_counted_once_however_often_it_is_saved_and_wherever_it_ends():
    with opened() as one, opened() as other:
        one.end(begun("a"))
        one.flush()
        assert other.has_seen(begun("a"))
        for store in (one, other):
            store.end(begun("a"))
            store.keep(begun("b"))
            store.flush()
    with opened() as store:
        assert store.file.statistics_of(BEGINNER).games == 1
        assert not store.has_seen(begun("b"))


def test_a_seed_is_seen_whatever_the_number_of_mines_and_when_its_game_is_dropped():
    with opened() as store:
        for seed in range(MOST_GAMES + 1):
            store.keep(begun(str(seed)))
            store.flush()
        assert [store.has_seen(begun(seed)) for seed in "01"] == [True, False]
        assert store.has_seen(begun("1", replace(BEGINNER, mines=11)))
        assert not store.has_seen(begun("0", PRESETS["expert"]))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("0,0@0", "0,0@x"),
        ("0,0@0", "99,0@0"),
        ("start = [\n  0", "start = [\n  99"),
        ("seen", "sen"),
    ],
)
def test_damage_to_what_format_2_added_is_noticed(old, new):
    with opened() as store:
        store.keep(begun("gull"))
    classic_path().write_text(classic_path().read_text().replace(old, new))
    with opened(notices := []) as store:
        assert (store.file.games, len(notices)) == ((), 1)


def test_two_windows_keep_each_other_s_games_and_times():
    quick, slow = (Record(BEGINNER, time, 9, date(2030, 1, 2)) for time in (10, 20))
    with opened() as one, opened() as other:
        for store, seed, record in ((one, "a", slow), (other, "b", quick)):
            store.keep(begun(seed))
            store.add(record)
            store.flush()
    with opened() as store:
        assert [game.seed for game in store.file.games] == ["b", "a"]
        assert store.file.records == (quick, slow)


def test_only_the_latest_games_are_kept_and_one_given_up_is_forgotten():
    with opened() as store:
        for seed in range(MOST_GAMES + 2):
            store.keep(begun(str(seed)))
        assert len(store.file.games) == MOST_GAMES
        store.end(store.file.games[0])
    with opened() as store:
        assert store.game_on(BEGINNER).seed == str(MOST_GAMES)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("format = 1", "format = 3", "format is 3"),
        ("format = 1", "format = ", "not valid TOML"),
        ("milliseconds = 8250", "milliseconds = true", "milliseconds is missing, or of the wrong"),
        ("milliseconds = 8250", "milliseconds = -1", "out of range"),
        ('"oooF.."', '"oooF."', "row 1"),
        ('"oooF.."', '"ooo..."', "3 mines"),
        ("width = 6", "width = 600", "from 1 to 100"),
    ],
)
def test_a_damaged_file_is_kept_aside_with_a_notice(frozen, home, old, new, words):
    damaged, notices = frozen.replace(old, new), []
    classic_path().write_text(damaged)
    with opened(notices) as store:
        assert store.file.games == ()
        store.keep(begun("gull"))
    assert words in notices[0]
    assert (home / "classic.toml.kept-1").read_text() == damaged
