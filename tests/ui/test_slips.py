"""Held keys, Caps Lock, other layouts, ctrl+click, and a window that is closed."""

import asyncio
import ctypes
import sys
from itertools import accumulate
from types import SimpleNamespace

import pytest
from textual import events

from roguesweeper.classic.game import Status
from roguesweeper.classic.terms import PRESETS
from roguesweeper.storage.home import classic_path
from roguesweeper.ui import terminal
from roguesweeper.ui.app import Roguesweeper
from roguesweeper.ui.classic.boards import BoardsScreen
from roguesweeper.ui.classic.screen import ClassicScreen
from roguesweeper.ui.held_keys import HeldKeys
from roguesweeper.ui.keys import Keymap
from roguesweeper.ui.letters import Letters
from tests.ui.driving import LEFT, mouse, playing


def classic(**options):
    return playing(lambda: ClassicScreen(PRESETS["expert"], "gull"), **options)


def real_presses(gaps):
    """How many count, of one press and another after each gap."""
    keys = HeldKeys()
    presses = [keys.arrive("space", time) for time in accumulate(gaps, initial=-1000.0)]
    return sum(not asyncio.run(keys.is_repeat(press)) for press in presses)


@pytest.mark.parametrize("pause", [0.25, 0.5, 0.66, 1])
@pytest.mark.parametrize("rate", [11, 25, 30, 40])
def test_a_held_key_is_one_press(pause, rate):
    assert real_presses([pause] + [1 / rate] * 20) == 1


@pytest.mark.parametrize(
    ("gaps", "presses"),
    [
        pytest.param([0] * 9, 10, id="a script's burst"),
        pytest.param([0.5, 0.001, 0.001], 4, id="a burst after a pause"),
        pytest.param([0.06] * 9, 10, id="a script that sleeps"),
        pytest.param([0.3, 0.12, 0.08, 0.3, 0.09, 0.11], 7, id="a fast typist"),
        pytest.param([0.03] * 9, 1, id="held since before the game began"),
        pytest.param([0.5, 0, 0.03, 0.03, 0.4, 0, 0, 0.03], 1, id="held over a slow line"),
        pytest.param([0.5, 0.03, 0.03, 0.2], 2, id="held, let go and pressed"),
    ],
)
def test_other_rhythms(gaps, presses):
    assert real_presses(gaps) == presses


def hold(player, key, monkeypatch):
    """With the times of a real keyboard, and without the wait."""
    keys = [events.Key(key, None) for _ in range(6)]
    for event, time in zip(keys, accumulate([-1000, 0.5, 0.03, 0.03, 0.03, 0.03]), strict=True):
        event.time = time

    def send():
        with monkeypatch.context() as patch:
            patch.setattr(Roguesweeper, "is_headless", False)
            for event in keys:
                player.app.post_message(event)

    player.do(send)


def test_a_held_key_moves_on_but_answers_no_new_screen(monkeypatch):
    with playing(BoardsScreen) as player:
        hold(player, "enter", monkeypatch)
        assert player.screen.session.game.status is Status.READY
        player.press("home")
        hold(player, "right", monkeypatch)
        assert player.board.cursor == (4, 6)


def test_caps_lock_is_known_by_a_capital_that_means_nothing_else():
    with classic() as player:
        player.press("F", "W")
        assert player.board.view.grid.cells(player.board.view.flags) == [(8, 15)]
        assert player.board.cursor == (7, 15)
        player.wait_for(lambda: "Caps Lock seems" in player.text())
        player.press("s", "W")
        assert player.board.cursor == (0, 15)


def test_a_capital_that_could_be_shift_jumps_and_says_so():
    with classic() as player:
        player.press("W")
        assert player.board.cursor == (0, 15)
        player.wait_for(lambda: "A capital W" in player.text())


@pytest.mark.parametrize("keys", ["цфа", "ςαφ", "АацфА"])
def test_letters_of_other_layouts_count_by_their_place(keys):
    with classic() as player:
        player.press(*keys)
        assert player.board.view.grid.cells(player.board.view.flags) == [(7, 14)]


