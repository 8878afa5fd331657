"""A player's place in an argument that is shown one deduction at a time."""

from __future__ import annotations

from dataclasses import dataclass, replace

from textual.content import Content

from roguesweeper.engine.argument import Link
from roguesweeper.engine.grid import Mask
from roguesweeper.ui.board.overlay import Light


@dataclass(frozen=True)
class Walk:
    links: tuple[Link, ...]
    place: int = 0

    @classmethod
    def past_the_flags(cls, links: tuple[Link, ...], flags: Mask) -> Walk:
        """At the first deduction that finds more than the player has flagged."""
        is_news = [bool(it.safe | it.narrowed | it.mines & ~flags) for it in links]
        return cls(links, is_news.index(True) if any(is_news) else 0)

    @property
    def is_at_end(self) -> bool:
        return self.place + 1 == len(self.links)

    def moved(self, by: int) -> Walk:
        return replace(self, place=max(0, min(self.place + by, len(self.links) - 1)))

    def lights(self, safe: Mask) -> dict[Light, Mask]:
        """What the earlier deductions found stays in sight, more faintly, and `safe` too."""
        link, found, cleared = self.links[self.place], 0, 0
        for earlier in self.links[: self.place]:
            found, cleared = found | earlier.mines, cleared | earlier.safe
        return {
            Light.CLUE: link.clues,
            Light.SAFE: link.safe | safe,
            Light.MINE: link.mines,
            Light.NARROWED: link.narrowed,
            Light.FOUND: found & ~(link.mines | link.narrowed | link.clues),
            Light.CLEARED: cleared & ~(link.safe | link.clues | safe),
        }

    def words(self) -> Content:
        count = f" {self.place + 1}/{len(self.links)} "
        return Content.assemble((count, "bold reverse $gold"), " ", self.links[self.place].words)

    def keys(self) -> list[tuple[str, str]]:
        """For the key bar."""
        back = [("hint_back", "back")] if self.place else []
        return back if self.is_at_end else [("hint", "go on"), *back]
