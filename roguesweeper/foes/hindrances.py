"""What gear can do to one foe: push it, hold it, lure it, or hit it without a chain."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from roguesweeper.engine.firing import Blast
from roguesweeper.engine.grid import Cell, Grid
from roguesweeper.foes.fleet import Blow, Fleet, Foe
from roguesweeper.foes.paths import through

_LONGEST_WAIT = 99
_LONGEST_PATH = 99


def pushed(foe: Foe, steps: int) -> Foe:
    return replace(foe, step=max(0, foe.step - steps))


def held(foe: Foe, moves: int) -> Foe:
    return replace(foe, wait=min(_LONGEST_WAIT, foe.wait + moves))


def lured(foe: Foe, bait: Cell, grid: Grid) -> Foe:
    """On a new path by way of the bait; unchanged if none would do.

    A shorter path would bring an arrival sooner than was shown.
    """
    if foe.kind.keeps_to_water or bait in foe.path[foe.step :]:
        return foe
    here, aim = foe.cell, foe.path[-1]
    bends = product(_corners(here, bait), _corners(bait, aim))
    paths = (through([here, first, bait, second, aim]) for first, second in bends)
    path = max(paths, key=lambda it: len(set(it)))  # It doubles back as little as it can.
    fits = all(
        -1 <= row + down <= grid.height and -1 <= column + right <= grid.width
        for (row, column), (down, right) in product(path, foe.kind.body)
    )
    is_detour = foe.steps_left < len(path) <= _LONGEST_PATH
    return replace(foe, path=path, step=0) if fits and is_detour else foe


def struck_alone(fleet: Fleet, foe: Foe, blast: Blast, chain: int) -> tuple[Fleet, list[Blow]]:
    """As `Fleet.struck`, but the blast spares every other foe."""
    left, blows = replace(fleet, foes=(foe,)).struck([blast], chain)
    return replace(with_foes_for(fleet, foe, left.foes), numbered=left.numbered), blows


def with_foes_for(fleet: Fleet, foe: Foe, others: Iterable[Foe]) -> Fleet:
    """With the others in that foe's place."""
    place = fleet.foes.index(foe)
    return replace(fleet, foes=(*fleet.foes[:place], *others, *fleet.foes[place + 1 :]))


def _corners(start: Cell, end: Cell) -> tuple[Cell, Cell]:
    return (start[0], end[1]), (end[0], start[1])
