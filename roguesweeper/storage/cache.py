"""What this very copy of the game has found sound before, so that it need not check it again.

An entry is JSON under a digest of itself, of the bytes that it was made from, and of the game's
own files. So one that is stale, torn, edited or from elsewhere is simply not found. Nothing depends
on an entry: without it, the same is worked out more slowly.
"""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

from roguesweeper.storage.files import write_atomically
from roguesweeper.storage.home import player_folder

_MOST_BYTES = 32 << 20
_BESIDE_THE_POINT = ("__pycache__", "cli", "ui")
"""Folders whose code has no say in what a file means."""


def recall(name: str, source: bytes) -> Any:
    """What was kept under that name for exactly that source, or None."""
    path = _path(name)
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= _MOST_BYTES:
            digest, _, body = path.read_bytes().partition(b"\n")
            if digest == _digest(source, body):
                return json.loads(body)
    return None


def keep(name: str, source: bytes, findings: object) -> None:
    body = json.dumps(findings, separators=(",", ":")).encode()
    with suppress(OSError):
        write_atomically(_path(name), _digest(source, body) + b"\n" + body)


def forget(name: str) -> None:
    with suppress(OSError):
        _path(name).unlink()


def _path(name: str) -> Path:
    return player_folder() / "cache" / name


def _digest(source: bytes, body: bytes) -> bytes:
    digest = blake2b(b"%d " % len(source), key=_edition(), digest_size=16)
    digest.update(source)
    digest.update(body)
    return digest.hexdigest().encode()


@cache
def _edition() -> bytes:
    """A version number would not do, since a checkout changes under the same one."""
    stamps = sorted(_stamps(str(Path(__file__).parents[1])))
    return blake2b(repr(stamps).encode()).digest()


def _stamps(folder: str) -> Iterator[tuple[str, int, int]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.endswith((".py", ".toml")):
                status = entry.stat()
                yield entry.path, status.st_size, status.st_mtime_ns
            elif entry.name not in _BESIDE_THE_POINT and entry.is_dir():
                yield from _stamps(entry.path)
