"""Where the player's files live."""

import os
from pathlib import Path

from roguesweeper.engine.errors import BadInput

_BESIDE_PACKAGE = Path(__file__).resolve().parents[2]


def player_folder() -> Path:
    """`ROGUESWEEPER_HOME`, else the checkout that holds the package, else the user data folder."""
    if chosen := os.environ.get("ROGUESWEEPER_HOME"):
        return Path(chosen).expanduser().absolute()
    if all((_BESIDE_PACKAGE / name).is_file() for name in ("pyproject.toml", "content/pack.toml")):
        return _BESIDE_PACKAGE
    from platformdirs import user_data_path

    return user_data_path("roguesweeper", appauthor=False)


def mods_folder() -> Path:
    return player_folder() / "mods"


def check_player_folder() -> None:
    if os.environ.get("ROGUESWEEPER_HOME") and (folder := player_folder()).is_file():
        raise BadInput(f"ROGUESWEEPER_HOME must name a folder, and {str(folder)!r} is a file")
