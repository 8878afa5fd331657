"""Reading and writing TOML for the game's own files."""

from collections.abc import Mapping
from typing import Any

import tomli

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.text import decode

Table = dict[str, Any]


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


def _without_none(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_none(item) for key, item in value.items() if item is not None}
    return [_without_none(item) for item in value] if isinstance(value, list | tuple) else value
