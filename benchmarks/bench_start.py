"""The time to the first frame and to Continue, on a real pseudo-terminal. Linux only."""

import shutil
import sys
import time
from collections.abc import Sequence
from compileall import compile_dir
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import roguesweeper
from benchmarks.players import fill_the_logbook, home, leave_on_an_island
from benchmarks.report import milliseconds, print_table
from benchmarks.terminal import GAME, Terminal

ROUNDS = 7
READING_SECONDS = 3
MINIMAL = """
from textual.app import App
from textual.widgets import Label
class Minimal(App):
    def compose(self):
        yield Label("New voyage")
Minimal().run()
"""


class Start(NamedTuple):
    command: Sequence[str]
    sign: str
    """Text of the real screen."""
    keys: bytes = b""
    """If given, they are typed at the title once it has been read, and the time runs from then."""


STARTS = {
    "A minimal Textual app": Start((sys.executable, "-c", MINIMAL), "New voyage"),
    "`roguesweeper`": Start(GAME, "New voyage"),
    "`classic expert`": Start((*GAME, "classic", "expert"), "Dig anywhere"),
    "`play`": Start((*GAME, "play"), "hull"),
    "`resume`": Start((*GAME, "resume"), "hull"),
    "Continue, from the title": Start(GAME, "hull", keys=b"\r"),
}


def main() -> None:
    compile_dir(Path(roguesweeper.__file__).parent, quiet=1)  # As an installer does.
    with TemporaryDirectory() as original, home() as folder:
        fill_the_logbook(leave_on_an_island("start", sea=2).view)
        shutil.copytree(folder, original, dirs_exist_ok=True)
        rounds = [
            [_first_frame(start, Path(original), folder) for start in STARTS.values()]
            for _ in range(ROUNDS)
        ]
    rows = []
    for place, name in enumerate(STARTS):
        row = [name]
        for clock in (0, 1):
            # Each start is held against the minimal app of its own round, since machines drift.
            ratio = median(times[place][clock] / times[0][clock] for times in rounds)
            row += [milliseconds(median(times[place][clock] for times in rounds)), f"{ratio:.2f}x"]
        rows.append(row)
    print_table(["First frame", "Time", "Against minimal", "CPU", "Against minimal"], rows)


def _first_frame(start: Start, original: Path, folder: Path) -> tuple[float, float]:
    """Seconds by the clock, and of CPU."""
    shutil.rmtree(folder)
    shutil.copytree(original, folder)
    with Terminal(start.command, {}) as terminal:
        clock, cpu = terminal.started, 0.0
        if start.keys:
            terminal.expect("New voyage")
            terminal.drain(READING_SECONDS)
            clock, cpu = time.perf_counter(), terminal.cpu_seconds()
            terminal.type(start.keys)
        terminal.expect(start.sign)
        return time.perf_counter() - clock, terminal.cpu_seconds() - cpu
