"""Locks that the system frees when their process ends, however it ends."""

import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from roguesweeper.engine.errors import BadInput

_POLL_SECONDS = 0.01


class InUse(BadInput):
    """Another copy of the game holds the lock."""


class Lock:
    """Held from its making until `release`, or the end of a `with` block.

    Where no lock file can be made, no save can be written either, so the game goes on without.
    """

    def __init__(self, path: Path, what: str, patience: float = 0.0) -> None:
        self._path = path
        self._file: BinaryIO | None = None
        deadline = time.monotonic() + patience
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            while not self._take():
                if time.monotonic() >= deadline:
                    raise InUse(f"{what} is already in use by another copy of the game")
                time.sleep(_POLL_SECONDS)

    def __enter__(self) -> "Lock":
        return self

    def __exit__(self, *error: object) -> None:
        self.release()

    def release(self) -> None:
        file, self._file = self._file, None
        if file:
            with file, suppress(OSError):
                _set_lock(file, held=False)

    def discard(self) -> None:
        """Release the lock of something that no longer exists, and remove its file."""
        with suppress(OSError):
            self._path.unlink()
        self.release()

    def _take(self) -> bool:
        self._file = self._path.open("ab", buffering=0)
        try:
            _set_lock(self._file, held=True)
        except (BlockingIOError, PermissionError):
            self._file.close()
            self._file = None
        return self._file is not None


def _set_lock(file: BinaryIO, held: bool) -> None:
    """The calls that `filelock` makes, which is slower to import than a save is to open."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK if held else msvcrt.LK_UNLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB if held else fcntl.LOCK_UN)
