"""The line of keys at the foot of every screen. Each can be clicked."""

from collections.abc import Callable, Sequence

from textual.content import Content
from textual.widget import Widget

from roguesweeper.ui.widgets.text import clickable

Entries = Sequence[tuple[str, str, str]]
"""Actions, each with its key and a word."""


class KeyBar(Widget):
    DEFAULT_CSS = "KeyBar { dock: bottom; height: 1; background: $panel; }"

    def __init__(self, entries: Callable[[], tuple[Entries, Entries]]) -> None:
        """`entries` gives those on the left, dropped as room runs out, and those on the right."""
        super().__init__()
        self._entries = entries
        self._shown: tuple[Entries, Entries] | None = None

    def update_keys(self) -> None:
        if self._entries() != self._shown:
            self.refresh()

    def render(self) -> Content:
        self._shown = self._entries()
        left, right = ([_entry(*entry) for entry in side] for side in self._shown)
        room = self.size.width - sum(entry.cell_length for entry in right)
        while left and sum(entry.cell_length for entry in left) > room:
            left.pop()
        return Content.assemble(Content.assemble(*left).truncate(max(room, 0), pad=True), *right)


def _entry(action: str, key: str, word: str) -> Content:
    return clickable(Content.assemble(" ", (key, "bold $gold"), f" {word} "), action)
