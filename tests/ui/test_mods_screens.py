import os
from datetime import UTC, datetime
from pathlib import Path

import pytest

from roguesweeper import mod_checks
from roguesweeper.campaign.past_voyage import PastVoyage
from roguesweeper.campaign.state import Phase
from roguesweeper.campaign.trial import Trial
from roguesweeper.packs.reading.changes import Key
from roguesweeper.session import Session
from roguesweeper.storage.home import mods_folder
from roguesweeper.storage.mods import disabled_mods
from roguesweeper.ui import routes
from roguesweeper.ui.app import screen_of
from roguesweeper.ui.home_port.logbook_pages import voyage_page
from roguesweeper.ui.mods.file_dialogs import typed_path
from roguesweeper.ui.mods.screen import ModsScreen
from roguesweeper.ui.mods.trial import TrialScreen
from roguesweeper.ui.mods.trial_setup import set_up
from roguesweeper.ui.title.screen import TitleScreen
from roguesweeper.ui.voyage.ending import EndingScreen
from tests.modding import MINE, RELIC, UNFAIR, install, manifest, shortened, write
from tests.platforms import posix_only
from tests.ui.driving import playing
from tests.ui.snapshots import assert_snapshot
from tests.voyages import ashore, play_until

pytestmark = pytest.mark.usefixtures("small_game")

MARKUP = "[/x] [bold"
SQUID = MINE + 'area = ["x.x", "xox", ".x."]\nweight = 2\n'


def trying(text):
    return playing(lambda: screen_of(routes.to_trial(set_up(text.split(), "seed"))))


def test_a_broken_mod_gives_a_notice_on_the_title_and_its_problems_under_mods():
    install("bad", RELIC + "prise = 1")
    with playing(TitleScreen) as player:
        player.wait_for(lambda: player.app._notifications)
        assert 'The mod "bad" is left out.' in player.text()
        player.click_text("  Mods  ")
        assert "main.toml:4  relics.charm, prise" in player.text()
        player.press("escape")
        assert "left out" not in player.text()


def test_a_mod_is_switched_by_key_and_by_mouse():
    install("shiny", RELIC)
    with playing(ModsScreen) as player:
        player.press("space")
        assert (disabled_mods(), "1 disabled" in player.text()) == ({"shiny"}, True)
        player.click_text(" Enable ")
        assert disabled_mods() == set()
        player.click_text("✓ Shiny")
        player.click_text("✓ Base")
        assert disabled_mods() == {"shiny"}


def test_reloading_shows_a_fixed_mod_as_loaded():
    install("m", "[oops")
    with playing(ModsScreen) as player:
        assert "1 left out" in player.text()
        install("m", RELIC)
        player.press("ctrl+r")
        assert "1 enabled" in player.text()


def test_an_island_that_cannot_be_dealt_fairly_is_shown(monkeypatch):
    monkeypatch.setattr(mod_checks, "TRIES", 1)
    install("m", UNFAIR)
    with playing(ModsScreen) as player:
        assert "cannot be dealt fairly" in player.text()


def test_a_new_mod_is_made_tried_and_left_without_the_command_line():
    with playing(ModsScreen) as player:
        player.click_text(" Create ")
        assert (mods_folder() / "my_mod" / "pack.toml").is_file()
        player.press("t", "enter")
        assert "my_mod_zipper" in player.screen.view.stop.mines
        player.press("escape")
        assert "My Mod 0.1" in player.text()


@pytest.fixture
def downloads(tmp_path, monkeypatch):
    folder = tmp_path / "Downloads"
    folder.mkdir()
    monkeypatch.chdir(folder)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    return folder


def test_a_mod_is_packed_removed_and_installed_by_keys(downloads):
    folder = install("shiny", RELIC)
    with playing(ModsScreen) as player:
        player.press("p", "enter")
        player.wait_for(lambda: getattr(player.app.screen, "heading", "") == "Packed")
        player.press("enter", "delete", "n")
        assert folder.is_dir()
        player.press("delete", "y")
        assert (folder.exists(), "none installed" in player.text()) == (False, True)
        player.press("up", "enter", "s", "h", "enter")
        player.wait_for(lambda: isinstance(player.app.screen, ModsScreen))
        assert "Installed shiny 1." in player.text()
    assert [path.name for path in downloads.iterdir()] == ["shiny-1.zip"]


def test_a_mod_is_installed_packed_and_removed_by_mouse(downloads):
    write(downloads / "bundle" / "gleam" / "pack.toml", manifest("shiny") + RELIC)
    with playing(ModsScreen) as player:
        for words in ("+ Install a mod", f"bundle{os.sep}", f"gleam{os.sep}"):
            player.click_text(words)
        player.wait_for(lambda: isinstance(player.app.screen, ModsScreen))
        player.click_text(" Pack ")
        player.click_text(" Write ")
        player.wait_for((downloads / "shiny-1.zip").exists)
        player.wait_for(lambda: getattr(player.app.screen, "heading", "") == "Packed")
        for words in (" OK ", " Remove ", "  Delete   "):
            player.click_text(words)
        assert not (mods_folder() / "shiny").exists()


def test_installing_over_the_player_s_own_files_asks_first(downloads):
    notes = write(install("shiny") / "notes.txt", "Mine")
    write(downloads / "new" / "pack.toml", manifest("shiny", version="2"))
    with playing(ModsScreen) as player:
        for answer, is_kept in (("n", True), ("y", False)):
            player.click_text("+ Install a mod")
            player.click_text(f"new{os.sep}")
            player.wait_for(lambda: "shiny/notes.txt" in player.text())
            player.press(answer)
            player.wait_for(lambda: isinstance(player.app.screen, ModsScreen))
            assert notes.exists() == is_kept


