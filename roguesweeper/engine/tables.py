"""A table through which marked cells show their sum, such as its remainder after dividing by 3."""

from itertools import groupby
from typing import NamedTuple

from roguesweeper.engine.english import listed

_SUMS_NAMED = 3
"""How many of the endless sums behind one figure are spelled out, at least."""


class SumTable(NamedTuple):
    name: str
    """What sentences call a marked clue, as in "the thirds 1 at C4"."""
    figures: tuple[int, ...]
    """What a sum of 0 shows, then a sum of 1, and so on."""
    repeats: bool
    """Whether the table starts again beyond each end. Otherwise the figure at that end holds."""

    def figure(self, total: int) -> int:
        size = len(self.figures)
        return self.figures[total % size if self.repeats else min(max(total, 0), size - 1)]

    @property
    def words(self) -> str:
        """What a marked cell shows, to follow the word "shows"."""
        size = len(self.figures)
        if self.repeats and self.figures == tuple(range(size)):
            return f"the remainder when its sum is divided by {size}"
        rows = (f"{it} for a sum of {self.sums_behind(it)}" for it in dict.fromkeys(self.figures))
        return "; ".join(rows)

    def sums_behind(self, figure: int) -> str:
        """Such as "1, 4, 7 and so on", or "2 or at least 5"."""
        sums = [total for total, shown in enumerate(self.figures) if shown == figure]
        if self.repeats:
            rounds = range(max(2, -(-_SUMS_NAMED // len(sums))))
            named = (str(total + lap * len(self.figures)) for lap in rounds for total in sums)
            return f"{', '.join(named)} and so on"
        parts: list[str] = []
        for _, pairs in groupby(enumerate(sums), lambda pair: pair[1] - pair[0]):
            run = [total for _, total in pairs]
            if run[-1] == len(self.figures) - 1:
                parts.append(f"at least {run[0]}")
            else:
                parts += [f"at most {run[-1]}"] if run[0] == 0 else map(str, run)
        return listed(parts, "or")
