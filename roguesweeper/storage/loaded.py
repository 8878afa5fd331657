"""The content that a voyage begins with: from the cache, unless a pack's files have changed."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from roguesweeper.campaign.mode import PlayedMod
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.reading.folders import MAX_FILE_BYTES, Listing, pack_folders, visible
from roguesweeper.packs.shipped import base_folder
from roguesweeper.packs.tables import as_table, trusted
from roguesweeper.storage import cache
from roguesweeper.storage.home import mods_folder
from roguesweeper.storage.snapshot.writing import content_text


class Loaded(NamedTuple):
    content: Content
    text: str
    """The content as a save holds it."""
    mods: tuple[PlayedMod, ...]
    notices: tuple[str, ...]
    """One line for each mod that was left out."""


def load_content(*, with_mods: bool = True) -> Loaded:
    """Raises `BadInput` if the base pack is broken."""
    name, source = "packs" if with_mods else "base", _source(with_mods)
    if source and (kept := cache.recall(name, source)):
        table, text, mods, notices = kept
        return Loaded(trusted(Content, table), text, tuple(map(PlayedMod._make, mods)), (*notices,))
    loaded = _read(with_mods)
    # A file that was saved meanwhile may have been read either way.
    if source and source == _source(with_mods):
        cache.keep(name, source, (as_table(loaded.content), *loaded[1:]))
    return loaded


def _read(with_mods: bool) -> Loaded:
    # These bring in pydantic and the merging of packs.
    from roguesweeper.packs.library import load_library
    from roguesweeper.storage.mods import player_packs

    packs = player_packs() if with_mods else load_library()
    mods = tuple(PlayedMod(mod.id, mod.name, mod.version) for mod in packs.mods)
    return Loaded(packs.content, content_text(packs.content), mods, packs.notices)


def _source(with_mods: bool) -> bytes | None:
    """All that loading may look at. None if some of it cannot be read."""
    try:
        parts = [*_pack(base_folder()), *(_mods() if with_mods else ())]
    except OSError:
        return None
    return b"".join(b"%d %b" % (len(part), part) for part in parts)


def _mods() -> Iterator[bytes]:
    for path in visible(mods_folder()) if mods_folder().is_dir() else ():
        if path.is_dir():
            for folder in pack_folders(path) or [path]:
                yield from _pack(folder)
        else:  # The list of disabled mods, or something that may be mistaken for a mod.
            status = path.stat()
            yield ascii((path, status.st_size, status.st_mtime_ns)).encode()
            yield path.read_bytes() if path.is_file() and status.st_size <= MAX_FILE_BYTES else b""


def _pack(folder: Path) -> Iterator[bytes]:
    listing = Listing.of(folder)
    yield ascii(listing).encode()
    yield from (file.read_bytes() for file in listing.files)
