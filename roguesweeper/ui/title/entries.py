"""The entries of the title screen's menu."""

from collections.abc import Iterator
from typing import NamedTuple

from roguesweeper.storage.home import profile_path
from roguesweeper.storage.runs import latest_run, run_names
from roguesweeper.ui import routes
from roguesweeper.ui.title.news import News

_DAILY = {
    False: "Today's chart, the same for everyone. The first attempt counts.",
    True: "Today's is done, and you may practise it. The next is at midnight UTC.",
}


class Destination(NamedTuple):
    label: str
    about: str
    route: routes.Route | None
    """None quits."""
    note: str = ""


def entries(news: News) -> Iterator[Destination]:
    run = latest_run()
    if run is not None:
        yield Destination(
            "Continue", "Sail on from the very cell where you stopped.", routes.SavedRun(), run
        )
    tutorial = Destination("Tutorial", "Learn by doing, on a few tiny islands.", routes.Tutorial())
    if is_new := is_newcomer():
        yield tutorial._replace(note="start here")
    yield Destination("New voyage", news.voyage, routes.NewVoyage())
    yield Destination(
        "Daily voyage",
        _DAILY[news.is_daily_done],
        routes.DailyVoyage(),
        "✓ done" if news.is_daily_done else "",
    )
    yield Destination("Challenges", "Voyages with a set ship, gear and twist.", routes.Challenges())
    yield Destination("Puzzles", "Set pieces: sink them all in so many moves.", routes.Puzzles())
    if not is_new:
        yield tutorial
    yield Destination(
        "Drills", "Minesweeper's patterns, and endless practice at each.", routes.PatternBook()
    )
    if run_names():
        yield Destination(
            "Saved runs", "Go on with another run, or delete one.", routes.SavedRuns()
        )
    yield Destination("Harbour", "New ships and gear, earned by sailing.", routes.Harbour())
    yield Destination(
        "Logbook", "Past voyages, statistics, and all that you have met.", routes.Logbook()
    )
    yield Destination("Classic", "Plain Minesweeper, against the clock.", routes.ClassicBoards())
    yield Destination(
        "Mods", "Switch mods on and off, or invent a mine of your own.", routes.Mods()
    )
    yield Destination("Settings", "Theme, ASCII mode, animations and keys.", routes.Settings())
    yield Destination("Quit", "Everything is already saved.", None)


def is_newcomer() -> bool:
    """The first voyage makes a profile, as does the first finished lesson. Reading it is slow."""
    return not profile_path().exists()
