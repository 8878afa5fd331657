"""The player's mods: which are installed, and which are switched off."""

from collections.abc import Mapping
from json import detect_encoding
from pathlib import Path

from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.library import Library, load_library
from roguesweeper.packs.manual.scaffold import starter_files
from roguesweeper.packs.manual.schema import schema_text
from roguesweeper.packs.mistakes import ID_IN_WORDS
from roguesweeper.packs.problems import printable, quoted, suggestion
from roguesweeper.packs.reading.changes import as_id, is_id
from roguesweeper.packs.reading.folders import pack_folders, visible
from roguesweeper.packs.reading.pack import Pack
from roguesweeper.packs.shipped import base_folder
from roguesweeper.storage.files import write_atomically
from roguesweeper.storage.home import mods_folder
from roguesweeper.storage.locks import Lock, lock_for_update
from roguesweeper.storage.mod_archives import ids_in
from roguesweeper.storage.names import check_name

_DISABLED = "disabled.txt"
"""One id a line. It lies beside the mods, not in them, so that a shared mod arrives enabled."""
_MOST_DISABLED_BYTES = 2**20
SCHEMA = "schema.json"
_MISTAKEN_FOR_MODS = (".zip", ".toml")


def player_packs() -> Library:
    """The base pack and every enabled mod that has no problem, as the files are now."""
    return load_library(installed_mods(), disabled_mods())


def installed_mods() -> list[Pack]:
    """Each folder in `mods/`, and each stray zip or TOML file, which is reported as a problem."""
    folder = mods_folder()
    try:
        paths = visible(folder) if folder.is_dir() else []
    except OSError:
        return [Pack(folder)]
    unpacked = {path: packs_in(path) for path in paths if path.is_dir()}
    ids = {pack.id for packs in unpacked.values() for pack in packs}
    strays = (path for path in paths if path not in unpacked and _is_mistaken_for_a_mod(path, ids))
    return [*(pack for packs in unpacked.values() for pack in packs), *map(Pack, strays)]


def mods_with_id(mod_id: str, done: str) -> list[Pack]:
    """Raises `BadInput` if there is none. `done` is a verb for the message, such as "packed"."""
    mods = installed_mods()
    if found := [mod for mod in mods if mod.id == mod_id]:
        return found
    if mod_id == Pack(base_folder()).id:
        raise BadInput(f"the base pack cannot be {done}")
    advice = suggestion(mod_id, sorted({mod.id for mod in mods}))
    raise BadInput(printable(f"no mod has the id {quoted(mod_id)}. {advice}"))


def packs_in(folder: Path) -> list[Pack]:
    return [Pack(found) for found in pack_folders(folder) or [folder]]


def disabled_mods() -> set[str]:
    file = mods_folder() / _DISABLED
    try:
        if file.is_file() and file.stat().st_size > _MOST_DISABLED_BYTES:
            raise BadInput(printable(f"{file} is over the limit of 1 MB; delete it"))
        data = file.read_bytes() if file.is_file() else b""
    except OSError as error:
        raise BadInput(printable(f"{file} cannot be read: {error.strerror}")) from None
    # Ids are ASCII, so a line that is not Unicode names no mod, and may be read anyhow.
    text = data.decode(detect_encoding(data), "replace")
    return {line.strip() for line in text.splitlines()} - {""}


def lock_mods() -> Lock:
    """Held while the folder of mods, or its list of disabled mods, is changed."""
    return lock_for_update(mods_folder())


def set_enabled(mod_id: str, *, enabled: bool) -> None:
    if enabled == (mod_id not in disabled_mods()):
        return
    with lock_mods():
        before = disabled_mods()
        after = before - {mod_id} if enabled else before | {mod_id}
        write_atomically(mods_folder() / _DISABLED, "".join(f"{name}\n" for name in sorted(after)))


def create_mod(mod_id: str) -> Path:
    """Write a small working mod, and the schema that its files point editors at."""
    if not is_id(mod_id):
        raise BadInput(printable(f'{quoted(mod_id)} is not {ID_IN_WORDS}; try "{as_id(mod_id)}"'))
    check_name(mod_id, of="a mod")
    library, folder = load_library(), mods_folder() / mod_id
    for pack in (library.reports[0].pack, *installed_mods()):
        if pack.id == mod_id or pack.folder == folder:
            raise BadInput(printable(f'"{mod_id}" already exists, in {pack.folder}'))
    symbols = {mine.symbol for mine in player_packs().content.mines.values()}
    files = starter_files(mod_id, library.content, f"../{SCHEMA}", symbols)
    with lock_mods():
        if folder.exists() or folder.is_symlink():
            raise BadInput(printable(f"{folder} already exists"))
        write_schema()
        for name, text in files.items():
            write_atomically(folder / name, text)
    set_enabled(mod_id, enabled=True)
    return folder


def write_schema() -> None:
    write_atomically(mods_folder() / SCHEMA, schema_text())


def names_the_schema(files: Mapping[str, bytes]) -> bool:
    """Whether a mod has the `#:schema` line that `create_mod` writes."""
    return any(f"../{SCHEMA}".encode() in body for body in files.values())


def _is_mistaken_for_a_mod(file: Path, installed: set[str]) -> bool:
    """Whether it is a loose TOML file, or a zip that has not been unpacked."""
    suffix = file.suffix.lower()
    if suffix not in _MISTAKEN_FOR_MODS or file.with_suffix("").is_dir():
        return False
    return suffix != ".zip" or installed.isdisjoint(ids_in(file))
