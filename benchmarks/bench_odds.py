"""Exact odds: ordinary positions beside ms-toollib, and the widest and largest against the clock.

ROGUESWEEPER_POSITIONS may name a folder of more positions, as .jsonl files in the form that
`solve` reads. A line with `p` is checked against it, and one with a `name` counts as wide.
"""

import json
import os
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from itertools import count, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.peers import beside, child_cpu_ms, cpu_ms, toollib
from benchmarks.report import percentile, print_table
from roguesweeper import View, bots, odds
from roguesweeper.engine.actions import Dig
from roguesweeper.engine.board import Board, apply
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.random import Rng
from roguesweeper.generator.plain import scattered
from roguesweeper.simulation.arena import OPENINGS, Boards
from roguesweeper.solver.odds.position import Position

POSITIONS = 300
ROUNDS = 5
WIDE_BOARDS = 20
SIDES, BOARDS_A_SIDE = (20, 44, 63, 140, 200), 5
"""Each has ten times the cells of the last."""
TOOLLIB_HIDDEN = 10


def main() -> None:
    ordinary = {
        "Expert mid-games": list(islice(stuck_positions(30, 16, 99), POSITIONS)),
        "9x9 mid-games": list(islice(stuck_positions(9, 9, 10), POSITIONS)),
    }
    wide = {
        "Lattice 30x16, 99 mines": widest(99, lambda cell, _: cell[0] % 2 == cell[1] % 2 == 1),
        "Lattice 30x16, 150 mines": widest(150, lambda cell, _: cell[0] % 2 == cell[1] % 2 == 1),
        "Scattered clues, 130 mines": widest(130, lambda _, rng: rng.chance(30)),
    }
    for file, entry, view in extra_positions():
        if "name" in entry:
            wide[f"{file}: {entry['name']}"] = view
        else:
            ordinary.setdefault(f"{file}: {view.width}x{view.height}", []).append(view)

    print_table(
        ["Positions", "Count", "Median", "95th percentile", "ms-toollib's median"],
        ([name, *compare(views)] for name, views in ordinary.items()),
    )
    print()
    print_table(
        ["Wide position", "Exact", "Time", "Peak memory"],
        ([name, *strain(view)] for name, view in wide.items()),
    )
    print()
    print_table(
        ["Strewn position", "Exact", "Odds alone", "solve --json", "solve"],
        ([f"{side}x{side}", *scaling(side)] for side in SIDES),
    )


def solve(view: View) -> list[list[float | None]]:
    return odds(view).table


def stuck_positions(width: int, height: int, mines: int) -> Iterator[View]:
    """Boards, a quarter to three quarters open, in which single clues prove no cell safe."""
    boards = Boards(width, height, mines, OPENINGS["zero"], "bench odds")
    for game in count():
        board, stuck = boards.deal(game), []
        while not (board.cleared or board.hit):
            middling = 0.25 <= board.opened.bit_count() / board.layout.safe.bit_count() <= 0.75
            if middling and not Position.of(board.view).settled().safe:
                stuck.append(board.view)
            board, _ = apply(board, Dig(bots.safest(board.view)))
        yield from Rng.of("bench odds", game).sample(stuck, 1)


def widest(mines: int, is_open: Callable[[Cell, Rng], bool]) -> View:
    """The slowest of several 30x16 boards that have those cells open."""
    views = []
    for number in range(WIDE_BOARDS):
        rng = Rng.of("bench wide", mines, number)
        layout = scattered(30, 16, mines, (1, 1), rng, blank=False)
        opened = (cell for cell in layout.grid.cells(layout.safe) if is_open(cell, rng))
        views.append(Board(layout, layout.grid.mask(opened)).view)
    return max(views, key=lambda view: cpu_ms(solve, view))


def strewn(side: int, number: int) -> View:
    """A square with 20% mines, and a random 30% of its safe cells open."""
    rng = Rng.of("bench strewn", side, number)
    layout = scattered(side, side, side * side // 5, (0, 0), rng, blank=False)
    opened = (cell for cell in layout.grid.cells(layout.safe) if rng.chance(30))
    return Board(layout, layout.grid.mask(opened)).view


def scaling(side: int) -> list[object]:
    """Medians, of the function and of the whole command."""
    views, times = [strewn(side, number) for number in range(BOARDS_A_SIDE)], []
    with TemporaryDirectory() as folder:
        for view in views:
            (file := Path(folder, "position")).write_text(str(view), "utf-8")
            command = [sys.executable, "-m", "roguesweeper", "solve", str(file)]
            command += ["--mines", str(view.mines)]
            whole = child_cpu_ms([*command, "--json"]), child_cpu_ms(command)
            times.append((cpu_ms(solve, view), *whole))
    exact = sum(odds(view).exact for view in views)
    return [
        f"{exact} of {len(views)}",
        *(f"{median(ms):.0f} ms" for ms in zip(*times, strict=True)),
    ]


def extra_positions() -> Iterator[tuple[str, dict[str, object], View]]:
    folder = os.environ.get("ROGUESWEEPER_POSITIONS")
    for path in sorted(Path(folder).glob("*.jsonl")) if folder else ():
        for entry in map(json.loads, path.read_text("utf-8").splitlines()):
            view = View.parse("\n".join(entry["rows"]), entry["mines"])
            for (row, column), chance in odds(view).p.items() if "p" in entry else ():
                if abs(chance - entry["p"][row][column]) > 1e-6:
                    raise SystemExit(f"{path.name}: the odds at {row},{column} differ in\n{view}")
            yield path.name, entry, view


def compare(views: list[View]) -> list[object]:
    """The solvers take turns at the whole set, and each position keeps its best time."""
    peer, boards = toollib(), [(toollib_rows(view), float(view.mines)) for view in views]
    our_rounds, their_rounds = [], []
    for _ in range(ROUNDS):
        our_rounds.append([cpu_ms(solve, view) for view in views])
        if peer:
            their_rounds.append([cpu_ms(peer.cal_probability_onboard, *board) for board in boards])
    ours, theirs = list(map(min, *our_rounds)), map(min, *their_rounds) if peer else None
    return [
        len(views),
        f"{median(ours):.3f} ms",
        f"{percentile(ours, 95):.2f} ms",
        beside(median(ours), median(theirs) if theirs else None),
    ]


def toollib_rows(view: View) -> list[list[int]]:
    rows = (row.replace(".", "0") for row in view.rows())
    return [[TOOLLIB_HIDDEN if cell == "?" else int(cell) for cell in row] for row in rows]


def strain(view: View) -> list[object]:
    milliseconds = cpu_ms(solve, view)
    tracemalloc.start()
    exact = odds(view).exact
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return ["yes" if exact else "no", f"{milliseconds:.0f} ms", f"{peak / 2**20:.1f} MB"]
