"""Locks that the system frees when their process ends, however it ends."""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from roguesweeper.engine.errors import BadInput


class InUse(BadInput):
    """Another copy of the game holds the lock."""


class Lock:
    """Held from its making until `release`, or the end of a `with` block.

    Where no lock file can be made, no save can be written either, so the game goes on without.
    """

    def __init__(self, path: Path, what: str, patience: float = 0.0) -> None:
        self._path = path
        self._lock = FileLock(path, timeout=patience, thread_local=False)
        try:
            self._lock.acquire(poll_interval=0.01)
        except Timeout:
            raise InUse(f"{what} is already in use by another copy of the game") from None
        except OSError:
            pass

    def __enter__(self) -> "Lock":
        return self

    def __exit__(self, *error: object) -> None:
        self.release()

    def release(self) -> None:
        self._lock.release()

    def discard(self) -> None:
        """Release the lock of something that no longer exists, and remove its file."""
        with suppress(OSError):
            self._path.unlink()
        self.release()
