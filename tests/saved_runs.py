"""Saved runs for tests, all of the small pack."""

import errno
import os
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache
from hashlib import sha256

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.state import Stop
from roguesweeper.campaign.voyage import start
from roguesweeper.engine.actions import Dig
from roguesweeper.packs.models.places import StopKind
from roguesweeper.storage.files import backup_of, write_atomically
from roguesweeper.storage.loaded import Loaded
from roguesweeper.storage.runs import run_path
from roguesweeper.storage.snapshot import Snapshot
from roguesweeper.storage.snapshot.reading import read_snapshot
from roguesweeper.storage.snapshot.writing import save_text
from tests.voyages import ashore, at_stop, changed, play, small_content

NOON = datetime(2026, 3, 14, 12, 0, tzinfo=UTC)

COVE = """
    L.*..~
    ....*.
    *...$.
    ..*..X
"""
"""An island on which C1 is a mine, and D1 is hidden and safe."""
MINE, SAFE = (0, 2), (0, 3)
WINNING = (Dig((1, 2)), Dig((0, 3)), do.Sail())
"""What wins the voyage from `voyage_in("boss")`."""


def use_small_pack(monkeypatch, *modules, content=None):
    """Have those modules of the game see the small pack as the player's packs."""
    content = content or small_content()
    loaded = Loaded(content, (), ())
    for module in modules or ("session",):
        monkeypatch.setattr(f"roguesweeper.{module}.load_content", lambda **_: loaded)


@cache
def voyage_in(phase):
    """`phase` is the name of one, or "boss", "won" or "sunk"."""
    match phase:
        case "chart":
            return start(small_content(), "test")
        case "island":
            return ashore(COVE)
        case "port":
            return at_stop(Stop(StopKind.PORT, "Saltmarket"), coins=200)
        case "event":
            return at_stop(Stop(StopKind.EVENT, "drifting_crate"))
        case "offer":
            pick = (Item("relics", "holystone"), Item("relics", "work_song"))
            return changed(ashore(COVE), offers=(pick,))
        case "sunk":
            return play(ashore(COVE, hull=1), do.Sail())[0]
        case "boss":
            return ashore("L.*X ....", boss=True)
        case "won":
            return play(voyage_in("boss"), *WINNING)[0]


def snapshot(voyage, name="run", hours=0):
    run_id = sha256(name.encode()).hexdigest()[:16]
    cursor = voyage.view.visit.landing if voyage.view.visit else None
    return Snapshot(run_id, NOON + timedelta(hours=hours), voyage, cursor)


def put_run(name, voyage="island", hours=0):
    """Write a save and its backup, as a game would have left them, and return its path."""
    voyage = voyage_in(voyage) if isinstance(voyage, str) else voyage
    text = save_text(snapshot(voyage, name, hours))
    for path in (backup_of(run_path(name)), run_path(name)):
        write_atomically(path, text)
    return run_path(name)


def on_disk(name):
    return read_snapshot(run_path(name).read_bytes())


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def tear(path):
    """Cut the file in half, and return what is left."""
    data = path.read_bytes()
    path.write_bytes(data[: len(data) // 2])
    return path.read_bytes()


@contextmanager
def refusing_disk(number=errno.ENOSPC):
    """Every file fails to reach the disk, as it does when that is full."""

    def refuse(descriptor):
        raise OSError(number, os.strerror(number))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        yield
