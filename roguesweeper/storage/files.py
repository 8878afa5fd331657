"""Writing, moving and deleting the player's files. Each function raises `OSError` if it fails."""

import glob
from contextlib import suppress
from pathlib import Path

from roguesweeper.storage import disk


def write_atomically(path: Path, text: str | bytes) -> None:
    """If the text cannot be written whole, the old file is left untouched."""
    disk.current.write(path, text.encode() if isinstance(text, str) else text)


def move(path: Path, to: Path) -> None:
    """Rename a file or a folder to a name that is free."""
    disk.current.move(path, to)


def delete(path: Path) -> None:
    """Delete a file, a link or a whole folder, if it is there."""
    disk.current.delete(path)


def remove_drafts(path: Path) -> None:
    """Delete the half-written copies that killed games left of a file and of its backup.

    The caller must hold the file's lock, or the draft of a running game could go too.
    """
    for name in (path.name, backup_of(path).name):
        for draft in path.parent.glob(f".{glob.escape(name)}.[0-9]*.tmp"):
            with suppress(OSError):
                delete(draft)


def backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.backup")
