"""What the title screen offers. Each entry imports its screen only when it is chosen."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from roguesweeper.storage.home import player_folder
from roguesweeper.storage.runs import latest_run, run_names
from roguesweeper.ui.app import Roguesweeper
from roguesweeper.ui.screens.base import GameScreen


class Entry(NamedTuple):
    label: str
    about: str
    open: Callable[[Roguesweeper], object]
    note: str = ""


def entries() -> Iterator[Entry]:
    run = latest_run()
    if run is not None:
        yield Entry("Continue", "Sail on from the very cell where you stopped.", _continue, run)
    yield Entry("New voyage", "Three seas, a dozen islands, and never a guess.", _new_voyage)
    yield Entry("Daily voyage", "Today's chart, the same for everyone.", _daily)
    start_here = "start here" if is_newcomer() else ""
    yield Entry("Tutorial", "Learn by doing, on a few tiny islands.", _tutorial, start_here)
    if run_names():
        yield Entry("Saved runs", "Go on with another run, or delete one.", _runs)
    yield Entry("Harbour", "Trade pearls for ships and relics.", _harbour)
    yield Entry("Logbook", "Past voyages, statistics, and all that you have met.", _logbook)
    yield Entry("Classic", "Plain Minesweeper, against the clock.", _classic)
    yield Entry("Mods", "Switch mods on and off, or invent a mine of your own.", _mods)
    yield Entry("Settings", "Theme, ASCII mode, animations and keys.", _settings)
    yield Entry("Help", "How to play, and every key.", _help)
    yield Entry("Quit", "Everything is already saved.", Roguesweeper.exit)


def is_newcomer() -> bool:
    """The first voyage makes a profile, as does the end of the tutorial. Reading it is slow."""
    return not (player_folder() / "profile.toml").exists()


def _continue(game: Roguesweeper) -> None:
    from roguesweeper.ui.voyage.opening import open_saved

    open_saved(game, None)


def _new_voyage(game: Roguesweeper) -> None:
    from roguesweeper.ui.voyage.fitting_out import NewVoyageScreen

    game.switch_screen(NewVoyageScreen())


def _daily(game: Roguesweeper) -> None:
    from roguesweeper.ui.voyage.opening import open_daily

    open_daily(game)


def _runs(game: Roguesweeper) -> None:
    from roguesweeper.ui.home_port.runs import RunsScreen

    game.switch_screen(RunsScreen())


def _harbour(game: Roguesweeper) -> None:
    from roguesweeper.ui.home_port.harbour import HarbourScreen
    from roguesweeper.ui.home_port.opening import open_ledger

    open_ledger(game, HarbourScreen)


def _logbook(game: Roguesweeper) -> None:
    from roguesweeper.ui.home_port.logbook import LogbookScreen
    from roguesweeper.ui.home_port.opening import open_ledger

    open_ledger(game, LogbookScreen)


def _tutorial(game: Roguesweeper) -> None:
    from roguesweeper.ui.tutorial.screen import open_tutorial

    open_tutorial(game)


def _classic(game: Roguesweeper) -> None:
    from roguesweeper.ui.classic.boards import BoardsScreen

    game.switch_screen(BoardsScreen())


def _mods(game: Roguesweeper) -> None:
    from roguesweeper.ui.mods.screen import ModsScreen

    game.switch_screen(ModsScreen())


def _settings(game: Roguesweeper) -> None:
    from roguesweeper.ui.screens.settings import SettingsScreen

    game.push_screen(SettingsScreen())


def _help(game: Roguesweeper) -> None:
    if isinstance(game.screen, GameScreen):
        game.screen.action_help()
