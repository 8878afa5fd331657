from collections import Counter

import pytest

from roguesweeper import BadInput, MineKind, generate
from roguesweeper.engine.actions import Uncover
from roguesweeper.engine.board import Board, apply
from roguesweeper.engine.random import Rng
from roguesweeper.generator.plain import MAX_SIDE, guess_free, most_mines, scattered
from roguesweeper.solver.odds import odds


def needs_no_guess(layout, start):
    """Played from the view alone, by the exact solver, which shares no code with the proof."""
    board = Board.landed(layout, start)
    while safe := odds(board.view).safe_mask:
        board, _ = apply(board, Uncover(safe))
    return board.cleared


@pytest.mark.parametrize(
    ("width", "height", "mines", "start"),
    [
        (9, 9, 10, (4, 4)),
        (30, 16, 99, (0, 0)),
        (30, 16, 170, (8, 15)),
        (12, 12, 100, (11, 5)),
        (9, 9, 71, (4, 4)),
        (9, 9, 72, (4, 4)),
        (1, 1, 0, (0, 0)),
        (1, 20, 4, (10, 0)),
        (20, 2, 8, (0, 0)),
        (3, 15, 12, (7, 1)),
    ],
)
def test_a_board_has_its_mines_a_blank_start_and_no_guess(width, height, mines, start):
    for seed in range(8):
        layout = guess_free(width, height, mines, start, Rng.of(seed))
        assert (layout.mines & layout.grid.land).bit_count() == layout.mines.bit_count() == mines
        assert layout.blanks & layout.grid.bit(start)
        assert needs_no_guess(layout, start)


def test_any_small_order_is_either_met_or_refused():
    rng = Rng.of("small orders")
    for _ in range(300):
        width, height = rng.between(3, 7), rng.choice([1, 3, 4, 5, 6])
        start = rng.below(height), rng.below(width)
        mines = rng.between(0, most_mines(width, height, start))
        try:
            layout = guess_free(width, height, mines, start, rng)
        except BadInput:
            continue
        assert needs_no_guess(layout, start)


def test_a_seed_is_a_board():
    assert generate(9, 9, 10, seed="a").rows == generate(9, 9, 10, seed="a").rows
    assert generate(9, 9, 10, seed="a").rows != generate(9, 9, 10, seed="b").rows
    assert generate(9, 9, 10, seed="a").rows != generate(9, 9, 10, seed="a", number=1).rows
    assert generate(30, 16, 99).rows != generate(30, 16, 99).rows


def test_repairs_do_not_heap_the_mines_together():
    def touching(make):
        layouts = [make(30, 16, 170, (8, 15), Rng.of(seed)) for seed in range(40)]
        return sum(
            (layout.mines & layout.grid.shift(layout.mines, offset)).bit_count()
            for layout in layouts
            for offset in ((0, 1), (1, -1), (1, 0), (1, 1))
        )

    assert touching(guess_free) < 1.15 * touching(scattered)


def test_scattered_mines_fall_evenly_on_all_but_the_start():
    rng = Rng.of("even")
    layouts = [scattered(3, 2, 2, (0, 0), rng, blank=False) for _ in range(1000)]
    seen = Counter(cell for layout in layouts for cell in layout.grid.cells(layout.mines))
    assert (0, 0) not in seen
    assert len(seen) == 5
    assert all(350 < times < 450 for times in seen.values())


def test_the_room_for_mines_depends_on_the_start():
    assert most_mines(9, 9) == 72
    assert most_mines(9, 9, (0, 0)) == 77
    assert most_mines(1, 1) == 0


@pytest.mark.parametrize(
    ("width", "height", "mines", "start", "message"),
    [
        (9, 9, 73, (4, 4), "from 0 to 72 mines, not 73"),
        (9, 9, -1, (4, 4), "from 0 to 72 mines"),
        (0, 9, 0, (0, 0), "from 1x1"),
        (10**9, 10**9, 5, (0, 0), f"to {MAX_SIDE}x{MAX_SIDE}"),
        (9, 5, 3, (5, 0), "runs from 0,0 to 4,8"),
        (12, 2, 3, (0, 0), "try an even number of mines"),
    ],
)
def test_an_order_that_cannot_be_met_says_why(width, height, mines, start, message):
    with pytest.raises(BadInput, match=message):
        guess_free(width, height, mines, start, Rng(0))


@pytest.mark.parametrize(
    ("kinds", "message"),
    [
        ({MineKind("a", "A"): -1}, "cannot be negative"),
        ({MineKind("a", "A"): 1, MineKind("b", "A", 2): 1}, "a and b are both written A"),
        ({MineKind("a", "."): 1}, "one letter"),
        ({MineKind("a", "A", weight=0): 1}, "needs a weight"),
        ({MineKind("a", "A", area=((0, 4),)): 1}, "1 to 3 cells"),
    ],
)
def test_kinds_that_a_board_could_not_show_are_refused(kinds, message):
    with pytest.raises(BadInput, match=message):
        generate(9, 9, 5, kinds=kinds)
