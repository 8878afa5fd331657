"""Running the app from a command, and leaving the terminal as it was found."""

import gc
import locale
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from roguesweeper.engine.errors import BadInput
from roguesweeper.ui.colour_support import declare_colours
from roguesweeper.ui.crash_log import report_crash
from roguesweeper.ui.routes import Route

if TYPE_CHECKING:
    from textual.screen import Screen

CRASHED = 70
"""The exit status that sysexits.h gives to an internal error."""
_COLLECTION_THRESHOLDS = (2000, 10, 100)
"""Full collections are rare, since the app makes its own while the player pauses."""


def require_terminal() -> None:
    # Textual reads standard input and draws on standard error.
    streams = (sys.stdin, sys.stdout, sys.stderr)
    if not all(stream is not None and stream.isatty() for stream in streams):
        raise BadInput("the game needs a terminal, and its input or output is not one")
    if os.environ.get("TERM") == "dumb":
        raise BadInput("the game needs a terminal that can move its cursor, and TERM is 'dumb'")


def run(start: "Route | Callable[[], Screen[Any]]") -> int:
    """Play from that route or screen until the player leaves, and return the exit status."""
    require_terminal()
    # Textual waits for its next frame before it draws the effect of a key.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    gc.disable()
    # A key should not wait long for the threads that save and deal. Python's own turn is 5 ms.
    sys.setswitchinterval(0.001)
    declare_colours(os.environ)
    # Late, because Textual reads those variables as it is imported.
    from roguesweeper.ui.app import Roguesweeper, screen_of

    def open_first_screen() -> "Screen[Any]":
        screen = screen_of(start) if isinstance(start, Route) else start()
        screen.call_after_refresh(resume_garbage_collection)
        return screen

    app = Roguesweeper(open_first_screen, unicode=_shows_unicode())
    try:
        app.run()
    except Exception as error:
        app.crash = app.crash or error
    finally:
        app.flush()
    with suppress(OSError):  # The terminal may have been closed.
        if app.clipboard:
            print(f"What you copied last:\n{app.clipboard}", file=sys.stderr)
        for words in app.parting_words:
            print(f"roguesweeper: {words}", file=sys.stderr)
    if isinstance(app.crash, BadInput):
        raise app.crash
    if app.crash:
        report_crash(app.crash)
        return CRASHED
    return app.return_code or 0


def _shows_unicode() -> bool:
    """The locale is asked too, since Python writes UTF-8 under LC_ALL=C."""
    # A UTF-8 locale that is named but not installed, as is common over ssh, still tells the truth.
    named = f"{locale.getencoding()} {os.environ.get('LC_ALL', '')}".lower()
    return "utf" in sys.stderr.encoding.lower() and (sys.platform == "win32" or "utf" in named)


def resume_garbage_collection() -> None:
    """What start-up made lives on, and searching it for garbage would stall later frames."""
    gc.freeze()
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    gc.enable()
