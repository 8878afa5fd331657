import gc
from functools import cache

import pytest
from hypothesis import settings

from roguesweeper.packs import library
from roguesweeper.packs.shipped import base_folder

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")
# At Python's own threshold, a fifth of the suite's time goes on searching a large heap for cycles.
gc.set_threshold(100_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def shipped_pack_read_once():
    """No test edits it. A base pack in any other folder is read afresh, as the game reads it."""
    shipped, afresh, once = base_folder(), library.load_base, cache(library.load_base)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(library, "load_base", lambda it: (once if it == shipped else afresh)(it))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets an empty player's folder, so none can touch a real run."""
    folder = tmp_path / "home"
    monkeypatch.setenv("ROGUESWEEPER_HOME", str(folder))
    return folder


@pytest.fixture
def small_game(tmp_path, monkeypatch):
    """The folder of a base pack that is the small test pack."""
    from tests.modding import use_small_game

    return use_small_game(tmp_path, monkeypatch)
