from contextlib import suppress
from dataclasses import replace
from itertools import product

import pytest

from roguesweeper.campaign.voyage import apply as sail
from roguesweeper.engine.actions import Chord, Dig, Flag, FlagRound, Note, Sound, Uncover
from roguesweeper.engine.board import apply
from roguesweeper.engine.clues import BLANK
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.notes import Notes, Verdict
from tests.saving import reloaded
from tests.solver.test_deduction_properties import boards
from tests.vocabulary.scored import ONE_ONE, ONE_TWO_ONE, scored
from tests.voyages import ashore, play

KEG, MINE, SAFE, CLUE = (0, 2), (2, 2), (1, 2), (1, 1)
PLAIN_STOCK, KEG_STOCK = 0, 1


def inlet():
    """The clue at B2 is 3, from a keg and a mine with a safe cell between them."""
    return ashore("..K.K L...X ..*.*")


def test_a_chord_trusts_the_kind_that_a_flag_names():
    voyage, _ = play(inlet(), Flag(KEG))
    with pytest.raises(Refused, match="any kind"):
        sail(voyage, Chord((0, 1)))
    voyage, _ = play(voyage, Note(KEG, Verdict.MINE, KEG_STOCK), Chord((0, 1)))
    assert voyage.view.board.clue(SAFE)


def test_a_chord_pays_no_heed_to_tentative_or_safe_notes():
    voyage, _ = play(inlet(), Note(KEG, Verdict.MAYBE, KEG_STOCK), Note(SAFE, Verdict.SAFE))
    with pytest.raises(Refused):
        sail(voyage, Chord((0, 1)))


def test_flagging_round_trusts_safe_notes_and_names_a_kind_that_is_forced():
    with pytest.raises(Refused, match="nothing more to flag"):
        sail(inlet(), FlagRound((0, 1)))
    board = play(inlet(), Note(SAFE, Verdict.SAFE), FlagRound((0, 1)))[0].view.board
    assert board.flags == board.flags_of(KEG_STOCK) == board.grid.bit(KEG)


def test_flagging_round_is_never_wrong_on_any_board():
    flagged = 0
    for board in boards("flag round", 150, width=5, height=4, most=3):
        board = replace(board, flags=0)
        for cell in board.grid.cells(board.opened & ~board.view.clues.get(BLANK, 0)):
            with suppress(Refused):
                board, _ = apply(board, FlagRound(cell))
        flagged += board.flags.bit_count()
        assert not board.flags & ~board.layout.mines
        for stock, mines in enumerate(board.layout.placed):
            assert not board.view.flags_of(stock) & ~mines
    assert flagged > 30


@pytest.mark.parametrize(
    ("cell", "verdict"), list(product((KEG, SAFE), (Verdict.MAYBE, Verdict.SAFE)))
)
def test_a_note_goes_once_its_cell_is_known(cell, verdict):
    board, _ = apply(
        inlet().board, Note(cell, verdict, KEG_STOCK if verdict is Verdict.MAYBE else None)
    )
    for action in (Dig(cell), Uncover(board.grid.bit(cell)), Sound(board.grid.bit(cell))):
        assert apply(board, action)[0].notes == Notes()


def test_lifting_a_flag_takes_its_kind_too():
    assert play(inlet(), Note(KEG, Verdict.MINE, KEG_STOCK), Flag(KEG))[0].board == inlet().board


@pytest.mark.parametrize(
    "note", [Note(CLUE, Verdict.SAFE), Note(KEG, Verdict.SAFE, 1), Note(KEG, Verdict.MINE, 2)]
)
def test_a_note_that_makes_no_sense_is_refused(note):
    with pytest.raises(Refused):
        apply(inlet().board, note)


def test_notes_and_the_steps_of_a_hit_are_saved():
    notes = Note(KEG, Verdict.MINE, KEG_STOCK), Note(MINE, Verdict.MAYBE, PLAIN_STOCK)
    voyage, _ = play(inlet(), *notes, Note(SAFE, Verdict.SAFE))
    assert reloaded(voyage).board == voyage.board
    voyage, _ = play(ashore("L.*.. ..~.. ..*.X ..*.."), Dig((3, 2)))
    assert reloaded(voyage).view.visit.advice == voyage.view.visit.advice


def test_notes_change_no_grade_and_no_payment():
    notes = Note((0, 1), Verdict.MINE, 0), Note((0, 2), Verdict.SAFE), Note((0, 8), Verdict.MAYBE)
    noted, _ = play(scored(), *notes, ONE_TWO_ONE, ONE_ONE)
    bare, _ = play(scored(), ONE_TWO_ONE, ONE_ONE)
    assert (noted.view.visit, noted.view.coins) == (bare.view.visit, bare.view.coins)
