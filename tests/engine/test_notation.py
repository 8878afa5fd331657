import pytest

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.kinds import PLAIN
from roguesweeper.engine.notation import cell_name, layout_rows, read_layout
from roguesweeper.engine.view import View
from tests.kinds import KEG


def test_a_layout_survives_its_text_form():
    assert layout_rows(read_layout("~.*\nK..", [KEG])) == ["~.*", "K.."]


def test_a_view_survives_its_text_form():
    mines = {PLAIN: 3, KEG: 1}
    view = View.parse("? F _ ~ K *\n. 0 -1 1..2 odd 3±1", mines)
    assert len(view.clues) == 6
    assert View.parse(str(view), mines) == view


def test_a_stray_character_is_named_with_its_place():
    with pytest.raises(BadInput, match="row 2, column 3: 'x'"):
        View.parse("???\n12x", 1)


def test_a_short_row_is_named():
    with pytest.raises(BadInput, match="row 2 has 2 cells"):
        View.parse("???\n12", 1)


def test_cells_are_named_as_in_a_spreadsheet():
    assert [cell_name(cell) for cell in [(0, 0), (3, 2), (9, 26)]] == ["A1", "C4", "AA10"]
