"""The boat, moored on the water nearest to the landing."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.geometry import Region

from roguesweeper.engine.grid import Cell, Grid, Mask
from roguesweeper.ui.board.geometry import NAME_WIDTH, Geometry
from roguesweeper.ui.board.terrain import Terrain
from roguesweeper.ui.look.canvas import Canvas

Sprite = tuple[str, ...]

_BOAT_COLOURS = {"s": "#fdfaf0", "m": "#d9d2c0", "f": "#e5484d", "h": "#a9612e", "k": "#743f1d"}
_SMALL_BOAT = (" s  ", " ss ", "hhhh", " kk ")
_LARGE_BOAT = ("  ff   ", "   s   ", "  mss  ", " mmsss ", "hhhhhhh", " kkkkk ")
_TEXT_BOAT = (" |\\", " |\\", "\\_/", "\\_/")
# What a berth costs, beside the square of its distance from the landing.
_PER_PIXEL_AGROUND, _PER_PIXEL_UNDER_NAMES, _SMALLER_BOAT = 3, 12, 90


class Shore(NamedTuple):
    pixels: Grid
    land: Mask
    beach: Mask


def moor(canvas: Canvas, shore: Shore, geometry: Geometry, terrain: Terrain, at: Cell) -> Region:
    """Draw the boat, and return the characters that it takes."""
    sprites: dict[Sprite, int] = {_SMALL_BOAT if canvas.blocks else _TEXT_BOAT: _SMALLER_BOAT}
    if canvas.blocks and geometry.is_large:
        sprites[_LARGE_BOAT] = 0
    berths = (
        (cost + extra, place, sprite)
        for sprite, extra in sprites.items()
        for cost, place in _berths(shore, geometry, at, len(sprite[0]), len(sprite))
    )
    if (best := min(berths, default=None)) is None:
        return Region()
    _, (top, left), sprite = best
    for pixel_y, line in enumerate(sprite, top):
        for x, part in enumerate(line, left):
            canvas.erase(x, pixel_y // 2)
            if not canvas.blocks:
                canvas.plot(x, pixel_y, terrain.depths[-1])
                canvas.write(x, pixel_y // 2, part, terrain.look.palette.text, "bold")
            elif part != " ":
                canvas.plot(x, pixel_y, _BOAT_COLOURS[part])
    return Region(left, top // 2, len(sprite[0]), len(sprite) // 2)


def _berths(
    shore: Shore, geometry: Geometry, landing: Cell, width: int, height: int
) -> Iterator[tuple[float, Cell]]:
    """Each top left pixel near the landing at which a boat is clear of land, with its cost."""
    pixels = shore.pixels
    footprint = sum((1 << width) - 1 << down * pixels.stride for down in range(height))
    centre_y = geometry.top_pixel(landing[0]) + geometry.cell.height - height * 0.6
    centre_x = geometry.left_of(landing[1]) + (geometry.cell.width - width) / 2
    reach = 2 * geometry.cell.width + width
    tops = (y for y in range(0, pixels.height - height + 1, 2) if abs(y - centre_y) <= reach)
    lefts = [x for x in range(pixels.width - width + 1) if abs(x - centre_x) <= reach]
    for top in tops:
        for left in lefts:
            hull = footprint << pixels.index((top, left))
            if not shore.land & hull:
                under_names = max(0, NAME_WIDTH - left) * height + (2 * width if top == 0 else 0)
                cost = (top - centre_y) ** 2 + (left - centre_x) ** 2
                cost += _PER_PIXEL_AGROUND * (shore.beach & hull).bit_count()
                yield cost + _PER_PIXEL_UNDER_NAMES * under_names, (top, left)
