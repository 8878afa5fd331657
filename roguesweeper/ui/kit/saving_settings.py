"""Changing the settings from a screen."""

from dataclasses import replace

from textual.widget import Widget

from roguesweeper.storage.settings import Settings, save_settings
from roguesweeper.ui.game import game_of
from roguesweeper.ui.keys import Keymap


def change_settings(screen: Widget, settings: Settings) -> None:
    """Put them into effect and save them. The player is told if that goes wrong."""
    game = game_of(screen)
    mistaken_keys = bool(game.keymap.mistakes)
    settings = replace(settings, keys=Keymap(settings.keys).rebound)
    game.apply_settings(settings)
    try:
        if kept := save_settings(settings, keep_old=mistaken_keys):
            screen.notify(f"Your settings file had mistakes. It is kept as {kept.name}.")
    except OSError as error:
        screen.notify(f"The settings could not be saved: {error.strerror}.", severity="error")
