"""One thread that does a game's writing in order, and tries again when the disk refuses."""

import atexit
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from roguesweeper.engine.errors import BadInput

RETRY_SECONDS = 2.0


@dataclass
class _Job:
    write: Callable[[], object]
    due: float
    failed: bool = False


class Writer:
    """Keeps the latest job for each file. Jobs that are due run in the order of submission.

    `tell` is called from the writer's thread, once when saving fails and once when it recovers.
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
        self._thread: threading.Thread | None = None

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
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="writer", daemon=True)
                self._thread.start()
                atexit.register(self.close)
            self._changed.notify_all()

    def wait(self, path: Path) -> None:
        """Return once the file's job, if it is due, has been tried."""

        def tried() -> bool:
            job = self._waiting.get(path)
            owed = job is not None and not job.failed and job.due <= time.monotonic()
            return self._running != path and not owed

        self._wait_for(tried)

    def flush(self) -> None:
        """Try every job now, delayed and failed ones too, and return when each has been tried."""
        with self._changed:
            for job in self._waiting.values():
                job.failed = False
            self._wait_for(self._hurry)

    def close(self) -> None:
        """Flush, and stop the thread. What still cannot be written is given up."""
        try:
            self.flush()
        finally:
            with self._changed:
                thread, self._thread = self._thread, None
                self._waiting.clear()
                self._changed.notify_all()
            atexit.unregister(self.close)
            if thread:
                thread.join()

    def _hurry(self) -> bool:
        """Make every untried job due, and tell whether none is left."""
        untried = [job for job in self._waiting.values() if not job.failed]
        if any(job.due for job in untried):
            for job in untried:
                job.due = 0
            self._changed.notify_all()
        return not untried and self._running is None

    def _wait_for(self, done: Callable[[], bool]) -> None:
        with self._changed:
            self._changed.wait_for(done)
            crash, self._crash = self._crash, None
        if crash:
            raise crash

    def _work(self) -> None:
        while taken := self._take():
            path, job = taken
            try:
                self._attempt(path, job)
            except Exception as error:
                self._crash = error
            with self._changed:
                self._running = None
                self._changed.notify_all()

    def _take(self) -> tuple[Path, _Job] | None:
        with self._changed:
            while self._thread is threading.current_thread():
                now = time.monotonic()
                for path, job in self._waiting.items():
                    if job.due <= now:
                        self._running = path
                        return path, self._waiting.pop(path)
                dues = [job.due - now for job in self._waiting.values()]
                self._changed.wait(min(dues, default=None))
        return None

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
