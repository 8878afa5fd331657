"""A list to choose from, by keys or by mouse."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from textual import events
from textual.content import Content
from textual.geometry import Offset, Size
from textual.message import Message
from textual.widget import Widget

from roguesweeper.ui.game import game_of
from roguesweeper.ui.widgets.text import literal

MENU_BAR = (("up", "previous"), ("down", "next"), ("choose", "choose"))
_INDENT = 2


@dataclass(frozen=True)
class Item:
    value: Any
    label: str | Content
    note: str | Content = ""
    """Set at the right of the label."""
    detail: str | Content = ""
    """Wrapped under the label."""
    enabled: bool = True
    """An item that is not can be looked at, but not chosen."""
    is_heading: bool = False

    @classmethod
    def heading(cls, label: str) -> Item:
        """A line between items, which the highlight passes over."""
        return cls(None, Content.styled(label, "bold $primary"), is_heading=True)


class Menu(Widget, can_focus=True):
    DEFAULT_CSS = "Menu { height: auto; max-height: 100%; text-wrap: nowrap; }"

    @dataclass
    class Chosen(Message):
        menu: Menu
        value: Any

    @dataclass
    class Highlighted(Message):
        menu: Menu
        value: Any

    def __init__(
        self, items: Sequence[Item] = (), *, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.items = list(items)
        self._index = 0
        self._top = 0
        self._item_on_line: list[int] = []

    @property
    def current(self) -> Item | None:
        return self.items[self._index] if self.items else None

    @property
    def cursor_screen_offset(self) -> Offset:
        """Where the terminal's own cursor goes: at the highlighted item."""
        lines = self._item_on_line
        line = lines.index(self._index) if self._index in lines else 0
        return self.content_region.offset + Offset(0, line)

    def show(self, items: Sequence[Item]) -> None:
        """Replace the items, keeping the place."""
        self.items = list(items)
        self._index = max(0, min(self._index, len(self.items) - 1))
        self.refresh(layout=True)

    def select(self, value: object) -> None:
        places = (index for index, item in enumerate(self.items) if item.value == value)
        self._highlight(next(places, self._index))

    def action_up(self) -> None:
        self._walk(self._index - 1, -1)

    def action_down(self) -> None:
        self._walk(self._index + 1, 1)

    def action_top(self) -> None:
        self._walk(0, 1)

    def action_bottom(self) -> None:
        self._walk(-1, -1)

    def action_choose(self) -> None:
        if self.current and self.current.enabled:
            self.screen.post_message(self.Chosen(self, self.current.value))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point_at(event)

    def on_click(self, event: events.Click) -> None:
        if event.button == 1 and self._point_at(event):
            self.action_choose()

    def on_mouse_scroll_down(self) -> None:
        if self._index < len(self.items) - 1:
            self.action_down()

    def on_mouse_scroll_up(self) -> None:
        if self._index > 0:
            self.action_up()

    def get_content_width(self, container: Size, viewport: Size) -> int:
        widths = (literal(i.label).cell_length + literal(i.note).cell_length for i in self.items)
        return max(widths, default=0) + 2 * _INDENT + 2

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Content:
        width, height = self.size
        lines = self._lines(width)
        own = [number for number, (index, _) in enumerate(lines) if index == self._index] or [0]
        self._top = max(0, min(max(self._top, own[-1] + 1 - height), own[0], len(lines) - height))
        window = lines[self._top : self._top + height]
        self._item_on_line = [index for index, _ in window]
        more = {0: "▲" if self._top else " "}
        if self._top + height < len(lines):
            more[height - 1] = "▼"
        return Content("\n").join(
            self._styled(index, line + Content.styled(more.get(number, " "), "$muted"))
            for number, (index, line) in enumerate(window)
        )

    def _lines(self, width: int) -> list[tuple[int, Content]]:
        """Each line, one column short of the width, with the index of its item."""
        room = max(1, width - _INDENT - 1)
        lines = []
        for index, item in enumerate(self.items):
            note = literal(item.note).stylize_before("$muted").truncate(room // 2, ellipsis=True)
            gap = " " if note else ""
            label = literal(item.label).truncate(
                max(0, room - note.cell_length - len(gap)), ellipsis=True, pad=True
            )
            if item.detail and item.enabled:
                label = label.stylize_before("bold")
            pointer = ("▸ " if index == self._index else "  ", "$primary")
            parts = (" ", label, " ") if item.is_heading else (pointer, label, gap, note)
            lines.append((index, Content.assemble(*parts)))
            detail = literal(item.detail).stylize_before("$muted")
            for line in detail.wrap(room) if detail else ():
                lines.append((index, line.truncate(room, pad=True).pad_left(_INDENT)))
        return lines

    def _styled(self, index: int, line: Content) -> Content:
        if not self.items[index].enabled:
            line = line.stylize("italic $muted")
        if index != self._index or self.screen.focused not in (self, None):
            return line
        if game_of(self).look.plain:
            return line.stylize("$foreground on $background reverse")
        return line.stylize_before("on $primary 22%")

    def _point_at(self, event: events.MouseEvent) -> bool:
        offset = event.get_content_offset(self)
        if offset is None or offset.y >= len(self._item_on_line):
            return False
        self._highlight(self._item_on_line[offset.y])
        return self._index == self._item_on_line[offset.y]

    def _walk(self, start: int, step: int) -> None:
        """Highlight the first item from there on that is no heading, going round at the end."""
        count = len(self.items)
        places = ((start + step * far) % count for far in range(count))
        self._highlight(next((place for place in places if not self.items[place].is_heading), 0))

    def _highlight(self, index: int) -> None:
        if (
            index != self._index
            and 0 <= index < len(self.items)
            and not self.items[index].is_heading
        ):
            self._index = index
            self.refresh()
            if self.is_attached:
                self.screen.post_message(self.Highlighted(self, self.items[index].value))
