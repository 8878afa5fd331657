from dataclasses import replace

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.state import Phase, Status
from roguesweeper.engine.actions import Dig
from roguesweeper.session import Session
from roguesweeper.storage.profiles import load_profile, update_profile
from roguesweeper.storage.runs import run_names
from roguesweeper.ui.island.screen import IslandScreen
from roguesweeper.ui.kit.dialogs import Notice
from roguesweeper.ui.title.screen import TitleScreen
from roguesweeper.ui.voyage.ending import EndingScreen
from roguesweeper.ui.voyage.opening import screen_for
from roguesweeper.ui.voyage.sea_event import SeaEventScreen
from tests.saved_runs import put_run, refusing_disk, tear, use_small_pack
from tests.ui.driving import playing
from tests.ui.voyage.sailing import SHORT_SEA, dig, keys_to, view_of, words
from tests.voyages import careful_action, small_content

pytestmark = pytest.mark.deals_ahead


@pytest.fixture(autouse=True)
def short_sea(monkeypatch):
    content = small_content(SHORT_SEA)
    use_small_pack(monkeypatch, "session", "ui.voyage.new_voyage", content=content)


def by_keys(player, action):
    match action:
        case Dig(cell):
            dig(player, cell)
        case do.Finish():
            player.press("e")
        case do.Sail():
            player.press("x", *["y"] * isinstance(player.screen, IslandScreen))
        case do.Choose() | do.Decline():
            player.press("pagedown", "enter")
        case _:
            player.press("enter")


def by_mouse(player, action):
    match action:
        case Dig(cell):
            player.click_cell(cell)
        case do.Finish():
            player.click_text("e finish")
        case do.Sail() if isinstance(player.screen, IslandScreen):
            player.click_text("x sail")
            player.click_text("▸ Sail")
        case do.Sail():
            player.click_text("Set sail")
        case do.Choose():
            player.click_text("Let it drift")
        case do.Decline():
            player.click_text("Leave ")
        case do.Travel():
            player.click_text("sails here")
        case _:
            player.click_text(" OK " if isinstance(player.screen, Notice) else "Sail on")


def sail(player, hand, until):
    while not until():
        view = view_of(player)
        status = player.lines()[0]
        assert f"hull {view.hull}/" in status
        assert f"coins {view.coins}" in status
        answered = isinstance(player.screen, SeaEventScreen) and not view.event
        reading = answered or isinstance(player.screen, Notice)
        before = player.screen, view
        hand(player, None if reading else careful_action(view))
        assert (player.screen, view_of(player)) != before, player.text()


@pytest.mark.parametrize("hand", [by_keys, by_mouse])
def test_a_voyage_is_won_with_a_quit_and_a_resume_on_the_way(hand):
    with playing(lambda: screen_for(Session.begin("gull"))) as player:
        sail(player, hand, until=lambda: view_of(player).actions == 4)
        player.press("left", "up")
        left, cursor = view_of(player), player.board.cursor
        player.press("ctrl+q")

    with playing(TitleScreen) as player:
        player.press("enter") if hand is by_keys else player.click_text("Continue")
        assert (view_of(player), player.board.cursor) == (left, cursor)
        sail(player, hand, until=lambda: isinstance(player.screen, EndingScreen))
        assert view_of(player).status is Status.WON
        assert "+15 pearls" in player.text()
        assert "Rank 1, Bosun, is open." in player.text()
        player.click_text("Copy the result")
        assert player.app.clipboard.endswith("Seed: gull")
        player.click_text("This seed again")
        assert "with seed gull" in words(player)
    assert load_profile().pearls == 15


def test_a_new_voyage_takes_a_typed_seed_and_refuses_what_is_locked():
    update_profile(lambda profile: replace(profile, voyages=1))
    with playing(TitleScreen) as player:
        player.click_text("New voyage")
        player.click_text("Cutter")
        assert "The harbour asks 12 pearls, and you have 0." in words(player)
        player.click_text("0, Deckhand")
        player.click_text("1, Bosun")
        assert "Rank 1, Bosun (locked)" in words(player)
        player.press("escape", "pagedown", "enter", *"a[/x]", "enter", "enter")
        view = view_of(player)
        assert (view.seed, view.ship, view.rank, view.phase) == ("a[/x]", "sloop", 0, Phase.CHART)


def test_the_daily_voyage_is_begun_once_and_then_continued():
    with playing(TitleScreen) as player:
        for _ in range(2):
            player.click_text("Daily voyage")
            assert view_of(player).daily
            player.press("escape")
    assert len(run_names()) == 1


def test_leaving_for_the_title_frees_the_run():
    put_run("afloat")
    with playing(TitleScreen) as player:
        player.press("enter", "escape")
        assert isinstance(player.screen, TitleScreen)
        with Session.open("afloat"):
            player.press("enter")
            assert "That cannot be done" in player.text()
    assert run_names() == ["afloat"]


def test_a_torn_save_is_continued_from_its_backup():
    tear(put_run("afloat"))
    with playing(TitleScreen) as player:
        player.press("enter")
        assert "is damaged" in words(player)
        player.press("y")
        assert isinstance(player.screen, IslandScreen)


def test_a_failing_disk_is_shown_and_leaving_asks_first():
    put_run("afloat")
    with playing(TitleScreen) as player, refusing_disk():
        player.press("enter")
        player.press(*keys_to(player, player.board.view.hidden_cells()[0]), "f")
        player.wait_for(lambda: player.screen.session.failure)
        assert "NOT SAVED" in player.lines()[0]
        player.press("escape")
        assert "the moves since the last save are lost" in words(player)
        player.press("n")
        assert isinstance(player.screen, IslandScreen)


def test_quitting_with_moves_unsaved_says_so_when_begun_from_the_title():
    put_run("afloat")
    with refusing_disk(), playing(TitleScreen) as player:
        player.press("enter", "right", "right", "f")
    (words,) = player.app.parting_words
    assert words.startswith("the last moves were not saved: Could not save afloat.toml")
