"""The title screen."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

from textual.app import App, ComposeResult
from textual.content import Content

from roguesweeper import background
from roguesweeper.ui.kit.screen import GameScreen
from roguesweeper.ui.kit.workers import let_frame_out, start_task
from roguesweeper.ui.title.broken_mods import warn_of_broken_mods
from roguesweeper.ui.title.entries import Destination, entries
from roguesweeper.ui.title.news import News, read_news
from roguesweeper.ui.title.preload import loading, preload
from roguesweeper.ui.widgets.menu import MENU_BAR, Item, Menu
from roguesweeper.ui.widgets.seascape import Seascape
from roguesweeper.ui.widgets.text import Text

_last_chosen: WeakKeyDictionary[App[Any], str] = WeakKeyDictionary()
"""The label of the entry by which the title was left."""
_last_news: WeakKeyDictionary[App[Any], News] = WeakKeyDictionary()
"""Shown until it has been read again."""


class TitleScreen(GameScreen[None]):
    HELP = (
        "Roguesweeper is Minesweeper as a boat voyage. A clue counts the mines round it, and no "
        "island ever needs a guess. Each dig costs tide, and every mine that you prove is a "
        "weapon: fire it at the foes that cross the island.\n\n"
        "The tutorial teaches it all in a few minutes. Every screen has its own help on {help}, "
        "and everything answers to the mouse as well. You can quit at any key press: the game "
        "saves after every move."
    )
    DEFAULT_CSS = """
    TitleScreen { layers: scene base cover; align: left bottom; }
    TitleScreen Seascape { layer: scene; }
    TitleScreen Menu {
        width: 28;
        max-height: 16;
        margin: 0 0 0 3;
        padding: 0;
        background: $surface;
        border: round $line;
        border-title-color: $gold;
        border-title-style: bold;
    }
    TitleScreen.-roomy Menu { width: 36; max-height: 18; margin: 0 0 4 8; padding: 1 1; }
    TitleScreen #about { width: 100%; height: 1; padding: 0 4; background: $surface; }
    TitleScreen.-roomy #about { padding: 0 9; }
    """

    @property
    def _news(self) -> News:
        return _last_news.get(self.app, News())

    def body(self) -> ComposeResult:
        yield Seascape(self._news.logo)
        menu = Menu()
        menu.border_title = Content(self._news.logo.name)
        yield menu
        yield Text(id="about", classes="muted")

    def bar(self) -> Sequence[tuple[str, str]]:
        return [*MENU_BAR, ("quit", "quit")]

    def allows(self, action: str) -> bool:
        return action != "back"

    def on_mount(self) -> None:
        self.call_after_refresh(start_task, self.app, self._load_in_background)

    def on_screen_resume(self) -> None:
        items = [Item(entry, entry.label, entry.note) for entry in entries(self._news)]
        menu = self.query_one(Menu)
        if items != menu.items:
            menu.show(items)
            left_by = _last_chosen.get(self.app)
            menu.select(next((item.value for item in items if item.label == left_by), None))
        if menu.current:
            self._describe(menu.current.value)

    def on_menu_highlighted(self, message: Menu.Highlighted) -> None:
        self._describe(message.value)

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        entry: Destination = message.value
        if not self.is_active:
            return
        if entry.route is None:
            self.action_quit()
            return
        _last_chosen[self.app] = entry.label
        with loading:
            self.game.go(entry.route)

    async def _load_in_background(self) -> None:
        app = self.app
        await let_frame_out()
        await preload(is_wanted=lambda: self.is_active)
        warn_of_broken_mods(app)
        if self.is_active:
            self._show(await background.run(_read_news))

    def _show(self, news: News) -> None:
        if self.is_active and news != self._news:
            menu = self.query_one(Menu)
            _last_news[self.app] = news
            if menu.current:
                _last_chosen[self.app] = menu.current.value.label
            menu.border_title = Content(news.logo.name)
            self.query_one(Seascape).show(news.logo)
            self.on_screen_resume()

    def _describe(self, entry: Destination) -> None:
        self.query_one("#about", Text).show(entry.about)


def _read_news() -> News:
    with loading:
        return read_news()
