"""The game on a real pseudo-terminal over time: idling, and memory. Linux only."""

import sys
import time
from collections.abc import Iterator, Sequence

from benchmarks.autopilot import mark
from benchmarks.players import home, leave_on_an_island
from benchmarks.report import print_table
from benchmarks.terminal import GAME, Terminal

VOYAGES, IDLE_SECONDS = 10, 10


def main() -> None:
    print_table(["Idle, share of a core", "Animations off", "Animations on"], _idling())
    print()
    print_table(["After voyage", *map(str, range(1, VOYAGES + 1))], [["MB", *_memory()]])


def _idling() -> Iterator[Sequence[object]]:
    places = {
        "Title": (GAME, "New voyage", b""),
        "Classic, clock running": ((*GAME, "classic"), "Dig anywhere", b" "),
        "An island": ((*GAME, "resume"), "hull", b""),
    }
    for name, (command, sign, keys) in places.items():
        shares = []
        for animations in (False, True):
            with home(animations):
                if "resume" in command:
                    leave_on_an_island("idle", sea=0)
                with Terminal(command, {}) as terminal:
                    terminal.expect(sign)
                    terminal.type(keys)
                    _let_run(terminal, 3)
                    before = terminal.cpu_seconds()
                    _let_run(terminal, IDLE_SECONDS)
                    shares.append(f"{(terminal.cpu_seconds() - before) / IDLE_SECONDS:.1%}")
        yield name, *shares


def _let_run(terminal: Terminal, seconds: float) -> None:
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        terminal.read(left)


def _memory() -> Iterator[str]:
    command = (sys.executable, "-m", "benchmarks.autopilot", str(VOYAGES))
    with home(), Terminal(command, {}) as terminal:
        for number in range(VOYAGES):
            while not mark(number).exists():
                terminal.read(0.1)
                if terminal.has_ended():
                    raise RuntimeError(terminal.text[-500:])
                terminal.output = terminal.output[-2000:]
            yield f"{terminal.megabytes():.0f}"
