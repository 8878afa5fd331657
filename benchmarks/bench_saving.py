"""What saving adds to a dig, on the first island of a voyage and on its last."""

from collections import defaultdict
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from statistics import median
from time import perf_counter, process_time, thread_time
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.report import percentile, print_table
from benchmarks.scripts import scratch_home, script_from
from roguesweeper.campaign.state import Total
from roguesweeper.campaign.voyage import apply
from roguesweeper.engine.actions import Dig
from roguesweeper.session import Session
from roguesweeper.storage.reviews import log_folder
from roguesweeper.storage.runs import run_path
from roguesweeper.storage.snapshot import Snapshot
from roguesweeper.storage.snapshot.writing import fixed_text, save_text

VOYAGES = 5


class Cost(NamedTuple):
    handing_over: float
    """CPU time of the screen's thread in `Session.act`, without the rules of the game."""
    writing_text: float
    """CPU time of the writer for which it holds the interpreter, and so may stall the screen."""
    until_on_disk: float
    """Wall time to the save and its backup, which bounds what a hit or a purchase waits."""
    logging: float
    """CPU time of the review's thread, which comes once for all the digs of two seconds."""
    kilobytes: float
    """Of the save and its logs."""


def main() -> None:
    costs: dict[str, list[Cost]] = defaultdict(list)
    with scratch_home():
        for number in range(VOYAGES):
            by_island = _sail(f"saving-{number}")
            costs["first"] += by_island[min(by_island)]
            costs["last"] += by_island[max(by_island)]
    header = ("Island", "Digs", "Handing over", "Making the text", "Both", "Both, 95%", "On disk")
    print_table((*header, "Log, later", "Files"), (_row(*each) for each in costs.items()))


def _sail(seed: str) -> dict[int, list[Cost]]:
    costs = defaultdict(list)
    with Session.begin(seed) as saved:
        fixed = fixed_text(saved.view)
        for action in script_from(saved.voyage).actions:
            hull = saved.view.hull
            # The rules are applied beforehand, so that what is left of `act` is the saving.
            outcome = apply(saved.voyage, action)
            with patch("roguesweeper.session.apply", lambda *_, outcome=outcome: outcome):
                handing_over, acted = _cpu(partial(saved.act, action)), perf_counter()
            saved._writer.flush()
            waited, others = perf_counter() - acted, process_time() - thread_time()
            saved.flush()
            logging = process_time() - thread_time() - others
            if isinstance(action, Dig) and saved.view.hull == hull and saved.name:
                snapshot = Snapshot("0" * 16, datetime.now(UTC), saved.voyage, action.cell)
                text = _cpu(partial(save_text, snapshot, fixed))
                files = run_path(saved.name), *log_folder(saved.id).iterdir()
                size = sum(path.stat().st_size for path in files) / 1000
                cost = Cost(handing_over, text, waited, logging, size)
                costs[saved.view.record.totals[Total.ISLANDS]].append(cost)
    return costs


def _cpu(work: Callable[[], object]) -> float:
    began = thread_time()
    work()
    return thread_time() - began


def _row(island: str, costs: list[Cost]) -> tuple[object, ...]:
    handing, text, disk, log, size = (median(column) for column in zip(*costs, strict=True))
    both = [cost.handing_over + cost.writing_text for cost in costs]
    times = (handing, text, median(both), percentile(both, 95), disk, log)
    return island, len(costs), *(f"{1000 * time:.2f} ms" for time in times), f"{size:.0f} kB"
