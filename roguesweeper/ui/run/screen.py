"""The base of every screen of a run: the session, the status line, offers and the inspector."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import Any

from textual.app import App, ComposeResult
from textual.content import Content
from textual.geometry import Size

from roguesweeper.campaign.actions import Action, Decline, Pick, Take
from roguesweeper.campaign.state import Phase, VoyageView
from roguesweeper.campaign.turn_events import Ended, Event
from roguesweeper.engine.errors import Refused
from roguesweeper.session import Session
from roguesweeper.ui import routes
from roguesweeper.ui.kit.dialogs import Confirm
from roguesweeper.ui.kit.screen import GameScreen
from roguesweeper.ui.run.inspector import INSPECT, Inspector, Topic
from roguesweeper.ui.run.offers import OfferDialog, PickDialog
from roguesweeper.ui.run.status import ship_topics, status_line
from roguesweeper.ui.widgets.drawn import Lines

_NOTICE_SECONDS = 12
_WARM_UP_SECONDS = 0.2
"""After the first frame, and before a player has read it."""
_BREATH_SECONDS = 0.02
_NEXT_SCREENS = (
    "roguesweeper.ui.board.widget",
    "roguesweeper.ui.island.screen",
    "roguesweeper.ui.voyage.chart.screen",
    "roguesweeper.ui.voyage.port",
    "roguesweeper.ui.voyage.sea_event",
    "roguesweeper.ui.voyage.ending",
    "roguesweeper.ui.title.screen",
)


class VoyageScreen(GameScreen[None]):
    """It owns its session, and closes it on going unless the next screen has taken it over."""

    def __init__(self, session: Session, events: Sequence[Event] = ()) -> None:
        """`events` are those of the action that led here."""
        super().__init__()
        self.session, self.events = session, events
        self.view: VoyageView = session.view
        self._handed_on = False
        self._status = Lines(self._status_line, classes="topbar")

    @property
    def place(self) -> str:
        raise NotImplementedError

    @property
    def can_review(self) -> bool:
        return bool(self.session.name and (self.view.record.islands or self.view.stage))

    def allows(self, action: str) -> bool:
        return self.can_review if action == "review" else super().allows(action)

    def compose(self) -> ComposeResult:
        yield self._status
        yield from super().compose()

    def on_mount(self) -> None:
        self.game.add_flush_hook(self.session.flush)
        self.session.listen(partial(self._hear, self.app))
        self.call_after_refresh(self.set_timer, _WARM_UP_SECONDS, self._warm_up)
        self.arrive()

    def on_unmount(self) -> None:
        self.game.remove_flush_hook(self.session.flush)
        if not self._handed_on:
            self.session.close()
            if self.session.failure:
                self.game.tell_on_exit(f"the last moves were not saved: {self.session.failure}")

    def arrive(self) -> None:
        """Open whatever the player has to see or answer first."""
        self.ask_about_offer()

    def act(self, action: Action) -> bool:
        """Send the action to the session and show what came of it. False if it was refused."""
        if not self.is_attached or self._handed_on or not self.permits(action):
            return False
        if not isinstance(action, Take | Decline | Pick) and self.ask_about_offer():
            return False
        try:
            self.events = self.session.act(action)
        except Refused as refusal:
            self.refused(str(refusal))
            return False
        self.view = self.session.view
        self._status.redraw()
        self.show(action)
        self.acted(action, self.events)
        return True

    def permits(self, action: Action) -> bool:
        """A screen that teaches can hold an action back."""
        return True

    def acted(self, action: Action, events: Sequence[Event]) -> None:
        """Called once an action has been shown."""

    def show(self, action: Action) -> None:
        """Bring the screen up to date with `view` and `events`."""

    def refused(self, reason: str) -> None:
        self.notify(reason, severity="warning")

    def ask_about_offer(self) -> bool:
        """Or about a pick, which comes first. False if nothing waits."""
        if self.view.phase is Phase.PICK:
            self.app.push_screen(PickDialog(self.view), self._answer_offer)
        elif self.view.phase is Phase.OFFER:
            self.app.push_screen(OfferDialog(self.view), self._answer_offer)
        return self.view.phase in (Phase.PICK, Phase.OFFER)

    def move_on(self) -> None:
        """Go to the screen of the voyage's present phase."""
        self.hand_on()
        ending = [event for event in self.events if isinstance(event, Ended)]
        self.game.go(routes.OpenRun(self.session, ending or self.carried_events()))

    def hand_on(self) -> None:
        """Leave the session open, for the screen that is about to replace this one."""
        self._handed_on = True

    def carried_events(self) -> Sequence[Event]:
        """What is left for the next screen to tell."""
        return self.events

    def topics(self) -> list[Topic]:
        return ship_topics(self.view, self.game.look)

    def inspect(self, topic: str = "") -> None:
        self.app.push_screen(Inspector(self.place, self.topics(), topic))

    async def press(self, action: str) -> bool:
        if action.startswith(INSPECT):
            self.inspect(action.removeprefix(INSPECT))
            return True
        return await super().press(action)

    def action_inspect(self) -> None:
        self.inspect()

    def action_ship(self) -> None:
        self.app.push_screen(Inspector("The ship", ship_topics(self.view, self.game.look), "ship"))

    def action_review(self) -> None:
        self.game.go(routes.Review(self.session))

    def action_back(self) -> None:
        self.leave()

    def leave(self) -> None:
        """Go to the title, asking first if that would lose something."""
        self.session.flush()
        if failure := self.session.failure:
            question = f"{failure}\n\nIf you leave now, the moves since the last save are lost."
            self.app.push_screen(Confirm("Not saved", question, "Leave", "Stay"), self.leave_if)
        else:
            self.leave_if(True)

    def leave_if(self, sure: bool | None) -> None:
        if sure:
            self.session.close()
            self.game.go(routes.Title())

    def _warm_up(self) -> None:
        """Do now what a later key would wait for, in short steps that let keys in between."""
        self.session.warm_up()
        self._import_next_screen()

    def _import_next_screen(self) -> None:
        if module := next((name for name in _NEXT_SCREENS if name not in sys.modules), None):
            import_module(module)
            self.set_timer(_BREATH_SECONDS, self._import_next_screen)

    def _hear(self, app: App[Any], notice: str) -> None:
        """Called from any thread."""
        app.notify(notice, severity="warning", timeout=_NOTICE_SECONDS)
        self.call_later(self._status.redraw)

    def _answer_offer(self, answer: Take | Decline | Pick | None) -> None:
        if answer and self.act(answer):
            self.ask_about_offer()

    def _status_line(self, size: Size) -> list[Content]:
        unsaved = Content.styled(" NOT SAVED ", "bold reverse $bad") if self.session.failure else ""
        rest = status_line(self.view, self.place, self.events, size.width - len(unsaved))
        return [Content.assemble(unsaved, rest)]
