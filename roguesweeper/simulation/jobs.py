"""Running independent tasks on several processes."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import chain, islice
from typing import TypeVar

from roguesweeper.engine.errors import BadInput

T = TypeVar("T")
R = TypeVar("R")

MOST_JOBS = 61
"""Windows can wait on no more processes than this."""
_QUEUED_PER_JOB = 8
_STDOUT, _STDERR = 1, 2


class WorkerDied(BadInput):
    def __init__(self) -> None:
        super().__init__("a worker process was killed before it had finished")


def default_jobs() -> int:
    """The number of cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_jobs(work: Callable[[T], R], tasks: Iterable[T], jobs: int) -> Iterator[R]:
    """The result of each task, in their order. With one job or one task, no process is started."""
    tasks = iter(tasks)
    first = list(islice(tasks, min(jobs, MOST_JOBS)))
    if len(first) > 1:
        return run_in_workers(work, chain(first, tasks), len(first))
    return map(work, chain(first, tasks))


def run_in_workers(work: Callable[[T], R], tasks: Iterable[T], jobs: int) -> Iterator[R]:
    """Like `run_jobs`, but never in this process. The work and the tasks must pickle."""
    jobs = min(jobs, MOST_JOBS)
    others = multiprocessing.active_children()
    # Forking is unsafe beside the thread of a progress bar, and spawning works the same anywhere.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)
    queued: deque[Future[R]] = deque()
    try:
        for task in tasks:
            queued.append(pool.submit(work, task))
            if len(queued) > jobs * _QUEUED_PER_JOB:
                yield queued.popleft().result()
        while queued:
            yield queued.popleft().result()
    except BrokenProcessPool:
        raise WorkerDied from None
    except BaseException:
        for worker in multiprocessing.active_children():
            if worker not in others:
                worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    # The parent answers ctrl+c, by ending its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Standard output belongs to the parent's results, whatever a task writes or starts.
    os.dup2(_STDERR, _STDOUT)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    """A parent that is killed cannot end its workers, so each watches for that itself."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
