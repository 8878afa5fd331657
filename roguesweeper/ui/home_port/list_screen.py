"""The base of the harbour, logbook and saved runs: a picture, tabs, a list and a page."""

from collections.abc import Callable, Sequence
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size

from roguesweeper.campaign.record import Waypoint
from roguesweeper.campaign.turn_events import Source
from roguesweeper.packs.models.content import Content as Packs
from roguesweeper.ui.kit.screen import GameScreen
from roguesweeper.ui.look.canvas import Canvas
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.pictures.history_chart import HistoryChart
from roguesweeper.ui.widgets.drawn import Lines, Painting
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.text import PRESS, Page, clickable
from roguesweeper.ui.widgets.typeset import Words, joined, spread

_TAB = "tab "
"""With a number after it, what a click on a tab presses."""
_LONGEST_UNGROUPED = 20


def grouped_by_tag(
    content: Packs, items: Sequence[Item], source_of: Callable[[Any], Source]
) -> Sequence[Item]:
    """A long list with relics in it, under a heading for the first tag of each."""
    groups: dict[str, list[Item]] = {}
    for item in items:
        table, entry = source_of(item.value)
        tags = content.relics[entry].tags if table == "relics" else (table.capitalize(),)
        groups.setdefault(tags[0] if tags else "Others", []).append(item)
    if len(items) <= _LONGEST_UNGROUPED or len(groups) == 1:
        return items
    in_order = sorted(groups.items(), key=lambda group: (group[0] in ("Others", "Tools"), group[0]))
    return [row for tag, rows in in_order for row in (Item.heading(f"{tag} ({len(rows)})"), *rows)]


class Rows(Menu):
    """A menu whose items may hold something clickable of their own."""

    def on_click(self, event: events.Click) -> None:
        if PRESS in event.style.meta:
            self._point_at(event)
            event.prevent_default()

    def show(self, items: Sequence[Item]) -> None:
        super().show(items)
        if self.current and self.current.is_heading:
            self.action_down()

    def action_top(self) -> None:
        """To the start of this group, or of the one before."""
        self._walk(max((at for at in self._group_starts() if at < self._index), default=0), 1)

    def action_bottom(self) -> None:
        self._walk(min((at for at in self._group_starts() if at > self._index), default=-1), -1)

    def _group_starts(self) -> list[int]:
        return [at + 1 for at, item in enumerate(self.items) if item.is_heading]


class ListScreen(GameScreen[None]):
    DEFAULT_CSS = """
    ListScreen > Horizontal { height: 15; }
    ListScreen #list { width: 32; }
    ListScreen #leaf { width: 1fr; }
    ListScreen #leaf > Page { height: 1fr; }
    ListScreen HistoryChart { height: 7; }
    ListScreen HistoryChart.-empty { display: none; }
    ListScreen.-roomy HistoryChart { height: 42%; }
    ListScreen.-roomy > Horizontal { height: 55vh; }
    ListScreen.-roomy #list { width: 44; }
    ListScreen.-roomy Rows, ListScreen.-roomy #leaf > * { margin: 1 1 0 1; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.tab = 0
        self._menu = Rows()
        self._page = Page()
        self._chart = HistoryChart()
        self._scene = Painting(self.paint)
        self._tabs = Lines(self._tab_line, classes="topbar")

    @property
    def picked(self) -> Any:
        """The value of the highlighted item; None if the list is empty."""
        return self._menu.current.value if self._menu.current else None

    def tabs(self) -> Sequence[str]:
        raise NotImplementedError

    def items(self) -> Sequence[Item]:
        """Those of the open tab."""
        raise NotImplementedError

    def describe(self) -> Content:
        """The page for what is picked."""
        raise NotImplementedError

    def paint(self, size: Size, look: Look) -> Canvas:
        raise NotImplementedError

    def corner(self) -> Words:
        """Set at the right of the tabs."""
        return ""

    def trail(self) -> Sequence[Waypoint]:
        """What to chart under the page, if anything."""
        return ()

    def body(self) -> ComposeResult:
        yield self._scene
        yield self._tabs
        with Horizontal():
            yield Vertical(self._menu, id="list", classes="panel")
            yield Vertical(self._page, self._chart, id="leaf", classes="panel")

    def on_mount(self) -> None:
        self.show_list()

    def bar(self) -> Sequence[tuple[str, str]]:
        return [("right", "next tab")]

    def show_list(self) -> None:
        self._menu.show(self.items())
        self._tabs.redraw()
        self._show_picked()

    def _show_picked(self) -> None:
        self._page.show(self.describe())
        self._chart.show(self.trail())
        self._chart.set_class(not self.trail(), "-empty")
        self._scene.redraw()
        self.refresh_keys()

    def _open_tab(self, tab: int) -> None:
        self.tab = tab % len(self.tabs())
        self._menu.show([])
        self._menu.focus()
        self.show_list()

    def on_menu_highlighted(self) -> None:
        self._show_picked()

    async def press(self, action: str) -> bool:
        if action.startswith(_TAB):
            self._open_tab(int(action.removeprefix(_TAB)))
            return True
        return await super().press(action)

    def action_left(self) -> None:
        self._open_tab(self.tab - 1)

    def action_right(self) -> None:
        self._open_tab(self.tab + 1)

    def _tab_line(self, size: Size) -> list[Content]:
        tabs = [
            clickable(
                Content.styled(f" {name} ", "bold reverse $primary" if number == self.tab else ""),
                f"{_TAB}{number}",
            )
            for number, name in enumerate(self.tabs())
        ]
        heading = Content.styled(f"{self.HEADING} ", "bold $gold")
        forms = joined((heading, *tabs)), joined((heading, *tabs), ""), joined(tabs, "")
        line = next((form for form in forms if form.cell_length <= size.width), forms[-1])
        return [spread(line, self.corner(), size.width)]
