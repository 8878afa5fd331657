"""Paths that a foe might be given. They are simple, so that one can be read at a glance."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

from roguesweeper.engine.grid import AROUND, ORTHOGONAL, Cell, Grid
from roguesweeper.engine.random import Rng
from roguesweeper.foes.kinds import FoeKind

T = TypeVar("T")
Path = tuple[Cell, ...]


class Waters:
    """The water that touches an island. Every foe comes out of it."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._starts: dict[tuple[Cell, int], list[Cell]] = {}
        self._coastings: dict[Cell, list[Path]] = {}

    @cached_property
    def shore(self) -> list[Cell]:
        """That of the open sea, and not of a lagoon. It may lie one cell off the board."""
        grid = self._grid
        frame = {(r, c) for r in range(-1, grid.height + 1) for c in range(-1, grid.width + 1)}
        land = set(grid.cells(grid.land))
        touching = {(r + down, c + right) for r, c in land for down, right in AROUND}
        return sorted(touching.intersection(_ways_to((-1, -1), frame - land)))

    def beside(self, cell: Cell) -> list[Cell]:
        return [other for other in self.shore if distance(other, cell) == 1]

    def path_to(self, aim: Cell, kind: FoeKind, steps: int, rng: Rng) -> Path:
        """One as near to so many steps as the island allows; empty if the kind fits on none."""
        if kind.keeps_to_water:
            paths = self._coasting(aim)
            path = rng.choice(_nearest(paths, [len(it) - 1 for it in paths], steps))
        else:
            if (aim, steps) not in self._starts:
                lengths = [distance(it, aim) for it in self.shore]
                self._starts[aim, steps] = _nearest(self.shore, lengths, steps)
            path = _with_two_bends(rng.choice(self._starts[aim, steps]), aim, rng)
        path = tuple(path[next((n for n, it in enumerate(path) if self._fits(it, kind)), 0) :])
        return path if len(path) > 2 and all(self._fits(cell, kind) for cell in path) else ()

    def _coasting(self, aim: Cell) -> list[Path]:
        """The shortest way there by water, from each cell of the shore."""
        if aim not in self._coastings:
            onward = _ways_to(aim, set(self.shore))
            self._coastings[aim] = [_followed(start, onward) for start in onward]
        return self._coastings[aim]

    def _fits(self, cell: Cell, kind: FoeKind) -> bool:
        """Whether the whole body is on the board, or no more than one cell off it."""
        rows, columns = range(-1, self._grid.height + 1), range(-1, self._grid.width + 1)
        return all(row in rows and column in columns for row, column in kind.cells_at(cell))


def distance(one: Cell, other: Cell) -> int:
    """In a foe's steps."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def through(corners: Sequence[Cell]) -> Path:
    """Every cell from corner to corner. Each must share a row or a column with the last."""
    path = [corners[0]]
    for row, column in corners[1:]:
        while (last := path[-1]) != (row, column):
            down, right = _sign(row - last[0]), _sign(column - last[1])
            path.append((last[0] + down, last[1] + (0 if down else right)))
    return tuple(path)


def _with_two_bends(start: Cell, end: Cell, rng: Rng) -> Path:
    if rng.below(2):
        row = rng.between(*sorted((start[0], end[0])))
        return through([start, (row, start[1]), (row, end[1]), end])
    column = rng.between(*sorted((start[1], end[1])))
    return through([start, (start[0], column), (end[0], column), end])


def _ways_to(end: Cell, within: set[Cell]) -> dict[Cell, Cell]:
    """For each cell that is joined to the end, the next on a shortest way there."""
    onward, queue = {end: end}, [end]
    for row, column in queue:
        for down, right in ORTHOGONAL:
            if (beside := (row + down, column + right)) in within and beside not in onward:
                onward[beside] = row, column
                queue.append(beside)
    return onward


def _followed(start: Cell, onward: dict[Cell, Cell]) -> Path:
    path = [start]
    while onward[path[-1]] != path[-1]:
        path.append(onward[path[-1]])
    return tuple(path)


def _nearest(items: Sequence[T], lengths: Sequence[int], wanted: int) -> list[T]:
    least = min(abs(length - wanted) for length in lengths)
    return [it for it, length in zip(items, lengths, strict=True) if abs(length - wanted) == least]


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
