"""The shipped tutorial is fair, and says only what is true."""

import re

import pytest

from roguesweeper.campaign.tutorial import begin_lesson, coaching, syllabus
from roguesweeper.engine.actions import Chord, Dig, Flag
from roguesweeper.generator.proof import is_guess_free
from roguesweeper.packs.library import base_content
from roguesweeper.solver.deduction import deduce
from roguesweeper.ui.keys import ACTIONS
from tests.voyages import careful_action, play


@pytest.fixture(params=syllabus(base_content()), ids=lambda lesson: lesson.name)
def lesson(request):
    return request.param


def test_a_lesson_needs_no_guess(lesson):
    assert is_guess_free(begin_lesson(base_content(), lesson).board, lesson.tier)


def test_the_coach_asks_only_for_what_can_be_proved_and_leads_to_the_goal_in_time(lesson):
    voyage, heard = begin_lesson(base_content(), lesson), []
    while not voyage.view.visit.goal_met:
        now, board = coaching(lesson, voyage.view), voyage.view.board
        heard.append(now.words)
        digs, flags = board.grid.cells(now.dig), board.grid.cells(now.flag)
        proved = deduce(board, lesson.tier)
        assert not now.clues & ~board.opened
        assert set(digs) <= proved.safe
        assert set(flags) <= proved.mines
        if digs and re.search(r"is a chord|chord the|chord on", now.words):
            voyage, _ = play(voyage, Chord(*board.grid.cells(now.clues)))
            assert not now.dig & voyage.view.board.hidden
        elif digs or flags:
            voyage, _ = play(voyage, *map(Flag, flags), *map(Dig, digs[:1]))
        else:
            voyage, _ = play(voyage, careful_action(voyage.view))
    assert list(dict.fromkeys(heard)) == [prompt.say for prompt in lesson.before_goal]
    assert not voyage.view.visit.storm


def test_every_key_that_the_coach_names_exists(lesson):
    for prompt in (*lesson.before_goal, *lesson.after_goal):
        assert set(re.findall(r"\{(.*?)\}", prompt.say)) <= set(ACTIONS)
