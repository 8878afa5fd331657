"""What a player writes on hidden cells, beside plain flags. No grade reads it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from itertools import zip_longest

from roguesweeper.engine.grid import Mask


class Verdict(Enum):
    """What the player takes a hidden cell to be."""

    NONE = auto()
    MINE = auto()
    MAYBE = auto()
    SAFE = auto()


@dataclass(frozen=True)
class Notes:
    safe: Mask = 0
    maybe: Mask = 0
    kinds: tuple[Mask, ...] = ()
    """For each stock, the flags and the tentative notes that name its kind. It may end early."""

    def of_stock(self, stock: int) -> Mask:
        return self.kinds[stock] if stock < len(self.kinds) else 0

    def stock_at(self, cell: Mask) -> int | None:
        return next((stock for stock, cells in enumerate(self.kinds) if cells & cell), None)

    def without(self, cells: Mask) -> Notes:
        kinds = [named & ~cells for named in self.kinds]
        while kinds and not kinds[-1]:
            kinds.pop()
        return Notes(self.safe & ~cells, self.maybe & ~cells, tuple(kinds))

    def rewritten(self, cell: Mask, verdict: Verdict, stock: int | None) -> Notes:
        rest = self.without(cell)
        named = [] if stock is None else [*[0] * stock, cell]
        return Notes(
            rest.safe | (cell if verdict is Verdict.SAFE else 0),
            rest.maybe | (cell if verdict is Verdict.MAYBE else 0),
            tuple(old | new for old, new in zip_longest(rest.kinds, named, fillvalue=0)),
        )
