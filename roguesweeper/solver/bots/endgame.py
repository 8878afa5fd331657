"""Perfect play when few layouts are left: the dig that goes on to win in the most of them."""

from math import prod
from typing import NamedTuple

from roguesweeper.engine.grid import Grid, Mask, indices
from roguesweeper.solver.odds.census import Census
from roguesweeper.solver.odds.sweep import TooWide

_MOST_LAYOUTS = 2_000
_MOST_LISTED = 20_000
_MOST_STEPS = 300_000

Layouts = int
"""A set of layouts: bit `i` stands for the layout at place `i` of the list."""


class _Dig(NamedTuple):
    bit: Mask
    safe: Layouts
    outcomes: list[Layouts]
    """The layouts in which the cell is safe, split by the number that it shows."""


def best_in_endgame(census: Census) -> Mask:
    """The best dig of the whole position, or no cell if it has too many layouts to search."""
    listed = prod(sum(sweep.counts) for sweep in census.sweeps)
    if census.layouts > _MOST_LAYOUTS or listed > _MOST_LISTED:
        return 0
    return _best_dig(census.position.grid, census.position.unknown, list(census.listed()))


def best_in_pocket(census: Census) -> Mask:
    """The best dig of a walled-in component with a known number of mines, if there is one.

    Nothing that happens elsewhere can bear on it, so it is a small game of its own.
    """
    grid, unknown = census.position.grid, census.position.unknown
    for sweep in census.sweeps:
        cells = sweep.component.cells
        small = len(sweep.counts) == 1 and sweep.counts[0] <= _MOST_LAYOUTS
        if small and grid.grow(cells) & unknown == cells:
            return _best_dig(grid, cells, sweep.layouts())
    return 0


def _best_dig(grid: Grid, cells: Mask, layouts: list[Mask]) -> Mask:
    """One of the cells, or none if the search meets its work limit."""
    everything = (1 << len(layouts)) - 1
    digs = _digs(grid, cells, layouts)
    try:
        _, bit = _Search().choose(everything, digs)
    except TooWide:
        return 0
    return bit or max(digs, key=lambda dig: dig.safe.bit_count()).bit


def _digs(grid: Grid, cells: Mask, layouts: list[Mask]) -> list[_Dig]:
    digs = []
    for index in indices(cells):
        bit, outcomes = 1 << index, [0] * 9
        around = grid.grow(bit)
        for place, mines in enumerate(layouts):
            if not mines & bit:
                outcomes[(mines & around).bit_count()] |= 1 << place
        digs.append(_Dig(bit, sum(outcomes), [outcome for outcome in outcomes if outcome]))
    return digs


class _Search:
    def __init__(self) -> None:
        self._wins: dict[Layouts, int] = {}
        self._steps = 0

    def choose(self, layouts: Layouts, digs: list[_Dig]) -> tuple[int, Mask]:
        """How many of the layouts the best play wins, and its first dig if that matters."""
        self._steps += len(digs)
        if self._steps > _MOST_STEPS:
            raise TooWide
        telling = []
        for dig in digs:
            safe = dig.safe & layouts
            for outcome in dig.outcomes:
                if part := outcome & layouts:
                    # A cell that can show only one number is never worth its risk.
                    if part != safe:
                        if safe == layouts:
                            return self._wins_after(dig, layouts, digs, 0), dig.bit
                        telling.append(dig)
                    break

        most, chosen = 1, 0
        telling.sort(key=lambda dig: -(dig.safe & layouts).bit_count())
        for dig in telling:
            if (dig.safe & layouts).bit_count() <= most:
                break
            if (wins := self._wins_after(dig, layouts, telling, most)) > most:
                most, chosen = wins, dig.bit
        return most, chosen

    def _wins_after(self, dig: _Dig, layouts: Layouts, digs: list[_Dig], to_beat: int) -> int:
        """Stops early, with a figure no higher than `to_beat`, once the dig cannot beat it."""
        wins = (dig.safe & layouts).bit_count()
        for outcome in dig.outcomes:
            part = outcome & layouts
            if part & part - 1:
                if part not in self._wins:
                    self._wins[part] = self.choose(part, digs)[0]
                wins -= part.bit_count() - self._wins[part]
                if wins <= to_beat:
                    break
        return wins
