"""The Textual application: settings, the order of input, and every way out."""

import asyncio
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, cast

from rich.console import RenderableType
from textual import events
from textual._compositor import ChopsUpdate
from textual.app import App
from textual.dom import DOMNode
from textual.errors import NoWidget
from textual.filter import LineFilter
from textual.message_pump import MessagePump
from textual.notifications import SeverityLevel
from textual.screen import Screen
from textual.worker import WorkerFailed

from roguesweeper.storage.settings import Settings, load_settings, settings_path
from roguesweeper.ui.keys import Keymap
from roguesweeper.ui.look.filters import filters_for
from roguesweeper.ui.look.themes import PALETTES, Depth, Look, textual_theme
from roguesweeper.ui.screens.base import GameScreen
from roguesweeper.ui.terminal import TrimmedUpdate, forgiving_driver

_DEPTHS = {"truecolor": Depth.TRUE, "256": Depth.INDEXED}
_PATIENCE = 2.0
"""How many seconds input waits for a busy screen."""


class Roguesweeper(App[None], inherit_bindings=False):
    TITLE = "Roguesweeper"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False
    CSS = """
    .panel {
        border: round $line;
        border-title-color: $primary;
        border-title-style: bold;
        border-subtitle-color: $muted;
        padding: 0 1;
    }
    .muted { color: $muted; }
    .topbar { height: 1; background: $panel; padding: 0 1; }
    """

    def __init__(
        self,
        first_screen: Callable[[], Screen[Any]],
        depth: Depth | None = None,
        unicode: bool = True,
    ) -> None:
        """`depth` is the terminal's own, unless given. Without `unicode`, ASCII mode is on."""
        super().__init__(driver_class=forgiving_driver())
        self.crash: BaseException | None = None
        self._first_screen, self._unicode = first_screen, unicode
        self._flush_hooks: list[Callable[[], None]] = []
        shown = _DEPTHS.get(self.console.color_system or "", Depth.SIXTEEN)
        self._depth = (Depth.NONE if self.no_color else shown) if depth is None else depth
        self.animation_level = "none"
        for name in PALETTES:
            self.register_theme(textual_theme(name))
        settings, self._mistakes = load_settings()
        self.apply_settings(settings)

    def apply_settings(self, settings: Settings) -> None:
        self.settings = settings
        self.look = Look(PALETTES[settings.theme], self._depth, settings.ascii or not self._unicode)
        self.keymap = Keymap(settings.keys, arrows=not self.look.ascii)
        self._look_filters = filters_for(self.look)
        self.theme = settings.theme
        for screen in self.screen_stack:
            if isinstance(screen, GameScreen):
                screen.restyle()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._look_filters

    def show_title(self) -> None:
        from roguesweeper.ui.screens.title import TitleScreen

        while len(self.screen_stack) > 2:
            self.pop_screen()
        self.switch_screen(TitleScreen())

    def notify(
        self,
        message: str,
        *,
        title: str = "",
        severity: SeverityLevel = "information",
        timeout: float | None = None,
        markup: bool = False,
    ) -> None:
        super().notify(message, title=title, severity=severity, timeout=timeout, markup=False)

    def add_flush_hook(self, hook: Callable[[], None]) -> None:
        """Have `hook` called whenever the process is about to end or be suspended."""
        self._flush_hooks.append(hook)

    def remove_flush_hook(self, hook: Callable[[], None]) -> None:
        self._flush_hooks.remove(hook)

    def flush(self) -> None:
        """Run every hook, even if one fails."""
        for hook in list(self._flush_hooks):
            try:
                hook()
            except Exception as error:
                self.crash = self.crash or error

    def on_mount(self) -> None:
        if not self.is_headless:
            self._leave_on_signals()
        self.app_suspend_signal.subscribe(self, lambda _app: self.flush(), immediate=True)
        self.push_screen(self._first_screen())
        clashes = map(str, self.keymap.clashes())
        if mistakes := [*self._mistakes, *self.keymap.mistakes, *clashes]:
            self._report_settings(mistakes)

    async def on_event(self, event: events.Event) -> None:
        """Each key or click waits until the one before it has had its whole effect."""
        ordered = isinstance(event, events.Key | events.MouseDown | events.MouseUp)
        if not ordered or event.is_forwarded:
            await super().on_event(event)
            return
        if self._exit or self.crash:
            return
        self.app_focus = True
        screen = await self.settled_screen()
        if isinstance(event, events.Key):
            if not (isinstance(screen, GameScreen) and await screen.take_key(event)):
                await super().on_event(event)
                await _drained(self.focused or screen)
        elif isinstance(event, events.MouseEvent):
            await super().on_event(event)
            with suppress(NoWidget):
                await _drained(screen.get_widget_at(event.x, event.y)[0])
        with self.batch_update():
            # The second wait lets every changed widget report, so that all are drawn in one frame.
            await _drained(await self.settled_screen())
        self.screen.check_idle()

    async def settled_screen(self) -> Screen[Any]:
        """The top screen, once it is mounted and has dealt with its messages."""
        screen = None
        while screen is not self.screen:
            screen = self.screen
            await _drained(screen)
        return screen

    def _report_settings(self, mistakes: Sequence[str]) -> None:
        from roguesweeper.ui.screens.dialogs import Notice

        listed = "\n".join(f"∙ {mistake}" for mistake in mistakes)
        after = "Defaults stand in for what could not be used. The file has not been changed."
        self.push_screen(Notice("Check your settings", f"{settings_path()}\n\n{listed}\n\n{after}"))

    def _leave_on_signals(self) -> None:
        if sys.platform != "win32":
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, self._leave, number)

    def _leave(self, number: int) -> None:
        self.flush()
        self.exit(return_code=128 + number)

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if isinstance(renderable, ChopsUpdate):
            renderable = TrimmedUpdate(renderable.chops, renderable.spans, renderable.chop_ends)
        super()._display(screen, renderable)

    def _handle_exception(self, error: Exception) -> None:
        self.crash = self.crash or (error.error if isinstance(error, WorkerFailed) else error)
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        self.panic()

    def panic(self, *renderables: RenderableType) -> None:
        """Stop without printing a traceback: the launcher writes it to a log."""
        self.crash = self.crash or RuntimeError("Textual stopped the game")
        super().panic()


def game_of(node: DOMNode) -> Roguesweeper:
    return cast(Roguesweeper, node.app)


async def _drained(pump: MessagePump) -> None:
    """Wait until the pump has handled what is in its queue, or has closed."""
    done = asyncio.get_running_loop().create_future()
    if (
        pump._task
        and not pump.app._closing
        and pump.post_message(events.Callback(lambda: done.set_result(None)))
    ):
        await asyncio.wait((done, pump._task), timeout=_PATIENCE, return_when="FIRST_COMPLETED")