def test_a_refused_zip_says_why(downloads):
    write(downloads / "cut.zip", b"PK\x03\x04")
    with playing(ModsScreen) as player:
        player.press("up", "enter", "enter")
        player.wait_for(lambda: getattr(player.app.screen, "heading", "") == "Not installed")
        assert "cut short" in " ".join(player.text().replace("│", "").split())


@pytest.mark.parametrize(
    ("typed", "path"),
    [
        ("/a b/m.zip", "/a b/m.zip"),
        ("~/Downloads/'/a b/m.zip' ", "/a b/m.zip"),
        ("~/Downloads//a b/m.zip", "/a b/m.zip"),
        ("~/O'Neil/\"/a b/it's.zip\"", "/a b/it's.zip"),
        ("~/O'Neil/'/a b/it'\\''s.zip' ", "/a b/it's.zip"),
        ("& '/a b/it''s.zip'", "/a b/it's.zip"),
        pytest.param("/a\\ b/m.zip ", "/a b/m.zip", marks=posix_only),
    ],
)
def test_a_dropped_file_is_found_however_the_terminal_types_it(typed, path):
    assert typed_path(typed) == Path(path).absolute()


def test_a_change_that_load_order_cancels_is_said():
    install("a", "[patch.mines.keg]\nweight = 3")
    install("b", "[patch.mines.keg]\nweight = 4")
    with playing(ModsScreen) as player:
        for words in ("overruled", "Cancelled by load order: 1 change", "mines.keg, weight"):
            assert words in player.text()


def test_an_event_is_tried_read_again_and_followed_by_the_island():
    event = '[events.gull]\nname = "Gull"\ntext = "%s"\nchoices = [{ label = "Go" }]'
    install("m", event % "It cries.")
    with trying("gull keg") as player:
        install("m", event % "It dives.")
        player.press("ctrl+r")
        assert "It dives." in player.text()
        player.press("enter", "enter")
        assert (type(player.screen), player.screen.view.stop.mines) == (TrialScreen, ("keg",))
        player.press("ctrl+r")
        assert player.screen.view.event == "gull"


def test_the_ending_and_the_logbook_name_the_mods_of_a_voyage():
    install("tiny", version="1.2")
    with Session.begin("seed") as session:
        voyage = play_until(session.voyage, Phase.ENDED)
    with playing(lambda: EndingScreen(Session.unsaved(voyage))) as player:
        assert ("Mods: Tiny 1.2" in player.text(), "Seed: seed" in player.text()) == (True, True)
    assert "Mods: Tiny 1.2" in voyage_page(PastVoyage.of(voyage.view, datetime.now(UTC))).plain


def test_many_mods_can_be_scrolled_through():
    for number in range(30):
        install(f"mod_{number:02}")
    with playing(ModsScreen) as player:
        player.press("up", "up", "up", "up")
        assert "Mod_29 1" in player.text()


def test_the_text_of_a_mod_is_shown_as_it_is_written():
    folder = install("m", MINE.replace("Squid", MARKUP) + f'flavour = "{MARKUP}"')
    write(folder / "pack.toml", manifest("m").replace('"M"', f'"{MARKUP}"'))
    install("n", f'"{MARKUP}" = 1')
    with playing(ModsScreen) as player:
        assert player.text().count(MARKUP) == 3
        player.press("down")
        assert f"main.toml:1  {MARKUP}" in player.text()
        player.press("up", "t", "enter")
        assert f"{MARKUP}: Counts as 1" in player.text()


def test_a_trial_reads_the_files_again_and_keeps_its_island_if_they_are_broken(home):
    install("m", MINE)
    with trying("squid") as player:
        install("m", MINE + "wieght = 3")
        player.press("ctrl+r")
        assert '"weight"?' in player.text()
        install("m", MINE + "wait = 3")
        player.press("ctrl+r")
        assert "mines.squid, wait" in player.text()
        player.press("escape")
        assert player.screen.view.content.mines["squid"].weight == 1
        install("m", MINE + "weight = 3")
        player.click_text("reload")
        view = player.screen.view
        assert (view.content.mines["squid"].weight, view.seed) == (3, "seed")
    assert [path.name for path in home.iterdir()] == ["mods"]


def test_sailing_from_a_trial_deals_another_island():
    with trying("keg") as player:
        player.press("x", "y")
        player.press("enter")
        view = player.screen.view
        assert (view.seed != "seed", view.actions, view.hull) == (True, 1, 8)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["snug", "roomy"])
def test_the_mods_screen_looks_as_it_did(size, snapshot, monkeypatch):
    # The length of the temporary folder's path would move the scroll bar.
    monkeypatch.setattr("roguesweeper.ui.mods.pages.printable", shortened)
    relics = (f"[patch.relics.{name}]\nprice = 9\n" for name in ("holystone", "last_light"))
    install(
        "deep_water",
        SQUID + "".join(RELIC.replace("charm", n) for n in "abcdefghijkl") + "".join(relics),
    )
    install(
        "typos", MINE.replace("squid", "eel") + 'damge = 1\nglyph = "💣"\nweight = "2"\nshare = 0'
    )
    with playing(ModsScreen, size) as player:
        assert_snapshot(player, snapshot)
        if size == (80, 24):
            player.press("down")
            assert_snapshot(player, snapshot)


def test_the_trial_screen_looks_as_it_did(snapshot):
    voyage = ashore("L...K. ....*. ..$..X")
    with playing(lambda: TrialScreen(Trial((Key("mines", "keg"),), voyage, (), None))) as player:
        assert_snapshot(player, snapshot)
