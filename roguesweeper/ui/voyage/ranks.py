"""Choosing a rank, from a list that states every handicap."""

from textual.app import ComposeResult
from textual.content import Content

from roguesweeper.packs.models.content import Content as Packs
from roguesweeper.ui import cards
from roguesweeper.ui.kit.dialogs import Dialog
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.text import Text
from roguesweeper.ui.widgets.typeset import joined, muted


class RankDialog(Dialog[int | None]):
    HEADING = "The rank"
    HELP = (
        "A rank has its own handicap and those of every rank below it. Its quotas are so many "
        "times those of rank 0, from the first sea to the last. Winning a full voyage opens the "
        "next rank."
    )
    WIDTH = 80
    DEFAULT_CSS = """
    RankDialog > .box { padding: 0 1; margin-bottom: 1; }
    RankDialog Text { padding: 0 2; }
    RankDialog Menu { max-height: 78vh; }
    """

    def __init__(self, content: Packs, picked: int, highest_open: int) -> None:
        super().__init__()
        self._content, self._picked, self._open = content, picked, highest_open

    def contents(self) -> ComposeResult:
        menu = Menu([self._item(level) for level in range(self._content.top_rank + 1)])
        menu.select(self._picked)
        yield Text("Each keeps the handicaps before it. A win opens the next.", classes="muted")
        yield menu

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if self.is_active:
            self.dismiss(message.value)

    def _item(self, level: int) -> Item:
        content, is_open = self._content, level <= self._open
        mark = Content.styled("●", "$gold") if level == self._picked else muted("○")
        rank = Content.styled(cards.rank_name(content, level), "$primary")
        name = joined((mark, rank, "" if is_open else "(locked)"))
        own = " ".join(it.describe(content) for it in content.ranks.values() if it.level == level)
        words = Content.styled(own or "No handicap.", "$foreground")
        return Item(level, name, cards.quota_growth(content, level), words, is_open)
