"""The record of what an install put in a mod's folder, which tells the player's own files apart."""

import json
from collections.abc import Iterator, Mapping
from hashlib import file_digest, sha256
from pathlib import Path, PurePosixPath

from roguesweeper.engine.english import listed

RECEIPT = ".installed.json"
"""The SHA-256 of each file, by its path. It is hidden, so it is neither loaded nor packed."""
_MADE_BY_FILE_MANAGERS = (".DS_Store", "Icon\r", "Thumbs.db", "desktop.ini")
_MOST_NAMED = 5


def receipt_for(files: Mapping[str, bytes]) -> bytes:
    digests = {name: sha256(body).hexdigest() for name, body in sorted(files.items())}
    return json.dumps(digests, indent=2).encode()


def own_files(place: Path, mod_folder: Path) -> list[Path]:
    """All at `place`, which is or holds the mod's folder, that was added or edited by hand.

    Without a readable receipt, that is everything.
    """
    digests = _read_receipt(mod_folder)
    folders = {str(folder) for name in digests for folder in PurePosixPath(name).parents}

    def was_installed(path: Path) -> bool:
        if path.is_symlink() or not path.is_relative_to(mod_folder):
            return False
        name = path.relative_to(mod_folder).as_posix()
        if not path.is_file():
            return name in folders
        return name == RECEIPT or (name in digests and digests[name] == _digest(path))

    leaves = (path for path in _leaves(place) if path.name not in _MADE_BY_FILE_MANAGERS)
    return [path for path in leaves if not was_installed(path)]


def short_list(paths: list[Path], under: Path) -> str:
    """Such as "m/a.txt, m/b.txt and 3 more"."""
    names = [path.relative_to(under).as_posix() for path in paths[:_MOST_NAMED]]
    more = len(paths) - len(names)
    return listed([*names, f"{more} more"] if more else names)


def _leaves(path: Path) -> Iterator[Path]:
    """Files, links and empty folders. A hidden folder, such as `.git`, counts as one."""
    is_opened = path.is_dir() and not (path.is_symlink() or path.name.startswith("."))
    inside = sorted(path.iterdir()) if is_opened else []
    if not inside:
        yield path
    for inner in inside:
        yield from _leaves(inner)


def _read_receipt(mod_folder: Path) -> dict[str, object]:
    try:
        digests = json.loads((mod_folder / RECEIPT).read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return digests if isinstance(digests, dict) else {}


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
