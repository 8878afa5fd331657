"""A small board as still text, for legends and worked examples."""

from collections.abc import Sequence
from itertools import groupby

from textual.content import Content

from roguesweeper.engine.grid import Cell
from roguesweeper.engine.view import View
from roguesweeper.foes.fleet import Foe
from roguesweeper.ui.board.faces import Face, face_of
from roguesweeper.ui.board.geometry import SMALL, SPACED
from roguesweeper.ui.board.layers import State, Trait, board_layers, has_long_clues
from roguesweeper.ui.board.overlay import Overlay, Scenery
from roguesweeper.ui.board.pieces import Piece, pieces_of
from roguesweeper.ui.board.terrain import terrain
from roguesweeper.ui.board.tiles import Spot, tile_of
from roguesweeper.ui.look.themes import Look


def picture(
    view: View, look: Look, overlay: Overlay | None = None, scenery: Scenery | None = None
) -> Content:
    """With narrow cells, and no sea round it but for what foes use. No clue is dimmed."""
    overlay = overlay or Overlay()
    layers, pieces = dict(board_layers(view, overlay)), pieces_of(overlay)
    del layers[State.FINISHED]
    colours = terrain(look, scenery or Scenery())
    width = cell_width(view, overlay)

    def drawn(cell: Cell) -> Content:
        face = Face.of_water(colours, "" if cell in pieces else "~")
        if cell in view.grid:
            bit = view.grid.bit(cell)
            traits = tuple(trait for trait, cells in layers.items() if cells & bit)
            face = face_of(traits, colours, sum(cell) % 2, width)
        return _content(tile_of(face, pieces.get(cell, ()), colours, width))

    corners = (0, 0), (view.height - 1, view.width - 1)
    used = [*corners, *(it for foe in overlay.fleet.foes for it in _way_ahead(foe))]
    rows, columns = (range(min(side), max(side) + 1) for side in zip(*used, strict=True))
    return Content("\n").join(
        Content.assemble(*(drawn((row, column)) for column in columns)) for row in rows
    )


def cell_width(view: View, overlay: Overlay | None = None) -> int:
    has_foes = overlay and (overlay.fleet.foes or overlay.shot)
    return (SPACED if has_foes or has_long_clues(view) else SMALL).width


def swatch(look: Look, *traits: Trait, pieces: Sequence[Piece] = ()) -> Content:
    """One cell with those traits, and those pieces on it."""
    colours = terrain(look, Scenery())
    face = face_of(traits, colours, 0, SPACED.width)
    return _content(tile_of(face, pieces, colours, SPACED.width))


def water_swatch(look: Look, *pieces: Piece) -> Content:
    colours = terrain(look, Scenery())
    return _content(tile_of(Face.of_water(colours), pieces, colours, SPACED.width))


def _way_ahead(foe: Foe) -> tuple[Cell, ...]:
    return (*foe.cells, *foe.path_ahead)


def _content(spots: Sequence[Spot]) -> Content:
    runs = groupby(spots, key=lambda it: f"{it.attributes} {it.ink} on {it.paper}")
    return Content.assemble(*(("".join(it.character for it in run), style) for style, run in runs))
