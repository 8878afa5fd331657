import re

import pytest

from roguesweeper.packs.library import base_content
from roguesweeper.storage.home import player_folder, profile_path
from roguesweeper.ui.title.screen import TitleScreen
from roguesweeper.ui.tutorial.screen import LessonScreen
from roguesweeper.ui.voyage.new_voyage import NewVoyageScreen
from tests.ui.driving import RIGHT, playing
from tests.ui.snapshots import assert_snapshot

TO_D2 = ("right", "right", "right", "up", "up")


def lesson(number=0, content=None):
    return lambda: LessonScreen(content or base_content(), number)


def words(player):
    return " ".join(player.text().split())


def test_the_title_offers_the_tutorial_and_leaving_it_saves_nothing():
    with playing(TitleScreen) as player:
        assert re.search("▸ Tutorial +start here", player.text())
        player.press("enter")
        assert "Lesson 1 of 9: Clues" in player.text()
        player.press(*TO_D2, "f", "z")
        assert player.board.view.flags
        assert "fire" not in player.text().lower(), "the next lesson teaches it"
        player.press("escape")
        assert "Leave the tutorial?" in player.text()
        player.press("y")
        assert isinstance(player.screen, TitleScreen)
    assert not list(player_folder().rglob("*.toml"))


def test_the_first_lesson_is_played_by_keys_and_leads_to_the_second():
    with playing(lesson()) as player:
        assert "so D2 is a mine" in words(player)
        player.press(*TO_D2, "f")
        assert "Dig E2 with space" in words(player)
        player.press("right", "space", "right", "down", "down", "f", "up", "space")
        assert "The goal here is to open every" in words(player)
        player.press("space", "left", "up", "up", "space", "left", "space")
        assert "Swept, and not one guess" in words(player)
        player.press("x", "enter", "enter")
        assert "Lesson 2 of 9: Fire!" in player.text()


def test_the_coach_names_the_players_own_keys():
    with playing(lesson(), keys={"flag": ("z",)}) as player:
        assert "flag it with z," in words(player)


def test_a_hit_is_explained_and_then_the_lesson_goes_on():
    with playing(lesson()) as player:
        player.press(*TO_D2, "space")
        assert "Dig the lit cell to go on" in words(player)
        player.press("right", "space")
        assert "Which cell does the 1 at E5 count?" in words(player)


def test_hints_are_free_in_a_lesson():
    with playing(lesson()) as player:
        coins = player.screen.view.coins
        player.press("t", "t")
        assert player.screen.view.visit.advice.kind == "why"
        assert player.screen.view.coins == coins


def test_a_flag_on_the_cell_to_dig_is_pointed_out():
    with playing(lesson()) as player:
        player.click_cell((1, 3), RIGHT)
        player.click_cell((1, 4), RIGHT)
        assert "First lift your flag from E2" in words(player)


def test_sinking_starts_the_lesson_again(monkeypatch):
    content = base_content()
    frail = content.ships[content.voyage.ship].model_copy(update={"hull": 1})
    content = content.model_copy(update={"ships": {content.voyage.ship: frail}})
    monkeypatch.setattr("roguesweeper.campaign.tutorial.base_content", lambda: content)
    with playing(lesson(content=content)) as player:
        player.press(*TO_D2, "space")
        assert "it was only a lesson" in words(player)
        player.press("space")
        assert "so D2 is a mine" in words(player)
        assert player.screen.view.hull == 1


@pytest.mark.parametrize(("answer", "screen"), [("enter", NewVoyageScreen), ("n", TitleScreen)])
def test_skipping_the_last_lesson_offers_a_voyage(answer, screen):
    with playing(lesson(8)) as player:
        player.press("x", "y")
        assert "Ready for sea" in player.text()
        player.press(answer)
        assert isinstance(player.screen, screen)
        assert "start here" not in player.text()
    assert profile_path().exists()


def test_a_mods_unfair_lesson_is_left_out_with_a_notice():
    content = base_content()
    first, second, third = map(content.lessons.get, ("clues", "chords", "one_two_one"))
    lessons = {"a": first, "b": third.model_copy(update={"tier": 1, "order": 11}), "c": second}
    with playing(lesson(content=content.model_copy(update={"lessons": lessons}))) as player:
        player.press("x", "y")
        assert "Lesson 3 of 3: Chords" in player.text()
        assert "without a guess at depth 1" in words(player)


def test_a_lucky_dig_is_called_a_guess_and_the_lesson_goes_on():
    with playing(lesson(4)) as player:
        player.click_cell((2, 5))
        assert "That was a guess" in words(player)
        player.click_cell((2, 3))
        assert "is an insight" in words(player)


def test_the_one_two_one_lesson_looks_right(snapshot):
    with playing(lesson(4)) as player:
        assert_snapshot(player, snapshot)
