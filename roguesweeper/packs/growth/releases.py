"""The base pack as it was released with a format: all that a mod of that format could know."""

from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path

from roguesweeper.packs.reading.changes import Change, Key
from roguesweeper.packs.reading.pack import Pack


class Release:
    """Its files are read only once a mod needs them."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def entries(self) -> Mapping[Key, Change]:
        return {change.key: change for change in Pack(self._folder).body.changes}

    @cached_property
    def symbols(self) -> frozenset[object]:
        return frozenset(self._values("mines", "symbol"))

    @cached_property
    def top_rank(self) -> int:
        return max(level for level in self._values("ranks", "level") if isinstance(level, int))

    def _values(self, entry_type: str, field: str) -> list[object]:
        return [entry.data[field] for key, entry in self.entries.items() if key.type == entry_type]


@cache
def release_of(copies: Path, pack_format: int) -> Release | None:
    """None for a format that is not released yet, whose mods know today's base pack."""
    folder = copies / f"format-{pack_format}"
    return Release(folder) if folder.is_dir() else None
