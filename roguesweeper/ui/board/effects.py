"""Short animations, as frames of glowing cells. They tint what is already drawn in full."""

from itertools import zip_longest

from roguesweeper.engine.grid import Grid, Mask
from roguesweeper.ui.board.layers import Glow

Frame = dict[Glow, Mask]

FRAME_SECONDS = 1 / 25
_MOST_RINGS = 7


def ripple(grid: Grid, origin: Mask, cells: Mask) -> list[Frame]:
    """A wave that runs through a cascade. A single cell has none."""
    rings = _rings(grid, origin & cells, cells)
    if len(rings) < 2:
        return []
    stride = -(-len(rings) // _MOST_RINGS)
    merged = [sum(rings[start : start + stride]) for start in range(0, len(rings), stride)]
    return _wave(merged, "sand", (0.45, 0.2))


def burst(grid: Grid, origin: Mask, tone: str, radius: int) -> list[Frame]:
    """Rings that spread from a cell and fade."""
    reach = origin
    for _ in range(radius):
        reach = grid.grow(reach)
    return _wave(_rings(grid, origin, reach), tone, (0.8, 0.6, 0.4, 0.2))


def pulse(cells: Mask) -> list[Frame]:
    """Cells that flare together, and fade."""
    return _wave([cells], "sand", (0.5, 0.9, 0.9, 0.7, 0.5, 0.3, 0.15))


def together(first: list[Frame], second: list[Frame]) -> list[Frame]:
    empty: Frame = {}
    return [
        {glow: one.get(glow, 0) | other.get(glow, 0) for glow in one | other}
        for one, other in zip_longest(first, second, fillvalue=empty)
    ]


def _rings(grid: Grid, origin: Mask, within: Mask) -> list[Mask]:
    rings, ring = [], origin
    while ring:
        rings.append(ring)
        within &= ~ring
        ring = grid.grow(ring) & within
    return rings


def _wave(rings: list[Mask], tone: str, fading: tuple[float, ...]) -> list[Frame]:
    frames: list[Frame] = [{} for _ in range(len(rings) + len(fading) - 1)]
    for start, ring in enumerate(rings):
        for age, strength in enumerate(fading):
            frames[start + age][Glow(tone, strength)] = ring
    return frames
