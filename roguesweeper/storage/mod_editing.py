"""Setting fields in a mod's own files, and leaving the rest of each file as its author wrote it."""

import codecs
from collections.abc import Mapping
from functools import reduce
from operator import getitem
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Array, Integer, String, Table

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.text import decode, encoding_of
from roguesweeper.packs.problems import printable
from roguesweeper.packs.reading.documents import Place
from roguesweeper.storage.files import write_atomically
from roguesweeper.storage.toml_text import parse_text


def set_fields(place: Place, fields: Mapping[str, int]) -> None:
    """In the table at that place. Raises `BadInput`, and then the file is as it was."""
    file = place.document.file
    try:
        data = file.read_bytes()
        document: Any = tomlkit.parse(decode(data))
        expected: Any = parse_text(decode(data))
        reduce(getitem, place.path, expected).update(fields)
        for name, value in fields.items():
            _set(reduce(getitem, place.path, document), name, value)
        if parse_text(text := tomlkit.dumps(document)) != expected:
            raise BadInput("more than those fields would change")
        write_atomically(file.resolve(), _encoded_like(data, text))
    except (OSError, TOMLKitError, BadInput, LookupError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise BadInput(printable(f"{file} cannot be rewritten: {cause}")) from None


def _set(table: Any, name: str, value: int) -> None:
    """tomlkit would put a new field below the comments that introduce the next heading."""
    values = table.values() if isinstance(table, Table) and name not in table else ()
    if lines := [it for it in values if isinstance(it, Integer | String | Array)]:
        last = lines[-1].trivia
        last.trail = f"{last.trail.rstrip()}\n{last.indent}{name} = {value}\n"
    else:
        table[name] = value


def _encoded_like(original: bytes, text: str) -> bytes:
    """With the same encoding and line endings."""
    encoding = encoding_of(original)
    if "\r\n" in original.decode(encoding):
        text = text.replace("\n", "\r\n")
    has_no_mark = encoding == "utf-8-sig" and not original.startswith(codecs.BOM_UTF8)
    return text.encode("utf-8" if has_no_mark else encoding)
