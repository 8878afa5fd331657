from contextlib import suppress
from dataclasses import replace

import pytest

from roguesweeper.engine.actions import Chord, Dig, Flag, Sound, Survey, Uncover
from roguesweeper.engine.board import Board, apply
from roguesweeper.engine.chord import chord_targets
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.events import Cleared, Hit
from roguesweeper.engine.kinds import PLAIN
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.notation import read_layout
from roguesweeper.engine.random import Rng
from roguesweeper.engine.setup import Setup
from roguesweeper.engine.view import View
from tests.kinds import KEG, SEAHORSE, SIREN, URCHIN


def play(text, *actions, kinds=()):
    board, events = Board(read_layout(text, kinds)), []
    for action in actions:
        board, events = apply(board, action)
    return board, events


def test_a_cascade_stops_at_clues_and_at_water():
    board, _ = play("..~..\n..~.*", Dig((0, 0)))
    assert board.view.rows() == ["..~??", "..~??"]


def test_a_cascade_crosses_a_huge_board():
    board, events = apply(Board(Layout(Setup.plain(200, 200, 0), (0,))), Dig((0, 0)))
    assert board.cleared
    assert Cleared() in events


def test_a_cascade_lifts_a_wrong_flag():
    board, _ = play("....*", Flag((0, 2)), Dig((0, 0)))
    assert board.view.rows() == ["...1?"]


def test_a_hit_shows_the_mine_and_play_goes_on():
    board, events = play("*.", Dig((0, 0)))
    assert events == [Hit((0, 0), PLAIN)]
    assert apply(board, Dig((0, 1)))[0].cleared


def test_flags_never_win():
    board, _ = play("*.", Flag((0, 0)))
    assert not board.cleared


@pytest.mark.parametrize("cell", [(0, 0), (0, 1), (0, 2), (0, -1), (5, 0)])
def test_flagged_open_and_missing_cells_cannot_be_dug(cell):
    board, _ = play("*.~.", Flag((0, 0)), Dig((0, 1)))
    with pytest.raises(Refused):
        apply(board, Dig(cell))


def test_two_layouts_that_look_alike_give_equal_views():
    assert play(".*.*.", Dig((0, 0)))[0].view == play(".*..*", Dig((0, 0)))[0].view


def test_tools_inform_without_harm():
    board, _ = play(".*.*.*", Uncover(0b11), Sound(0b1100), Survey(0b110000))
    assert board.view.rows() == ["1*_*??"]
    assert board.view.tallies[0].mines == 1
    assert not board.hit


def test_a_chord_needs_flags_equal_to_the_clue():
    assert chord_targets(View.parse("F??\n?1?", 2), (1, 1)) == [(0, 1), (0, 2), (1, 0), (1, 2)]


@pytest.mark.parametrize(
    ("rows", "mines", "reason"),
    [
        ("F??\n?2?", 2, "Flag this clue's mines first"),
        ("FF?\n?1?", 2, "cannot all be right"),
        ("1F1\n111", 1, "no cell left to dig"),
        ("???\n???", 1, "Only an open clue"),
        ("F??\n?2?", {PLAIN: 2, KEG: 1}, "may be of any kind"),
        ("?F?\n?1?", {PLAIN: 1, SEAHORSE: 1}, "may be of any kind"),
    ],
)
def test_a_chord_that_proves_nothing_says_why(rows, mines, reason):
    with pytest.raises(Refused, match=reason):
        chord_targets(View.parse(rows, mines), (1, 1))


def test_a_chord_stops_at_a_hit():
    board, events = play(".*.\n...", Dig((1, 1)), Flag((1, 2)), Chord((1, 1)))
    assert board.view.rows() == ["1*?", "?1F"]
    assert isinstance(events[-1], Hit)


def test_a_chord_leaves_diagonals_that_may_hide_an_urchin():
    view = View.parse("?F?\n?1?", {PLAIN: 1, URCHIN: 1})
    assert chord_targets(view, (1, 1)) == [(1, 0), (1, 2)]


def test_a_chord_knows_where_a_kind_cannot_lie():
    view = View.parse("?F?\n?1?", {PLAIN: 1, URCHIN: 1})
    plain, urchins = view.setup.stocks
    stocks = plain, replace(urchins, zone=view.grid.column(0))
    view = replace(view, setup=replace(view.setup, stocks=stocks))
    assert chord_targets(view, (1, 1)) == [(0, 2), (1, 0), (1, 2)]


@pytest.mark.parametrize("special", [KEG, SIREN, URCHIN], ids=lambda kind: kind.id)
def test_with_correct_flags_a_chord_never_hits(special):
    rng, dug = Rng.of("chords", special.id), 0
    for _ in range(60):
        cells = rng.shuffled("****" + special.symbol * 2 + "." * 24)
        text = "\n".join("".join(cells[start : start + 6]) for start in range(0, 30, 6))
        layout = read_layout(text, [special])
        board = Board(layout, layout.safe & rng.word())
        view = replace(board, flags=layout.mines & (rng.word() | rng.word())).view
        for cell in view.grid.cells(view.opened):
            with suppress(Refused):
                targets = view.grid.mask(chord_targets(view, cell))
                assert not targets & layout.mines
                dug += targets.bit_count()
    assert dug
