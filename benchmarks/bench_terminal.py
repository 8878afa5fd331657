"""The game on a real pseudo-terminal: first frame, a move, a dig, idling and memory. Linux only."""

import os
import re
import sys
import time
from collections.abc import Iterator, Sequence
from compileall import compile_dir
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

import roguesweeper
from benchmarks.autopilot import mark
from benchmarks.report import percentile, print_table
from benchmarks.terminal import FRAME_END, GAME, Terminal
from roguesweeper.campaign.state import Phase, Status
from roguesweeper.campaign.voyage import apply
from roguesweeper.classic import game as classic
from roguesweeper.classic.terms import PRESETS
from roguesweeper.engine.actions import Dig
from roguesweeper.engine.grid import Cell, Grid
from roguesweeper.session import Session
from roguesweeper.simulation.captains import EXPERT, STYLES, Captain
from roguesweeper.solver.prover import TOP_TIER, Prover
from roguesweeper.ui.board.moves import step

STARTS, ISLANDS, VOYAGES, IDLE_SECONDS = 25, 5, 10, 10
QUIET = 0.07
"""A key has had its whole effect once nothing has been written for this many seconds."""
SIZES = ((80, 24), (120, 40))
MINIMAL = """
from textual.app import App
from textual.widgets import Label
class Minimal(App):
    def compose(self):
        yield Label("New voyage")
Minimal().run()
"""
_KEYS = {b"k": (-1, 0), b"j": (1, 0), b"h": (0, -1), b"l": (0, 1)}
_ONLY_THE_CLOCK = re.compile(rb"\x1b\[\?2026h(?:\x1b\[1;\d+H|\x1b\[[\d;]*m|[^\x1b])*\x1b\[\?2026l")


class Response(NamedTuple):
    seconds: float
    cpu_seconds: float
    written: int


def main() -> None:
    compile_dir(Path(roguesweeper.__file__).parent, quiet=1)  # As an installer does.
    print_table(["First frame", "Median", "CPU", "Against minimal"], _first_frames())
    print()
    print_table(["Key", "Window", "Keys", "Median", "p95", "CPU, median", "Bytes, median"], _keys())
    print()
    print_table(["Idle, share of a core", "Animations off", "Animations on"], _idling())
    print()
    print_table(["After voyage", *map(str, range(1, VOYAGES + 1))], [["MB", *_memory()]])


@contextmanager
def _home(animations: bool = False) -> Iterator[None]:
    with TemporaryDirectory() as folder, patch.dict(os.environ, ROGUESWEEPER_HOME=folder):
        Path(folder, "settings.toml").write_text(f"animations = {str(animations).lower()}")
        yield


def _first_frames() -> Iterator[Sequence[object]]:
    programs = {
        "A minimal Textual app": ((sys.executable, "-c", MINIMAL), "New voyage"),
        "`roguesweeper`": (GAME, "New voyage"),
        "`classic expert`": ((*GAME, "classic", "expert"), "Dig anywhere"),
        "`play`": ((*GAME, "play"), "hull"),
    }
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in programs}
    for _ in range(STARTS):
        for name, (command, sign) in programs.items():
            with _home(), Terminal(command, {}) as terminal:
                terminal.expect(sign)
                times[name].append((time.perf_counter() - terminal.started, terminal.cpu_seconds()))
    medians = {name: list(map(median, zip(*runs, strict=True))) for name, runs in times.items()}
    least, least_cpu = next(iter(medians.values()))
    for name, (wall, cpu) in medians.items():
        yield name, _ms(wall), _ms(cpu), f"{wall / least:.2f}x ({cpu / least_cpu:.2f}x CPU)"


def _keys() -> Iterator[Sequence[object]]:
    for size in SIZES:
        for place, play in (("Classic expert", _play_classic), ("a voyage", _play_islands)):
            moves: list[Response] = []
            digs: list[Response] = []
            play(size, moves, digs)
            for what, responses in (("Move", moves), ("Dig", digs)):
                seconds, cpu, written = zip(*responses, strict=True)
                figures = map(_ms, (median(seconds), percentile(seconds, 95), median(cpu)))
                window = "{}x{}".format(*size)
                yield f"{what}, {place}", window, len(responses), *figures, round(median(written))


