"""The game's app, with a page in place of a terminal."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from textual.driver import Driver
from textual.screen import Screen

from roguesweeper.engine.errors import BadInput, Refused
from roguesweeper.ui import routes
from roguesweeper.ui.app import Roguesweeper, screen_of
from roguesweeper.ui.launch import resume_garbage_collection
from roguesweeper.ui.look.themes import Depth
from web.host.driver import PageDriver
from web.host.links import keep_place, last_place, route_of_link
from web.host.page import Page

if TYPE_CHECKING:
    from roguesweeper.session import Session
    from roguesweeper.ui.run.screen import VoyageScreen

_TO_A_RUN = (routes.OpenRun, routes.SavedRun, routes.DailyVoyage)


class BrowserApp(Roguesweeper, inherit_bindings=False):
    def __init__(self, page: Page, size: Callable[[], tuple[int, int]], link: str) -> None:
        self._page, self._page_size, self._link = page, size, link
        self.page_driver: PageDriver | None = None
        self.place: routes.Route = routes.Title()
        self._open_run: Session | None = None
        super().__init__(self._open_first_screen, Depth.TRUE)

    def get_driver_class(self) -> type[Driver]:
        return cast(type[Driver], self._make_driver)

    def listen_for_termination(self, leave: Callable[[int], None]) -> None:
        """A tab gets no signal. The page says when it is hidden."""

    def copy_to_clipboard(self, text: str) -> None:
        self._page.copy(text)

    def action_suspend_process(self) -> None:
        self.notify("There is no shell here. Close the tab when you like: nothing is lost.")

    def save_the_run(self) -> None:
        if self._open_run:
            self._open_run.flush()

    def save_everything(self) -> None:
        """As on suspending in a terminal. Classic pauses, and shows that once it is resumed."""
        self.flush()
        self.app_resume_signal.publish(self)

    def go(self, route: routes.Route) -> None:
        before = self.screen_stack[1]
        super().go(route)
        if self.screen_stack[1] is not before:
            self._arrive(route, self.screen_stack[1])

    def follow(self, link: str) -> None:
        try:
            route = route_of_link(link)
        except BadInput as refusal:
            self._explain(refusal, retry=lambda: None)
            return
        if route:
            self.go(route)

    def _make_driver(self, app: "BrowserApp", size: object, **options: Any) -> Driver:
        self.page_driver = PageDriver(app, self._page.draw, self._page_size(), **options)
        return self.page_driver

    def _open_first_screen(self) -> Screen[Any]:
        route: routes.Route = routes.Title()
        try:
            route = route_of_link(self._link) or last_place()
            screen = screen_of(route)
        except (BadInput, Refused, OSError) as error:
            self.call_later(self._explain, error, partial(self.go, route))
            screen = screen_of(route := routes.Title())
        self._arrive(route, screen)
        screen.call_after_refresh(resume_garbage_collection)
        return screen

    def _explain(self, error: BadInput | Refused | OSError, retry: Callable[[], None]) -> None:
        from roguesweeper.ui.kit.file_errors import explain  # The title starts without it.

        explain(self, error, retry)

    def _arrive(self, route: routes.Route, screen: Screen[Any]) -> None:
        self.place = route
        is_run = isinstance(route, _TO_A_RUN)
        self._open_run = cast("VoyageScreen", screen).session if is_run else None
        keep_place(route, self._open_run.name if self._open_run else None)
