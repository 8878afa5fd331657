"""The list of lessons, for whoever has finished some."""

from collections.abc import Callable, Collection
from typing import Any

from textual.app import ComposeResult
from textual.content import Content

from roguesweeper.campaign.tutorial import lesson_ids
from roguesweeper.packs.models.content import Content as Packs
from roguesweeper.ui.kit.dialogs import Dialog
from roguesweeper.ui.kit.screen import GameScreen
from roguesweeper.ui.widgets.menu import Item, Menu


class LessonList(Dialog[None]):
    HEADING = "The tutorial"
    HELP = "Pick a lesson, and the tutorial goes on from there. Any can be played again."
    WIDTH = 48
    DEFAULT_CSS = "LessonList Menu { max-height: 70vh; }"

    def __init__(
        self, content: Packs, finished: Collection[str], lesson_at: Callable[[int], GameScreen[Any]]
    ) -> None:
        super().__init__()
        self._content, self._finished, self._lesson_at = content, finished, lesson_at

    def contents(self) -> ComposeResult:
        done = Content.styled("✓ finished", "$good")
        items = [
            Item(
                number,
                f"{number + 1:>2} {self._content.name_of('lessons', lesson)}",
                done if lesson in self._finished else "",
            )
            for number, lesson in enumerate(lesson_ids(self._content))
        ]
        menu = Menu(items)
        menu.select(next((item.value for item in items if not item.note), 0))
        yield menu

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if self.is_active:
            screen = self._lesson_at(message.value)
            if not screen.OPENS_ON_TOP:
                self.app.pop_screen()
            self.app.switch_screen(screen)
