"""Turns a board's layers and its sea into lines of characters."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from textual.geometry import Region

from roguesweeper.engine.grid import Cell, Grid
from roguesweeper.ui.board.edges import Label
from roguesweeper.ui.board.faces import Face, face_of
from roguesweeper.ui.board.geometry import Geometry
from roguesweeper.ui.board.layers import Layers, Trait, differences
from roguesweeper.ui.board.pieces import Flash, Limb, Piece, Pieces, Token
from roguesweeper.ui.board.sea import paint_sea
from roguesweeper.ui.board.terrain import Terrain
from roguesweeper.ui.board.tiles import Spot, tile_of
from roguesweeper.ui.look.canvas import Glyph, pen, two_pixels
from roguesweeper.ui.look.colours import BLACK, legible, mix


class _Tile(NamedTuple):
    text: list[Glyph]
    rest: tuple[list[Glyph], list[Glyph]]
    """The lines of a tall cell that lie above its text, and below."""
    papers: tuple[list[str], list[str]]
    """Their colours, column by column."""

    @classmethod
    def of(cls, spots: list[Spot]) -> "_Tile":
        papers = [it.above or it.paper for it in spots], [it.below or it.paper for it in spots]
        above, below = (list(map(_blank, spots, side)) for side in papers)
        text = [(it.character, pen(it.ink, it.paper, it.attributes)) for it in spots]
        return cls(text, (above, below), papers)


def _blank(spot: Spot, paper: str) -> Glyph:
    is_reversed = "reverse" in spot.attributes and not spot.above
    return " ", pen(spot.ink, paper, "reverse" if is_reversed else "")


class _Afloat(NamedTuple):
    """The pieces on one cell of water. Off its line of text, the sea shows where it is unlit."""

    place: Region
    tile: _Tile
    water: str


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
        self._tile_for: dict[tuple[tuple[Trait, ...], int, tuple[Piece, ...]], _Tile] = {}
        self._pieces: Pieces = {}
        self._afloat: defaultdict[int, dict[int, _Afloat]] = defaultdict(dict)
        """By row and column."""

    def update(self, layers: Layers, labels: Iterable[Label], pieces: Pieces) -> list[Region]:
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
        return [*map(self.geometry.region, changed), *rewritten, *self._place(pieces)]

    def line(self, y: int) -> list[Glyph]:
        geometry, width = self.geometry, self.geometry.cell.width
        line = self._sea_lines[y].copy()
        upper, lower = geometry.row_at_pixel(2 * y), geometry.row_at_pixel(2 * y + 1)
        if upper == lower:
            text_line = geometry.text_line(upper)
            for column in self._columns.get(upper, ()):
                x = geometry.left_of(column)
                tile = self._tile((upper, column))
                line[x : x + width] = tile.text if y == text_line else tile.rest[y > text_line]
        else:
            self._seam(line, y, upper, lower)
        for label in sorted(self._labels_on.get(y, ())):
            self._write(line, label)
        row = {geometry.y - 1: -1, geometry.bottom: self._grid.height}.get(y, upper)
        if upper == lower or row != upper:
            for afloat in self._afloat[row].values():
                self._float(line, y, afloat, is_tall=row in geometry.rows)
        return line[: geometry.size.width]

    def _place(self, pieces: Pieces) -> Iterator[Region]:
        before, self._pieces = self._pieces, pieces
        for cell in () if pieces is before else before.keys() | pieces.keys():
            if before.get(cell) == pieces.get(cell):
                continue
            place = self.geometry.text_region(self._grid, cell)
            if not place or place.y >= self.geometry.size.height:
                continue
            self._tiles.pop(cell, None)
            self._afloat[cell[0]].pop(cell[1], None)
            if cell not in self._grid:
                self._launch(cell, place, pieces.get(cell, ()))
            yield self.geometry.region(cell).union(place)

    def _launch(self, cell: Cell, place: Region, pieces: tuple[Piece, ...]) -> None:
        """A foe may hide the boat, but its path and a blast pass behind it."""
        if place.overlaps(self.boat):
            pieces = tuple(it for it in pieces if isinstance(it, Token | Limb | Flash))
        if not pieces:
            return
        water = Face.of_water(self.terrain)
        spots = tile_of(water, pieces, self.terrain, place.width)
        self._afloat[cell[0]][cell[1]] = _Afloat(place, _Tile.of(spots), water.paper)

    def _float(self, line: list[Glyph], y: int, afloat: _Afloat, is_tall: bool) -> None:
        place, tile, water = afloat
        if y != place.y and not is_tall:
            return
        glyphs = tile.text if y == place.y else tile.rest[y > place.y]
        papers = tile.papers[y > place.y]
        for x, (glyph, paper) in enumerate(zip(glyphs, papers, strict=True), place.x):
            if y == place.y or paper != water:
                line[x] = glyph

    def _seam(self, line: list[Glyph], y: int, *rows: int) -> None:
        """A line whose upper half belongs to one row of cells and lower half to the next."""
        geometry, width = self.geometry, self.geometry.cell.width
        halves = [self._sea.pixels[2 * y].copy(), self._sea.pixels[2 * y + 1].copy()]
        touched = set(range(geometry.x, geometry.right))
        for half, row, is_below in zip(halves, rows, (True, False), strict=True):
            for column in self._columns.get(row, ()):
                x = geometry.left_of(column)
                half[x : x + width] = self._tile((row, column)).papers[is_below]
            for place, tile, water in self._afloat[row].values():
                for x, paper in enumerate(tile.papers[is_below], place.x):
                    if paper != water and geometry.y <= y < geometry.bottom:
                        half[x] = paper
                        touched.add(x)
        for x in touched:
            line[x] = two_pixels(halves[0][x], halves[1][x], True)

    def _write(self, line: list[Glyph], label: Label) -> None:
        palette = self.terrain.look.palette
        for x, character in enumerate(label.text, label.x):
            hides_the_boat = character == " " and self.boat.contains(x, label.y)
            if not 0 <= x < self._sea.width or (hides_the_boat and not label.filled):
                continue
            paper = self._sea.paper(x, label.y)
            if label.filled:
                colour = label.colour or self.terrain.tone(label.tone)
                line[x] = character, pen(colour, BLACK, "bold reverse")
            elif label.tone == "muted":
                line[x] = character, pen(legible(mix(palette.text, paper, 0.5), paper), paper)
            else:
                ink = legible(getattr(palette, label.tone), paper)
                line[x] = character, pen(ink, paper, "bold")

    def _tile(self, cell: Cell) -> _Tile:
        if cell not in self._tiles:
            bit = self._grid.bit(cell)
            traits = tuple(trait for trait, cells in self._layers.items() if cells & bit)
            key = traits, sum(cell) % 2, self._pieces.get(cell, ())
            if key not in self._tile_for:
                self._tile_for[key] = self._new_tile(*key)
            self._tiles[cell] = self._tile_for[key]
        return self._tiles[cell]

    def _new_tile(self, traits: tuple[Trait, ...], check: int, pieces: tuple[Piece, ...]) -> _Tile:
        width = self.geometry.cell.width
        face = face_of(traits, self.terrain, check, width)
        return _Tile.of(tile_of(face, pieces, self.terrain, width))
