"""Files reach the drive, and the profile never gets ahead of a save that did not."""

import errno
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.session import Session
from roguesweeper.storage import disk, files
from roguesweeper.storage.profiles import load_profile
from roguesweeper.ui.voyage.ending import EndingScreen
from tests.platforms import posix_only
from tests.saved_runs import WINNING, put_run
from tests.ui.driving import playing


@contextmanager
def only_small_files():
    """As under `ulimit -f`: the profile fits, and a save does not."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5000, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_sinking_that_was_not_saved_does_not_cost_the_win_its_pay():
    put_run("run", "boss")
    with only_small_files(), Session.open("run") as session:
        session.act(do.Sail())
        assert (session.view.status, session.is_recorded) == ("sunk", False)
    assert load_profile().paid == ()
    with Session.open("run") as session:
        for action in WINNING:
            session.act(action)
    assert (load_profile().wins, session.rank_opened) == (1, 1)


def test_the_ending_announces_its_pay_only_once_it_is_recorded():
    put_run("run", "boss")
    session = Session.open("run")
    with only_small_files():
        for action in WINNING:
            session.act(action)
        screen = EndingScreen(session)
        assert "Not recorded" in screen._earnings().plain
    with playing(lambda: screen) as player:
        session.flush()
        player.wait_for(lambda: "to spend in the harbour" in player.text())
        assert "Not recorded" not in player.text()
    assert load_profile().wins == 1


@posix_only
@pytest.mark.parametrize("supported", [True, False])
def test_on_macos_the_drive_is_told_to_empty_its_cache(supported, tmp_path, monkeypatch):
    path, asked = tmp_path / "file", []

    def control(descriptor, command):
        asked.append((command, path.exists()))
        if not supported:
            raise OSError(errno.ENOTSUP, "Operation not supported")

    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=control, F_FULLFSYNC=51))
    files.write_atomically(path, "whole")
    assert asked == [(51, False), (51, True)]
    assert path.read_text() == "whole"
