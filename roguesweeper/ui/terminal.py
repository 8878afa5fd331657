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

from rich.console import RenderableType
from textual import events
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.geometry import Offset
from textual.message import Message
from textual.message_pump import MessagePump
from textual.worker import WorkerFailed

CAPS_LOCK = "caps_lock+"
"""Begins the name of a key that the terminal says was typed under Caps Lock, without shift."""
_KITTY_MODIFIERS = re.compile(r"\x1b\[[\d:]+;(\d+)")
_SHIFT_BIT, _CAPS_LOCK_BIT = 1, 64
_CONSOLE_CLOSING = (2, 5, 6)
"""Windows' events for closing the window, logging off and shutting down."""
_HANG_UP = 1
_console_handlers: list[object] = []
"""Keeps the callbacks alive, since Windows holds only their addresses."""
_BUSY_TIMEOUT = 2.0
"""How many seconds input waits for a busy screen."""


class TerminalApp(App[None], inherit_bindings=False):
    """Suspends, copies, places the terminal's cursor, and keeps a crash for the launcher to log.

    A host that is no terminal overrides the first four methods.
    """

    crash: BaseException | None = None

    def get_driver_class(self) -> type[Driver]:
        return _robust_driver() or super().get_driver_class()

    def listen_for_termination(self, leave: Callable[[int], None]) -> None:
        """Have `leave` called with a signal's number when the system is about to end the game."""
        if not self.is_headless:
            on_termination(self, leave)

    def copy_to_clipboard(self, text: str) -> None:
        """The terminal is asked by OSC 52, and never says whether it obeyed."""
        super().copy_to_clipboard(text)
        self.notify("Sent to the terminal. If it does not paste, it is printed when you quit.")

    def action_suspend_process(self) -> None:
        """Stop the whole job. Textual stops one process, and a launcher such as make stays on."""
        if self.is_headless:
            return
        # A shell with job control gives each job a process group apart from the session leader's.
        if sys.platform == "win32" or os.getpgrp() == os.getsid(0):
            self.notify("There is no shell to suspend to.")
            return
        with self.suspend():
            # Textual's handlers would stop the game even if its shell had gone, which the system
            # does not, and could take the terminal a second time on continuing.
            numbers = (signal.SIGTSTP, signal.SIGCONT)
            handlers = {number: signal.signal(number, signal.SIG_DFL) for number in numbers}
            os.killpg(os.getpgrp(), signal.SIGTSTP)
            for number, handler in handlers.items():
                signal.signal(number, handler)

    @property
    def is_leaving(self) -> bool:
        """Textual's public `is_running` stays true for a while after `exit`, as keys arrive."""
        return self._exit or self.crash is not None

    @property
    def cursor_position(self) -> Offset:
        """Where Textual leaves the hidden cursor after each frame. Screen readers follow it."""
        return getattr(self.focused, "cursor_screen_offset", Offset())

    @cursor_position.setter
    def cursor_position(self, _position: Offset) -> None:
        """Textual's `Input` sets it, but has a `cursor_screen_offset` too."""

    def panic(self, *renderables: RenderableType) -> None:
        """Stop without printing a traceback: the launcher writes it to a log."""
        self.crash = self.crash or RuntimeError("Textual stopped the game")
        super().panic()

    def _handle_exception(self, error: Exception) -> None:
        """Textual catches what a handler raises, and `run` then returns without it."""
        self.crash = self.crash or (error.error if isinstance(error, WorkerFailed) else error)
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        """Textual's own prints pages of traceback over the player's shell."""
        self.panic()


def on_termination(app: App[None], leave: Callable[[int], None]) -> None:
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
        await asyncio.wait((done, pump._task), timeout=_BUSY_TIMEOUT, return_when="FIRST_COMPLETED")


def release_closed_widgets() -> None:
    """Textual keys this cache by widget, which keeps every line of closed screens alive."""
    StylesCache.get_inner_outer.cache_clear()


def events_in(text: str) -> list[Message]:
    """For input that never comes cut in two, so that a lone escape need not wait for more."""
    parser = XTermParser()
    return [*parser.feed(text), *parser.feed("")] if text else []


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


class _HangUpSafeOutput:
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


def _robust_driver() -> type[Driver] | None:
    """A driver that survives invalid UTF-8 and a closed terminal. None means Textual's own."""
    if sys.platform == "win32":
        return None
    from textual.drivers import linux_driver

    # Textual's input thread decodes strictly, and dies of one stray byte.
    lenient = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
    vars(linux_driver)["getincrementaldecoder"] = lambda _encoding: lenient
    vars(linux_driver)["XTermParser"] = _CapsLockParser

    class RobustDriver(linux_driver.LinuxDriver):
        _file: Any
        """Where the writer thread writes. The driver takes no argument for it."""

        def start_application_mode(self) -> None:
            self._file = _HangUpSafeOutput(sys.__stderr__ or sys.stderr)
            super().start_application_mode()  # type: ignore[no-untyped-call]

    return RobustDriver
