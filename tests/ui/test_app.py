import gc
import weakref

import pytest
from textual.renderables.background_screen import BackgroundScreen

from roguesweeper.engine.actions import Flag
from roguesweeper.storage.snapshot import reading
from roguesweeper.ui import routes
from roguesweeper.ui.kit.dialogs import Confirm, Notice, in_turn
from roguesweeper.ui.kit.screen import GameScreen
from roguesweeper.ui.title.screen import TitleScreen
from roguesweeper.ui.widgets.menu import Item, Menu
from tests.saved_runs import put_run, tear
from tests.ui.driving import playing
from tests.ui.sandbox import Sandbox
from tests.ui.snapshots import assert_snapshot


@pytest.fixture
def player():
    with playing(Sandbox) as player:
        yield player


def test_a_burst_of_keys_goes_through_a_dialog_in_order(player):
    player.press("x", "y", "f", "x", "escape", "x", "enter", "x", "up", "enter", "right", "f")
    assert player.screen.asked == [True, Flag((1, 0)), False, False, True, Flag((1, 1))]


def test_a_screen_that_is_only_passed_through_is_not_painted(player):
    app, painted = player.app, set()
    first, second = Notice("One", "first"), Notice("Two", "second")
    player.do(in_turn, app, [first, second], lambda: None)
    app.post_display_hook = lambda: painted.add((app.screen, app.is_changing_screens))
    player.press("enter")
    assert painted == {(second, False)}


def test_a_backdrop_looks_as_textual_would_draw_it(player, monkeypatch):
    def colours():
        player.do(player.screen.refresh)
        return [[(it.text, str(it.style)) for it in line] for line in player.strips()]

    player.press("x")
    ours = colours()
    monkeypatch.setattr("roguesweeper.ui.kit.dialogs.Backdrop", BackgroundScreen)
    assert colours() == ours


def test_the_lines_of_a_closed_screen_are_not_kept(player):
    player.press("x")
    lines = weakref.ref(player.screen.query_one(Menu)._styles_cache)
    player.press("y", "x", "y")
    gc.collect()
    assert lines() is None


def test_a_question_is_shown_literally_and_answered_by_mouse(player, snapshot):
    sandbox = player.screen
    player.click_text("x sail")
    assert "Sail [/x]?" in player.text()
    assert "It costs [b]3 hull[/x]." in player.text()
    assert_snapshot(player, snapshot)
    player.click_text("Yes")
    player.press("x")
    player.click(0, 0)
    assert sandbox.asked == [True, False]


def test_a_long_notice_scrolls_and_closes(player):
    player.do(player.app.push_screen, Notice("News", "\n".join(f"line {n}." for n in range(60))))
    assert "line 59." not in player.text()
    player.press("pagedown")
    assert "line 59." in player.text()
    player.click_text(" OK ")
    assert isinstance(player.screen, Sandbox)


def test_a_toast_is_shown_literally(player):
    player.do(player.screen.notify, "a mod's [/x]")
    player.wait_for(lambda: "a mod's [/x]" in player.text())


def test_the_bar_and_help_follow_the_bindings():
    with playing(Sandbox, keys={"flag": ("!",)}) as player:
        assert "! flag" in player.text()
        player.press("f", "!", "?")
        assert "Flag with !." in player.text()
        player.press("?")
        assert player.screen.asked == [Flag((1, 0))]


def test_a_click_on_a_key_in_help_does_what_it_stands_for(player):
    player.press("?")
    player.click_text("sail away")
    assert isinstance(player.screen, Confirm)


def test_the_terminals_cursor_follows_the_boards_and_a_menus(player):
    player.press("right", "down")
    assert player.app.cursor_position == player.place_of((2, 1))
    player.press("x", "up")
    x, y = player.app.cursor_position
    assert player.lines()[y][x:].startswith("▸ Yes")
    player.press("escape")
    assert player.app.cursor_position == player.place_of((2, 1))


def test_too_small_a_window_says_so_takes_no_moves_and_recovers(player):
    before = player.text()
    player.resize(40, 10)
    assert "too small" in player.text()
    player.press("right", "f")
    player.click(20, 5)
    player.resize(80, 24)
    assert player.text() == before
    assert player.screen.asked == []


def test_a_window_can_shrink_to_nothing_under_a_dialog():
    with playing(TitleScreen) as player:
        player.press("?")
        for size in ((1, 1), (200, 3), (5, 50), (80, 24)):
            player.resize(*size)
        player.press("escape")
        assert "New voyage" in player.text()


class Shop(GameScreen):
    chosen = None

    def body(self):
        wares = [Item(n, f"ware {n} [/x]", detail="fine [/y]", enabled=n != 1) for n in range(30)]
        yield Menu([*wares[:3], Item.heading("More"), *wares[3:]])

    def on_menu_chosen(self, message):
        self.chosen = message.value


def test_a_menu_skips_headings_refuses_what_is_disabled_and_scrolls():
    with playing(Shop) as player:
        player.press("down", "enter")
        assert player.screen.chosen is None
        player.press("down", "down", "enter")
        assert player.screen.chosen == 3
        player.press("pagedown")
        player.click_text("ware 28 [/x]")
        assert player.screen.chosen == 28


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["snug", "roomy"])
def test_the_title_screen(size, snapshot):
    with playing(TitleScreen, size) as player:
        assert_snapshot(player, snapshot)


@pytest.mark.parametrize("is_torn", [False, True])
def test_the_title_reads_the_latest_run_ahead_and_changes_nothing(is_torn, home, monkeypatch):
    def files():
        return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}

    path, were_read = put_run("afloat"), []
    if is_torn:
        tear(path)
    read = reading.read_snapshot
    monkeypatch.setattr(reading, "read_snapshot", lambda data: were_read.append(data) or read(data))
    before = files()
    with playing(TitleScreen) as player:
        player.wait_for(lambda: were_read)
        assert were_read == [path.read_bytes()]
        assert isinstance(player.screen, TitleScreen)
    assert files() == before


def test_every_entry_of_the_title_screen_opens_and_leads_back():
    with playing(TitleScreen) as player:
        labels = [item.label for item in player.screen.query_one(Menu).items]
        for label in [label for label in labels if label not in ("Daily voyage", "Quit")]:
            player.click_text(f" {label}  ")
            player.wait_for(lambda: not isinstance(player.screen, TitleScreen))
            player.do(player.app.go, routes.Title())
        player.click_text("Quit  ")
        assert player.app.return_code == 0