def _play_classic(size: tuple[int, int], moves: list[Response], digs: list[Response]) -> None:
    game, cells = classic.Game.new(PRESETS["expert"], "bench"), [(8, 15)]
    while len(cells) < 60:
        game, _ = classic.apply(game, Dig(cells[-1]))
        board = game.board
        beside = board.grid.cells(board.grid.grow(board.opened) & board.hidden & board.layout.safe)
        cells.append(min(beside, key=lambda cell: len(_route(board.grid, cells[-1], cell))))
    with _home(), Terminal((*GAME, "classic", "expert", "--seed", "bench"), {}, size) as terminal:
        terminal.expect("Dig anywhere")
        _dig_all(terminal, game.board.grid, cells[0], cells, moves, digs)


def _play_islands(size: tuple[int, int], moves: list[Response], digs: list[Response]) -> None:
    for number in range(ISLANDS):
        with _home():
            grid, cursor, cells = _save_far_into_a_voyage(f"bench-{number}")
            with Terminal((*GAME, "resume"), {}, size) as terminal:
                terminal.expect("hull")
                _dig_all(terminal, grid, cursor, cells, moves, digs)


def _save_far_into_a_voyage(seed: str) -> tuple[Grid, Cell, list[Cell]]:
    """Leave a run on an island, with two relics or more, and tell which sound digs can follow."""
    captain = Captain(STYLES[EXPERT], seed)
    with Session.begin(seed) as session:
        landed = False
        while not (landed and len(session.view.relics) >= 2):
            if session.view.status is not Status.SAILING:
                return _save_far_into_a_voyage(seed + "+")
            was_afloat = session.view.visit is None
            session.act(captain.choose(session.view))
            landed = was_afloat and session.view.visit is not None
        voyage = session.voyage
    visit, board = voyage.view.ashore()
    cells = []
    while voyage.view.phase is Phase.ISLAND and voyage.view.hull > 1 and len(cells) < 20:
        view = voyage.view.ashore().board
        beside = view.grid.cells(Prover(view).find_safe(TOP_TIER))
        if not beside:
            break
        here = cells[-1] if cells else visit.landing
        cells.append(min(beside, key=lambda cell: len(_route(view.grid, here, cell))))
        voyage, _ = apply(voyage, Dig(cells[-1]))
    return board.grid, visit.landing, cells


def _dig_all(
    terminal: Terminal,
    grid: Grid,
    cursor: Cell,
    cells: Sequence[Cell],
    moves: list[Response],
    digs: list[Response],
) -> None:
    terminal.drain(0.5)
    for cell in cells:
        moves += [_press(terminal, key) for key in _route(grid, cursor, cell)]
        digs.append(_press(terminal, b" "))
        cursor = cell


def _route(grid: Grid, start: Cell, end: Cell) -> list[bytes]:
    routes: dict[Cell, list[bytes]] = {start: []}
    waiting = [start]
    while end not in routes:
        cell = waiting.pop(0)
        for key, direction in _KEYS.items():
            if (reached := step(grid, cell, direction)) not in routes:
                routes[reached] = [*routes[cell], key]
                waiting.append(reached)
    return routes[end]


def _press(terminal: Terminal, key: bytes) -> Response:
    """From the key to the end of the last frame that it causes."""
    cpu, started = terminal.cpu_seconds(), time.perf_counter()
    terminal.type(key)
    seconds, written, frame = 0.0, 0, b""
    while data := terminal.read(QUIET if written else 5):
        frame += data
        if frame.endswith(FRAME_END):
            if not _ONLY_THE_CLOCK.fullmatch(frame):
                seconds, written = time.perf_counter() - started, written + len(frame)
            frame = b""
    if not written:
        raise RuntimeError(f"the key {key!r} drew nothing")
    return Response(seconds, terminal.cpu_seconds() - cpu, written)


def _idling() -> Iterator[Sequence[object]]:
    places = {
        "Title": (GAME, "New voyage", b""),
        "Classic, clock running": ((*GAME, "classic"), "Dig anywhere", b" "),
        "An island": ((*GAME, "resume"), "hull", b""),
    }
    for name, (command, sign, keys) in places.items():
        shares = []
        for animations in (False, True):
            with _home(animations):
                if "resume" in command:
                    _save_far_into_a_voyage("idle")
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
    with _home(), Terminal(command, {}) as terminal:
        for number in range(VOYAGES):
            while not mark(number).exists():
                terminal.read(0.1)
                if terminal.has_ended():
                    raise RuntimeError(terminal.text[-500:])
                terminal.output = terminal.output[-2000:]
            yield f"{terminal.megabytes():.0f}"


def _ms(seconds: float) -> str:
    return f"{1000 * seconds:.1f} ms" if seconds < 0.1 else f"{1000 * seconds:.0f} ms"
