"""Two games that change one file at the same moment both keep their change."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import date

import pytest

from roguesweeper.classic.records import Record
from roguesweeper.classic.terms import PRESETS
from roguesweeper.storage import disk
from roguesweeper.storage.classic import ClassicStore
from roguesweeper.storage.mods import disabled_mods, set_enabled
from roguesweeper.storage.profiles import load_profile, update_profile
from roguesweeper.storage.settings import Settings, load_settings, save_settings


class SlowDisk(disk.Disk):
    """It leaves the other game time to read the file that is about to be replaced."""

    def write(self, path, data):
        time.sleep(0.05)
        super().write(path, data)


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setattr(disk, "current", SlowDisk())
    with ThreadPoolExecutor(2) as pool:
        yield lambda change, *values: list(pool.map(change, values))


def test_best_times(at_once):
    def win(milliseconds):
        with closing(ClassicStore(pytest.fail)) as store:
            store.add(Record(PRESETS["beginner"], milliseconds, 9, date(2030, 1, 2)))

    at_once(win, 10, 20)
    assert [it.milliseconds for it in ClassicStore(pytest.fail).file.records] == [10, 20]


def test_settings(at_once):
    at_once(lambda new: save_settings(Settings(), new), Settings("light"), Settings(clock=False))
    assert load_settings() == (Settings("light", clock=False), [])


def test_disabled_mods(at_once):
    at_once(lambda mod_id: set_enabled(mod_id, enabled=False), "a", "b")
    assert disabled_mods() == {"a", "b"}


def test_the_profile(at_once):
    at_once(lambda more: update_profile(lambda it: replace(it, pearls=it.pearls + more)), 1, 2)
    assert load_profile().pearls == 3
