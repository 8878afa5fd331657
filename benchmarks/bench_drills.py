"""Deals drills of every topic of the base pack."""

import gc
from collections import defaultdict
from time import process_time

from benchmarks.report import percentile, print_table
from roguesweeper.drills.dealer import numbered
from roguesweeper.drills.topics import Topic, topics_of
from roguesweeper.packs.library import base_content

DRILLS, TARGET_MS = 200, 100
HEADER = ("Drills", "Dealt", "Median ms", "p99 ms", "Slowest ms", "Over the target", "Repeats")

Dealt = tuple[float, str]
"""The milliseconds that a drill took, and its position."""


def timed(topic: Topic, number: int) -> Dealt:
    began = process_time()
    drill = numbered(topic, "benchmark", number)
    return (process_time() - began) * 1000, f"{topic.id}\n{drill.board.view}"


def row(name: str, dealt: list[Dealt]) -> list[object]:
    times = [taken for taken, _ in dealt]
    figures = (round(percentile(times, share)) for share in (50, 99, 100))
    repeats = len(dealt) - len({position for _, position in dealt})
    return [name, len(dealt), *figures, sum(taken > TARGET_MS for taken in times), repeats]


def main() -> None:
    topics = topics_of(base_content())
    gc.freeze()  # As the game does once it has started.
    rows, by_table = [], defaultdict(list)
    for topic in topics:
        dealt = [timed(topic, number) for number in range(DRILLS)]
        rows.append(row(topic.id, dealt))
        by_table[topic.table] += dealt
    print_table(HEADER, [*rows, *(row(f"All {name}", it) for name, it in by_table.items())])
