"""Choosing the screen for a voyage, by where the boat is."""

from collections.abc import Sequence

from roguesweeper.campaign.state import Status, VoyageView
from roguesweeper.campaign.turn_events import Event
from roguesweeper.session import Session
from roguesweeper.ui.run.screen import VoyageScreen


def screen_for(session: Session, events: Sequence[Event] = ()) -> VoyageScreen:
    """The screen of the place where the boat lies. An offer opens over it."""
    return _screen_class(session.view)(session, events)


def open_saved(name: str | None = None) -> VoyageScreen:
    return screen_for(Session.open(name))


def open_daily() -> VoyageScreen:
    return screen_for(Session.daily())


def _screen_class(view: VoyageView) -> type[VoyageScreen]:
    """Only the one that is needed is imported, for the sake of the first frame."""
    if view.status is not Status.SAILING:
        from roguesweeper.ui.voyage.ending import EndingScreen

        return EndingScreen
    if view.visit:
        from roguesweeper.ui.island.screen import IslandScreen

        return IslandScreen
    if view.port:
        from roguesweeper.ui.voyage.port import PortScreen

        return PortScreen
    if view.event:
        from roguesweeper.ui.voyage.sea_event import SeaEventScreen

        return SeaEventScreen
    from roguesweeper.ui.voyage.chart.screen import ChartScreen

    return ChartScreen
