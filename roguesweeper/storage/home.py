"""Where the player's folder is, and the path of each thing in it."""

import os
import sys
from pathlib import Path

from roguesweeper.engine.errors import BadInput

_BESIDE_PACKAGE = Path(__file__).resolve().parents[2]
_APP = "roguesweeper"
_PROGRESS = ("saves", "profile.toml", "classic.toml")


def player_folder() -> Path:
    """`ROGUESWEEPER_HOME`, else the checkout that holds the package, else the user data folder."""
    if chosen := os.environ.get("ROGUESWEEPER_HOME"):
        # cmd.exe keeps the quotes of `set NAME="a b"`, and no path on Windows may hold one.
        chosen = chosen.strip('" ') if sys.platform == "win32" else chosen
        return Path(chosen).expanduser().absolute()
    if all((_BESIDE_PACKAGE / name).is_file() for name in ("pyproject.toml", "content/pack.toml")):
        return _BESIDE_PACKAGE
    return _user_data_folder()


def check_player_folder() -> None:
    if os.environ.get("ROGUESWEEPER_HOME") and (folder := player_folder()).is_file():
        raise BadInput(f"ROGUESWEEPER_HOME must name a folder, and {str(folder)!r} is a file")


def mods_folder() -> Path:
    return player_folder() / "mods"


def saves_folder() -> Path:
    return player_folder() / "saves"


def reviews_folder() -> Path:
    return player_folder() / "reviews"


def logs_folder() -> Path:
    return player_folder() / "logs"


def profile_path() -> Path:
    return player_folder() / "profile.toml"


def classic_path() -> Path:
    return player_folder() / "classic.toml"


def settings_path() -> Path:
    return player_folder() / "settings.toml"


def seen_drills_path() -> Path:
    return player_folder() / "drills.toml"


def _user_data_folder() -> Path:
    from platformdirs import user_data_path

    named = user_data_path(_APP, appauthor=False)
    if sys.platform != "darwin":
        return named
    # From 4.6 on, platformdirs follows XDG_DATA_HOME on macOS, so a player may have either folder.
    library = Path.home() / "Library" / "Application Support" / _APP
    played_in = (it for it in (named, library) if any((it / name).exists() for name in _PROGRESS))
    return next(played_in, named if named.exists() and not library.exists() else library)
