from dataclasses import replace
from itertools import product

import pytest

from roguesweeper.engine.board import Board
from roguesweeper.engine.chord import chord_targets
from roguesweeper.engine.clues import BLANK, Clue, Display
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.grid import indices
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.notation import read_layout
from roguesweeper.engine.random import Rng
from tests.rules import READINGS
from tests.solver.invented import ruled_board, some_of


@pytest.mark.parametrize("name", READINGS)
def test_a_marked_cell_shows_what_its_definition_says_unless_it_is_blank(name):
    for seed in range(40):
        layout = ruled_board(name, Rng.of(name, seed), 7, 6, 12).layout
        grid, unmarked = layout.grid, replace(layout, setup=replace(layout.setup, readings=()))
        mines, land = {*grid.cells(layout.mines)}, {*grid.cells(grid.land)}
        for cell in grid.cells(layout.safe):
            expected = unmarked.clue(cell)
            if expected != BLANK and layout.setup.reading_at(cell):
                expected = Clue(Display.READING, READINGS[name][1](cell, mines, land))
            assert layout.clue(cell) == expected


@pytest.mark.parametrize("name", READINGS)
def test_a_chord_digs_just_what_the_reading_proves_if_the_flags_are_right(name):
    chords = 0
    for seed in range(25):
        rng = Rng.of("chord", name, seed)
        board = ruled_board(name, rng, kinds=False)
        board = replace(board, flags=some_of(rng, board.layout.mines & board.hidden, 70))
        setup, grid, known = board.layout.setup, board.grid, board.flags | board.shown
        for cell in grid.cells(board.opened & setup.marked & ~board.layout.blanks):
            free = (setup.influences(cell) | grid.grow(grid.bit(cell))) & board.hidden & ~known
            safe = free
            for mines in map(sum, product(*[(0, 1 << index) for index in indices(free)])):
                if Layout(setup, (known | mines,)).clue(cell) == board.layout.clue(cell):
                    safe &= ~mines
            if safe:
                assert chord_targets(board.view, cell) == grid.cells(safe)
                chords += 1
            else:
                with pytest.raises(Refused):
                    chord_targets(board.view, cell)
    assert chords > 5


def lookout_board():
    layout = read_layout(".*...\n....*\n.~...")
    marked = ((READINGS["lookout"][0][0].reading, layout.grid.bit((1, 1))),)
    layout = replace(layout, setup=replace(layout.setup, readings=marked))
    return Board(layout, opened=layout.grid.mask([(1, 0), (1, 1)]))


def test_the_text_of_a_view_tells_a_reading_from_a_sum():
    assert lookout_board().view.rows()[1].split() == ["1", "(3)", "?", "?", "?"]


def test_a_line_of_sight_ends_at_water_or_an_uncovered_mine():
    board = lookout_board()
    view = replace(board.view, shown=(board.grid.bit((1, 3)),))
    assert board.grid.cells(view.bearing_on((1, 1))) == [(0, 1), (1, 0), (1, 2), (1, 3)]
