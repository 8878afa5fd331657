"""From a key to the end of its last frame, on a real pseudo-terminal. Linux only."""

import re
import shutil
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.players import fill_the_logbook, home, leave_on_an_island
from benchmarks.report import milliseconds, percentile, print_table
from benchmarks.terminal import FRAME_END, GAME, Terminal
from roguesweeper.campaign.ashore.scoring import grade_of
from roguesweeper.campaign.state import Phase, Voyage
from roguesweeper.campaign.voyage import apply
from roguesweeper.classic import game as classic
from roguesweeper.classic.terms import PRESETS
from roguesweeper.engine.actions import Dig
from roguesweeper.engine.grid import Cell, Grid, Mask
from roguesweeper.solver.grading.grades import Insight, Lucky
from roguesweeper.solver.prover import TOP_TIER, Prover
from roguesweeper.ui.board.moves import step

SIZES = ((80, 24), (120, 40))
SEAS = (0, 1, 1, 2, 2)
"""One island is played in each of these."""
MOST_DIGS, LUCKY_DIG = 16, 5
QUIET = 0.05
"""A key has had its whole effect once nothing has been written for this many seconds."""
_MOVES = {b"k": (-1, 0), b"j": (1, 0), b"h": (0, -1), b"l": (0, 1)}
_GRADES: dict[type, str] = {Insight: "An insight", Lucky: "A lucky dig"}
_LEAVING = ((b"x", "Asking to sail"), (b"y", "Sailing, to the tally"), (b" ", "On to the chart"))
_ONLY_THE_CLOCK = re.compile(rb"\x1b\[\?2026h(?:\x1b\[1;\d+H|\x1b\[[\d;]*m|[^\x1b])*\x1b\[\?2026l")

Script = list[tuple[bytes, str]]
"""Keys, each with the row in which it is counted."""


class Response(NamedTuple):
    seconds: float
    cpu_seconds: float
    written: int


Responses = dict[tuple[tuple[int, int], str], list[Response]]


def main() -> None:
    responses: Responses = defaultdict(list)
    for number, sea in enumerate(SEAS):
        with home() as folder:
            voyage = leave_on_an_island(f"keys-{number}", sea)
            fill_the_logbook(voyage.view)
            _play(folder, ("resume",), "hull", _island_script(voyage), responses)
    for size in SIZES:
        own = [each for (at, _), some in responses.items() if at == size for each in some]
        responses[size, "Any key on a voyage"] = own
    with home() as folder:
        command = ("classic", "expert", "--seed", "bench")
        _play(folder, command, "Dig anywhere", _classic_script(), responses)
    header = ["Key", "Window", "Keys", "Median", "p95", "CPU, median", "CPU, p95", "Bytes, median"]
    print_table(header, _rows(responses))


def _rows(responses: Responses) -> Iterator[Sequence[object]]:
    for (size, name), some in sorted(responses.items(), key=lambda item: item[0][0]):
        seconds, cpu, written = zip(*some, strict=True)
        figures = [each for it in (seconds, cpu) for each in (median(it), percentile(it, 95))]
        window = "{}x{}".format(*size)
        yield name, window, len(some), *map(milliseconds, figures), round(median(written))


def _play(
    folder: Path, command: Sequence[str], sign: str, script: Script, responses: Responses
) -> None:
    with TemporaryDirectory() as original:
        shutil.copytree(folder, original, dirs_exist_ok=True)
        for size in SIZES:
            shutil.rmtree(folder)
            shutil.copytree(original, folder)
            with Terminal((*GAME, *command), {}, size) as terminal:
                terminal.expect(sign)
                terminal.drain(0.5)
                for key, name in script:
                    responses[size, name].append(_press(terminal, key))


def _classic_script() -> Script:
    game, cursor, script = classic.Game.new(PRESETS["expert"], "bench"), (8, 15), []
    for _ in range(60):
        script.append((b" ", "A dig, Classic expert"))
        game, _ = classic.apply(game, Dig(cursor))
        board = game.board
        beside = board.grid.grow(board.opened) & board.hidden & board.layout.safe
        cursor, keys = _nearest(board.grid, cursor, beside)
        script += [(key, "A move, Classic expert") for key in keys]
    return script


def _island_script(voyage: Voyage) -> Script:
    """Insights wherever there is one, a lucky dig, and sailing away through the tally."""
    cursor, script = voyage.view.ashore().visit.landing, []
    for number in range(MOST_DIGS):
        view = voyage.view
        if not (cells := _cells_to_dig(voyage, is_lucky=number == LUCKY_DIG)):
            break
        cell, keys = _nearest(view.ashore().board.grid, cursor, cells)
        after, _ = apply(voyage, Dig(cell))
        if after.view.phase is not Phase.ISLAND or after.view.hull < view.hull:
            break
        script += [(key, "A move") for key in keys]
        script.append((b" ", _GRADES.get(type(grade_of(view, cell)), "A plain dig")))
        voyage, cursor = after, cell
    return [*script, *_LEAVING]


def _cells_to_dig(voyage: Voyage, is_lucky: bool) -> Mask:
    board = voyage.board
    assert board
    prover = Prover(board.view)
    prover.settle(TOP_TIER)
    if is_lucky:
        return board.grid.grow(board.opened) & board.hidden & board.layout.safe & ~prover.safe
    return prover.safe & voyage.view.ashore().visit.score.insights.cells or prover.safe


def _nearest(grid: Grid, start: Cell, cells: Mask) -> tuple[Cell, list[bytes]]:
    """The one that the fewest keys lead to, and those keys."""
    routes: dict[Cell, list[bytes]] = {start: []}
    waiting = [start]
    while not grid.bit(cell := waiting.pop(0)) & cells:
        for key, direction in _MOVES.items():
            if (reached := step(grid, cell, direction)) not in routes:
                routes[reached] = [*routes[cell], key]
                waiting.append(reached)
    return cell, routes[cell]


def _press(terminal: Terminal, key: bytes) -> Response:
    cpu, started = terminal.cpu_seconds(main_thread=True), time.perf_counter()
    terminal.type(key)
    response, frame = Response(0, 0, 0), b""
    while data := terminal.read(QUIET if response.written else 5):
        frame += data
        if frame.endswith(FRAME_END):
            if not _ONLY_THE_CLOCK.fullmatch(frame):
                seconds = time.perf_counter() - started
                used = terminal.cpu_seconds(main_thread=True) - cpu
                response = Response(seconds, used, response.written + len(frame))
            frame = b""
    if not response.written:
        raise RuntimeError(f"the key {key!r} drew nothing, after: {terminal.text[-500:]}")
    return response
