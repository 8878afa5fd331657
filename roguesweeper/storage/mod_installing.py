"""Putting mods into the player's folder, and taking them out. A refusal changes nothing."""

import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple

from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.library import examine
from roguesweeper.packs.problems import printable
from roguesweeper.packs.reading.folders import MANIFEST, pack_folders, visible
from roguesweeper.packs.reading.pack import Pack
from roguesweeper.packs.versions import is_newer
from roguesweeper.storage.files import write_atomically
from roguesweeper.storage.home import mods_folder
from roguesweeper.storage.mod_archives import unzip
from roguesweeper.storage.mod_packing import contents, insist_on_sound
from roguesweeper.storage.mods import (
    disabled_mods,
    installed_mods,
    names_the_schema,
    set_enabled,
    write_schema,
)
from roguesweeper.storage.names import check_name

_SEARCH_DEPTH = 4
"""GitHub wraps a repository in a folder, and the mod may lie some way inside that."""
_MOST_AT_ONCE = 20
_PAPERS = re.compile(r"(readme|licen[cs]e|copying|changelog|changes)\b|schema\.json$", re.I)


class Arrival(NamedTuple):
    id: str
    version: str
    files: dict[str, bytes]
    older: list[Pack]
    """The installed versions that it takes the place of."""
    is_there: bool
    """Whether just these files are installed already."""

    def __str__(self) -> str:
        if self.is_there:
            return f"{self.id} {self.version} is installed already."
        versions = " and ".join(pack.version for pack in self.older)
        return f"Installed {self.id} {self.version}{versions and f', in place of {versions}'}."


def install(source: Path) -> list[Arrival]:
    """Every mod in a zip or a folder, or none. Raises `BadInput`."""
    with _unpacked(source) as folder:
        mods, installed = _mods_in(folder), installed_mods()
        files = [contents(mod) for mod in mods]
        for mod in mods:
            rivals = [other for other in installed if all(other.id != new.id for new in mods)]
            insist_on_sound(examine(mod, [*mods, *rivals], disabled_mods()), "installed")
        arrivals = [_arrival(mod, own, installed) for mod, own in zip(mods, files, strict=True)]
    _move_in([arrival for arrival in arrivals if not arrival.is_there])
    for arrival in arrivals:
        if not arrival.older:
            set_enabled(arrival.id, enabled=True)
    return arrivals


def remove(mods: Sequence[Pack]) -> None:
    with _all_or_nothing() as moves:
        for place in [footprint(mod) for mod in mods]:
            moves.discard(place)
    for mod_id in {mod.id for mod in mods} - {mod.id for mod in installed_mods()}:
        set_enabled(mod_id, enabled=True)


def footprint(mod: Pack) -> Path:
    """What goes with a mod: its folder, and any round it that hold only a README or the like."""
    place = mod.folder
    if mods_folder() not in place.parents:
        raise BadInput(printable(f"{place} is not in the folder of mods"))
    while place.parent != mods_folder() and _only_wraps(place):
        place = place.parent
    for link in place.parents:
        if mods_folder() in link.parents and link.is_symlink():
            raise BadInput(printable(f'"{mod.id}" lies beyond the link {link}; take it out there'))
    return place


def _only_wraps(inner: Path) -> bool:
    others = (path for path in visible(inner.parent) if path != inner)
    return all(path.is_file() and _PAPERS.match(path.name) for path in others)


@contextmanager
def _unpacked(source: Path) -> Iterator[Path]:
    """Messages name the files as they lie in the zip."""
    if not source.exists():
        raise BadInput(printable(f"{source}: there is no such file or folder"))
    if source.is_dir() or source.name.lower() == MANIFEST:
        yield source if source.is_dir() else source.parent
        return
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, source.name)
        unzip(source, folder)
        try:
            yield folder
        except BadInput as refusal:
            raise BadInput(
                str(refusal).replace(printable(str(folder)), printable(str(source)))
            ) from None


