from dataclasses import replace

import pytest

from roguesweeper.engine.board import Board
from roguesweeper.engine.clues import LEGIBLE_SUMS
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Grid
from roguesweeper.engine.kinds import PLAIN
from roguesweeper.engine.notation import read_layout
from roguesweeper.engine.random import Rng
from roguesweeper.engine.setup import Setup, Stock
from roguesweeper.generator import repair
from roguesweeper.generator.proof import Proof
from roguesweeper.generator.repair import proved_layout
from tests.kinds import KEG, SIREN, URCHIN


def rectangle(width, height, counts):
    grid = Grid.rectangle(width, height)
    return Setup(grid, tuple(Stock(kind, count, grid.land) for kind, count in counts.items()))


@pytest.mark.parametrize("kind", [KEG, SIREN, URCHIN])
def test_a_rectangle_with_a_special_kind_is_proved_from_a_blank_start(kind):
    layout = proved_layout(rectangle(9, 9, {PLAIN: 10, kind: 3}), (4, 4), Rng(1))
    assert [mines.bit_count() for mines in layout.placed] == [10, 3]
    assert layout.blanks & layout.grid.bit((4, 4))
    assert Proof(Board.landed(layout, (4, 4)), tier=3).finish()


def test_every_sum_fits_its_cell():
    setup = rectangle(9, 9, {PLAIN: 0, replace(SIREN, weight=-4): 14})
    assert set(proved_layout(setup, (4, 4), Rng(1)).sums) <= set(LEGIBLE_SUMS)


def test_more_mines_than_cells_is_refused():
    with pytest.raises(BadInput, match="room for only 16 of the 20 kegs"):
        proved_layout(rectangle(5, 5, {PLAIN: 0, KEG: 20}), (2, 2), Rng(1))


def test_a_board_that_cannot_be_fair_is_refused_by_name():
    # Wherever the keg lies in the last column, both clues beside it show 2.
    setup = rectangle(3, 2, {PLAIN: 0, KEG: 1})
    with pytest.raises(BadInput, match="no board with one keg"):
        proved_layout(setup, (0, 0), Rng(1))


@pytest.mark.parametrize(
    ("rows", "least_tier"),
    [("...\n...\n..*", 1), ("*.*\n...\n...", 2), ("..*.", 3), ("*.\n..\n..", None)],
)
def test_a_drawn_board_is_guess_free_from_the_tier_it_needs(rows, least_tier):
    layout = read_layout(rows)
    board = Board.landed(layout, (layout.grid.height - 1, 0))
    fair = [tier for tier in (1, 2, 3) if Proof(board, tier).finish()]
    assert min(fair, default=None) == least_tier


def test_a_search_that_falls_far_behind_is_given_up_early(monkeypatch):
    monkeypatch.setattr(repair, "_TRIAL_WORK", 2000)
    moves = []
    monkeypatch.setattr(repair.Workshop, "_next", lambda _, proof: moves.append(1) or proof.layout)
    with pytest.raises(BadInput, match="found no board"):
        proved_layout(rectangle(50, 50, {PLAIN: 900, KEG: 500}), (25, 25), Rng(1))
    assert 0 < len(moves) < 10
