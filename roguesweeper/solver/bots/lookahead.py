"""Choosing a guess by where it leads: the chance of surviving both it and the dig after it."""

from collections.abc import Iterator
from itertools import islice

from roguesweeper.engine.grid import Mask, indices
from roguesweeper.solver.bots.counting import quick_census
from roguesweeper.solver.odds import planes
from roguesweeper.solver.odds.census import Census

_PROGRESS_BONUS = 0.05
"""What it is worth, beyond its safety, that the next dig is certain."""
_SECOND_CHOICE = 0.2
"""The weight of the second safest cell in judging a position: it is good to have a choice."""
_MOST_CANDIDATES = 24
_FAR_CANDIDATES = 3


def most_promising(census: Census) -> Mask:
    """The guess with the best prospects, or no cell if none can tell anything."""
    top, chosen = 0.0, 0
    for surviving, bit in islice(_candidates(census), _MOST_CANDIDATES):
        if surviving / census.layouts * (1 + _PROGRESS_BONUS) <= top:
            break
        if (worth := _worth(census, bit, surviving, top)) > top:
            top, chosen = worth, bit
    return chosen


def _candidates(census: Census) -> Iterator[tuple[int, Mask]]:
    """Cells, safest first, each with the number of layouts in which it is safe."""
    for mined, cells in sorted(census.shares):
        for index in _far_candidates(census) if cells == census.far else indices(cells):
            yield census.layouts - mined, 1 << index


def _far_candidates(census: Census) -> Iterator[int]:
    """The far cells whose numbers would say the most: those with few far neighbours."""
    grid, far = census.position.grid, census.far
    around = planes.count_around(far, grid.stride)
    near_clues = far & grid.grow(census.position.unknown ^ far)
    for cells in (far ^ near_clues, near_clues):
        ranked = (i for count in range(9) for i in indices(planes.holding(around, cells, count)))
        yield from islice(ranked, _FAR_CANDIDATES)


def _worth(census: Census, bit: Mask, surviving: int, to_beat: float) -> float:
    """0 for a cell that can show only one number, or that cannot beat the best so far."""
    position = census.position
    around = position.grid.grow(bit) ^ bit
    least = (around & position.mines).bit_count()
    worth, unseen = 0.0, surviving
    for number in range(least, least + (around & position.unknown).bit_count() + 1):
        if after := quick_census(position.showing(bit, number).settled()):
            if after.layouts == surviving and not after.safe:
                return 0
            worth += after.layouts / census.layouts * _prospects(after)
            unseen -= after.layouts
            if worth + unseen / census.layouts * (1 + _PROGRESS_BONUS) <= to_beat:
                return 0
            if not unseen:
                break
    return worth


def _prospects(census: Census) -> float:
    """About the chance of surviving the next dig."""
    if census.position.safe.bit_count() > 1 or census.safe.bit_count() > 1 or census.layouts == 1:
        return 1 + _PROGRESS_BONUS
    risks = [0] if census.safe else []
    for mined, cells in sorted(census.shares):
        if mined:
            risks += [mined] * min(2, cells.bit_count())
        if len(risks) > 1:
            break
    risk = (risks[0] / census.layouts) * (1 - _SECOND_CHOICE)
    risk += (risks[1] / census.layouts) * _SECOND_CHOICE
    return 1 - risk + (_PROGRESS_BONUS if census.safe else 0)
