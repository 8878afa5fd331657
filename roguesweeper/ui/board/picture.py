"""A small board as still text, for legends and worked examples."""

from textual.content import Content

from roguesweeper.engine.view import View
from roguesweeper.ui.board.faces import Face, face_of
from roguesweeper.ui.board.geometry import SMALL, SPACED
from roguesweeper.ui.board.layers import State, Trait, board_layers, has_long_clues
from roguesweeper.ui.board.overlay import Overlay, Scenery
from roguesweeper.ui.board.terrain import terrain
from roguesweeper.ui.look.themes import Look


def picture(
    view: View, look: Look, overlay: Overlay | None = None, scenery: Scenery | None = None
) -> Content:
    """With narrow cells, and no sea round it. No clue is dimmed."""
    layers = dict(board_layers(view, overlay or Overlay()))
    del layers[State.FINISHED]
    colours = terrain(look, scenery or Scenery())
    width = cell_width(view)

    def drawn(row: int, column: int) -> Content:
        if (row, column) not in view.grid:
            return _content(Face("~", colours.wave, colours.depths[-1]), width)
        bit = view.grid.bit((row, column))
        traits = tuple(trait for trait, cells in layers.items() if cells & bit)
        return _content(face_of(traits, colours, (row + column) % 2, width), width)

    return Content("\n").join(
        Content.assemble(*(drawn(row, column) for column in range(view.width)))
        for row in range(view.height)
    )


def cell_width(view: View) -> int:
    return (SPACED if has_long_clues(view) else SMALL).width


def swatch(look: Look, *traits: Trait) -> Content:
    """One cell with those traits."""
    return _content(face_of(traits, terrain(look, Scenery()), 0, SPACED.width), SPACED.width)


def _content(face: Face, width: int) -> Content:
    return Content.styled(face.line(width), f"{face.attributes} {face.ink} on {face.paper}")
