from functools import cache

import pytest

from roguesweeper import BadInput, View, arena, generate, odds
from roguesweeper.engine.actions import Dig
from roguesweeper.engine.board import Board, apply
from roguesweeper.simulation.arena import OPENINGS, Boards
from roguesweeper.simulation.arena_bots import wins_game
from roguesweeper.solver.bots import BOTS, basic, best, patterns, safest
from roguesweeper.solver.bots.coin_flips import forced_flip
from roguesweeper.solver.bots.counting import quick_census
from roguesweeper.solver.odds.position import Position
from tests.solver.odds.positions import fitting_layouts, lattice, small_view


def census_of(view):
    return quick_census(Position.of(view).settled())


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_names_a_hidden_cell_whatever_the_view_holds(name):
    for seed in range(150):
        view = small_view(seed)
        if view.hidden.bit_count() > view.mines_left()[0]:
            assert BOTS[name](view) in view.hidden_cells()


@pytest.mark.parametrize("bot", [safest, best])
def test_a_counting_bot_never_guesses_while_a_cell_is_safe(bot):
    for seed in range(150):
        view = small_view(seed)
        if safe := odds(view).safe:
            assert bot(view) in safe


@pytest.mark.parametrize("name", BOTS)
def test_a_cleared_board_has_nothing_to_dig(name):
    with pytest.raises(BadInput, match="nothing to dig"):
        BOTS[name](View.parse("1?", mines=1))


def test_basic_guesses_beside_the_lightest_clue():
    assert basic(View.parse("???????\n?1???4?\n???????", mines=6))[1] < 3


def test_patterns_sees_the_one_two_one():
    assert patterns(View.parse("???\n121", mines=2)) == (0, 1)


def test_safest_prefers_a_corner_among_equals():
    assert safest(View.parse("1???\n????\n????\n????", mines=3)) == (0, 3)


@pytest.mark.parametrize("bot", [patterns, safest, best])
def test_a_deducing_bot_clears_guess_free_boards(bot):
    for number in range(3):
        puzzle = generate(16, 16, 60, seed="clear", number=number)
        assert wins_game(bot, Board.landed(puzzle.layout, puzzle.start))


def test_the_move_depends_on_the_view_alone():
    board, moves = Boards(16, 16, 55, OPENINGS["zero"], "again").deal(0), []
    while not (board.hit or board.cleared):
        moves.append((str(board.view), best(board.view)))
        board, _ = apply(board, Dig(moves[-1][1]))
    for rows, cell in reversed(moves):
        assert best(View.parse(rows, mines=55)) == cell


def test_exact_odds_win_more_than_local_ratios():
    weak, strong = arena("basic", "safest", width=9, height=9, mines=18, games=100, seed="rank")
    assert weak.interval[1] < strong.interval[0]


def test_a_pair_that_nothing_can_tell_apart_is_taken_at_once():
    view = View.parse(
        """
        ??*?????
        ??*?????
        ??*?????
        13*?????
        """,
        mines=10,
    )
    pair = {(2, 0), (2, 1)}
    assert set(view.grid.cells(forced_flip(census_of(view)))) == pair
    assert best(view) in pair


def test_a_pair_that_a_later_dig_may_tell_apart_can_wait():
    view = View.parse(
        """
        ??????
        ??????
        ??*???
        13*???
        """,
        mines=8,
    )
    assert not forced_flip(census_of(view))


def test_of_two_equally_safe_guesses_best_takes_the_one_that_leads_on():
    view = View.parse("\n".join(["1????????", *["?????????"] * 8]), mines=10)
    assert odds(view).p[0, 8] == odds(view).p[4, 4]
    row, column = best(view)
    assert row in (0, 8)
    assert column in (0, 8)


def wins_by_cell(view):
    """How many layouts each first dig wins with perfect play after it, by plain recursion."""

    def wins_with(cell, layouts, closed):
        outcomes = {}
        for mines in layouts:
            if cell not in mines:
                number = len(set(view.neighbours(cell)) & set(mines))
                outcomes.setdefault(number, []).append(mines)
        return sum(wins(tuple(rest), closed - {cell}) for rest in outcomes.values())

    @cache
    def wins(layouts, closed):
        return 1 if len(layouts) == 1 else max(wins_with(cell, layouts, closed) for cell in closed)

    layouts, closed = fitting_layouts(view), frozenset(view.hidden_cells())
    return {cell: wins_with(cell, layouts, closed) for cell in closed}


def test_best_plays_small_endgames_perfectly():
    views = [view for view in map(small_view, range(600)) if 3 <= view.hidden.bit_count() <= 8]
    guesses = [view for view in views if not odds(view).safe and odds(view).uncertain]
    assert len(guesses) > 20
    for view in guesses:
        wins = wins_by_cell(view)
        assert wins[best(view)] == max(wins.values()), view


def test_best_still_moves_where_the_frontier_is_too_wide_to_study():
    board = lattice(21, 15, 110)
    assert best(board.view) in board.view.hidden_cells()
