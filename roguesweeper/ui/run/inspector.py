"""A box in which to read about anything on the screen, one topic at a time."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from roguesweeper.ui.kit.dialogs import Dialog
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.text import Page, clickable
from roguesweeper.ui.widgets.typeset import Words

INSPECT = "inspect:"


class Topic(NamedTuple):
    key: str
    label: Words
    text: Callable[[], Content]


def topic_key(*parts: str) -> str:
    return ".".join(parts)


def inspectable(text: Words, *topic: str) -> Content:
    """Text on which a click opens the inspector at that topic."""
    return clickable(text, INSPECT + topic_key(*topic))


class Inspector(Dialog[None]):
    HEADING = "Inspect"
    HELP = "Pick a topic on the left. If its text is long, {right} moves over to scroll it."
    WIDTH = 78
    DEFAULT_CSS = """
    Inspector > .box { padding: 0 1 0 0; }
    Inspector Horizontal { height: 75vh; max-height: 26; }
    Inspector Menu { width: 22; height: 100%; }
    Inspector Page { width: 1fr; padding: 0 1 0 2; border-left: solid $line; }
    Inspector Page:focus { border-left: solid $primary; }
    """

    def __init__(self, heading: str, topics: Sequence[Topic], first: str = "") -> None:
        super().__init__(heading)
        self._topics = {topic.key: topic for topic in topics}
        self._first = first if first in self._topics else topics[0].key

    def contents(self) -> ComposeResult:
        menu = Menu([Item(topic.key, topic.label) for topic in self._topics.values()])
        menu.select(self._first)
        yield Horizontal(menu, Page(self._topics[self._first].text()))

    def bar(self) -> Sequence[tuple[str, str]]:
        return [("down", "next topic"), ("right", "scroll the text"), ("back", "close")]

    def on_menu_highlighted(self, message: Menu.Highlighted) -> None:
        self.query_one(Page).show(self._topics[message.value].text())

    def action_left(self) -> None:
        self.set_focus(self.query_one(Menu))

    def action_right(self) -> None:
        self.set_focus(self.query_one(Page))

    def action_choose(self) -> None:
        self.dismiss()

    action_inspect = action_ship = action_choose
