"""Choosing the screen for a voyage, by where the boat is."""

from collections.abc import Sequence

from roguesweeper.campaign.events import Event
from roguesweeper.campaign.state import Status
from roguesweeper.session import Session
from roguesweeper.ui.island.screen import IslandScreen
from roguesweeper.ui.run.screen import VoyageScreen
from roguesweeper.ui.voyage.chart.screen import ChartScreen
from roguesweeper.ui.voyage.encounter import EncounterScreen
from roguesweeper.ui.voyage.ending import EndingScreen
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


def open_saved(name: str | None = None) -> VoyageScreen:
    return screen_for(Session.open(name))


def open_daily() -> VoyageScreen:
    return screen_for(Session.daily())
