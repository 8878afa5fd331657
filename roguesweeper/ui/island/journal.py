"""The lines under the board: what has just happened, and what the player should know now."""

from collections import deque
from collections.abc import Callable

from textual.content import Content
from textual.geometry import Size

from roguesweeper.ui.game import game_of
from roguesweeper.ui.widgets.drawn import Lines
from roguesweeper.ui.widgets.text import clickable, literal
from roguesweeper.ui.widgets.typeset import Words, joined, muted, paragraphs, small_print, wrapped

_REMEMBERED = 30
_MORE_WIDTH = 14


class Journal(Lines):
    """The news and a standing message, under as much of the past as fits.

    If they do not fit themselves they are shown a page at a time, so that the board, with the
    cells that they speak of, stays in sight.
    """

    def __init__(self, standing: Callable[[], Content]) -> None:
        super().__init__(self._lines, id="journal")
        self._past: deque[str] = deque(maxlen=_REMEMBERED)
        self._latest, self._standing = Content(), standing
        self._page = 0

    def tell(self, news: Words, outdated: str = "") -> None:
        """What was news becomes the past, and so does advice that is now `outdated`."""
        news = literal(news)
        if self._latest and self._latest.plain != news.plain:
            self._past.append(self._latest.plain)
        if outdated:
            self._past.append(outdated)
        self._latest, self._page = news, 0

    def clear(self) -> None:
        self._past.clear()
        self._latest, self._page = Content(), 0

    def rewind(self) -> None:
        self._page = 0

    def whole(self) -> Content:
        """Newest first."""
        return paragraphs(self._standing(), self._latest, muted("\n".join(reversed(self._past))))

    def lines_needed(self) -> int:
        width = self.size.width
        return len(wrapped(joined((self._latest, self._standing())), width)) if width else 0

    def turn_page(self) -> bool:
        """False, and back to the first, after the last page."""
        self._page = (self._page + 1) % len(self._pages(self.size))
        self.redraw()
        return self._page > 0

    def _pages(self, size: Size) -> list[list[Content]]:
        width, height = size.width, max(1, size.height)
        apart = wrapped(self._latest, width) + wrapped(self._standing(), width)
        if len(apart) <= height:
            return [apart]
        pages, lines = [], wrapped(joined((self._latest, self._standing())), width)
        while len(lines) > height:
            last, *rest = wrapped(lines[height - 1], width - _MORE_WIDTH)
            pages.append([*lines[: height - 1], last])
            lines = wrapped(joined((*rest, *lines[height:])), width)
        return [*pages, lines]

    def _lines(self, size: Size) -> list[Content]:
        pages = self._pages(size)
        self._page = min(self._page, len(pages) - 1)
        lines = pages[self._page]
        if self._page + 1 < len(pages):
            key = game_of(self).keymap.label("inspect")
            lines[-1] += Content.assemble(" … ", (key, "bold $gold"), muted(" reads on"))
        elif not self._page and (room := size.height - len(lines)):
            lines = [*self._recent(size.width, room), *lines]
        return [clickable(line, "inspect") for line in lines]

    def _recent(self, width: int, room: int) -> list[Content]:
        """Only whole messages, since the tail of one reads as nonsense."""
        lines: list[Content] = []
        for entry in reversed(self._past):
            longer = [*small_print(entry, width, indent=0), *lines]
            if len(longer) > room:
                break
            lines = longer
        return lines
