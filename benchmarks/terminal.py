"""A program on a real pseudo-terminal, for benchmarks and tests. Its figures come from /proc."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

GAME = (sys.executable, "-m", "roguesweeper")
FRAME_END = b"\x1b[?2026l"
_ASKS_FOR_FRAMES, _MARKS_FRAMES = b"\x1b[?2026$p", b"\x1b[?2026;2$y"
_ESCAPES = re.compile(rb"\x1b\[[0-9;?<>$]*[a-zA-Z]")


class Terminal:
    """It says that it supports synchronised output, so the program marks the end of each frame."""

    def __init__(
        self,
        command: Sequence[str],
        environment: Mapping[str, str],
        size: tuple[int, int] = (80, 24),
    ) -> None:
        self.master, self._slave = pty.openpty()
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        self._modes = termios.tcgetattr(self._slave)
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS", "LINES")
        }
        usual = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "PYTHONUTF8": "1"}
        self.output = b""
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env=inherited | usual | dict(environment),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        for descriptor in (self.master, self._slave):
            with suppress(OSError):
                os.close(descriptor)

    @property
    def text(self) -> str:
        """All that has been written, without its escape sequences."""
        return _ESCAPES.sub(b"", self.output).decode(errors="replace")

    @property
    def is_restored(self) -> bool:
        """Whether line editing, the main screen, the cursor and the mouse are as they were."""
        pairs = ((b"?1049h", b"?1049l"), (b"?25l", b"?25h"), (b"?1003h", b"?1003l"))
        undone = all(self.output.rfind(off) > self.output.rfind(on) for on, off in pairs)
        return undone and termios.tcgetattr(self._slave) == self._modes

    def type(self, keys: bytes) -> None:
        os.write(self.master, keys)

    def read(self, seconds: float) -> bytes:
        """The next output; empty if none comes in that time."""
        if not select.select([self.master], [], [], seconds)[0]:
            return b""
        data = os.read(self.master, 1 << 16)
        self.output += data
        if _ASKS_FOR_FRAMES in data:
            self.type(_MARKS_FRAMES)
        return data

    def drain(self, quiet: float) -> None:
        while self.read(quiet):
            pass

    def expect(self, text: str, seconds: float = 60) -> None:
        deadline = time.monotonic() + seconds
        while text not in self.text:
            if not self.read(0.2) and (time.monotonic() > deadline or self.has_ended()):
                raise TimeoutError(f"{text!r} never appeared in: {self.text[-2000:]}")

    def has_ended(self) -> bool:
        return self.process.poll() is not None

    def wait(self, seconds: float = 60) -> int:
        """The exit status."""
        deadline = time.monotonic() + seconds
        while (self.read(0.05) or not self.has_ended()) and time.monotonic() < deadline:
            pass
        return self.process.wait(1)

    def signal(self, number: signal.Signals) -> None:
        self.process.send_signal(number)

    def hang_up(self) -> None:
        """As when the terminal's window is closed."""
        os.close(self.master)
        self.master = -1

    def cpu_seconds(self, main_thread: bool = False) -> float:
        pid = self.process.pid
        tasks = Path(f"/proc/{pid}/task").glob(f"{pid if main_thread else '*'}/schedstat")
        return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9

    def is_working(self) -> bool:
        """Whether any of its threads is running, or waiting for a core or the disk."""
        tasks = Path(f"/proc/{self.process.pid}/task").glob("*/stat")
        with suppress(OSError):  # A thread may end meanwhile.
            return any(re.search(r"\) [RD] ", task.read_text()) for task in tasks)
        return True

    def megabytes(self) -> float:
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20
