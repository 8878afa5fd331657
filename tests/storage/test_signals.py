"""The real game, on a real terminal, ended from outside in the middle of an island."""

import signal
import sys

import pytest

from tests.saved_runs import on_disk, put_run


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_loses_neither_the_last_action_nor_the_cursor(name):
    terminal = pytest.importorskip("benchmarks.terminal", reason="needs a pty").Terminal
    put_run("run")
    with terminal([sys.executable, "-m", "roguesweeper", "resume"], {}) as window:
        window.expect("hull")
        window.type(b"llfjjl")
        window.expect("D3")
        window.signal(signal.Signals[name])
        assert window.wait() == 128 + signal.Signals[name]
    saved = on_disk("run")
    assert (saved.voyage.board.grid.cells(saved.voyage.board.flags), saved.cursor) == (
        [(0, 2)],
        (2, 3),
    )
