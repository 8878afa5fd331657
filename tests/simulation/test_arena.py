import random
import re
import sys

import pytest

from roguesweeper import BadInput, arena
from roguesweeper.simulation.jobs import run_jobs
from roguesweeper.simulation.statistics import win_interval

BEGINNER = {"width": 9, "height": 9, "mines": 10, "seed": "test"}


def first_views(opening):
    views = []
    arena(views.append, games=30, opening=opening, **BEGINNER)
    return views


def test_bots_get_the_same_boards():
    assert first_views("corner") == first_views("corner")


def test_a_corner_opening_is_only_safe_and_a_zero_opening_is_blank():
    assert {view.number((0, 0)) for view in first_views("corner")} >= {0, 1}
    assert {view.number((3, 3)) for view in first_views("zero")} == {0}


def test_jobs_never_change_a_result():
    (alone,), (shared,) = (arena(games=50, jobs=jobs, **BEGINNER) for jobs in (1, 2))
    assert (alone.bot, alone.games, alone.wins) == ("best", 50, shared.wins)
    assert shared.cpu_seconds > 0


def test_a_board_that_the_first_dig_clears_is_won():
    assert arena(width=2, height=2, mines=3, games=3)[0].wins == 3


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (lambda view: 1 / 0, "raised ZeroDivisionError: division by zero .*test_arena.py"),
        (lambda view: sys.exit(2), "raised SystemExit"),
        (lambda view: (0, 0), "already open"),
        (lambda view: (-1, 3), "not on the board"),
        (lambda view: (0, 9), "not on the board"),
        (lambda view: None, "None, which is not a cell"),
        (lambda view: "A1", "not a cell"),
        (lambda view: (1.0, 2.0), "not a cell"),
        (lambda view: (True, True), "not a cell"),
        (lambda view: (1, 2, 3), "not a cell"),
    ],
)
def test_a_bot_that_breaks_the_rules_loses_with_a_message(bot, message):
    (score,) = arena(bot, games=3, **BEGINNER)
    assert (score.games, score.wins, score.faults) == (3, 0, 3)
    assert re.match(f"game 1: .*{message}", score.first_fault)


def test_a_bot_that_uses_random_is_repeatable_and_leaves_it_as_it_was():
    def moves():
        made = []
        arena(
            lambda view: made.append(random.choice(view.hidden_cells())) or made[-1],
            games=5,
            **BEGINNER,
        )
        return made

    before = random.getstate()
    assert moves() == moves()
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("bot", "terms", "message"),
    [
        ("bset", {}, "no bot called 'bset'; choose basic"),
        ("bots/mine.py:dig", {}, "mine:dig, run from its folder"),
        (7, {}, "neither the name"),
        (lambda view: None, {"jobs": 2}, "another process"),
        ("best", {"opening": "middle"}, "corner or zero"),
        ("best", {"games": 0}, "at least one game"),
        ("best", {"mines": 81}, "from 0 to 80 mines"),
        ("best", {"opening": "zero", "width": 3}, "3,3 is not on a 3x9 board"),
    ],
)
def test_bad_terms_are_refused_before_any_game(bot, terms, message):
    with pytest.raises(BadInput, match=message):
        arena(bot, **BEGINNER | {"games": 1} | terms)


def test_results_come_in_the_order_of_their_tasks():
    assert list(run_jobs(abs, range(0, -40, -1), jobs=2)) == list(range(40))


def test_the_interval_is_wilsons():
    assert win_interval(50, 100) == pytest.approx((0.40383, 0.59617), abs=1e-5)
    assert win_interval(0, 10) == pytest.approx((0, 0.27753), abs=1e-5)
    assert win_interval(10, 10) == pytest.approx((0.72247, 1), abs=1e-5)
    assert win_interval(0, 0) == (0, 1)
