"""Text that is shown as it is. A mod's words may hold anything, `[/x]` included."""

from functools import lru_cache

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.style import Style
from textual.widgets import Static

PRESS = "press"
"""The key, in a style's meta, of the action that a click stands for."""


def literal(text: str | Content) -> Content:
    return text if isinstance(text, Content) else Content(text)


def clickable(text: str | Content, action: str) -> Content:
    """Text on which a click does what the keys of that action do."""
    return literal(text).stylize(_pressing(action))


@lru_cache(1024)
def _pressing(action: str) -> Style:
    return Style.from_meta({PRESS: action})


class Text(Static):
    def __init__(
        self, text: str | Content = "", *, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(literal(text), markup=False, id=id, classes=classes)

    def show(self, text: str | Content) -> None:
        """Change the text without a new layout, which would cost a whole frame."""
        content = literal(text)
        if not (isinstance(self.content, Content) and content.is_same(self.content)):
            self.update(content, layout=False)


class Page(VerticalScroll, inherit_bindings=False):
    """Text that scrolls."""

    DEFAULT_CSS = "Page { scrollbar-size-vertical: 1; }"

    def __init__(
        self, text: str | Content = "", *, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._text = Text(text)

    def compose(self) -> ComposeResult:
        yield self._text

    def show(self, text: str | Content) -> None:
        self._text.update(literal(text))
        self.action_top()

    def action_up(self) -> None:
        self._scroll_lines(-3)

    def action_down(self) -> None:
        self._scroll_lines(3)

    def action_top(self) -> None:
        self._scroll_lines(-self.max_scroll_y)

    def action_bottom(self) -> None:
        self._scroll_lines(self.max_scroll_y)

    def _scroll_lines(self, lines: int) -> None:
        self.scroll_relative(y=lines, animate=False, immediate=True)
