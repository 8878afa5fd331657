from dataclasses import replace

import pytest

from roguesweeper.engine.board import Board
from roguesweeper.engine.clues import Clue, Display, Mark
from roguesweeper.engine.kinds import MineKind
from roguesweeper.engine.notation import read_layout
from tests.kinds import KEG, SEAHORSE, SIREN, URCHIN


def shown(layout):
    return [" ".join(row.split()) for row in Board(layout, layout.safe).view.rows()]


def test_a_keg_counts_twice():
    assert shown(read_layout("*.K..", [KEG])) == ["?3?2."]


def test_a_cell_beside_a_mine_that_does_not_count_shows_zero_and_is_not_blank():
    assert shown(read_layout("U..\n...", [URCHIN])) == ["?1.", "10."]


def test_a_siren_cancels_a_mine():
    assert shown(read_layout("*.S..", [SIREN])) == ["? 0 ? -1 ."]


def test_a_seahorse_counts_a_knights_move_away():
    assert shown(read_layout("H...\n....\n....", [SEAHORSE])) == ["?0..", "001.", ".1.."]


def test_an_area_is_measured_from_the_mine():
    east = MineKind("east", "E", area=((0, 2),))
    assert shown(read_layout("..E..", [east])) == [".0?01"]


def test_an_area_never_wraps_into_the_next_row():
    far = MineKind("far", "R", area=((0, 3), (0, -3)))
    assert shown(read_layout("...R\n....", [far])) == ["1.0?", "..00"]


def test_mines_on_boosted_cells_count_double():
    layout = read_layout("*.*")
    assert shown(replace(layout, setup=replace(layout.setup, boosted=1))) == ["?3?"]


@pytest.mark.parametrize("display", [Display.RANGE, Display.PARITY, Display.MIRAGE])
@pytest.mark.parametrize("spread", [1, 2])
def test_a_marked_clue_always_allows_its_true_sum(display, spread):
    for total in range(-9, 20):
        for luck in range(4):
            assert Mark(display, spread).show(total, luck).allows(total)


def test_a_mirage_is_never_the_true_sum():
    assert {Mark(Display.MIRAGE).show(3, luck).value for luck in range(4)} == {2, 4}


def test_a_sum_too_wide_for_its_mark_is_shown_exactly():
    assert Mark(Display.RANGE).show(-3, 0) == Clue.exact(-3)
