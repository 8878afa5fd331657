"""Puzzles on the screen: the list, play, undo, codes, and the editor."""

from textual.events import Paste

from roguesweeper.storage.profiles import load_profile
from roguesweeper.storage.puzzle_codes import code_of, read_code
from roguesweeper.ui import routes
from roguesweeper.ui.app import screen_of
from roguesweeper.ui.mods.trial_setup import route_to_try
from roguesweeper.ui.puzzles.list import PuzzleList
from roguesweeper.ui.review.screen import ReviewScreen
from roguesweeper.ui.title.screen import TitleScreen
from tests.fighting import WAITS, on_the_range
from tests.modding import install
from tests.reviews import log_after
from tests.set_puzzles import B1, D1, TWO_SHOTS, puzzle
from tests.ui.driving import playing
from tests.ui.snapshots import assert_snapshot


def at(route):
    return playing(lambda: screen_of(route))


def words(player):
    return " ".join(player.text().split())


def fire(player, cell):
    player.do(player.board.move_to, cell)
    if not player.board.view.flags & player.board.view.grid.bit(cell):
        player.press("f")
    player.press("z")


def test_a_puzzle_is_failed_undone_solved_and_remembered(snapshot):
    with playing(TitleScreen) as player:
        player.click_text("Puzzles")
        player.press("enter")
        assert_snapshot(player, snapshot)
        fire(player, D1)
        assert "The Raider arrives after the next move" in words(player)
        fire(player, B1)
        assert "A foe got through" in words(player)
        player.press("u")
        assert "moves left 1" in words(player)
        player.press("U", "t")
        player.wait_for(lambda: player.screen._guide.coach_lights)
        assert "From here, fire B1 alone" in words(player)
        fire(player, B1)
        fire(player, D1)
        assert "Solved in 2 moves, the fewest" in words(player)
        assert list(load_profile().puzzles.values()) == [2]
        player.press("space")
        assert "2 of" in player.lines()[0]
        player.press("escape")
        assert "1 of" in player.lines()[0]


def test_the_profile_keeps_the_fewest_moves():
    assert load_profile().solving("a", 3).solving("a", 2).solving("a", 4).puzzles == {"a": 2}


def test_a_code_is_opened_by_its_route_and_copied_again():
    code = code_of(puzzle())
    with at(routes.PuzzleCode(code)) as player:
        player.press("y")
        assert player.app.clipboard == code
        fire(player, B1)
        fire(player, D1)
        assert ("Solved" in words(player), load_profile().puzzles) == (True, {})


def test_a_damaged_code_leads_to_the_list_and_a_pasted_one_is_played():
    code = code_of(puzzle())
    with at(routes.PuzzleCode(code[:-9])) as player:
        assert "The code is damaged: it is cut short" in words(player)
        player.press("enter")
        assert isinstance(player.screen, PuzzleList)
        player.press("o")
        player.send(Paste(f"{code[:70]}\n{code[70:]}"))
        player.press("enter")
        assert "Two Shots" in player.lines()[0]


def test_a_position_of_a_review_is_copied():
    log = log_after(*WAITS[:2], voyage=on_the_range(("raider", 0)))
    with playing(lambda: ReviewScreen(log)) as player:
        player.press("right", "right", "y")
        code = player.app.clipboard
    assert read_code(code).board == log.moves[0].after.board
    with at(routes.PuzzleCode(code)) as player:
        assert "Position ─" in words(player)


def test_a_puzzle_that_is_tried_is_proved_and_read_again():
    install("m", TWO_SHOTS)
    with at(route_to_try(["puzzle:two_shots"])) as player:
        player.wait_for(lambda: player.screen._proof)
        assert "Proved, in 2 moves" in words(player)
        install("m", TWO_SHOTS.replace("limit = 2", "limit = 1"))
        player.press("ctrl+r")
        player.wait_for(lambda: player.screen._proof)
        assert "Not proved: it cannot be solved within its limit of 1 move" in words(player)
        install("m", TWO_SHOTS.replace("limit = 2", "limit = two"))
        player.press("ctrl+r")
        assert "main.toml:" in player.text()
