"""The game as a real process on a real terminal."""

import signal
import sys
import time
from contextlib import closing

import pytest

from roguesweeper.cli import main
from roguesweeper.storage.classic import ClassicStore

GAME = (sys.executable, "-m", "roguesweeper")
CRASHING = """
import sys
from roguesweeper.cli import main
from roguesweeper.ui.classic.screen import ClassicScreen
ClassicScreen.action_hint = lambda self: 1 / 0
sys.exit(main())
"""
WAITING = ("sh", "-c", '"$@"; exit $?', "sh")
"""Like make, it stays in the game's process group and waits."""
JOB_CONTROL = """
import os, signal, sys
signal.signal(signal.SIGTTOU, signal.SIG_IGN)
if not (job := os.fork()):
    os.setpgid(0, 0)
    os.tcsetpgrp(0, os.getpid())
    signal.signal(signal.SIGTTOU, signal.SIG_DFL)
    os.execvp(sys.argv[1], sys.argv[1:])
while os.WIFSTOPPED(status := os.waitpid(job, os.WUNTRACED)[1]):
    os.tcsetpgrp(0, os.getpgrp())
    input("Stopped")
    os.tcsetpgrp(0, job)
    os.killpg(job, signal.SIGCONT)
sys.exit(os.waitstatus_to_exitcode(status))
"""
"""As much of an interactive shell as ctrl+z and `fg` need."""


@pytest.fixture
def terminal():
    return pytest.importorskip("benchmarks.terminal", reason="needs a pty").Terminal


def midway(terminal, program=GAME):
    """A game of Classic with one dig made."""
    window = terminal([*program, "classic", "expert", "--seed", "gull"], {})
    window.expect("Dig anywhere")
    window.type(b" ")
    window.expect("open, with no mine near")
    return window


def saved_game():
    with closing(ClassicStore(pytest.fail)) as store:
        return store.file.games[0]


@pytest.mark.parametrize("key", [b"\x11", b"\x03"], ids=["ctrl+q", "ctrl+c"])
def test_quitting_keeps_every_key_before_it_but_no_paste_or_stray_byte(terminal, key):
    with midway(terminal) as window:
        window.type(b"HK\xff\xc3\x1b[200~jjf  \x1b[201~" + b"flfh" * 50 + b"f" + key)
        assert window.wait() == 0
        assert window.is_restored
    assert saved_game().view.grid.cells(saved_game().view.flags) == [(0, 0)]


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_saves_the_game_and_restores_the_terminal(terminal, name):
    with midway(terminal) as window:
        window.signal(signal.Signals[name])
        assert window.wait() == 128 + signal.Signals[name]
        assert window.is_restored
    assert saved_game().milliseconds > 0


def test_closing_the_window_saves_the_game_and_is_no_crash(terminal, home):
    with midway(terminal) as window:
        window.hang_up()
        assert window.process.wait(60) == 128 + signal.SIGHUP
    assert saved_game().board.opened
    assert not (home / "logs").exists()


@pytest.mark.parametrize("launcher", [(), WAITING], ids=["alone", "under a launcher"])
def test_ctrl_z_saves_stops_the_whole_job_and_returns_paused(terminal, launcher):
    with midway(terminal, (sys.executable, "-c", JOB_CONTROL, *launcher, *GAME)) as window:
        window.type(b"\x1a")
        window.expect("Stopped")
        assert window.is_restored
        assert saved_game().board.opened
        window.type(b"fg\n")
        window.expect("Paused.")
        window.type(b"\x11")
        assert window.wait() == 0


@pytest.mark.parametrize("launcher", [(), WAITING], ids=["alone", "under a launcher"])
def test_ctrl_z_plays_on_where_no_shell_could_resume_the_game(terminal, launcher):
    with midway(terminal, (*launcher, *GAME)) as window:
        window.type(b"\x1a")
        window.expect("no shell")
        window.type(b"HKf\x11")
        assert window.wait() == 0
    assert saved_game().view.grid.cells(saved_game().view.flags) == [(0, 0)]


