"""Coastlines: a rectangle with its corners worn away and water bitten out of it.

Only arithmetic and square roots are used, which every system rounds alike.
"""

from __future__ import annotations

from collections.abc import Callable
from math import ceil, floor, sqrt

from roguesweeper.engine.grid import ORTHOGONAL, Grid, Mask
from roguesweeper.engine.random import Rng
from roguesweeper.generator.recipe import Shape

_TRIES = 30
_LEAST_LAND_PERCENT = 55
_LEAST_INLAND_PERCENT = 25
_NARROWEST_NECK = 3


def coastline(shape: Shape, width: int, height: int, rng: Rng) -> Grid:
    """An island in one piece that reaches every side of its rectangle."""
    frame = Grid.rectangle(width, height)
    if shape is Shape.RECTANGLE:
        return frame
    for attempt in range(_TRIES):
        sea = _Sea(frame, rng)
        # A rectangle too small for its shape's feature is left with worn corners alone.
        feature = _FEATURES[shape](sea) if attempt < _TRIES * 2 // 3 else 0
        grid = Grid(width, height, _smoothed(frame, frame.land & ~(sea.corners() | feature)))
        if _is_sound(grid, frame):
            return grid
    return frame


def outer_coast(grid: Grid) -> Mask:
    """The coast that faces the open sea, and not a lagoon."""
    frame = Grid.rectangle(grid.width, grid.height)
    sea = _joined(frame, frame.coast, frame.land & ~grid.land)
    return (frame.spread(sea, ORTHOGONAL) | frame.coast) & grid.land


class _Sea:
    """Cuts water out of a rectangle. Places and sizes are in cells, from its top left corner."""

    def __init__(self, frame: Grid, rng: Rng) -> None:
        self._frame, self._rng = frame, rng
        self._width, self._height = frame.width, frame.height

    def corners(self) -> Mask:
        water = 0
        for bottom in (False, True):
            for right in (False, True):
                across = self._width * self._between(0.2, 0.48)
                down = self._height * self._between(0.2, 0.48)
                x = self._width - across if right else across
                y = self._height - down if bottom else down
                columns = (x, self._width) if right else (0, x)
                rows = range(round(y), self._height) if bottom else range(round(y))
                corner = sum(self._span(row, *columns) for row in rows)
                water |= corner & ~self._oval(x, y, across, down)
        return water

    def coves(self) -> Mask:
        return self._bites(self._rng.between(1, 3), 0.07, 0.12)

    def bays(self) -> Mask:
        return self._bites(self._rng.between(2, 3), 0.17, 0.32)

    def lagoon(self) -> Mask:
        x = self._width * self._between(0.42, 0.58)
        y = self._height * self._between(0.45, 0.55)
        across = max(1.0, self._width * self._between(0.14, 0.21))
        down = max(0.8, self._height * self._between(0.13, 0.19))
        lobe = self._oval(x + across * self._between(-1, 1), y + self._between(-1, 1), 1.3, 1.1)
        return self._oval(x, y, across, down) | lobe | self._bites(1, 0.07, 0.1)

    def neck(self) -> Mask:
        wide = self._width >= self._height
        breadth = min(self._width, self._height)
        water = 1 - max(_NARROWEST_NECK + 0.5, breadth * 0.36) / breadth
        share, middle = self._between(0.35, 0.65), self._between(0.42, 0.58)
        return self._bite(0 if wide else 2, middle, 0.14, water * share) | self._bite(
            1 if wide else 3, middle + self._between(-0.05, 0.05), 0.14, water * (1 - share)
        )

    def crescent(self) -> Mask:
        side = self._rng.below(2) + (0 if self._width >= self._height else 2)
        return self._bite(
            side, self._between(0.45, 0.55), self._between(0.19, 0.25), self._between(0.45, 0.56)
        )

    def _bites(self, count: int, shallowest: float, deepest: float) -> Mask:
        water = 0
        for side in self._rng.sample(range(4), count):
            along, breadth = self._between(0.3, 0.7), self._between(0.11, 0.18)
            water |= self._bite(side, along, breadth, self._between(shallowest, deepest))
        return water

    def _bite(self, side: int, along: float, breadth: float, depth: float) -> Mask:
        """Half an oval on the top, bottom, left or right side, measured in parts of the frame."""
        width, height = self._width, self._height
        if side < 2:
            return self._oval(width * along, height * side, width * breadth, height * depth)
        return self._oval(width * (side - 2), height * along, width * depth, height * breadth)

    def _oval(self, x: float, y: float, across: float, down: float) -> Mask:
        cells = 0
        for row in range(self._height):
            if abs(rise := row + 0.5 - y) < down:
                half = across * sqrt(1 - rise * rise / (down * down))
                cells |= self._span(row, x - half, x + half)
        return cells

    def _span(self, row: int, left: float, right: float) -> Mask:
        """The cells of a row whose middles lie between those places."""
        first, last = max(0, ceil(left - 0.5)), min(self._width - 1, floor(right - 0.5))
        return (1 << max(0, last - first + 1)) - 1 << row * self._frame.stride + first

    def _between(self, low: float, high: float) -> float:
        return low + (high - low) * self._rng.fraction()


_FEATURES: dict[Shape, Callable[[_Sea], Mask]] = {
    Shape.ROUND: _Sea.coves,
    Shape.BAYS: _Sea.bays,
    Shape.LAGOON: _Sea.lagoon,
    Shape.NECK: _Sea.neck,
    Shape.CRESCENT: _Sea.crescent,
}


def _smoothed(frame: Grid, land: Mask) -> Mask:
    """Without spits one cell wide, along which no clue could lead."""
    pairs = land & land >> 1
    squares = pairs & pairs >> frame.stride
    squares |= squares << 1
    return squares | squares << frame.stride


def _is_sound(grid: Grid, frame: Grid) -> bool:
    land = grid.land
    sides = (grid.row(0), grid.row(grid.height - 1), grid.column(0), grid.column(grid.width - 1))
    roomy = land.bit_count() * 100 >= frame.land.bit_count() * _LEAST_LAND_PERCENT
    # Inland cells hang together only if every neck is three cells wide.
    inland = land & ~grid.coast
    whole = grid.flood(inland & -inland, inland) == inland
    solid = inland.bit_count() * 100 >= land.bit_count() * _LEAST_INLAND_PERCENT
    return roomy and solid and all(sides) and whole and _joined(grid, land & -land, land) == land


def _joined(grid: Grid, start: Mask, within: Mask) -> Mask:
    """The part of `within` that is joined to `start` side by side."""
    reached = start & within
    while further := grid.spread(reached, ORTHOGONAL) & within & ~reached:
        reached |= further
    return reached
