import re
from dataclasses import replace

import pytest
from textual.geometry import Size

from roguesweeper.campaign.items import Item
from roguesweeper.campaign.mode import Mode
from roguesweeper.campaign.setting_out import set_out
from roguesweeper.packs.library import base_content
from roguesweeper.storage.profiles import load_profile, update_profile
from roguesweeper.storage.runs import run_names
from roguesweeper.ui.title.screen import TitleScreen
from roguesweeper.ui.voyage.chart.drawing import SeaChart
from roguesweeper.ui.voyage.opening import open_saved
from tests.long_game import long_content, won
from tests.saved_runs import put_run, use_small_pack, voyage_in
from tests.ui.driving import playing
from tests.ui.voyage.sailing import aboard, view_of, words
from tests.voyages import changed


def test_the_title_keeps_its_cursor():
    with playing(TitleScreen) as player:
        player.click_text("Harbour")
        player.press("escape", "down", "enter")
        assert "The logbook" in player.text()
    assert not run_names()


def test_a_challenge_is_read_and_begun_with_a_ship_that_is_locked(monkeypatch):
    use_small_pack(monkeypatch, "session", "ui.home_port.challenges", content=long_content())
    update_profile(lambda profile: replace(profile, challenges={"kegs": 1234}))
    with playing(TitleScreen) as player:
        player.click_text("Challenges")
        assert all(text in words(player) for text in ("1 of 1 beaten", "Cutter, rank 1", "1,234"))
        player.click_text("★ Kegs")
        assert (view_of(player).mode, view_of(player).ship) == (Mode("kegs"), "cutter")


def test_length_rank_and_assists_are_chosen_by_mouse():
    update_profile(lambda profile: replace(profile, rank=2))
    with playing(TitleScreen) as player:
        for text in ("New voyage", "○ Short", "Forgiven hits", "Rank   0", "Rank 2", "Set sail"):
            player.click_text(text)
        assert (view_of(player).mode, view_of(player).rank) == (Mode(None, True, ("hits",)), 2)
    assert load_profile().assists == ("hits",)


def test_the_choice_of_rank_states_every_handicap_whole():
    update_profile(lambda profile: replace(profile, voyages=1))
    content = base_content()
    with playing(TitleScreen) as player:
        player.click_text("New voyage")
        player.click_text("Rank   0")
        for rank in sorted(content.ranks.values(), key=lambda rank: rank.level):
            assert rank.describe(content) in re.sub(r"[ │▲▼]+", " ", words(player))
            player.press("down")


def test_the_harbour_says_which_deed_and_how_near_it_is(monkeypatch):
    use_small_pack(monkeypatch, "ui.home_port.harbour", content=long_content())
    update_profile(lambda profile: replace(profile, totals={"bosses": 1}, pearls=99))
    with playing(TitleScreen) as player:
        player.click_text("Harbour")
        player.click_text("Skiff")
        assert all(text in words(player) for text in ("Beat 2 bosses.", "■■□□□ 1 of 2"))
        assert "Buy the" not in player.text()


def test_the_ending_says_what_was_unlocked_and_leads_to_the_open_sea():
    put_run("home", won())
    with playing(lambda: open_saved("home")) as player:
        assert "Unlocked: Skiff!" in player.text()
        player.click_text("Sail the open sea")
        assert "open sea 1" in player.text()


def test_the_tutorial_remembers_a_finished_lesson_and_goes_on_from_the_next():
    with playing(TitleScreen) as player:
        player.click_text("Tutorial")
        while not view_of(player).visit.goal_met:
            board = player.screen.session.voyage.board
            player.click_cell(board.grid.cells(board.hidden & board.layout.safe)[0])
    with playing(TitleScreen) as player:
        player.click_text("Tutorial")
        assert player.text().count("finished") == 1
        player.press("enter")
        assert "Lesson 2 of" in player.text()
        player.press("escape", "y")
        assert isinstance(player.screen, TitleScreen)


def test_a_full_rack_shows_the_rules_of_what_is_coming_aboard():
    voyage = voyage_in("chart")
    content = voyage.view.content
    incoming, *held = content.relics
    with aboard(
        changed(voyage, relics=tuple(held[:5]), offers=((Item("relics", incoming),),))
    ) as player:
        player.press("enter")
        assert "The rack is full" in player.text()
        assert content.relics[incoming].describe(content)[:50] in words(player)


@pytest.mark.parametrize("quota", [0, 300, 999_999])
def test_no_two_labels_touch_on_the_largest_sea(quota):
    content = base_content()
    first = content.voyage.seas[0]
    sea = content.seas[first].model_copy(update={"steps": (("island",) * 4,) * 7, "quota": quota})
    islands = {
        name: island.model_copy(update={"last_step": 7, "relic_chance": 50})
        for name, island in content.islands.items()
    }
    changes = {"seas": content.seas | {first: sea}, "islands": islands}
    voyage = set_out(content.model_copy(update=changes), "gull")
    with aboard(voyage) as player:
        chart = SeaChart(voyage.view, Size(80, 14), player.app.look)
    for chosen in chart._stops:
        taken = set()
        for place in chart._stops:
            for left, line, text in chart.placed_labels(place, place == chosen):
                cells = {(x, line) for x in range(left, left + len(text) + 1)}
                assert not cells & taken, text
                taken |= cells
