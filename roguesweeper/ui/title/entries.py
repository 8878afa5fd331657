"""The entries of the title screen's menu."""

from collections.abc import Iterator
from typing import NamedTuple

from roguesweeper.storage.home import player_folder
from roguesweeper.storage.runs import latest_run, run_names
from roguesweeper.ui import routes


class Entry(NamedTuple):
    label: str
    about: str
    route: routes.Route | None
    """None quits."""
    note: str = ""


def entries() -> Iterator[Entry]:
    run = latest_run()
    if run is not None:
        yield Entry(
            "Continue", "Sail on from the very cell where you stopped.", routes.SavedRun(), run
        )
    yield Entry(
        "New voyage", "Three seas, or one if time is short. Never a guess.", routes.NewVoyage()
    )
    yield Entry(
        "Daily voyage",
        "Today's chart, the same for everyone. The first attempt counts.",
        routes.DailyVoyage(),
    )
    yield Entry("Challenges", "Voyages with a set ship, gear and twist.", routes.Challenges())
    start_here = "start here" if is_newcomer() else ""
    yield Entry("Tutorial", "Learn by doing, on a few tiny islands.", routes.Tutorial(), start_here)
    yield Entry("Drills", "The pattern book, and endless practice at each.", routes.PatternBook())
    if run_names():
        yield Entry("Saved runs", "Go on with another run, or delete one.", routes.SavedRuns())
    yield Entry("Harbour", "Ships and relics, for pearls or for deeds.", routes.Harbour())
    yield Entry("Logbook", "Past voyages, statistics, and all that you have met.", routes.Logbook())
    yield Entry("Classic", "Plain Minesweeper, against the clock.", routes.ClassicBoards())
    yield Entry("Mods", "Switch mods on and off, or invent a mine of your own.", routes.Mods())
    yield Entry("Settings", "Theme, ASCII mode, animations and keys.", routes.Settings())
    yield Entry("Quit", "Everything is already saved.", None)


def is_newcomer() -> bool:
    """The first voyage makes a profile, as does the first finished lesson. Reading it is slow."""
    return not (player_folder() / "profile.toml").exists()
