"""The sea round a board: beach, shallows, waves and the boat, for any coastline."""

from collections.abc import Iterator

from textual.geometry import Region

from roguesweeper.engine.grid import ORTHOGONAL, Cell, Grid, Mask, indices
from roguesweeper.engine.random import scramble
from roguesweeper.ui.board.boat import Shore, moor
from roguesweeper.ui.board.geometry import Geometry
from roguesweeper.ui.board.terrain import Terrain
from roguesweeper.ui.look.canvas import Canvas
from roguesweeper.ui.look.colours import mix

_WAVE_RARITY = 23
_NAME_LINES = 3
"""The names of the columns stand on one of so many lines above the board."""


def paint_sea(
    grid: Grid, geometry: Geometry, terrain: Terrain, landing: Cell | None
) -> tuple[Canvas, Region]:
    """Everything but the cells in sight, and where the boat is. It works on masks of pixels."""
    width, height = geometry.size
    canvas = Canvas(width, height, terrain.depths[-1], terrain.look.blocks)
    pixels = Grid.rectangle(width, 2 * height)
    land = _land_pixels(grid, geometry, pixels)
    bands = list(_bands(land, pixels, geometry, terrain))
    painted = 0
    for colour, band in bands:
        for pixel_y, x in pixels.cells(band & ~painted):
            canvas.pixels[pixel_y][x] = colour
        painted |= band
    near = bands[-2][1] if terrain.look.blocks else bands[1][1]
    # A wave among the names of the columns would read as one of them.
    lines = range(max(0, geometry.y - _NAME_LINES), min(geometry.y, height))
    names = sum(pixels.row(2 * y) for y in lines)
    _waves(canvas, pixels, pixels.grow(pixels.grow(near)) | names, terrain)
    if terrain.look.plain:
        _dotted_shore(canvas, pixels, bands[1][1] & ~land)
    if landing and geometry.shows(landing):
        return canvas, moor(canvas, Shore(pixels, land, bands[1][1]), geometry, terrain, landing)
    return canvas, Region()


def _land_pixels(grid: Grid, geometry: Geometry, pixels: Grid) -> Mask:
    """The land, including what lies in the margins of a board that scrolls."""
    block = (1 << geometry.cell.width) - 1
    lines: dict[int, int] = {}
    land = 0
    for pixel_y in range(pixels.height):
        row = geometry.row_at_pixel(pixel_y)
        if 0 <= row < grid.height and row not in lines:
            columns = indices(grid.row(row) >> row * grid.stride)
            line = sum(block << column * geometry.cell.width for column in columns)
            left = geometry.left_of(0)
            lines[row] = (line << left if left >= 0 else line >> -left) & (1 << pixels.width) - 1
        land |= lines.get(row, 0) << pixel_y * pixels.stride
    return land


def _bands(
    land: Mask, pixels: Grid, geometry: Geometry, terrain: Terrain
) -> Iterator[tuple[str, Mask]]:
    """Colours from the land outward. Each mask holds the ones before it."""
    yield mix(terrain.hidden[0], terrain.depths[-1], 0.55), land
    if not terrain.look.blocks:
        # A pixel is then a whole line high, so the beach has to be as well.
        beach = _whole_lines(pixels.grow(land), pixels)
        yield terrain.depths[0], beach
        return
    reach = _widen(land, pixels, 1 + (geometry.cell.width > 4))
    yield terrain.sand, reach
    for depth, colour in enumerate(terrain.depths[:-1]):
        reach = _widen(reach, pixels, 1 + depth // 2 + geometry.is_large)
        reach |= pixels.grow(reach & _scatter(pixels, depth)) if depth else 0
        yield colour, _whole_lines(reach, pixels)


def _whole_lines(mask: Mask, pixels: Grid) -> Mask:
    """With both pixels of each character, so that the sea is not strewn with half blocks."""
    upper = sum(pixels.row(pixel_y) for pixel_y in range(0, pixels.height, 2))
    return mask | pixels.shift(mask & upper, (1, 0)) | pixels.shift(mask & ~upper, (-1, 0))


def _widen(mask: Mask, pixels: Grid, steps: int) -> Mask:
    """Grown by a cross and a square in turn, which rounds the corners."""
    for step in range(steps):
        mask = pixels.grow(mask) if step % 2 else mask | pixels.spread(mask, ORTHOGONAL)
    return mask


def _scatter(pixels: Grid, salt: int) -> Mask:
    """Patches of pixels, always the same, that make the edge of the shallows uneven."""
    patches = 0
    for top in range(0, pixels.height, 3):
        lefts = (x for x in range(0, pixels.width, 4) if scramble(salt + top * 997 + x) % 5 < 2)
        line = sum(0b1111 << x for x in lefts) & (1 << pixels.width) - 1
        patches |= sum(line << (top + down) * pixels.stride for down in range(3))
    return patches & pixels.land


def _waves(canvas: Canvas, pixels: Grid, keep_off: Mask, terrain: Terrain) -> None:
    for y in range(canvas.height):
        line = keep_off >> 2 * y * pixels.stride | keep_off >> (2 * y + 1) * pixels.stride
        for x in range(y % 2 * 2, canvas.width, 4):
            roll = scramble(y * 1009 + x) % _WAVE_RARITY
            if roll < 3 and not line >> x & 1:
                canvas.write(x, y, ("~", "~~", "≈")[roll], terrain.wave)


def _dotted_shore(canvas: Canvas, pixels: Grid, beach: Mask) -> None:
    for pixel_y, x in pixels.cells(beach):
        if pixel_y % 2:
            canvas.write(x, pixel_y // 2, "~", "#00cdcd")
