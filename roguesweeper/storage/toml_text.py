"""TOML as the game's own files use it: any text fits in, and a file that was cut shows it."""

import re
from collections.abc import Mapping
from typing import Any

import tomli

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.text import decode

Table = dict[str, Any]

_UNSAFE = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]|%(?=u[0-9A-F]{4})")
_ESCAPED = re.compile(r"%u([0-9A-F]{4})")


def parse(data: bytes) -> Table:
    """Raises `BadInput` if the bytes are not TOML, however an editor encoded them."""
    return parse_text(decode(data))


def parse_text(text: str) -> Table:
    try:
        return tomli.loads(text)
    except RecursionError:
        raise BadInput("the file is nested too deeply") from None
    except ValueError as error:
        raise BadInput(f"the file is not valid TOML: {error}") from None


def dump(table: Mapping[str, object]) -> str:
    """TOML has no null, so a key whose value is None is left out."""
    import tomli_w

    return tomli_w.dumps(_without_none(table), indent=2)


def escape(text: str) -> str:
    """Control characters, and the lone surrogates that TOML cannot hold, as `%u001B`."""
    return _UNSAFE.sub(lambda match: f"%u{ord(match[0]):04X}", text)


def unescape(text: str) -> str:
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), text)


def _without_none(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_none(item) for key, item in value.items() if item is not None}
    return [_without_none(item) for item in value] if isinstance(value, list) else value
