import pytest

from roguesweeper.storage.home import settings_path
from roguesweeper.storage.settings import Settings, load_settings
from roguesweeper.ui.look.themes import LIGHT
from roguesweeper.ui.settings.screen import SettingsScreen
from roguesweeper.ui.widgets.menu import Menu
from tests.ui.driving import playing
from tests.ui.snapshots import assert_snapshot


@pytest.fixture
def player():
    with playing(SettingsScreen) as player:
        yield player


def rebind_flag(player):
    player.do(player.screen.query_one(Menu).select, "flag")
    player.click_text("plant or lift a flag")


def test_a_change_shows_at_once_and_is_saved(player):
    player.press("enter")
    player.click_text("ASCII only")
    assert player.app.look.palette is LIGHT
    assert player.text().isascii()
    assert load_settings() == (Settings("light", ascii=True), [])


def test_a_key_is_rebound_by_pressing_it(player):
    rebind_flag(player)
    player.click_text("Add a key")
    player.press(";")
    assert load_settings()[0].keys == {"flag": ("f", ";")}


@pytest.mark.parametrize(("steps", "keys"), [((), ("up", ";")), (("down",), (";",))])
def test_replacing_keeps_the_arrow_unless_told_otherwise(player, steps, keys):
    player.do(player.screen.query_one(Menu).select, "up")
    player.press("enter", *steps, "enter", ";")
    assert player.app.keymap.keys["up"] == keys


def test_a_clash_is_reported_and_the_key_can_be_taken(player):
    rebind_flag(player)
    player.press("enter", "w")
    assert "already stands for 'move up'" in player.text()
    player.press("enter")
    assert player.app.settings.keys == {"flag": ("w",), "up": ("up", "k")}
    player.press("pagedown", "enter", "y")
    assert load_settings()[0].keys == {}


def test_the_last_key_of_an_essential_action_cannot_be_taken():
    with playing(SettingsScreen, keys={"up": ("w",)}) as player:
        rebind_flag(player)
        player.press("enter", "w", "escape")
        assert player.app.keymap.keys["up"] == ("w",)
        assert player.app.keymap.keys["flag"] == ("f",)


@pytest.mark.parametrize("text", ['theme = "[/x]"', "theme = ", "[keys]\nflagg = 'x'"])
def test_a_mistake_in_the_file_gives_a_notice_and_the_file_is_kept(home, text):
    home.mkdir()
    settings_path().write_text(text)
    with playing(SettingsScreen) as player:
        assert "Check your settings" in player.text()
        assert settings_path().read_text() == text
        player.press("enter", "enter")
    assert (home / "settings.toml.kept-1").read_text() == text
    assert load_settings()[0].theme == "light"


def test_a_mistaken_key_is_reported_with_its_line(home):
    home.mkdir()
    settings_path().write_text("[keys]\n\nflag = 'spcae'")
    with playing(SettingsScreen) as player:
        assert "line 3, keys.flag: 'spcae' is not a key" in player.text()


def test_a_clash_in_the_file_is_reported(home):
    home.mkdir()
    settings_path().write_text("[keys]\nhint = 'f'\nflag = 'f'")
    with playing(SettingsScreen) as player:
        assert "'f' is bound to both flag and hint" in player.text()


def test_settings_that_cannot_be_saved_still_hold_and_say_so(home):
    home.write_text("a file where the folder should be")
    with playing(SettingsScreen) as player:
        player.press("enter")
        player.wait_for(lambda: "could not be saved" in player.text())
        assert player.app.look.palette is LIGHT


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["snug", "roomy"])
def test_the_settings_screen(size, snapshot):
    with playing(SettingsScreen, size) as player:
        assert_snapshot(player, snapshot)
