"""Widgets that draw themselves to fit their space, and repaint only the lines that change."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from rich.segment import Segment
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from roguesweeper.ui.game import game_of
from roguesweeper.ui.look.canvas import Canvas, Glyph, strip_of
from roguesweeper.ui.look.themes import Look

Row = TypeVar("Row")


class _Drawn(Widget, Generic[Row]):
    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.auto_links = False
        self._rows: Sequence[Row] = ()
        self._drawn_for: tuple[Size, Look] | None = None
        self._width = 0
        """The width last drawn at, kept because `self.size` is slow to look up."""

    def redraw(self) -> None:
        if self._drawn_for is None:
            return
        before, self._drawn_for = self._rows, None
        after = self._current_rows()
        if len(before) != len(after):
            self.refresh()
        elif changes := [
            Region(span.start, y, len(span), 1)
            for y, rows in enumerate(zip(before, after, strict=True))
            if (span := self._changed(*rows))
        ]:
            self.refresh(*changes)

    def render_line(self, y: int) -> Strip:
        rows = self._current_rows()
        return self._strip(rows[y]) if y < len(rows) else Strip.blank(self._width)

    def _current_rows(self) -> Sequence[Row]:
        size, look = terms = self.size, game_of(self).look
        if terms != self._drawn_for:
            self._width = size.width
            self._rows, self._drawn_for = self._draw_rows(size, look) if size else (), terms
        return self._rows

    def _draw_rows(self, size: Size, look: Look) -> Sequence[Row]:
        raise NotImplementedError

    def _changed(self, before: Row, after: Row) -> range:
        raise NotImplementedError

    def _strip(self, row: Row) -> Strip:
        raise NotImplementedError


class Lines(_Drawn[Content]):
    """Lines of text. Any that is too long is cut short."""

    def __init__(
        self,
        write: Callable[[Size], Sequence[Content]],
        *,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._write = write

    def _draw_rows(self, size: Size, look: Look) -> Sequence[Content]:
        return [*self._write(size), *[Content()] * size.height][: size.height]

    def _changed(self, before: Content, after: Content) -> range:
        return range(0 if before is after or before.is_same(after) else self._width)

    def _strip(self, row: Content) -> Strip:
        width = self._width
        line = row.truncate(width, ellipsis=True, pad=True)
        # Textual's own way wraps the line again, and makes a new style for every piece of it.
        pieces = line.render(self.visual_style, "", self.app.stylesheet.parse_style)
        return Strip([Segment(text, style.rich_style) for text, style in pieces], width)


class Painting(_Drawn[list[Glyph]]):
    DEFAULT_CSS = "Painting { width: 1fr; height: 1fr; }"

    def __init__(
        self,
        paint: Callable[[Size, Look], Canvas],
        *,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._paint = paint

    def _draw_rows(self, size: Size, look: Look) -> Sequence[list[Glyph]]:
        canvas = self._paint(size, look)
        return [canvas.glyphs(y) for y in range(size.height)]

    def _changed(self, before: list[Glyph], after: list[Glyph]) -> range:
        if before == after:
            return range(0)
        differing = [
            x for x, (old, new) in enumerate(zip(before, after, strict=False)) if old != new
        ]
        return range(differing[0], differing[-1] + 1) if differing else range(len(after))

    def _strip(self, row: list[Glyph]) -> Strip:
        return strip_of(row)
