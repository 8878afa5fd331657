"""Putting mods into the player's folder, and taking them out. A refusal changes nothing."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.library import check_mod
from roguesweeper.packs.problems import printable
from roguesweeper.packs.reading.folders import MANIFEST, pack_folders, visible
from roguesweeper.packs.reading.pack import Pack
from roguesweeper.packs.versions import is_newer
from roguesweeper.storage.files import delete, move, write_atomically
from roguesweeper.storage.home import mods_folder
from roguesweeper.storage.mod_archives import unzip
from roguesweeper.storage.mod_packing import contents, refuse_if_invalid
from roguesweeper.storage.mod_receipts import RECEIPT, own_files, receipt_for, short_list
from roguesweeper.storage.mods import (
    disabled_mods,
    installed_mods,
    lock_mods,
    names_the_schema,
    set_enabled,
    write_schema,
)
from roguesweeper.storage.names import check_name

_SEARCH_DEPTH = 4
"""GitHub wraps a repository in a folder, and the mod may lie some way inside that."""
_MOST_AT_ONCE = 20
_STAGING = ".installing"
"""Hidden, so that what a killed game leaves in it is never taken for a mod."""
_README_NAMES = re.compile(r"(readme|licen[cs]e|copying|changelog|changes)\b|schema\.json$", re.I)


class Incoming(NamedTuple):
    """One mod of an install."""

    id: str
    version: str
    files: dict[str, bytes]
    replaces: list[Pack]
    """The installed versions that it takes the place of."""
    is_installed: bool
    """Whether just these files are installed already."""

    def __str__(self) -> str:
        if self.is_installed and not self.replaces:
            return f"{self.id} {self.version} is installed already."
        versions = " and ".join(pack.version for pack in self.replaces)
        return f"Installed {self.id} {self.version}{versions and f', in place of {versions}'}."


class InstallPlan(NamedTuple):
    mods: list[Incoming]
    own_files: list[Path]
    """What the player wrote or edited in the folders that would be replaced."""

    @property
    def warning(self) -> str | None:
        """What the player must agree to before `install`, if anything."""
        if not self.own_files:
            return None
        names = short_list(self.own_files, mods_folder())
        return printable(
            f"Installing deletes what you may have written or edited in {mods_folder()}: {names}."
        )


def plan_install(source: Path) -> InstallPlan:
    """Check every mod in a zip or a folder, and change nothing. Raises `BadInput`."""
    with _unpacked(source) as folder:
        mods, installed = _mods_in(folder), installed_mods()
        files = [contents(mod) for mod in mods]
        for mod in mods:
            rivals = [other for other in installed if all(other.id != new.id for new in mods)]
            refuse_if_invalid(check_mod(mod, [*mods, *rivals], disabled_mods()), "installed")
        incoming = [
            _incoming(mod.id, mod.version, own, installed)
            for mod, own in zip(mods, files, strict=True)
        ]
    return InstallPlan(incoming, own_files_of([old for new in incoming for old in new.replaces]))


def install(plan: InstallPlan) -> list[Incoming]:
    """Install every mod of the plan, or none. Raises `BadInput` or `OSError`."""
    with lock_mods():
        # While the player was being asked, an editor or another game may have been at work.
        installed = installed_mods()
        mods = [_incoming(new.id, new.version, new.files, installed) for new in plan.mods]
        replaced = [old for new in mods for old in new.replaces]
        if not set(own_files_of(replaced)) <= set(plan.own_files):
            raise BadInput("nothing was installed, since the folder of mods has changed; try again")
        _swap([new for new in mods if not new.is_installed], replaced)
    for new in mods:
        if not (new.replaces or new.is_installed):
            set_enabled(new.id, enabled=True)
    return mods


def remove(mods: Sequence[Pack]) -> None:
    with lock_mods():
        _swap([], mods)
    for mod_id in {mod.id for mod in mods} - {mod.id for mod in installed_mods()}:
        set_enabled(mod_id, enabled=True)


def own_files_of(mods: Sequence[Pack]) -> list[Path]:
    """What would be deleted with those mods, and was put there by no install."""
    return [path for mod in mods for path in own_files(footprint(mod), mod.folder)]


def removal_warning(mods: Sequence[Pack]) -> str:
    names = short_list(own_files_of(mods), mods_folder())
    return names and printable(f"That includes what you may have written or edited: {names}.")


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
    return all(path.is_file() and _README_NAMES.match(path.name) for path in others)


@contextmanager
def _unpacked(source: Path) -> Iterator[Path]:
    """The folder itself, or a temporary copy of a zip. Messages name the zip, not the copy."""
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


def _incoming(
    mod_id: str, version: str, files: dict[str, bytes], installed: Sequence[Pack]
) -> Incoming:
    check_name(mod_id, of="a mod")
    copies = [other for other in installed if other.id == mod_id]
    if any(other.version == version and contents(other) == files for other in copies):
        # An install that was killed may have left the older version beside this one.
        older = (old for old in copies if not _why_not_replaced(old, version))
        left = [old for old in older if not own_files_of([old])]
        return Incoming(mod_id, version, files, left, is_installed=True)
    for other in copies:
        if obstacle := _why_not_replaced(other, version):
            cure = f"To replace it all the same, remove it first: roguesweeper mods remove {mod_id}"
            raise BadInput(printable(f'"{mod_id}" {version} was not installed: {obstacle}. {cure}'))
    return Incoming(mod_id, version, files, copies, is_installed=False)


def _why_not_replaced(old: Pack, version: str) -> str | None:
    """None if `old` is plainly older than that version, and is no Git working copy."""
    if old.version == version:
        return f"that version is in {old.folder}, with other contents"
    if is_newer(old.version, version):
        return f"the newer version {old.version} is in {old.folder}"
    if not is_newer(version, old.version):
        return f"it cannot be told whether the version in {old.folder} is older"
    if (footprint(old) / ".git").exists() or (old.folder / ".git").exists():
        return f"{old.folder} is a working copy of a Git repository"
    return None


def _swap(new_mods: Sequence[Incoming], old_mods: Sequence[Pack]) -> None:
    """Put the new mods in and take the old ones out, or else do neither. Hold `lock_mods`.

    The new ones go in first, under a spare name if need be. So a kill between two renames leaves
    a whole version of each mod, and where it leaves two, the newer is the one that is played.
    """
    places = [footprint(old) for old in old_mods]
    with _staging_folder() as staging, _undoable_moves() as rename:
        for new in new_mods:
            for name, body in (new.files | {RECEIPT: receipt_for(new.files)}).items():
                write_atomically(staging / "new" / new.id / name, body)
        if any(names_the_schema(new.files) for new in new_mods):
            write_schema()
        folders = {}
        for new in new_mods:
            folders[new.id] = _free_folder(new.id)
            rename(staging / "new" / new.id, folders[new.id])
        for number, place in enumerate(places):
            rename(place, staging / f"old-{number}")
        for mod_id, folder in folders.items():
            if mods_folder() / mod_id in places:
                rename(folder, mods_folder() / mod_id)


def _free_folder(mod_id: str) -> Path:
    names = (mod_id if number == 1 else f"{mod_id}-{number}" for number in count(1))
    folders = (mods_folder() / name for name in names)
    return next(folder for folder in folders if not (folder.exists() or folder.is_symlink()))


@contextmanager
def _staging_folder() -> Iterator[Path]:
    """It holds only copies, and what the player has agreed to lose, so it is deleted freely."""
    folder = mods_folder() / _STAGING
    delete(folder)
    try:
        yield folder
    finally:
        with suppress(OSError):  # The next install tries again.
            delete(folder)


@contextmanager
def _undoable_moves() -> Iterator[Callable[[Path, Path], None]]:
    """After an error the renames are taken back, the last first, until one of those fails too."""
    done: list[tuple[Path, Path]] = []

    def rename(path: Path, to: Path) -> None:
        move(path, to)
        done.append((path, to))

    try:
        yield rename
    except BaseException:
        for path, to in reversed(done):
            move(to, path)
        raise
