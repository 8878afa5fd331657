"""Turns a board's layers and its sea into lines of characters."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from textual.geometry import Region

from roguesweeper.engine.grid import Cell, Grid
from roguesweeper.ui.board.edges import Label
from roguesweeper.ui.board.faces import face_of
from roguesweeper.ui.board.geometry import Geometry
from roguesweeper.ui.board.layers import Layers, Trait, differences
from roguesweeper.ui.board.sea import paint_sea
from roguesweeper.ui.board.terrain import Terrain
from roguesweeper.ui.look.canvas import Glyph, pen, two_pixels
from roguesweeper.ui.look.colours import BLACK, legible, mix


class _Tile(NamedTuple):
    paper: str
    text: list[Glyph]
    rest: list[Glyph]
    """Any line of the cell but the one with its text."""


class Painter:
    """Draws one board at one size and scroll, and remembers what has not changed."""

    def __init__(
        self, grid: Grid, geometry: Geometry, terrain: Terrain, landing: Cell | None
    ) -> None:
        self.geometry, self.terrain = geometry, terrain
        self._grid = grid
        self._sea, self.boat = paint_sea(grid, geometry, terrain, landing)
        self._sea_lines = [self._sea.glyphs(y) for y in range(geometry.size.height)]
        self._columns = {
            row: [column for column in geometry.columns if (row, column) in grid]
            for row in geometry.rows
        }
        self._in_sight = grid.mask((row, c) for row, line in self._columns.items() for c in line)
        self._layers: Layers = {}
        self._labels: set[Label] = set()
        self._labels_on: dict[int, list[Label]] = {}
        self._tiles: dict[Cell, _Tile] = {}
        self._tile_for: dict[tuple[tuple[Trait, ...], int], _Tile] = {}

    def update(self, layers: Layers, labels: Iterable[Label]) -> list[Region]:
        """Take the new state, and return the regions that it changes."""
        changed = self._grid.cells(differences(self._layers, layers) & self._in_sight)
        for cell in changed:
            self._tiles.pop(cell, None)
        self._layers = {trait: cells for trait, cells in layers.items() if cells}
        labels = set(labels)
        rewritten = [label.region for label in labels ^ self._labels]
        self._labels, self._labels_on = labels, defaultdict(list)
        for label in labels:
            self._labels_on[label.y].append(label)
        return [*map(self.geometry.region, changed), *rewritten]

    def line(self, y: int) -> list[Glyph]:
        geometry, width = self.geometry, self.geometry.cell.width
        line = self._sea_lines[y].copy()
        upper, lower = geometry.row_at_pixel(2 * y), geometry.row_at_pixel(2 * y + 1)
        if upper == lower:
            has_text = y == geometry.text_line(upper)
            for column in self._columns.get(upper, ()):
                x = geometry.left_of(column)
                tile = self._tile((upper, column))
                line[x : x + width] = tile.text if has_text else tile.rest
        else:
            self._seam(line, y, upper, lower)
        for label in sorted(self._labels_on.get(y, ())):
            self._write(line, label)
        return line[: geometry.size.width]

    def _seam(self, line: list[Glyph], y: int, *rows: int) -> None:
        """A line whose upper half belongs to one row of cells and lower half to the next."""
        width = self.geometry.cell.width
        halves = [self._sea.pixels[2 * y].copy(), self._sea.pixels[2 * y + 1].copy()]
        for half, row in zip(halves, rows, strict=True):
            for column in self._columns.get(row, ()):
                x = self.geometry.left_of(column)
                half[x : x + width] = [self._tile((row, column)).paper] * width
        span = slice(self.geometry.x, self.geometry.right)
        for x, pair in enumerate(zip(halves[0][span], halves[1][span], strict=True), span.start):
            line[x] = two_pixels(*pair, True)

    def _write(self, line: list[Glyph], label: Label) -> None:
        palette = self.terrain.look.palette
        for x, character in enumerate(label.text, label.x):
            hides_the_boat = character == " " and self.boat.contains(x, label.y)
            if not 0 <= x < self._sea.width or (hides_the_boat and not label.filled):
                continue
            paper = self._sea.paper(x, label.y)
            if label.filled:
                line[x] = character, pen(self.terrain.tone(label.tone), BLACK, "bold reverse")
            elif label.tone == "muted":
                line[x] = character, pen(legible(mix(palette.text, paper, 0.5), paper), paper)
            else:
                ink = legible(getattr(palette, label.tone), paper)
                line[x] = character, pen(ink, paper, "bold")

    def _tile(self, cell: Cell) -> _Tile:
        if cell not in self._tiles:
            bit = self._grid.bit(cell)
            traits = tuple(trait for trait, cells in self._layers.items() if cells & bit)
            key = traits, sum(cell) % 2
            if key not in self._tile_for:
                self._tile_for[key] = self._new_tile(*key)
            self._tiles[cell] = self._tile_for[key]
        return self._tiles[cell]

    def _new_tile(self, traits: tuple[Trait, ...], check: int) -> _Tile:
        width = self.geometry.cell.width
        face = face_of(traits, self.terrain, check, width)
        style = pen(face.ink, face.paper, face.attributes)
        plain = pen(face.ink, face.paper, "reverse" if "reverse" in face.attributes else "")
        return _Tile(face.paper, [(c, style) for c in face.line(width)], [(" ", plain)] * width)
