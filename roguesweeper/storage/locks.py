"""Locks between copies of the game. The system frees one when its process ends, however it ends."""

from collections.abc import Callable
from pathlib import Path

from roguesweeper.engine.errors import BadInput
from roguesweeper.storage import disk

_WRITE_SECONDS = 5.0
"""How long to wait for a game that holds a lock only while it writes."""


class InUse(BadInput):
    """Another copy of the game holds the lock."""


class Lock:
    """Taken when it is made, and held until `release` or the end of a `with` block.

    Raises `InUse`, which names `what`, after waiting `patience` seconds. Where no lock file can
    be made, no save can be written either, so the game goes on without the lock.
    """

    def __init__(self, path: Path, what: str, patience: float = 0.0) -> None:
        self._unlock: Callable[[], None] | None = None
        try:
            self._unlock = disk.current.lock(path, patience)
        except TimeoutError:
            raise InUse(f"{what} is already in use by another copy of the game") from None
        except (OSError, NotImplementedError):
            pass

    def __enter__(self) -> "Lock":
        return self

    def __exit__(self, *error: object) -> None:
        self.release()

    def release(self) -> None:
        unlock, self._unlock = self._unlock, None
        if unlock:
            unlock()


def lock_for_update(path: Path) -> Lock:
    """Hold it from reading a file that games share to writing it, so that no change is lost."""
    return Lock(path.with_name(f"{path.name}.lock"), path.name, _WRITE_SECONDS)
