"""The pattern book and the drills, by keyboard and by mouse at 80x24."""

import pytest

from roguesweeper.engine.notation import cell_name
from roguesweeper.storage.profiles import load_profile
from roguesweeper.ui.drills.book import BookScreen, open_book
from roguesweeper.ui.drills.screen import open_drills
from roguesweeper.ui.home_port.logbook import open_logbook
from roguesweeper.ui.look.themes import Depth
from roguesweeper.ui.title.screen import TitleScreen
from tests.modding import install
from tests.ui.driving import RIGHT, playing


def drilling(topic="1-2-1", count=None, **terms):
    return playing(lambda: open_drills(topic, "test", count), **terms)


def right_cell(player):
    drill = player.screen.drill
    return drill.board.grid.cells(drill.safe)[0]


def lucky_cell(player):
    board, safe = player.screen.drill.board, player.screen.drill.safe
    return board.grid.cells(board.hidden & board.layout.safe & ~safe)[0]


def dig(player, cell):
    player.do(player.board.move_to, cell)
    player.press("space")


def test_right_answers_are_named_and_make_a_streak_that_is_kept():
    with drilling(count=2) as player:
        cell = right_cell(player)
        dig(player, cell)
        assert f"{cell_name(cell)}  ✦ 1-2-1  Well seen!" in player.text()
        player.press("space")
        assert "Drill 2 of 2" in player.text()
        player.click_cell(right_cell(player))
        assert "2 in a row!" in player.text()
        player.click_text("finish")
        assert "2 of 2 right." in player.text()
        player.press("escape")
        assert isinstance(player.screen, TitleScreen)
    assert load_profile().drills == {"patterns.1-2-1": 2}


@pytest.mark.parametrize("keys", ["t", "tt"])
def test_a_drill_that_has_been_seen_sets_no_best(keys):
    with drilling() as player:
        player.press(*keys)
    with drilling() as player:
        assert "You have seen this one" in player.text()
        dig(player, right_cell(player))
        assert "Right, but seen before." in player.text()
        assert load_profile().drills == {}
        player.press("space")
        dig(player, right_cell(player))
    assert load_profile().drills == {"patterns.1-2-1": 1}


def test_a_lucky_dig_is_wrong_and_is_explained_before_the_way_on():
    with drilling() as player:
        dig(player, right_cell(player))
        player.press("space")
        cell = lucky_cell(player)
        player.click_cell(cell)
        assert f"✗ {cell_name(cell)} may be a mine." in player.text()
        assert "was not proved safe" in player.text()
        assert "Streak 0  best 1" in player.text()
        player.click_cell((0, 0))
        assert "The way on was" in player.text()
        player.click_cell((0, 0))
        assert "Drill 3" in player.text()


def test_hints_and_flags():
    with drilling() as player:
        cell = right_cell(player)
        player.click_cell(cell, RIGHT)
        player.click_cell(cell)
        assert "Dig a cell that is certainly safe." in player.text()
        player.press("f", "t", "space")
        assert "Right, with a hint." in player.text()
        player.press("space", "t", "t")
        assert "The answer is" in player.text()
        assert "1 of 2 right" in player.text()
    assert load_profile().drills == {}


@pytest.mark.parametrize("topic", ["seahorse", "lookout", "sea_fret"])
def test_a_twist_is_played_in_ascii_with_no_colour(topic):
    with drilling(topic, depth=Depth.NONE, ascii=True) as player:
        grid = player.board.view.grid
        assert all(map(player.board.geometry.shows, grid.cells(grid.land)))
        for key in ("t", "t", "i", "escape", "g", "escape", "space"):
            player.press(key)
            assert player.text().isascii()
        assert "Drill 2" in player.text()


def test_from_the_title_through_the_book_to_a_drill_and_back():
    with playing(TitleScreen) as player:
        player.click_text("Drills")
        player.press("down", "down")
        page = player.text()
        assert "One clue needs one more mine" in page
        player.click_text("another example")
        assert player.text() != page
        player.click_text("drill it")
        assert "Drill 1  1-2" in player.text()
        player.click_cell(right_cell(player))
        player.press("escape")
        assert "★1" in player.text()
        player.press("escape")
        assert "▸ Drills" in player.text()


def test_the_logbook_opens_the_book_at_a_pattern():
    with playing(open_logbook) as player:
        player.click_text("Patterns")
        player.click_text("1-2-2-1")
        assert isinstance(player.screen, BookScreen)
        assert "the mines of a 1-2-2-1 face the 2s" in player.text()


def test_a_mods_name_stays_text_in_the_book_and_the_drill():
    install("m", '[mines.q]\nname = "[b]Q[/x]"\nsymbol = "Q"\nweight = 3\nseas = ["shallows"]\n')
    with playing(lambda: open_book("mines.q")) as player:
        assert "Counts as 3" in player.text()
        player.press("enter")
        assert "Drill 1  [b]Q[/x]" in player.text()
