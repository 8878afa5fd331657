"""The player's settings, in `settings.toml`. They are read before the first frame: no pydantic."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from roguesweeper.engine.errors import BadInput
from roguesweeper.storage.files import write_atomically
from roguesweeper.storage.home import player_folder
from roguesweeper.storage.small_files import keep_aside, read_table, unknown_name
from roguesweeper.storage.toml_text import dump

FORMAT = 1
THEMES = ("dark", "light", "colour-blind")


@dataclass(frozen=True)
class Settings:
    theme: str = "dark"
    ascii: bool = False
    animations: bool = True
    large_cells: bool = True
    keys: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The keys of each action that the player has rebound."""


def settings_path() -> Path:
    return player_folder() / "settings.toml"


def load_settings() -> tuple[Settings, list[str]]:
    """The settings, and the mistakes in their file. A setting with a mistake has its default."""
    try:
        table = read_table(settings_path())
    except BadInput as error:
        return Settings(), [str(error)]
    values: dict[str, Any] = {}
    mistakes: list[str] = []
    for name, value in (table or {}).items():
        if name == "keys" and isinstance(value, dict):
            values[name] = _keys(value, mistakes)
        elif mistake := _mistake(name, value):
            mistakes.append(mistake)
        elif name != "format":
            values[name] = value
    return Settings(**values), mistakes


def save_settings(settings: Settings, keep_old: bool = False) -> Path | None:
    """Write the file. If it has mistakes, or if asked, the old one is kept at the path returned."""
    worth_keeping = (keep_old or load_settings()[1]) and settings_path().exists()
    kept = keep_aside(settings_path()) if worth_keeping else None
    write_atomically(settings_path(), dump({"format": FORMAT, **asdict(settings)}))
    return kept


def _mistake(name: str, value: object) -> str | None:
    match name:
        case "format":
            known = type(value) is int and value == FORMAT
            return None if known else f"format must be {FORMAT}; a newer game may have written it"
        case "theme":
            return None if value in THEMES else f"theme must be one of {', '.join(THEMES)}"
        case "ascii" | "animations" | "large_cells":
            return None if isinstance(value, bool) else f"{name} must be true or false"
        case "keys":
            return "keys must be a table, under the heading [keys]"
        case _:
            return unknown_name(name, "a setting", [each.name for each in fields(Settings)])


def _keys(table: Mapping[str, object], mistakes: list[str]) -> dict[str, tuple[str, ...]]:
    keys = {}
    for action, value in table.items():
        listed = [value] if isinstance(value, str) else value
        if isinstance(listed, list) and all(isinstance(key, str) for key in listed):
            keys[action] = tuple(listed)
        else:
            mistakes.append(f'keys: {action!r} must be a key or a list of keys, such as ["f"]')
    return keys
