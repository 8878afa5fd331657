"""A key that the player has bound always wins over an action's default."""

import pytest

from roguesweeper.engine.actions import Flag
from roguesweeper.storage.home import settings_path
from roguesweeper.storage.settings import load_settings
from roguesweeper.ui.keys import ACTIONS, Action, Clash, Keymap, Scope
from roguesweeper.ui.settings.screen import SettingsScreen
from roguesweeper.ui.widgets.menu import Menu
from tests.ui.driving import playing
from tests.ui.sandbox import Sandbox


@pytest.fixture
def whistle(monkeypatch, home, pytestconfig):
    """A later action, whose default is a key that the released file has given to `flag`."""
    monkeypatch.setitem(ACTIONS, "whistle", Action(Scope.BOARD, ";", "whistle for a wind"))
    home.mkdir()
    released = pytestconfig.rootpath / "tests/fixtures/settings/format-1.toml"
    settings_path().write_bytes(released.read_bytes())


class Whistler(Sandbox):
    def bar(self):
        return [("whistle", "whistle")]

    def action_whistle(self):
        self.asked.append("whistle")


def select(player, action):
    player.do(player.screen.query_one(Menu).select, action)
    player.press("down", "up")


def test_the_players_key_wins_without_a_notice_and_the_action_can_be_clicked(whistle):
    with playing(Whistler) as player:
        screen = player.screen
        assert isinstance(screen, Whistler)
        player.press(";")
        player.click_text("(no key) whistle")
        player.press("?")
        assert any("(no key)" in line and "for a wind" in line for line in player.lines())
        player.click_text("whistle for a wind")
        assert screen.asked == [Flag((1, 0)), "whistle", "whistle"]


def test_settings_shows_that_it_has_no_key_even_after_a_save_and_can_give_it_one(whistle):
    with playing(SettingsScreen) as player:
        player.press("enter")
    with playing(SettingsScreen) as player:
        select(player, "whistle")
        assert any("(no key)" in line and "for a wind" in line for line in player.lines())
        assert "You use ; for something" in player.text()
        assert "clash" not in player.text().lower()
        player.press("enter", "enter", "!")
    assert load_settings()[0].keys == {"flag": ("f", ";"), "hint": ("ctrl+t",), "whistle": ("!",)}


def test_taking_its_key_in_settings_still_asks_first(whistle):
    with playing(SettingsScreen, keys={}) as player:
        select(player, "flag")
        player.press("enter", "enter", ";")
        assert "already stands for 'whistle" in player.text()


def test_it_gives_up_only_what_is_taken_on_its_own_screens(monkeypatch):
    monkeypatch.setitem(ACTIONS, "whistle", Action(Scope.VOYAGE, "; !", "whistle for a wind"))
    assert Keymap({"flag": [";"]}).keys["whistle"] == ("!",)
    assert Keymap({"pause": [";"]}).keys["whistle"] == (";", "!")


def test_only_two_keys_that_the_player_bound_clash():
    keymap = Keymap({"hint": ["f"]})
    assert (keymap.actions("f"), keymap.keys["flag"], keymap.clashes()) == (["hint"], (), [])
    assert Keymap({"hint": ["f"], "flag": ["f"]}).clashes() == [Clash("f", "flag", "hint")]


def test_an_essential_action_never_loses_its_last_key():
    assert Keymap({"flag": ["enter"]}).keys["choose"] == ("space",)
    assert Keymap({"flag": ["escape"]}).actions("escape") == ["flag", "back"]
