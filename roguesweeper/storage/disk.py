"""The one way to change or lock anything in the player's folder.

Files are read with `pathlib`, at the paths that `home.py` gives. Every change goes through
`current`, by way of `files.py` and `locks.py`. A host without file locks, or one that must copy
each change to storage of its own, sets `current` to a subclass of `Disk` before the game starts.
"""

import os
import shutil
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

_PAUSES = (0.005, 0.02, 0.05)
_draft_numbers = count()


class Disk:
    """Each method raises `OSError` if it fails."""

    def write(self, path: Path, data: bytes) -> None:
        """A crash or a full disk leaves either the old file or the new. Makes missing folders."""
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{path.name}.{os.getpid()}-{next(_draft_numbers)}.tmp")
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                _sync(file.fileno())
            _retrying(lambda: draft.replace(path))
        except OSError:
            with suppress(OSError):
                draft.unlink()
            raise
        _sync_folder(path.parent)

    def move(self, path: Path, to: Path) -> None:
        """Rename a file or a folder to a name that is free. Makes missing folders."""
        to.parent.mkdir(parents=True, exist_ok=True)
        _retrying(lambda: path.rename(to))
        _sync_folder(to.parent)

    def delete(self, path: Path) -> None:
        """Delete a file, a link or a whole folder, if it is there."""
        if path.is_symlink() or not path.is_dir():
            path.unlink(missing_ok=True)
            return
        try:
            shutil.rmtree(path)
        except PermissionError:
            # Windows will not delete a read-only file, and Git makes its objects read-only.
            _make_writable(path)
            shutil.rmtree(path)

    def lock(self, path: Path, seconds: float) -> Callable[[], None]:
        """Lock the file against other games, and return the function that unlocks it.

        Raises `TimeoutError` if another game still holds it after so many seconds.
        """
        from filelock import FileLock  # The title and Classic draw their first frames without it.

        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(path, thread_local=False)
        lock.acquire(seconds, poll_interval=0.01)
        return lock.release


current = Disk()


def _retrying(rename: Callable[[], object]) -> None:
    """Windows refuses a rename while a reader, such as a virus scanner, has the file open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            rename()
            return
        time.sleep(pause)
    rename()


def _make_writable(path: Path) -> None:
    if not path.is_symlink():
        path.chmod(stat.S_IRWXU)
        for inner in path.iterdir() if path.is_dir() else ():
            _make_writable(inner)


def _sync(descriptor: int) -> None:
    """On macOS `fsync` leaves the data in the drive's cache, where a power cut loses it."""
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # Some file systems, such as network shares, lack it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut. Windows cannot open a folder, and has no need to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)
