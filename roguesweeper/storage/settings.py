"""The player's settings, in `settings.toml`. The first frame reads them, without pydantic."""

from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from tomli import TOMLDecodeError

from roguesweeper.engine.english import sentence
from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.shipped import THEMES
from roguesweeper.storage.files import write_atomically
from roguesweeper.storage.home import settings_path
from roguesweeper.storage.locks import lock_for_update
from roguesweeper.storage.small_files import keep_aside, read_text
from roguesweeper.storage.toml_text import dump, parse_text

FORMAT = 1
_RETIRED_ACTIONS = ("hoist",)
"""A file from an older version may bind these, which is no mistake."""


@dataclass(frozen=True)
class Settings:
    theme: str = "dark"
    ascii: bool = False
    animations: bool = True
    large_cells: bool = True
    keys: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The keys of each action that the player has rebound."""
    clock: bool = True
    """Whether Classic shows the time during a game."""


_NAMES = [each.name for each in fields(Settings)]
_SWITCHES = [each.name for each in fields(Settings) if each.type is bool]


def load_settings() -> tuple[Settings, list[str]]:
    """The settings, and the mistakes in their file. A setting with a mistake has its default."""
    text = ""
    try:
        text = read_text(settings_path()) or ""
        table = parse_text(text)
    except BadInput as error:
        return Settings(), [_syntax_mistake(text, error)]
    values: dict[str, Any] = {}
    mistakes: dict[tuple[str, ...], str] = {}
    for name, value in table.items():
        if name == "theme" and isinstance(value, str) and _is_theme(value.strip().lower()):
            values[name] = value.strip().lower()
        elif name == "keys" and isinstance(value, dict):
            values[name] = _keys(value, mistakes)
        elif name in _SWITCHES and isinstance(value, bool):
            values[name] = value
        elif (name, type(value), value) != ("format", int, FORMAT):
            mistakes[name,] = _mistake(name, value)
    return Settings(**values), located(mistakes)


def theme_names() -> list[str]:
    """The game's own, and then those of the mods in play."""
    # This loads pydantic, which the first frame does without unless its theme is a mod's.
    from roguesweeper.storage.mod_looks import mod_themes

    return [*THEMES, *mod_themes()]


def _is_theme(name: str) -> bool:
    return name in THEMES or name in theme_names()


def located(mistakes: Mapping[tuple[str, ...], str]) -> list[str]:
    """Each mistake with its line in the file and its setting, as a mod's are given."""
    if not mistakes:
        return []
    # These imports, like the others below, are paid for only by a file with a mistake.
    from roguesweeper.packs.problems import dotted, printable
    from roguesweeper.packs.reading.lines import key_lines

    lines = {}
    with suppress(BadInput):
        parse_text(text := read_text(settings_path()) or "")  # The scanner needs valid TOML.
        lines = key_lines(text)
    places = {path: f"line {lines[path]}, " if path in lines else "" for path in mistakes}
    return [printable(f"{places[path]}{dotted(path)}: {words}") for path, words in mistakes.items()]


def save_settings(before: Settings, after: Settings, keep_old: bool = False) -> Path | None:
    """Write into the file only what differs between the two. Raises `OSError` or `InUse`.

    The player's comments stay, and so does whatever another game or an editor has changed. If
    the file has mistakes, or if asked, it is written afresh and kept at the path returned.
    """
    # Only a game in which a setting is changed pays for this import.
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    path = settings_path()
    with lock_for_update(path):
        stored, mistakes = load_settings()
        document, kept = None, None
        if path.exists() and not (mistakes or keep_old):
            with suppress(TOMLKitError):
                document = tomlkit.parse(read_text(path) or "")
        if document is None:
            kept = keep_aside(path) if path.exists() else None
            document = tomlkit.parse(dump({"format": FORMAT, **asdict(before if kept else stored)}))
        _copy_changes(asdict(before), asdict(after), document)
        # The file may be a link into the player's dotfiles, which must stay a link.
        write_atomically(path.resolve(), tomlkit.dumps(document))
    return kept


def _copy_changes(
    before: Mapping[str, Any], after: Mapping[str, Any], table: MutableMapping[str, Any]
) -> None:
    for name in before.keys() - after.keys():
        table.pop(name, None)
    for name, value in after.items():
        if value == before.get(name):
            continue
        if isinstance(value, Mapping):
            table.setdefault(name, {})
            _copy_changes(before[name], value, table[name])
        else:
            table[name] = value


def _syntax_mistake(text: str, error: BadInput) -> str:
    from roguesweeper.packs.problems import printable
    from roguesweeper.packs.reading.syntax import diagnose

    if not isinstance(error.__context__, TOMLDecodeError):
        return sentence(str(error))
    return printable("line {}: {}".format(*diagnose(text, error.__context__)))


def _mistake(name: str, value: object) -> str:
    from roguesweeper.packs.problems import closest, quoted, suggestion

    if name == "format":
        if isinstance(value, str):
            return f"It must be {FORMAT}, without quotes, not {quoted(value)}."
        return f"It must be {FORMAT}, not {quoted(value)}; a newer game may have written the file."
    if name == "theme":
        names = theme_names()
        gone = (
            "" if closest(str(value), names) else " If a mod had it, that is off, broken or gone."
        )
        return f"{quoted(value)} is not a theme. {suggestion(value, names)}{gone}"
    if name == "keys":
        return "It must be a table, under the heading [keys]."
    if name in _SWITCHES:
        quotes = ", without quotes" if isinstance(value, str) else ""
        return f"It must be true or false{quotes}, not {quoted(value)}."
    advice = suggestion(name, _NAMES)
    if not closest(name, _NAMES) and isinstance(value, dict):
        advice = "Settings need no heading, and keys stand under [keys]."
    elif not closest(name, _NAMES) and isinstance(value, str | list):
        advice += " An action's keys stand under the heading [keys]."
    return f"There is no such setting. {advice}"


def _keys(
    table: Mapping[str, object], mistakes: dict[tuple[str, ...], str]
) -> dict[str, tuple[str, ...]]:
    keys = {}
    for action, value in table.items():
        if action in _RETIRED_ACTIONS:
            continue
        listed = [value] if isinstance(value, str) else value
        # `clock` names both a setting and an action; its value tells which is meant.
        if action == "theme" or (action in _SWITCHES and isinstance(value, bool)):
            mistakes["keys", action] = "This is a setting. Move it above the heading [keys]."
        elif isinstance(listed, list) and all(isinstance(key, str) for key in listed):
            keys[action] = tuple(listed)
        else:
            mistakes["keys", action] = 'It must be a key or a list of keys in quotes, as in ["f"].'
    return keys
