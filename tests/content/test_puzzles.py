"""Every shipped puzzle is proved, has no move to spare, and punishes the obvious first move."""

from collections import Counter

import pytest

from roguesweeper.campaign.trial import TRIABLE
from roguesweeper.campaign.voyage import apply
from roguesweeper.packs.library import base_content
from roguesweeper.puzzles.play import Outcome, begin, judged
from roguesweeper.puzzles.puzzle import SetPuzzle
from roguesweeper.puzzles.search import prove
from roguesweeper.storage.puzzle_codes import code_of, read_code
from scripts.find_puzzles import obvious_move_fails

PUZZLES = base_content().puzzles


@pytest.mark.parametrize("name", PUZZLES)
def test_a_puzzle_takes_just_its_limit_and_the_obvious_move_fails(name):
    puzzle = SetPuzzle.of(PUZZLES[name], base_content())
    assert read_code(code_of(puzzle)) == puzzle
    moves, voyage = prove(puzzle).moves, begin(puzzle).voyage
    for move in moves:
        for action in move.actions(voyage.view.board):
            voyage, events = apply(voyage, action)
    assert (judged(puzzle, voyage.view, events), len(moves)) == (Outcome.SOLVED, puzzle.limit)
    assert obvious_move_fails(puzzle)


def test_there_are_forty_in_sets_that_end_on_their_longest():
    sets = Counter(it.set for it in PUZZLES.values())
    assert (len(PUZZLES) >= 40, min(sets.values()) >= 4) == (True, True)
    for name in sets:
        limits = [it.limit for it in PUZZLES.values() if it.set == name]
        assert limits[0] < limits[-1] == max(limits)


def test_no_puzzle_makes_another_entrys_id_ambiguous():
    others = {it for name in TRIABLE if name != "puzzles" for it in getattr(base_content(), name)}
    assert not others & PUZZLES.keys()
