"""What a screen or a widget may ask of the app, which neither of them imports."""

from collections.abc import Callable
from typing import Protocol, cast

from textual.dom import DOMNode

from roguesweeper.storage.settings import Settings
from roguesweeper.ui.keys import Keymap
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.routes import Route


class Game(Protocol):
    @property
    def settings(self) -> Settings: ...

    @property
    def look(self) -> Look: ...

    @property
    def keymap(self) -> Keymap: ...

    def apply_settings(self, settings: Settings) -> None:
        """Put the settings into effect on every open screen. This does not save them."""

    @property
    def is_changing_screens(self) -> bool: ...

    def go(self, route: Route) -> None:
        """Show the route's screen. If it cannot be opened, the player is told why and stays."""

    def add_flush_hook(self, hook: Callable[[], None]) -> None:
        """Have `hook` called whenever the process is about to end or be suspended."""

    def remove_flush_hook(self, hook: Callable[[], None]) -> None: ...

    def tell_on_exit(self, words: str) -> None:
        """Have the words printed once the terminal has been given back."""


def game_of(node: DOMNode) -> Game:
    return cast(Game, node.app)
