from contextlib import closing
from datetime import date

import pytest

from roguesweeper.classic.game import Game, Wait, apply
from roguesweeper.classic.records import Record
from roguesweeper.classic.terms import PRESETS
from roguesweeper.engine.actions import Dig
from roguesweeper.storage.classic import MOST_GAMES, ClassicStore, classic_path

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
        store.forget(store.file.games[0])
    with opened() as store:
        assert store.game_on(BEGINNER).seed == str(MOST_GAMES)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("format = 1", "format = 2", "format is 2"),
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
