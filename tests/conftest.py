import gc

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")
# At Python's own threshold, a fifth of the suite's time goes on searching a large heap for cycles.
gc.set_threshold(100_000)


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
