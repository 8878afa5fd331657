"""Putting a voyage on the screen."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial

from roguesweeper.campaign.events import Event
from roguesweeper.campaign.profile import daily_seed
from roguesweeper.campaign.state import Status
from roguesweeper.session import Session
from roguesweeper.storage.runs import read_heading, run_names, run_path
from roguesweeper.ui.app import Roguesweeper
from roguesweeper.ui.home_port.rescue import attempt
from roguesweeper.ui.voyage.base import VoyageScreen
from roguesweeper.ui.voyage.chart.screen import ChartScreen
from roguesweeper.ui.voyage.encounter import EncounterScreen
from roguesweeper.ui.voyage.ending import EndingScreen
from roguesweeper.ui.voyage.island.screen import IslandScreen
from roguesweeper.ui.voyage.port import PortScreen


def screen_for(session: Session, events: Sequence[Event] = ()) -> VoyageScreen:
    """The screen of the place where the boat lies. An offer opens over it."""
    view = session.view
    if view.status is not Status.SAILING:
        return EndingScreen(session, events)
    if view.visit:
        return IslandScreen(session, events)
    if view.port:
        return PortScreen(session, events)
    return (EncounterScreen if view.event else ChartScreen)(session, events)


def open_session(game: Roguesweeper, session: Session) -> None:
    while len(game.screen_stack) > 2:
        game.pop_screen()
    game.switch_screen(screen_for(session))


def open_saved(game: Roguesweeper, name: str | None = None) -> None:
    """Continue the named run, or the latest."""
    attempt(game, partial(Session.open, name), partial(open_session, game))


def open_daily(game: Roguesweeper) -> None:
    """Today's voyage is continued if it is under way, and otherwise begun."""
    seed = daily_seed(datetime.now(UTC).date())
    for name in run_names():
        if name.startswith(seed) and read_heading(run_path(name)).status == Status.SAILING:
            open_saved(game, name)
            return
    attempt(game, partial(Session.begin, daily=True), partial(open_session, game))
