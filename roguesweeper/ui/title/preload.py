"""Loading what a voyage needs while the player reads the title's menu.

Every import here is late, since the title must draw before any of them.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from threading import Lock

from roguesweeper import background
from roguesweeper.engine.errors import BadInput

loading = Lock()
"""Held during each step, and while a screen opens: pydantic cannot be imported by two threads."""
_MODULES = (
    "roguesweeper.packs.fields",
    "roguesweeper.packs.models.entry",
    "roguesweeper.packs.models.content",
    "roguesweeper.storage.saves",
    "roguesweeper.ui.voyage.new_voyage",
    "roguesweeper.ui.voyage.opening",
    "roguesweeper.ui.voyage.chart.screen",
    "roguesweeper.ui.island.screen",
)
"""From the bottom up, so that a player who chooses meanwhile waits for one short step at most."""


async def preload(is_wanted: Callable[[], bool]) -> None:
    """Changes no file and takes no run's lock. A damaged file is reported when it is opened."""
    imports: list[Callable[[], object]] = [partial(import_module, name) for name in _MODULES]
    for step in [*imports, _read_latest_run, _read_profile]:
        if is_wanted():
            await background.run(_take_step, step)


def _take_step(step: Callable[[], object]) -> None:
    with loading, suppress(BadInput):
        step()


def _read_latest_run() -> None:
    """This builds pydantic's validators, and leaves the run's content in the reader's cache."""
    from roguesweeper.packs.models.content import Content
    from roguesweeper.storage.documents import read
    from roguesweeper.storage.runs import latest_run, run_path
    from roguesweeper.storage.snapshot.reading import read_snapshot

    Content.model_rebuild()
    if name := latest_run():
        read(run_path(name), read_snapshot)


def _read_profile() -> None:
    """This builds its validator."""
    from roguesweeper.storage.documents import read
    from roguesweeper.storage.home import profile_path
    from roguesweeper.storage.profiles import read_profile

    read(profile_path(), read_profile)
