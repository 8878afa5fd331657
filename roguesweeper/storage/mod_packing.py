"""Checking a mod, and writing it as one file to share."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from roguesweeper.engine.english import counted
from roguesweeper.engine.errors import BadInput
from roguesweeper.mod_checks import all_problems
from roguesweeper.packs.library import Report, check_mod
from roguesweeper.packs.manual.schema import schema_text
from roguesweeper.packs.problems import printable
from roguesweeper.packs.reading.pack import Pack
from roguesweeper.storage.files import write_atomically
from roguesweeper.storage.mod_archives import check_size, ids_in, unzip, was_packed_by_game, zipped
from roguesweeper.storage.mods import SCHEMA, installed_mods, names_the_schema


def zip_path(mod: Pack, to: Path) -> Path:
    """`to` is a folder to write in, or the zip itself. Raises `BadInput` if it is neither."""
    file = to / zip_name(mod) if to.is_dir() else to
    if file.suffix.lower() != ".zip":
        raise BadInput(printable(f"{file}: give a name that ends in .zip, or a folder that exists"))
    return file


def overwrite_warning(mod: Pack, file: Path) -> str | None:
    """What to ask about, unless the name is free or holds an earlier packing of this mod."""
    if not file.exists() or (was_packed_by_game(file) and ids_in(file) == {mod.id}):
        return None
    return printable(f'{file} exists, and was not made by packing "{mod.id}".')


def pack_mod(mod: Pack, file: Path) -> Path:
    """Write the zip. Raises `BadInput` if the mod has a problem.

    It is checked with only the mods that it requires, since that is all that others may have.
    """
    others = installed_mods()
    files = contents(mod, without=file)
    refuse_if_invalid(check_mod(mod, others, {other.id for other in others}), "packed")
    members = {f"{mod.id}/{name}": body for name, body in files.items()}
    if names_the_schema(files):
        members[SCHEMA] = schema_text().encode()
    data = zipped(members)
    _prove_it_unpacks(data, mod)
    write_atomically(file, data)
    return file


def zip_name(mod: Pack) -> str:
    return re.sub(r"[^\w.+-]", "_", f"{mod.id}-{mod.version}".rstrip("-")) + ".zip"


def contents(mod: Pack, without: Path | None = None) -> dict[str, bytes]:
    """Each file by its path within the mod."""
    files = [file for file in mod.files if not without or file.resolve() != without.resolve()]
    check_size(mod.folder, sum(file.stat().st_size for file in files))
    return {file.relative_to(mod.folder).as_posix(): file.read_bytes() for file in files}


def refuse_if_invalid(report: Report, done: str) -> None:
    if problems := all_problems(report):
        tally = counted(len(problems), "problem(s)")
        heading = printable(f'the mod "{report.pack.id}" was not {done}, since it has {tally}:')
        raise BadInput("\n".join((heading, *map(str, problems))))


def _prove_it_unpacks(data: bytes, mod: Pack) -> None:
    """Unzip it as an install would, so that the author hears of a name that Windows refuses."""
    with TemporaryDirectory() as scratch:
        file = Path(scratch, "mod.zip")
        file.write_bytes(data)
        try:
            unzip(file, Path(scratch, "unpacked"))
        except BadInput as refusal:
            raise BadInput(str(refusal).replace(str(file), printable(str(mod.folder)))) from None
