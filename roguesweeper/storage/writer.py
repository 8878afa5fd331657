"""Does a game's writing in the background, in order, and tries again when the disk refuses."""

import atexit
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from roguesweeper import background
from roguesweeper.engine.errors import BadInput

RETRY_SECONDS = 2.0


@dataclass
class _Job:
    write: Callable[[], object]
    due: float
    failed: bool = False


class Writer:
    """Keeps the latest job for each file. Jobs that are due run in the order of submission.

    One job runs at a time: in the background, or on the thread of a caller that waits for it.
    `tell` is called from either, once when saving fails and once when it recovers.
    A job that raises `OSError` or `BadInput` is tried again. Any other error is a fault in the
    game, and is raised from the next `wait` or `flush`.
    """

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._changed = threading.Condition()
        self._waiting: dict[Path, _Job] = {}
        self._running: Path | None = None
        self._failing: dict[Path, str] = {}
        self._crash: Exception | None = None
        self._alarm: background.Alarm | None = None

    @property
    def failure(self) -> str | None:
        """Why some file is not up to date, if one could not be written."""
        with self._changed:
            return next(iter(self._failing.values()), None)

    def submit(self, path: Path, write: Callable[[], object], delay: float = 0.0) -> None:
        """A job that replaces another is due no later than that one was."""
        with self._changed:
            due = time.monotonic() + delay
            replaced = self._waiting.pop(path, None)
            self._waiting[path] = _Job(write, min(due, replaced.due) if replaced else due)
            if self._alarm is None:
                self._alarm = background.current.alarm(self._run_next)
                atexit.register(self.close)
            self._set_alarm()

    def wait(self, path: Path) -> None:
        """Return once the file's job, if it is due, has been tried."""

        def tried() -> bool:
            job = self._waiting.get(path)
            owed = job is not None and not job.failed and job.due <= time.monotonic()
            return self._running != path and not owed

        self._work_until(tried)

    def flush(self) -> None:
        """Try every job now, delayed and failed ones too, and return when each has been tried."""
        with self._changed:
            for job in self._waiting.values():
                job.failed = False
        self._work_until(self._hurry)

    def close(self) -> None:
        """Flush, and stop working in the background. What still cannot be written is given up."""
        try:
            self.flush()
        finally:
            with self._changed:
                alarm, self._alarm = self._alarm, None
                self._waiting.clear()
            atexit.unregister(self.close)
            if alarm:
                alarm.close()

    def _hurry(self) -> bool:
        """Make every untried job due, and tell whether none is left."""
        untried = [job for job in self._waiting.values() if not job.failed]
        for job in untried:
            job.due = 0
        return not untried and self._running is None

    def _work_until(self, done: Callable[[], bool]) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: done() or self._running is None)
                if done():
                    crash, self._crash = self._crash, None
                    break
            self._run_next()
        if crash:
            raise crash

    def _run_next(self) -> None:
        """Run the first job that is due, unless another is running."""
        with self._changed:
            now = time.monotonic()
            path = next((path for path, job in self._waiting.items() if job.due <= now), None)
            if self._running or path is None:
                self._set_alarm()
                return
            self._running, job = path, self._waiting.pop(path)
        try:
            self._attempt(path, job)
        except Exception as error:
            self._crash = error
        finally:
            with self._changed:
                self._running = None
                self._set_alarm()
                self._changed.notify_all()

    def _set_alarm(self) -> None:
        """For the next job. One that is running sets it when it ends."""
        if self._alarm and self._waiting and not self._running:
            due = min(job.due for job in self._waiting.values())
            self._alarm.set(max(0.0, due - time.monotonic()))

    def _attempt(self, path: Path, job: _Job) -> None:
        try:
            job.write()
        except (OSError, BadInput) as error:
            self._failed(path, job, getattr(error, "strerror", None) or str(error))
        else:
            with self._changed:
                recovered = self._failing.pop(path, None) is not None and not self._failing
            if recovered:
                self._tell("Saving works again, and nothing was lost.")

    def _failed(self, path: Path, job: _Job, cause: str) -> None:
        with self._changed:
            is_news = not any(known.endswith(cause) for known in self._failing.values())
            failure = self._failing[path] = f"Could not save {path.name}: {cause}"
            retry = _Job(job.write, time.monotonic() + RETRY_SECONDS, failed=True)
            self._waiting.setdefault(path, retry)
        if is_news:
            self._tell(f"{failure.rstrip('.')}. You can play on; saving will be tried again.")