def test_true_colour_is_drawn_with_no_colorterm_and_an_empty_no_color(terminal):
    with terminal([*GAME, "classic"], {"TERM": "foot", "COLORTERM": "", "NO_COLOR": ""}) as window:
        window.expect("Dig anywhere")
        assert b"48;2;" in window.output


def test_what_was_copied_is_printed_on_quitting(terminal):
    with midway(terminal) as window:
        window.type(b"yj\r\x11")
        assert window.wait() == 0
    assert window.text.endswith("copied last:\r\nroguesweeper classic expert --seed=gull\r\n")


def test_a_held_key_acts_once(terminal):
    with midway(terminal) as window:
        window.type(b"HKf")
        time.sleep(0.4)
        for _ in range(21):
            window.type(b"f")
            time.sleep(0.025)
        window.type(b"\x11")
        assert window.wait() == 0
    assert saved_game().view.grid.cells(saved_game().view.flags) == [(0, 0)]


def test_caps_lock_and_a_cyrillic_ctrl_c_as_kitty_reports_them(terminal):
    with midway(terminal) as window:
        window.type(b"HK\x1b[115;65;83u\x1b[102;65;70u\x1b[1089;5u")
        assert window.wait() == 0
    assert saved_game().view.grid.cells(saved_game().view.flags) == [(1, 0)]


@pytest.mark.parametrize(("name", "is_ascii"), [("C", True), ("xx_XX.UTF-8", False)])
def test_ascii_mode_follows_the_locale(terminal, name, is_ascii):
    with terminal([*GAME, "classic"], {"LC_ALL": name, "PYTHONUTF8": ""}) as window:
        window.expect("Dig anywhere")
        assert window.output.isascii() == is_ascii


def test_quitting_with_a_game_that_could_not_be_saved_says_so(terminal):
    limited = ("sh", "-c", 'ulimit -f 0; exec "$@"', "sh", *GAME)
    with midway(terminal, limited) as window:
        window.expect("NOT SAVED")
        window.type(b"\x11")
        assert window.wait() == 0
    assert "roguesweeper: the last moves were not saved: Could not save classic.toml" in window.text


def test_a_board_from_a_file_is_played_and_resumed(terminal, tmp_path):
    (board := tmp_path / "board.txt").write_text("  . . *\r\n  . . .\r\n")
    for words in ("needs a guess.", "Resumed"):
        with terminal([*GAME, "classic", "--board", str(board)], {}) as window:
            window.expect(words)
            window.type(b" \x11")
            assert window.wait() == 0


@pytest.mark.parametrize(("name", "words"), [("-", "standard input"), ("none.txt", "none.txt")])
def test_a_board_that_cannot_be_read_is_refused(name, words, capsys):
    assert main(["classic", "--board", name]) == 1
    assert words in capsys.readouterr().err


def test_a_crash_saves_restores_the_terminal_and_says_where_its_log_is(terminal, home):
    with midway(terminal, (sys.executable, "-c", CRASHING)) as window:
        window.type(b"t")
        assert window.wait() == 70
        assert window.is_restored
    [log] = (home / "logs").iterdir()
    assert str(log) in window.text
    assert "Traceback" not in window.text
    assert "ZeroDivisionError" in log.read_text()
    assert saved_game().board.opened


@pytest.mark.parametrize("arguments", [[], ["classic"]])
def test_with_no_terminal_it_says_so(arguments, capsys):
    assert main(arguments) == 1
    assert "needs a terminal" in capsys.readouterr().err


def test_too_many_mines_gets_the_limit(capsys):
    assert main(["classic", "--size", "10x10", "--mines", "92"]) == 1
    assert "from 1 to 91 mines" in capsys.readouterr().err


@pytest.mark.parametrize(
    "arguments",
    [
        "--size 9x9",
        "--mines 9",
        "expert --size 9x9 --mines 9",
        "--board a --seed b",
        "--format mbf",
        "--board a --format x",
    ],
)
def test_options_that_do_not_go_together_are_bad_usage(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(["classic", *arguments.split()])
