"""What saving adds to a dig, on the first island of a voyage, on its last, and on the open sea."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from statistics import median
from time import perf_counter, process_time, thread_time
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.report import percentile, print_table
from benchmarks.scripts import scratch_home, script_from
from roguesweeper.campaign.actions import Action, SailOn
from roguesweeper.campaign.open_sea import can_sail_on
from roguesweeper.campaign.record import Total
from roguesweeper.campaign.state import Status
from roguesweeper.campaign.voyage import apply
from roguesweeper.engine.actions import Dig
from roguesweeper.session import Session
from roguesweeper.simulation.captains import EXPERT, STYLES, Captain
from roguesweeper.storage.reviews import log_folder
from roguesweeper.storage.runs import run_path
from roguesweeper.storage.snapshot import Snapshot
from roguesweeper.storage.snapshot.writing import save_text

VOYAGES = 5
_UNSINKABLE = 500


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
            by_island = _sail(Session.begin(f"saving-{number}"))
            costs["first"] += by_island[min(by_island)]
            costs["last"] += by_island[max(by_island)]
        by_island = _sail(Session.begin("saving-far"), to_the_edge=True)
        costs["the edge of the open sea"] = by_island[max(by_island)]
    header = ("Island", "Digs", "Handing over", "Making the text", "Both", "Both, 95%", "On disk")
    print_table((*header, "Log, later", "Files"), (_row(*each) for each in costs.items()))


def _to_the_edge(session: Session) -> Iterator[Action]:
    """The expert's play to the last open sea, in a boat that no quota can sink."""
    captain = Captain(STYLES[EXPERT], session.view.seed)
    while session.view.status is Status.SAILING or can_sail_on(session.view):
        if session.view.status is Status.WON:
            yield SailOn()
        view = replace(session.view, hull=_UNSINKABLE, extra_hull=_UNSINKABLE)
        session._snapshot = replace(session._snapshot, voyage=replace(session.voyage, view=view))
        yield captain.choose(view)


def _sail(session: Session, to_the_edge: bool = False) -> dict[int, list[Cost]]:
    costs = defaultdict(list)
    with session as saved:
        for action in _to_the_edge(saved) if to_the_edge else script_from(saved.voyage).actions:
            hull = saved.view.hull
            # The rules are applied beforehand, so that what is left of `act` is the saving.
            outcome = apply(saved.voyage, action)
            with patch("roguesweeper.session.apply", lambda *_, outcome=outcome: outcome):
                handing_over, acted = _cpu(partial(saved.act, action)), perf_counter()
            saved._writer.flush()
            waited, flushed = perf_counter() - acted, process_time()
            saved.flush()
            logging = process_time() - flushed
            if isinstance(action, Dig) and saved.view.hull == hull and saved.name:
                snapshot = Snapshot("0" * 16, datetime.now(UTC), saved.voyage, action.cell)
                text = _cpu(partial(save_text, snapshot, saved._fixed_text))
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
