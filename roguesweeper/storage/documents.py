"""Reading a save, the profile or a log: migrating, validating, and restoring a damaged one."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from itertools import count
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Grid
from roguesweeper.packs.fields import Model
from roguesweeper.packs.problems import KeyPath, dotted, printable
from roguesweeper.storage.files import backup_of, write_atomically
from roguesweeper.storage.toml_text import Table

T = TypeVar("T")
M = TypeVar("M", bound=Model)
Migration = Callable[[Table], Table]

ENDING = "\n# Keep this line last: it shows that the file is whole.\n[end]\n"
"""A checksum would also find a cut, but would refuse a value that was edited by hand."""
_CUT_SHORT = "the file is cut short (its last line, [end], is missing)"
_MOST_BYTES = 32 << 20
_CAUSES = {
    "missing": "it is missing",
    "extra_forbidden": "there is no such field",
    "unexpected_keyword_argument": "there is no such field",
    "dataclass_type": "it must be a table",
    "model_type": "it must be a table",
}
"""By the type of pydantic's error, where its own message speaks of Python."""


class TooNew(BadInput):
    """A later version of the game wrote the file. It is not damaged, so it is left alone."""


class InvalidField(BadInput):
    """One field of a file holds what the game cannot have written. Lists count from 1."""

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(printable(f"{field}: {cause}"))


class Damaged(BadInput):
    """A file cannot be used. If `repair` is set, `offer` is the question that it answers."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__()
        self.path, self.cause = path, cause
        self.kept: Path | None = None
        self.has_backup = False
        self.offer = ""
        self.repair: Callable[[], None] | None = None

    def __str__(self) -> str:
        return f"{printable(str(self.path))} is damaged: {self.cause}. {self.outlook}"

    @property
    def outlook(self) -> str:
        kept = f"A copy is kept as {printable(self.kept.name)}. " if self.kept else ""
        return kept + ("It has a good backup." if self.has_backup else "It has no usable backup.")


def upgraded(table: Table, migrations: Sequence[Migration]) -> Table:
    """The table of a whole file in today's format, without its `format` and its `end`."""
    latest, number = len(migrations) + 1, table.get("format")
    if type(number) is not int or number < 1:
        cause = "it is missing" if table else "the file is empty"
        raise InvalidField(
            "format", cause if number is None else "it must be a whole number from 1"
        )
    if number > latest:
        shown = number if number.bit_length() < 64 else "unknown"
        raise TooNew(f"its format is {shown}, and this version reads up to {latest}")
    if "end" not in table:
        raise BadInput(_CUT_SHORT)
    if table["end"] != {}:
        raise InvalidField("end", "nothing may follow the line [end]")
    for migrate in migrations[number - 1 :]:
        table = migrate(deepcopy(table))
    return {key: value for key, value in table.items() if key not in ("format", "end")}


def validated(model: type[M], table: Table, within: KeyPath = (), grid: Grid | None = None) -> M:
    """`within` is the table's place in its file, and `grid` the board that its cells are on."""
    try:
        return model.model_validate(table, context=grid)
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        if first["type"] == "value_error":
            cause = str(first["ctx"]["error"])
        else:
            cause = _CAUSES.get(first["type"], first["msg"][0].lower() + first["msg"][1:])
        raise InvalidField(dotted((*within, *first["loc"])), cause) from None


def read(path: Path, interpret: Callable[[bytes], T]) -> T:
    """Changes nothing on disk. Raises `Damaged`, `TooNew`, or `BadInput` if it cannot look."""
    data = b""
    try:
        data = _bytes_of(path)
        return interpret(data)
    except OSError as error:
        raise BadInput(f"{printable(str(path))} cannot be read: {error.strerror}") from None
    except TooNew as error:
        raise TooNew(
            f"a newer version of Roguesweeper wrote {printable(str(path))} ({error}). "
            "It is left untouched; upgrade the game to open it"
        ) from None
    except BadInput as error:
        # What the parser makes of the place of a cut would only puzzle the player.
        cut = data.startswith(b"format = ") and b"[end]" not in data
        raise Damaged(path, _CUT_SHORT if cut else str(error)) from None


def read_or_keep(path: Path, interpret: Callable[[bytes], T]) -> T:
    """As `read`, but a damaged file is also copied aside, and its backup looked at."""
    try:
        return read(path, interpret)
    except Damaged as damage:
        with suppress(OSError):
            damage.kept = keep_copy(path)
        damage.has_backup = has_backup(path, interpret)
        raise


def has_backup(path: Path, interpret: Callable[[bytes], object]) -> bool:
    try:
        read(backup_of(path), interpret)
    except BadInput:
        return False
    return True


def restore(path: Path, interpret: Callable[[bytes], object], otherwise: str | None = None) -> None:
    """Put the backup, or failing that `otherwise`, in place of a damaged file. Hold its lock."""
    try:
        read_or_keep(path, interpret)
    except Damaged as damage:
        try:
            text = backup_of(path).read_bytes() if damage.has_backup else otherwise
            if text is None:
                raise damage from None
            keep_copy(path)
            write_atomically(path, text)
        except OSError as error:
            raise BadInput(f"{printable(path.name)} cannot be restored: {error.strerror}") from None


def keep_copy(path: Path) -> Path:
    """Copy a file to the first free `NAME.kept-N`, unless one of those is a copy already."""
    data = path.read_bytes()
    names = (path.with_name(f"{path.name}.kept-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists() or name.read_bytes() == data)
    if not kept.exists():
        write_atomically(kept, data)
    return kept


def _bytes_of(path: Path) -> bytes:
    size = path.stat().st_size
    if not path.is_file():
        raise OSError(0, "it is not a file")
    if size > _MOST_BYTES:
        raise BadInput("the file is too large")
    return path.read_bytes()