def test_a_bound_letter_is_never_read_as_another_and_an_unknown_script_is_named():
    with classic(keys={"down": ("ц",), "right": ("F",)}) as player:
        player.press("ц", "F", "ก")
        assert player.board.cursor == (9, 16)
        player.wait_for(lambda: "Latin layout" in player.text())


def meant(*keys, **rebound):
    """What the keys count as on a board, and the notices that they bring."""
    keymap, notices = Keymap(rebound), []
    letters = Letters(notices.append)

    def action_of(key):
        return next(iter(keymap.actions(key)), None)

    return [letters.meant(key, action_of) for key in keys], notices


@pytest.mark.parametrize(
    ("typed", "counted"),
    [
        pytest.param("б ю Б Ю , .", ", . , . , .", id="Russian"),
        pytest.param("φ ; ctrl+; ctrl+ζ", "f q ctrl+q ctrl+z", id="Greek"),
        pytest.param("ת ץ R / ' ctrl+/ ctrl+underscore", ", . R q w ctrl+q ctrl+q", id="Hebrew"),
        pytest.param("φ f ; / ctrl+;", "f f ; / ctrl+q", id="back to Latin"),
        pytest.param("& é \" ' É", "1 2 3 4 2", id="AZERTY"),
        pytest.param("ě + š č", "2 1 3 4", id="Czech"),
        pytest.param("ｆ Ｒ ？ １ ， 、 。 ideographic_space", "f R ? 1 , , . space", id="wide"),
        pytest.param("R R N N", "R R N N", id="capitals that are no jumps"),
    ],
)
def test_keys_count_as_what_was_meant_with_no_notice(typed, counted):
    assert meant(*typed.split()) == (counted.split(), [])


def test_an_apostrophe_spends_no_tool_without_a_notice_first():
    keys, [notice] = meant("'", "'")
    assert keys == ["'", "4"]
    assert "your 4 key" in notice


def test_bound_keys_are_never_corrected():
    keys = ["é", "б", "ctrl+;", "ｆ", "'"]
    assert meant(*keys, flag=keys) == (keys, [])


def test_punctuation_can_be_bound_with_ctrl():
    with classic(keys={"flag": ("ctrl+;",)}) as player:
        player.press("ctrl+semicolon")
        assert player.board.view.grid.cells(player.board.view.flags) == [(8, 15)]


@pytest.mark.parametrize("key", ["ctrl+semicolon", "ctrl+slash", "ctrl+underscore", "ctrl+й"])
def test_ctrl_q_quits_on_any_layout(key):
    with classic() as player:
        player.press(key)
        assert player.app.return_code == 0


def test_ctrl_click_flags():
    with classic() as player:
        place = player.place_of((2, 3))
        kinds = (events.MouseDown, events.MouseUp)
        player.send(*(mouse(kind, *place, LEFT, ctrl=True) for kind in kinds))
        view = player.board.view
        assert (view.grid.cells(view.flags), view.opened) == ([(2, 3)], 0)


def test_a_new_board_asks_once_there_is_something_to_lose():
    with classic() as player:
        session = player.screen.session
        player.press("r", "space", "r")
        assert "Give up this game?" in player.text()
        player.press("N")
        assert session.game.status is Status.PLAYING
        player.press("r", "y")
        assert session.game.status is Status.READY


def test_closing_the_window_on_windows_saves_before_the_handler_returns(monkeypatch):
    handlers, saved = [], []
    kernel = SimpleNamespace(SetConsoleCtrlHandler=lambda handler, _add: handlers.append(handler))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)
    monkeypatch.setattr("roguesweeper.storage.classic._DELAY", 1000)

    def close_window():
        for event in (0, 2):  # ctrl+c, which ends nothing, and then the close button
            handlers[0](event)
            saved.append(classic_path().exists())

    with classic() as player:
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", "win32")
            terminal.on_termination(player.app, player.app._leave)
        player.press("space")
        player.do(lambda: asyncio.get_running_loop().run_in_executor(None, close_window))
        player.wait_for(lambda: len(saved) == 2)
    assert saved == [False, True]
