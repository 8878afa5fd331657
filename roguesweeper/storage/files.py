"""Writing a file so that a crash or a full disk leaves either the old one or the new."""

import glob
import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

_PAUSES = (0.005, 0.02, 0.05)


def write_atomically(path: Path, text: str | bytes) -> None:
    """Raises `OSError`, with the old file untouched, if the text cannot be written whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}-{threading.get_native_id()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(text.encode() if isinstance(text, str) else text)
            file.flush()
            _sync(file.fileno())
        _replace(draft, path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise
    _sync_folder(path.parent)


def remove_drafts(path: Path) -> None:
    """Clear away what killed writers left of a file and its backup. Hold the file's lock."""
    for name in (path.name, backup_of(path).name):
        for draft in path.parent.glob(f".{glob.escape(name)}.[0-9]*.tmp"):
            with suppress(OSError):
                draft.unlink()


def backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.backup")


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses while a reader, such as a virus scanner, has the old file open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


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
