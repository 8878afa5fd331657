"""What the clue under a safe cell is likely to prove, and which waiting insights it may spoil."""

from collections.abc import Mapping
from functools import cache
from itertools import product
from math import comb
from typing import NamedTuple

from roguesweeper.engine.grid import Mask, indices
from roguesweeper.simulation.captains.island_knowledge import IslandKnowledge

_NEW_CLUE_SPOILS = 0.35
"""The chance that a new clue makes plain an insight about the cells beside it."""
_MINES_ALONE = 0.6
"""What an insight that proves only mines counts for, since firing for it opens no ground."""


class _Pair(NamedTuple):
    """The chances of what a new clue and an old one prove together."""

    insight: float
    own_mined: float
    shared_mined: float
    other_mined: float


def prospects(known: IslandKnowledge, cell: Mask, heat: Mapping[int, float]) -> tuple[float, float]:
    """The chance of a new insight, and the heat of the mines that the clue should prove."""

    def heat_of(cells: Mask) -> float:
        return sum([heat.get(index, 0) for index in indices(cells)]) if heat else 0

    beside, density = known.grid.grow(cell) & known.unproved, round(known.density, 1)
    none, proved = 1.0, heat_of(beside) * density ** beside.bit_count()
    for mines, cells in known.needs:
        if beside & cells:
            parts = beside & ~cells, beside & cells, cells & ~beside
            insight, *mined = _pair(*map(int.bit_count, parts), mines, density)
            none *= 1 - insight
            proved = max(
                proved,
                sum([it * heat_of(part) for it, part in zip(mined, parts, strict=True) if it]),
            )
    return 1 - none, proved


def spoiled(known: IslandKnowledge, cells: Mask) -> float:
    """How many waiting insights should be given away by opening the cells in a plain move."""
    around = known.grid.grow(cells)
    return sum(
        1 if not lead.cells & ~cells else _NEW_CLUE_SPOILS
        for lead in known.leads
        if lead.cells & around
    )


@cache
def _pair(own: int, shared: int, other: int, mines: int, density: float) -> _Pair:
    """The old clue needs `mines` among the `shared` and `other` cells. The new one counts the
    `shared` and its `own`."""
    chances, layouts = [0.0] * 4, comb(shared + other, mines)
    possible = range(max(0, mines - other), min(shared, mines) + 1)
    for in_shared, in_own in product(possible, range(own + 1)):
        clue = in_shared + in_own
        fewest, most = max(possible[0], clue - own), min(possible[-1], clue)
        safe = (own and fewest == clue) or (other and fewest == mines) or not most
        mined = own and clue - most == own, fewest == shared, other and mines - most == other
        insight = (1 if safe else _MINES_ALONE * any(mined)) * (0 < clue < own + shared)
        ways = comb(shared, in_shared) * comb(other, mines - in_shared) * comb(own, in_own)
        chance = ways / layouts * density**in_own * (1 - density) ** (own - in_own)
        chances = [sum_ + chance * it for sum_, it in zip(chances, (insight, *mined), strict=True)]
    return _Pair(*chances)
