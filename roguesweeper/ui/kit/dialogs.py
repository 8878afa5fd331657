"""Dialogs: their base class, a yes-or-no question, and a notice."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from rich.console import RenderableType
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.renderables.background_screen import BackgroundScreen

from roguesweeper.ui.kit.backdrop import Backdrop
from roguesweeper.ui.kit.screen import GameScreen, Result
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.text import Page, Text, clickable


class Dialog(GameScreen[Result]):
    """A click outside the box closes it."""

    OPENS_ON_TOP = True
    WIDTH: ClassVar[int] = 56

    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 55%; }
    Dialog > .box {
        height: auto;
        max-width: 100%;
        max-height: 100%;
        padding: 1 2;
        background: $surface;
        border: round $primary;
        border-title-color: $gold;
        border-title-style: bold;
        border-subtitle-color: $muted;
    }
    """

    def __init__(self, heading: str = "", width: int | None = None) -> None:
        super().__init__()
        self.heading = heading or self.HEADING
        self._width = width or self.WIDTH

    def contents(self) -> ComposeResult:
        yield from ()

    def body(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.styles.width = self._width
            box.border_title = Content(self.heading)
            yield from self.contents()

    def render(self) -> RenderableType:
        behind = super().render()
        if isinstance(behind, BackgroundScreen):
            return Backdrop(behind.screen, behind.color)
        return behind

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self.is_active and self.get_widget_at(*event.screen_offset)[0] is self:
            self.action_back()


class Confirm(Dialog[bool]):
    """A question. Going back answers no."""

    HEADING = "A question"
    HELP = "Answer with {yes} or {no}, or pick an answer. Going back answers no."
    DEFAULT_CSS = "Confirm Menu { margin-top: 1; }"

    def __init__(self, heading: str, text: str | Content, yes: str = "Yes", no: str = "No") -> None:
        super().__init__(heading)
        self._question = text
        self._answers = {"yes": yes, "no": no}

    def contents(self) -> ComposeResult:
        label = self.game.keymap.label
        menu = Menu([Item(name, words, label(name)) for name, words in self._answers.items()])
        menu.select("no")
        yield Text(self._question)
        yield menu

    def bar(self) -> Sequence[tuple[str, str]]:
        return [("choose", "choose"), *((a, words.lower()) for a, words in self._answers.items())]

    def answer(self, yes: bool) -> None:
        self.dismiss(yes)

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if self.is_active:
            self.answer(message.value == "yes")

    def action_yes(self) -> None:
        self.answer(True)

    def action_no(self) -> None:
        self.answer(False)

    def action_back(self) -> None:
        self.answer(False)

    def action_left(self) -> None:
        self.query_one(Menu).action_up()

    def action_right(self) -> None:
        self.query_one(Menu).action_down()


class Notice(Dialog[None]):
    """Something to read. It scrolls if it is long."""

    HEADING = "A notice"
    HELP = "Close this with {choose} or {back}, or with a click outside it."
    DEFAULT_CSS = """
    Notice > .box { padding: 1 1 0 2; }
    Notice Page { height: auto; max-height: 70vh; padding-right: 1; }
    Notice .close { text-align: right; padding-right: 1; }
    """

    def __init__(self, heading: str, text: str | Content, width: int = 64) -> None:
        super().__init__(heading, width)
        self._page, self._scrolls = Page(text), False

    def contents(self) -> ComposeResult:
        yield self._page
        button = Content.styled(" OK ", "bold reverse $primary")
        yield Text(clickable(button, "choose"), classes="close")

    def bar(self) -> Sequence[tuple[str, str]]:
        return [("choose", "close"), *([("down", "read on")] if self._scrolls else [])]

    def on_resize(self) -> None:
        self.call_after_refresh(self._offer_scrolling)

    def _offer_scrolling(self) -> None:
        if self._scrolls != bool(self._page.max_scroll_y):
            self._scrolls = not self._scrolls
            self.refresh_keys()

    def action_choose(self) -> None:
        self.dismiss()


def ask(app: App[Any], question: Confirm, if_yes: Callable[[], object]) -> None:
    def answered(yes: bool | None) -> None:
        if yes:
            if_yes()

    app.push_screen(question, answered)


def in_turn(app: App[None], notices: Sequence[Notice], then: Callable[[], object]) -> None:
    """Show the notices one after another, and call `then` when the last is closed."""
    if notices:
        app.push_screen(notices[0], lambda _: in_turn(app, notices[1:], then))
    else:
        then()
