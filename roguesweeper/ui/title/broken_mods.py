"""Telling the player, soon after the game starts, of the mods that are left out."""

from functools import partial
from typing import Any
from weakref import WeakSet

from textual.app import App

from roguesweeper.engine.english import listed
from roguesweeper.engine.errors import BadInput
from roguesweeper.storage.home import mods_folder
from roguesweeper.ui.kit.workers import start_in_background

_SECONDS = 15
_MOST_NAMED = 5
_already_checked: WeakSet[App[Any]] = WeakSet()


def warn_of_broken_mods(app: App[Any]) -> None:
    """Call it after the first frame. It looks once in a game, in the background."""
    if app not in _already_checked and mods_folder().is_dir():
        _already_checked.add(app)
        start_in_background(app, partial(_check_mods, app))


def _check_mods(app: App[Any]) -> None:
    from roguesweeper.storage.mods import player_packs

    try:
        broken = [f'"{report.pack.id}"' for report in player_packs().reports if report.problems]
    except BadInput as refusal:
        app.notify("\n".join(str(refusal).split("\n")[:2]), severity="error", timeout=_SECONDS)
        return
    if len(broken) > _MOST_NAMED:
        broken[_MOST_NAMED - 1 :] = [f"{len(broken) - _MOST_NAMED + 1} others"]
    if broken:
        subject = f"The mods {listed(broken)} are" if broken[1:] else f"The mod {broken[0]} is"
        advice = "Open Mods to see why."
        app.notify(f"{subject} left out. {advice}", severity="warning", timeout=_SECONDS)
