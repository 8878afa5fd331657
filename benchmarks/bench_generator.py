"""Guess-free rectangles beside ms-toollib and sgt-mines, and how the cost grows with size."""

from collections.abc import Callable
from statistics import mean, median

from benchmarks.peers import beside, child_cpu_ms, cpu_ms, sgt_mines, toollib
from benchmarks.report import print_table
from roguesweeper import bots
from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.random import Rng
from roguesweeper.generator.plain import guess_free, scattered
from roguesweeper.simulation.arena_bots import wins_game

BOARDS = 200
SGT_BOARDS = 40
WIDTH, HEIGHT, START = 30, 16, (8, 15)
PERCENT = 15


def main() -> None:
    print_table(
        ["30x16", "Median", "ms-toollib", "sgt-mines", "Touching pairs, against random"],
        (compare(mines) for mines in (99, 170)),
    )
    print()
    small, large = microseconds_a_cell(30, 16, 200), microseconds_a_cell(100, 100, 20)
    print_table(
        [f"{PERCENT}% mines", "Generated and cleared, a cell", "Against 30x16"],
        [
            ["30x16", f"{small:.1f} µs", "1x"],
            ["100x100", f"{large:.1f} µs", f"{large / small:.2f}x"],
        ],
    )


def compare(mines: int) -> list[str]:
    peer, ours, theirs = toollib(), [], []
    for number in range(BOARDS):
        ours.append(cpu_ms(guess_free, WIDTH, HEIGHT, mines, START, Rng.of("bench", number)))
        if peer:
            theirs.append(cpu_ms(peer.laymine_solvable_adjust, HEIGHT, WIDTH, mines, *START))
    return [
        f"{mines} mines",
        f"{median(ours):.2f} ms",
        beside(median(ours), median(theirs) if peer else None),
        beside(median(ours), sgt_median(mines)),
        f"{touching_pairs(guess_free, mines) / touching_pairs(scattered, mines):.3f}x",
    ]


def sgt_median(mines: int) -> float | None:
    """One process a board, less the time of a process that makes a trivial board."""
    if not (program := sgt_mines()):
        return None

    def each(order: str) -> float:
        return median(child_cpu_ms([program, "--generate", "1", order]) for _ in range(SGT_BOARDS))

    return each(f"{WIDTH}x{HEIGHT}n{mines}") - each("5x5n1")


def touching_pairs(make: Callable[[int, int, int, Cell, Rng], Layout], mines: int) -> float:
    layouts = [make(WIDTH, HEIGHT, mines, START, Rng.of("bench", n)) for n in range(BOARDS)]
    return mean(
        (layout.mines & layout.grid.shift(layout.mines, offset)).bit_count()
        for layout in layouts
        for offset in ((0, 1), (1, -1), (1, 0), (1, 1))
    )


def microseconds_a_cell(width: int, height: int, boards: int) -> float:
    def generate_and_clear(number: int) -> None:
        start, mines = (height // 2, width // 2), width * height * PERCENT // 100
        layout = guess_free(width, height, mines, start, Rng.of("bench", number))
        if not wins_game(bots.best, Board.landed(layout, start)):
            raise SystemExit(f"best lost on a guess-free {width}x{height} board")

    milliseconds = median(cpu_ms(generate_and_clear, number) for number in range(boards))
    return 1000 * milliseconds / (width * height)
