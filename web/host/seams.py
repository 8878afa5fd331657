"""The game's seams for files and threads, as a browser can fill them."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from roguesweeper.background import Alarm, Background, Result
from roguesweeper.storage.disk import Disk
from roguesweeper.storage.home import player_folder
from web.host.page import Page

_TIME_TO_DRAW = 0.03
"""Seconds. Background work shares the game's only thread, so the frame of a key goes first."""


class MirroredDisk(Disk):
    """The player's folder is in memory, and the page copies each change to its own storage."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._locked: set[Path] = set()

    def write(self, path: Path, data: bytes) -> None:
        super().write(path, data)
        self._page.store(*names_under(path))

    def move(self, path: Path, to: Path) -> None:
        gone = names_under(path)
        super().move(path, to)
        self._page.store(*gone, *names_under(to))

    def delete(self, path: Path) -> None:
        gone = names_under(path)
        super().delete(path)
        self._page.store(*gone)

    def lock(self, path: Path, seconds: float) -> Callable[[], None]:
        """Against this game alone: the page keeps other tabs out."""
        if path in self._locked:
            raise TimeoutError
        self._locked.add(path)
        return lambda: self._locked.discard(path)


def names_under(path: Path) -> list[str]:
    """The file, or each file in the folder, by its name inside the player's folder."""
    home = player_folder()
    found = (it for it in (path, *path.rglob("*")) if it.is_file() and it.is_relative_to(home))
    return sorted(it.relative_to(home).as_posix() for it in found)


class OneThread(Background):
    async def run(self, work: Callable[[], Result]) -> Result:
        await asyncio.sleep(_TIME_TO_DRAW)
        return work()

    def alarm(self, ring: Callable[[], object]) -> Alarm:
        return _LoopAlarm(ring)


class _LoopAlarm:
    def __init__(self, ring: Callable[[], object]) -> None:
        self._ring = ring
        self._timer: asyncio.Handle | None = None

    def set(self, seconds: float) -> None:
        self.close()
        self._timer = asyncio.get_running_loop().call_later(seconds + _TIME_TO_DRAW, self._ring)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
