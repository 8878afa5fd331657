"""Where Textual's handling of a real terminal is mended. It leans on Textual 8's internals."""

import codecs
import sys
from contextlib import suppress
from functools import partial
from typing import Any, TextIO

from rich.console import Console
from textual._compositor import ChopsUpdate
from textual.driver import Driver


class TrimmedUpdate(ChopsUpdate):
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


def forgiving_driver() -> type[Driver] | None:
    """A driver that outlives bytes that are not UTF-8, and its terminal. None: Textual's own."""
    if sys.platform == "win32":
        return None
    from textual.drivers import linux_driver

    lenient = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
    vars(linux_driver)["getincrementaldecoder"] = lambda _encoding: lenient

    class ForgivingDriver(linux_driver.LinuxDriver):
        _file: Any

        def start_application_mode(self) -> None:
            self._file = _Output(sys.__stderr__ or sys.stderr)
            super().start_application_mode()  # type: ignore[no-untyped-call]

    return ForgivingDriver
