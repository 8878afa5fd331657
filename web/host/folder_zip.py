"""The player's folder as a zip, and loading one without losing what is here."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile, is_zipfile

from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.problems import printable
from roguesweeper.packs.reading.folders import MANIFEST, is_junk_file
from roguesweeper.storage import files, runs
from roguesweeper.storage.home import player_folder
from roguesweeper.storage.mod_archives import zipped
from roguesweeper.storage.mod_receipts import RECEIPT
from web.host.seams import names_under

MOST_BYTES, MOST_FILES = 200 * 2**20, 50_000
_FOLDERS = ("saves", "reviews", "mods", "logs")
_RECORDS = ("profile.toml", "settings.toml", "classic.toml", "drills.toml")
_DAMAGE = (BadZipFile, EOFError, OverflowError, RuntimeError, ValueError, zlib.error)

Files = dict[str, bytes]
"""By their names inside the player's folder."""


class Plan(NamedTuple):
    """By item: a run or a record with its backup, a mod, or the reviews of a run."""

    new: dict[str, Files]
    clashing: dict[str, Files]
    """Items that are here already, with other contents."""
    renamed: dict[str, str]
    """Runs whose names belong to other runs here."""


def folder_as_zip() -> bytes:
    return zipped(_files_here())


def read_folder(file: Path) -> Files | None:
    """What a zip of a player's folder, or a lone save, holds. None for any other zip."""
    if not is_zipfile(file):
        if _run_id(data := file.read_bytes()):
            return {f"saves/{file.name.partition('.toml')[0].lstrip('.') or 'voyage'}.toml": data}
        raise _refusal(file, "it is neither a whole zip nor a saved run")
    try:
        with ZipFile(file) as archive:
            members = {
                PurePosixPath(member.filename.replace("\\", "/")): member
                for member in archive.infolist()
                if not member.filename.endswith(("/", "\\"))
            }
            if (root := _root(file, members)) is None:
                return None
            inside = {
                path.relative_to(root): it for path, it in members.items() if root in path.parents
            }
            own = {str(path): member for path, member in inside.items() if _is_carried(path)}
            if len(own) > MOST_FILES or sum(it.file_size for it in own.values()) > MOST_BYTES:
                limit = f"{MOST_BYTES >> 20} MB or {MOST_FILES:,} files"
                raise _refusal(file, f"it unpacks to more than the limit of {limit}")
            found = {name: archive.open(it).read(it.file_size + 1) for name, it in own.items()}
    except BadInput:
        raise
    except _DAMAGE:
        raise _refusal(file, "this zip is damaged, or needs a password") from None
    if any(str(folder) in found for name in found for folder in PurePosixPath(name).parents):
        raise _refusal(file, "it has a file and a folder of one name")
    return found


def plan_load(incoming: Files) -> Plan:
    """Changes nothing. A run is known by its id, since every player has a `voyage-1`."""
    here, items, plan = _by_item(_files_here()), _by_item(incoming), Plan({}, {}, {})
    names = {runs.read_heading(runs.run_path(name)).id: name for name in runs.run_names()}
    taken = {PurePosixPath(item).stem for item in items if _is_run(item)}
    for item, contents in items.items():
        if _is_run(item) and item in contents and (run_id := _run_id(contents[item])):
            old = PurePosixPath(item).stem
            name = names.get(run_id, old)
            if run_id not in names and runs.namesake(old):
                name = plan.renamed[old] = runs.free_name(old.rstrip("-0123456789") or "run", taken)
                taken.add(name)
            target = f"saves/{name}.toml"
            contents = {target + it.removeprefix(item): data for it, data in contents.items()}
            item = target
        if item not in here:
            plan.new[item] = contents
        elif _without_backup(item, here[item]) != _without_backup(item, contents):
            plan.clashing[item] = contents
    return plan


def load(incoming: Files, replacing: Collection[str]) -> list[str]:
    """Add what is new, replace the items that the player agreed to, and return all of those."""
    plan, home = plan_load(incoming), player_folder()
    chosen = plan.new | {item: it for item, it in plan.clashing.items() if item in replacing}
    for item, contents in chosen.items():
        for name, data in contents.items():
            files.write_atomically(home / name, data)
        for name in (*names_under(home / item), f"{item}.backup"):
            if name not in contents:
                files.delete(home / name)
    return list(chosen)


def _files_here() -> Files:
    home = player_folder()
    names = (name for name in names_under(home) if _is_carried(PurePosixPath(name)))
    return {name: (home / name).read_bytes() for name in names}


def _root(file: Path, paths: Collection[PurePosixPath]) -> PurePosixPath | None:
    """The player's folder inside a zip, which may wrap it in others. A mod holds none."""
    mods = {path.parent for path in paths if path.name.lower() == MANIFEST}
    marks = [path for path in paths if path.suffix == ".toml" and not _is_litter(path)]
    roots = {
        path.parents[1] if path.parent.name == "saves" else path.parent
        for path in marks
        if (path.parent.name == "saves" or path.name in _RECORDS) and mods.isdisjoint(path.parents)
    }
    outermost = [root for root in roots if roots.isdisjoint(root.parents)]
    if len(outermost) > 1:
        raise _refusal(file, "it holds more than one player's folder; zip one of them")
    return next(iter(outermost), None)


def _is_carried(path: PurePosixPath) -> bool:
    """A checkout is also a player's folder, so much else may lie beside these."""
    in_a_folder = path.parts[0] in _FOLDERS and len(path.parts) > 1
    is_own = in_a_folder or (len(path.parts) == 1 and path.name.startswith(_RECORDS))
    is_spare = path.suffix == ".lock" or str(path) == "saves/README.md"
    return is_own and not is_spare and not _is_litter(path)


def _is_litter(path: PurePosixPath) -> bool:
    """That includes `..`, so no path leads out of the folder."""
    return any(is_junk_file(part) and part != RECEIPT for part in path.parts)


def _by_item(found: Mapping[str, bytes]) -> dict[str, Files]:
    items: dict[str, Files] = defaultdict(dict)
    for name, data in found.items():
        items["/".join(name.split("/")[:2]).removesuffix(".backup")][name] = data
    return dict(items)


def _without_backup(item: str, contents: Files) -> Iterable[tuple[str, bytes]]:
    return {(name, data) for name, data in contents.items() if name != f"{item}.backup"}


def _is_run(item: str) -> bool:
    return item.startswith("saves/") and item.endswith(".toml")


def _run_id(save: bytes) -> str | None:
    with TemporaryDirectory() as scratch:
        (path := Path(scratch, "save")).write_bytes(save)
        heading = runs.read_heading(path)
    return heading.id if heading.status else None


def _refusal(file: Path, cause: str) -> BadInput:
    return BadInput(printable(f"{file.name} was not loaded: {cause}"))
