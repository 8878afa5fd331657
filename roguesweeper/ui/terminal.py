"""The terminal and its signals, and every use of Textual's private parts, each with its reason.

These are written against one minor version of Textual, which is why it is pinned.
"""

import asyncio
import codecs
import os
import re
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TextIO

from rich.console import Console, RenderableType
from textual import events
from textual._compositor import ChopsUpdate
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.message_pump import MessagePump
from textual.screen import Screen
from textual.strip import Strip
from textual.worker import WorkerFailed

CAPS_LOCK = "caps_lock+"
"""Begins the name of a key that the terminal says was typed under Caps Lock, without shift."""
_KITTY_MODIFIERS = re.compile(r"\x1b\[[\d:]+;(\d+)")
_SHIFT_BIT, _CAPS_LOCK_BIT = 1, 64
_CONSOLE_CLOSING = (2, 5, 6)
"""Windows' events for closing the window, logging off and shutting down."""
_HANG_UP = 1
_console_handlers: list[object] = []
"""Windows holds only their addresses."""
_PATIENCE = 2.0
"""How many seconds input waits for a busy screen."""


class TerminalApp(App[None], inherit_bindings=False):
    """An app that writes only what has changed, and keeps a crash for the launcher to log."""

    def __init__(self) -> None:
        super().__init__(driver_class=_forgiving_driver())
        self.crash: BaseException | None = None

    @property
    def is_leaving(self) -> bool:
        """Textual's public `is_running` stays true for a while after `exit`, as keys arrive."""
        return self._exit or self.crash is not None

    def action_suspend_process(self) -> None:
        """Stop the whole job. Textual stops one process, and a launcher such as make stays on."""
        if sys.platform == "win32" or self.is_headless:
            return
        with self.suspend():
            # Textual's handler could run late, and take the terminal a second time.
            on_continue = signal.signal(signal.SIGCONT, signal.SIG_DFL)
            os.killpg(os.getpgrp(), signal.SIGTSTP)
            signal.signal(signal.SIGCONT, on_continue)

    def panic(self, *renderables: RenderableType) -> None:
        """Stop without printing a traceback: the launcher writes it to a log."""
        self.crash = self.crash or RuntimeError("Textual stopped the game")
        super().panic()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """No public hook lies between making a frame and writing it."""
        if isinstance(renderable, ChopsUpdate):
            renderable = _TrimmedUpdate(renderable.chops, renderable.spans, renderable.chop_ends)
        super()._display(screen, renderable)

    def _handle_exception(self, error: Exception) -> None:
        """Textual catches what a handler raises, and `run` then returns without it."""
        self.crash = self.crash or (error.error if isinstance(error, WorkerFailed) else error)
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        """Textual's own prints pages of traceback over the player's shell."""
        self.panic()


def on_being_ended(app: App[None], leave: Callable[[int], None]) -> None:
    """Have `leave` called with a signal's number when the system is about to end the game."""
    if sys.platform == "win32":
        import ctypes

        def on_console_event(event: int) -> bool:
            """Runs in a thread of its own. The process is ended as soon as it returns."""
            if event in _CONSOLE_CLOSING and app.is_running:
                app.call_from_thread(leave, _HANG_UP)
            return False

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(on_console_event)
        _console_handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    else:
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, leave, number)


async def drained(pump: MessagePump) -> None:
    """Wait until the pump has handled what is in its queue, or has closed.

    A pump that closes never calls back, and only its private task tells that it has.
    """
    done = asyncio.get_running_loop().create_future()
    if (
        pump._task
        and not pump.app._closing
        and pump.post_message(events.Callback(lambda: done.set_result(None)))
    ):
        await asyncio.wait((done, pump._task), timeout=_PATIENCE, return_when="FIRST_COMPLETED")


def lines_of(screen: Screen[Any]) -> list[Strip]:
    """As they would be drawn now. Only its compositor can tell."""
    return screen._compositor.render_strips()


def release_closed_widgets() -> None:
    """Textual keys this cache by widget, which keeps every line of closed screens alive."""
    StylesCache.get_inner_outer.cache_clear()


class _TrimmedUpdate(ChopsUpdate):
    """Writes the changed columns of a line. Textual writes from the widget's left edge."""

    def render_segments(self, console: Console) -> str:
        parts = []
        for y, start, end in self.spans:
            for chop_end, (x, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                left, right = max(start, x), min(end, chop_end)
                if strip is None or left >= right:
                    continue
                if len(strip.text) != strip.cell_length:
                    left, right = x, chop_end  # A cut could fall inside a wide character.
                text = strip.crop(left - x, right - x).render(console)
                parts.append(f"\x1b[{y + 1};{left + 1}H{text}")
        return "".join(parts)


class _CapsLockParser(XTermParser):
    """Terminals with kitty's keyboard protocol report Caps Lock, and Textual drops it."""

    def _parse_extended_key(self, sequence: str) -> list[events.Key] | None:  # type: ignore[override]
        keys = super()._parse_extended_key(sequence)
        modifiers = _KITTY_MODIFIERS.match(sequence)
        if not (keys and modifiers):
            return keys
        locked = (int(modifiers[1]) - 1) & (_SHIFT_BIT | _CAPS_LOCK_BIT) == _CAPS_LOCK_BIT
        return [
            events.Key(CAPS_LOCK + key.key, key.key) if locked and key.key.isupper() else key
            for key in keys
        ]


class _Output:
    """Drops what cannot be written. After a hang-up, Textual's writer would die and block exit."""

    def __init__(self, file: TextIO) -> None:
        self._file = file

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._file.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._file.flush()

    def fileno(self) -> int:
        return self._file.fileno()


def _forgiving_driver() -> type[Driver] | None:
    """A driver that outlives bytes that are not UTF-8, and its terminal. None: Textual's own."""
    if sys.platform == "win32":
        return None
    from textual.drivers import linux_driver

    # Textual's input thread decodes strictly, and dies of one stray byte.
    lenient = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
    vars(linux_driver)["getincrementaldecoder"] = lambda _encoding: lenient
    vars(linux_driver)["XTermParser"] = _CapsLockParser

    class ForgivingDriver(linux_driver.LinuxDriver):
        _file: Any
        """Where the writer thread writes. The driver takes no argument for it."""

        def start_application_mode(self) -> None:
            self._file = _Output(sys.__stderr__ or sys.stderr)
            super().start_application_mode()  # type: ignore[no-untyped-call]

    return ForgivingDriver
