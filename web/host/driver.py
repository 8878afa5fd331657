"""Textual's driver for the terminal in the page."""

from collections.abc import Callable
from time import monotonic
from typing import Any

from textual.app import App
from textual.driver import Driver
from textual.events import Resize
from textual.geometry import Size

from roguesweeper.ui.terminal import events_in

# The other screen, no cursor, no wrapping, focus, pastes, and every motion of the mouse.
_MODES = ("1049h", "25l", "7l", "1004h", "2004h", "1003h", "1006h")


class PageDriver(Driver):
    def __init__(
        self, app: App[Any], draw: Callable[[str], None], size: tuple[int, int], **options: Any
    ) -> None:
        super().__init__(app, size=size, **options)
        self._draw, self._first_size = draw, size
        self._frame: list[str] = []
        self._takes_input = False

    def write(self, data: str) -> None:
        self._frame.append(data)

    def flush(self) -> None:
        if self._frame:
            self._draw("".join(self._frame))
            self._frame.clear()

    def start_application_mode(self) -> None:
        self.write("".join(f"\x1b[?{mode}" for mode in _MODES))
        self._takes_input = True
        self.resize(*self._first_size)

    def disable_input(self) -> None:
        self._takes_input = False

    def stop_application_mode(self) -> None:
        """The last frame stays, under the page's own words."""

    def resize(self, columns: int, rows: int) -> None:
        size = Size(columns, rows)
        self.process_message(Resize(size, size))

    def receive(self, text: str, age: float) -> None:
        """Held keys are told by their rhythm, so each is dated from when it was typed."""
        for event in events_in(text) if self._takes_input else ():
            event.time = monotonic() - age
            self.process_message(event)
