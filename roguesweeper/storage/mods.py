"""The player's mods: which are installed, and which are switched off."""

from json import detect_encoding
from pathlib import Path

from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.library import Library, load_library
from roguesweeper.packs.manual.scaffold import starter_files
from roguesweeper.packs.manual.schema import schema_text
from roguesweeper.packs.mistakes import ID_IN_WORDS
from roguesweeper.packs.problems import printable, quoted
from roguesweeper.packs.reading.changes import as_id, is_id
from roguesweeper.packs.reading.folders import pack_folders, visible
from roguesweeper.packs.reading.pack import Pack
from roguesweeper.storage.files import write_atomically
from roguesweeper.storage.home import player_folder
from roguesweeper.storage.names import check_name

_DISABLED = "disabled.txt"
"""One id a line. It lies beside the mods, not in them, so that a shared mod arrives enabled."""
_SCHEMA = "schema.json"
_MISTAKEN_FOR_MODS = (".zip", ".toml")


def mods_folder() -> Path:
    return player_folder() / "mods"


def player_packs() -> Library:
    """The base pack and every enabled mod that is sound, as the files are now."""
    return load_library(installed_mods(), disabled_mods())


def installed_mods() -> list[Pack]:
    """Whatever was probably meant as a mod, so that nothing is passed over in silence."""
    folder = mods_folder()
    try:
        paths = visible(folder) if folder.is_dir() else []
    except OSError:
        return [Pack(folder)]
    return [
        pack
        for path in paths
        if path.is_dir() or (path.suffix.lower() in _MISTAKEN_FOR_MODS and not _unzipped(path))
        for pack in packs_in(path)
    ]


def packs_in(folder: Path) -> list[Pack]:
    return [Pack(found) for found in pack_folders(folder) or [folder]]


def disabled_mods() -> set[str]:
    file = mods_folder() / _DISABLED
    try:
        data = file.read_bytes() if file.is_file() else b""
    except OSError as error:
        raise BadInput(printable(f"{file} cannot be read: {error.strerror}")) from None
    # Ids are ASCII, so a line that is not Unicode names no mod, and may be read anyhow.
    text = data.decode(detect_encoding(data), "replace")
    return {line.strip() for line in text.splitlines()} - {""}


def set_enabled(mod_id: str, *, enabled: bool) -> None:
    before = disabled_mods()
    after = before - {mod_id} if enabled else before | {mod_id}
    if after != before:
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
    files = starter_files(mod_id, library.content, f"../{_SCHEMA}", symbols)
    write_atomically(mods_folder() / _SCHEMA, schema_text())
    folder.mkdir()
    for name, text in files.items():
        write_atomically(folder / name, text)
    set_enabled(mod_id, enabled=True)
    return folder


def _unzipped(file: Path) -> bool:
    return file.with_suffix("").is_dir()
