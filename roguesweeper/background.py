"""The one place where the game starts threads, so that slow work never holds up a key.

A host without threads sets `current` to a subclass of `Background` before the game starts. No
caller needs more than that the work is done some time: on the event loop's own thread will do.
"""

import threading
import time
from collections.abc import Callable
from typing import Protocol, TypeVar, TypeVarTuple

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


class Alarm(Protocol):
    def set(self, seconds: float) -> None:
        """Have the alarm's function called once, so long from now, in place of any earlier time."""

    def close(self) -> None:
        """Cancel the alarm for good."""


class Background:
    async def run(self, work: Callable[[], Result]) -> Result:
        import asyncio  # Commands with no screen use only alarms.

        return await asyncio.to_thread(work)

    def alarm(self, ring: Callable[[], object]) -> Alarm:
        return _ThreadAlarm(ring)


current = Background()


async def run(work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """The work's result. If the caller is cancelled, the work runs on and its result is dropped."""
    return await current.run(lambda: work(*arguments))


class _ThreadAlarm:
    """It keeps one thread, since starting one for each ring would delay the key that set it."""

    def __init__(self, ring: Callable[[], object]) -> None:
        self._ring = ring
        self._changed = threading.Condition()
        self._due: float | None = None
        self._is_closed = False
        self._thread = threading.Thread(target=self._keep_time, name="alarm", daemon=True)
        self._thread.start()

    def set(self, seconds: float) -> None:
        with self._changed:
            self._due = time.monotonic() + seconds
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify()
        self._thread.join()

    def _keep_time(self) -> None:
        while self._wait_until_due():
            self._ring()

    def _wait_until_due(self) -> bool:
        """False once the alarm is closed."""
        with self._changed:
            while not self._is_closed:
                left = None if self._due is None else self._due - time.monotonic()
                if left is not None and left <= 0:
                    self._due = None
                    return True
                self._changed.wait(left)
        return False
