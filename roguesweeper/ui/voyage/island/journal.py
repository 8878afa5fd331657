"""The lines under the board: what has just happened, and what the player should know now."""

from collections import deque

from textual.content import Content
from textual.geometry import Size

from roguesweeper.ui.voyage.inspector import inspectable
from roguesweeper.ui.voyage.typeset import Words, joined, muted, paragraphs, wrapped
from roguesweeper.ui.widgets.text import literal

_REMEMBERED = 30


class Journal:
    def __init__(self) -> None:
        self._past: deque[Content] = deque(maxlen=_REMEMBERED)
        self._latest = Content()

    def tell(self, news: Words) -> None:
        """What was news becomes the past, even if there is nothing new to tell."""
        if self._latest and not (self._past and self._past[-1].plain == self._latest.plain):
            self._past.append(muted(self._latest.plain))
        self._latest = literal(news)
        if self._past and self._past[-1].plain == self._latest.plain:
            self._past.pop()

    def whole(self, standing: Content) -> Content:
        """Newest first."""
        return paragraphs(standing, self._latest, joined(reversed(self._past), "\n"))

    def lines(self, standing: Content, size: Size, key: str) -> list[Content]:
        """The news and the standing message, under as much of the past as fits.

        If even they do not fit, the last line names the `key` that shows the rest.
        """
        width, height = size
        lines = wrapped(self._latest, width) + wrapped(standing, width)
        if len(lines) > height:
            lines = wrapped(joined((self._latest, standing)), width)
        if len(lines) > height:
            more = Content.assemble("… ", (key, "bold $gold"), muted(" reads on"))
            last = lines[height - 1].truncate(max(0, width - more.cell_length))
            lines[height - 1 :] = [last + more]
        for past in reversed(self._past):
            if len(lines) >= height:
                break
            lines.insert(0, past)
        return [inspectable(line, "journal") for line in lines]
