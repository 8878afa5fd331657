"""Choosing a Classic board, with its best times."""

from collections.abc import Sequence
from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from roguesweeper.classic.records import best
from roguesweeper.classic.terms import Terms
from roguesweeper.storage.classic import ClassicStore
from roguesweeper.ui import routes
from roguesweeper.ui.classic.custom_board import CustomBoard
from roguesweeper.ui.classic.report import best_times, clock, terms_words
from roguesweeper.ui.classic.statistics import StatisticsDialog
from roguesweeper.ui.kit.screen import GameScreen
from roguesweeper.ui.widgets.menu import MENU_BAR, Item, Menu
from roguesweeper.ui.widgets.seascape import Seascape
from roguesweeper.ui.widgets.text import Text

_CUSTOM, _FAIRNESS, _STATISTICS = "custom", "fairness", "statistics"
_TIMES_WIDTH = 33


class BoardsScreen(GameScreen[None]):
    HEADING = "Classic"
    HELP = (
        "Choose a board. One that you left midway goes on where it stood, with its time.\n\n"
        "A guess-free board can be cleared by logic alone. Boards that may need a guess have best "
        "times of their own. 3BV is the fewest digs that would have cleared the board."
    )
    DEFAULT_CSS = """
    BoardsScreen { layers: scene base cover; align: left middle; }
    BoardsScreen Seascape { layer: scene; }
    BoardsScreen Vertical { width: 37; height: auto; margin-left: 2; background: $surface; }
    BoardsScreen.-roomy Vertical { margin-left: 8; }
    BoardsScreen Menu { max-height: 12; }
    BoardsScreen.-roomy Menu { max-height: 20; }
    BoardsScreen #times { height: 8; }
    """

    def __init__(self) -> None:
        super().__init__()
        store = ClassicStore(lambda text: self.notify(text, severity="warning", timeout=12))
        store.close()
        self._file = store.file
        self._guess_free = store.file.last.guess_free

    def body(self) -> ComposeResult:
        menu, times = Menu(self._items(), classes="panel"), Text(id="times", classes="panel")
        menu.select(self._file.last)
        menu.border_title, times.border_title = Content("Classic"), Content("Best times")
        yield Seascape()
        yield Vertical(menu, times)

    def bar(self) -> Sequence[tuple[str, str]]:
        return [*MENU_BAR, ("statistics", "statistics")]

    def on_mount(self) -> None:
        self.on_menu_highlighted()

    def on_menu_highlighted(self) -> None:
        item = self.query_one(Menu).current
        self.query_one("#times", Text).show(self._about(item.value if item else None))

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if message.value == _FAIRNESS:
            self._guess_free = not self._guess_free
            message.menu.show(self._items())
            message.menu.select(_FAIRNESS)
        elif message.value == _STATISTICS:
            self.action_statistics()
        elif message.value == _CUSTOM:
            start = replace(self._file.last, guess_free=self._guess_free)
            self.app.push_screen(CustomBoard(start), self._play_on)
        else:
            self._play_on(message.value)

    def action_statistics(self) -> None:
        item = self.query_one(Menu).current
        terms = item.value if item and isinstance(item.value, Terms) else self._file.last
        self.app.push_screen(StatisticsDialog(self._file, terms))

    def _play_on(self, terms: Terms | None) -> None:
        if terms:
            self.game.go(routes.Classic(terms))

    def _items(self) -> list[Item]:
        return [
            *(self._item(terms) for terms in self._file.sizes(self._guess_free)),
            Item(_CUSTOM, "Another size", "up to 100x100"),
            Item(
                _FAIRNESS,
                "Guess-free",
                Content.styled("on" if self._guess_free else "off", "$gold"),
            ),
            Item(_STATISTICS, "Statistics"),
        ]

    def _item(self, terms: Terms) -> Item:
        left = next((game for game in self._file.games if game.terms == terms), None)
        when = f" at {clock(left.milliseconds)}" if left and self.game.settings.clock else ""
        note = Content.styled(f"resume{when}", "$gold") if left else ""
        return Item(terms, terms.name, note, terms_words(terms))

    def _about(self, value: object) -> Content:
        if isinstance(value, Terms) and value.given:
            return Content.styled("A board from a file is practice, and keeps no times.", "$muted")
        if value == _STATISTICS:
            return Content.styled("Wins, streaks, speed and efficiency on each size.", "$muted")
        if isinstance(value, Terms):
            heading = Content.styled(f"{value.name}, {value.size}\n", "$muted")
            return heading + best_times(best(self._file.records, value), _TIMES_WIDTH)
        if value == _CUSTOM:
            return Content.styled("Each size and number of mines keeps its own times.", "$muted")
        words = "Switched off, boards are dealt at random, and keep best times of their own."
        return Content.styled(words, "$muted")
