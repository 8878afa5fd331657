"""Deals drills of every topic of the base pack."""

import gc
from time import process_time

from benchmarks.report import percentile, print_table
from roguesweeper.drills.dealer import numbered
from roguesweeper.drills.topics import Topic, topics_of
from roguesweeper.packs.library import base_content

DRILLS = 200
HEADER = ("Drill", "Median ms", "p95 ms", "Slowest ms", "Different")


def row(topic: Topic, drills: int) -> list[object]:
    times, seen = [], set()
    for number in range(drills):
        began = process_time()
        drill = numbered(topic, "benchmark", number)
        times.append((process_time() - began) * 1000)
        seen.add(str(drill.board.view))
    return [topic.id, *(round(percentile(times, share)) for share in (50, 95, 100)), len(seen)]


def main() -> None:
    topics = topics_of(base_content())
    gc.freeze()  # As the game does once it has started.
    print_table(HEADER, (row(topic, DRILLS) for topic in topics))
