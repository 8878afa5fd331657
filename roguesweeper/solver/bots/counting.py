"""Counting for bots, which meet the same components dig after dig."""

from functools import lru_cache

from roguesweeper.engine.grid import Mask
from roguesweeper.solver.odds.census import Census, sweep_all
from roguesweeper.solver.odds.position import Component, Position
from roguesweeper.solver.odds.sweep import Sweep, TooWide

QUICK_LIMIT = 5_000
"""The steps that a bot gives to a position which it may count many times over."""

_quick_sweep = lru_cache(maxsize=128)(Sweep)


def remembered_sweep(component: Component, limit: int) -> Sweep:
    try:
        return _quick_sweep(component, QUICK_LIMIT)
    except TooWide:
        if limit <= QUICK_LIMIT:
            raise
    return Sweep(component, limit)


def locally_safe(position: Position) -> Mask:
    """The safe cells of the first component that has any."""
    for component in position.components():
        try:
            sweep = remembered_sweep(component, QUICK_LIMIT)
        except TooWide:
            continue
        if sweep.counts and sweep.safe:
            return sweep.safe
    return 0


def quick_census(position: Position) -> Census | None:
    """None if no layout fits the settled position. Raises `TooWide` past the quick limit."""
    if position.broken_clues():
        return None
    sweeps, wide = sweep_all(position, QUICK_LIMIT, remembered_sweep)
    if wide:
        raise TooWide
    if not all(sweep.counts for sweep in sweeps):
        return None
    census = Census(position, sweeps, QUICK_LIMIT)
    return census if census.layouts else None
