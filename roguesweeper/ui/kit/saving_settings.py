"""Changing the settings from a screen."""

from dataclasses import replace

from textual.widget import Widget

from roguesweeper.storage.locks import InUse
from roguesweeper.storage.settings import Settings, save_settings
from roguesweeper.ui.game import game_of
from roguesweeper.ui.keys import Keymap


def change_settings(screen: Widget, settings: Settings) -> None:
    """Put them into effect and save them. The player is told if that goes wrong."""
    game = game_of(screen)
    mistaken_keys = bool(game.keymap.mistakes)
    before, settings = _with_valid_keys(game.settings), _with_valid_keys(settings)
    game.apply_settings(settings)
    try:
        if kept := save_settings(before, settings, keep_old=mistaken_keys):
            screen.notify(f"Your settings file had mistakes. It is kept as {kept.name}.")
    except (OSError, InUse) as error:
        cause = getattr(error, "strerror", error)
        screen.notify(f"The settings could not be saved: {cause}.", severity="error")


def _with_valid_keys(settings: Settings) -> Settings:
    return replace(settings, keys=Keymap(settings.keys).rebound)