def _mods_in(folder: Path) -> list[Pack]:
    found = pack_folders(folder, _SEARCH_DEPTH)
    if not found:
        raise BadInput(printable(f"{folder}: it holds no mod, since it has no {MANIFEST}"))
    if len(found) > _MOST_AT_ONCE:
        raise BadInput(printable(f"{folder}: it is over the limit of {_MOST_AT_ONCE} mods at once"))
    mods = [Pack(inner) for inner in found]
    for number, mod in enumerate(mods):
        if any(mod.id == other.id for other in mods[:number]):
            raise BadInput(printable(f'{folder}: it holds "{mod.id}" twice; install one folder'))
    return mods


def _arrival(mod: Pack, files: dict[str, bytes], installed: Sequence[Pack]) -> Arrival:
    check_name(mod.id, of="a mod")
    older = [other for other in installed if other.id == mod.id]
    if any(other.version == mod.version and contents(other) == files for other in older):
        return Arrival(mod.id, mod.version, files, older, is_there=True)
    for other in older:
        if obstacle := _in_the_way(other, mod):
            cure = f"To replace it all the same, remove it first: roguesweeper mods remove {mod.id}"
            raise BadInput(
                printable(f'"{mod.id}" {mod.version} was not installed: {obstacle}. {cure}')
            )
    return Arrival(mod.id, mod.version, files, older, is_there=False)


def _in_the_way(old: Pack, new: Pack) -> str | None:
    """Only a plainly older copy is given up unasked: any other may hold the player's own work."""
    if old.version == new.version:
        return f"that version is in {old.folder}, with other contents"
    if is_newer(old.version, new.version):
        return f"the newer version {old.version} is in {old.folder}"
    if not is_newer(new.version, old.version):
        return f"it cannot be told whether the version in {old.folder} is older"
    if (footprint(old) / ".git").exists() or (old.folder / ".git").exists():
        return f"{old.folder} is a working copy of a Git repository"
    return None


def _move_in(arrivals: Sequence[Arrival]) -> None:
    if not arrivals:
        return
    with _all_or_nothing() as moves:
        for arrival in arrivals:
            for name, body in arrival.files.items():
                write_atomically(moves.scratch / "new" / arrival.id / name, body)
        for arrival in arrivals:
            for place in [footprint(old) for old in arrival.older]:
                moves.discard(place)
            moves.rename(moves.scratch / "new" / arrival.id, _free_folder(arrival.id))
        if any(names_the_schema(arrival.files) for arrival in arrivals):
            write_schema()


def _free_folder(mod_id: str) -> Path:
    names = (mod_id if number == 1 else f"{mod_id}-{number}" for number in count(1))
    folders = (mods_folder() / name for name in names)
    return next(folder for folder in folders if not (folder.exists() or folder.is_symlink()))


class _Moves:
    """Renames within the folder of mods, which can be taken back."""

    def __init__(self, scratch: Path, undo: ExitStack) -> None:
        self.scratch, self._undo, self._numbers = scratch, undo, count()

    def rename(self, old: Path, new: Path) -> None:
        old.rename(new)
        self._undo.callback(new.rename, old)

    def discard(self, place: Path) -> None:
        """Of a link, only the link goes."""
        self.rename(place, self.scratch / f"old-{next(self._numbers)}")


@contextmanager
def _all_or_nothing() -> Iterator[_Moves]:
    """The scratch folder is hidden, so that what a killed game leaves is never taken for a mod."""
    mods_folder().mkdir(parents=True, exist_ok=True)
    scratch = Path(mkdtemp(prefix=".moving-", dir=mods_folder()))
    try:
        with ExitStack() as undo:
            yield _Moves(scratch, undo)
            undo.pop_all()
    except BaseException:
        if not any(scratch.glob("old-*")):
            shutil.rmtree(scratch, ignore_errors=True)
        raise
    shutil.rmtree(scratch, ignore_errors=True)
