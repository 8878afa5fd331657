"""What Python may ask of the page. `page/worker.js` implements it."""

from typing import Protocol


class Page(Protocol):
    """The page deals with these in order, so a frame waits for every file stored before it."""

    def draw(self, text: str) -> None: ...

    def store(self, *names: str) -> None:
        """Copy these files of the player's folder to storage, all or none. Missing ones go."""

    def copy(self, text: str) -> None: ...

    def download(self, path: str) -> None:
        """Hand the file to the player."""

    def ended(self, words: str) -> None:
        """The game has stopped, and waits to be started again."""
