"""Choosing a guess by where it leads: the chance of surviving both it and the dig after it."""

from collections.abc import Iterator
from heapq import nlargest
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from roguesweeper.engine.grid import Mask, indices
from roguesweeper.solver.bots.coin_flips import looming_flips
from roguesweeper.solver.bots.counting import quick_census
from roguesweeper.solver.odds import planes
from roguesweeper.solver.odds.census import Census

_PROGRESS_BONUS = 0.05
"""What it is worth, beyond its safety, that the next dig is certain."""
_SECOND_CHOICE = 0.2
"""The weight of the second safest cell in judging a position: it is good to have a choice."""
_RELIEF = 0.5
_MOST_CANDIDATES = 24
_FAR_CANDIDATES = 3


def most_promising(census: Census) -> Mask:
    """The guess with the best prospects, or no cell if none can tell anything."""
    top, chosen = 0.0, 0
    for hope, relief, surviving, bit in nlargest(
        _MOST_CANDIDATES, _candidates(census), attrgetter("hope")
    ):
        if hope <= top:
            break
        if (worth := relief * _worth(census, bit, surviving, top / relief)) > top:
            top, chosen = worth, bit
    return chosen


class _Candidate(NamedTuple):
    hope: float
    """The most that the guess can be worth."""
    relief: float
    """The factor for the 50/50s that it heads off: their risk would have to be run anyway."""
    surviving: int
    """The number of layouts in which the cell is safe."""
    bit: Mask


def _candidates(census: Census) -> Iterator[_Candidate]:
    reliefs: dict[int, float] = {}
    for cells, chance in looming_flips(census):
        for index in indices(cells):
            reliefs[index] = max(reliefs.get(index, 1), 1 + _RELIEF * chance)
    for mined, cells in census.shares:
        surviving = census.layouts - mined
        hope = surviving / census.layouts * (1 + _PROGRESS_BONUS)
        if cells == census.far:
            cells &= sum(1 << index for index in {*reliefs, *_far_candidates(census)})
        for index in indices(cells):
            relief = reliefs.get(index, 1)
            yield _Candidate(hope * relief, relief, surviving, 1 << index)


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
