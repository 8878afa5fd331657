"""The panel beside a Classic board. It is shown only where it takes nothing from the board."""

from textual.content import Content
from textual.geometry import Size

from roguesweeper.engine.clues import Clue
from roguesweeper.engine.grid import Grid
from roguesweeper.ui.board.geometry import MARGINS, Geometry
from roguesweeper.ui.board.layers import Mine, State, Trait
from roguesweeper.ui.board.overlay import Light
from roguesweeper.ui.board.picture import swatch
from roguesweeper.ui.classic import report
from roguesweeper.ui.classic.session import ClassicSession
from roguesweeper.ui.game import game_of
from roguesweeper.ui.widgets.text import Text

_NARROW, _WIDE = 25, 37
_FRAME = Size(4, 2)
_SYMBOLS: dict[tuple[Trait, ...], str] = {
    (): "not dug",
    (Clue.exact(2),): "2 mines around",
    (Clue.exact(2), State.FINISHED): "a finished clue",
    (State.FLAG,): "your flag",
    (Light.SAFE,): "proved safe",
    (Light.MINE,): "a proved mine",
    (Mine.plain(),): "a mine",
    (State.WRONG_FLAG,): "a wrong flag",
}


class SidePanel(Text):
    DEFAULT_CSS = "SidePanel { height: 100%; background: $surface; }"

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._room = Size()

    def fit_beside_board(self, space: Size, grid: Grid, roomy: bool) -> None:
        """Take the widest width that leaves the board as large as it would be alone, or hide."""
        game = game_of(self)

        def shown(width: int) -> tuple[Size, range]:
            size = space.with_width(space.width - width)
            geometry = Geometry.fit(
                grid, size, MARGINS, game.settings.large_cells, game.look.blocks
            )
            return geometry.cell, geometry.columns

        widths = (_WIDE, _NARROW) if roomy else (_NARROW,)
        width = next((width for width in widths if shown(width) == shown(0)), 0)
        self.display, self.styles.width = bool(width), width
        self._room = space.with_width(width) - _FRAME

    def show_figures(self, session: ClassicSession) -> None:
        if not self._room:
            return
        figures = report.figures(session.game, session.best_times, session.place, self._room.width)
        look = game_of(self).look
        legend = [Content.styled("\nSymbols", "bold $primary")] + [
            Content.assemble(swatch(look, *traits), " ", (words, "$muted"))
            for traits, words in _SYMBOLS.items()
        ]
        both = Content("\n").join([figures, *legend])
        self.show(both if both.plain.count("\n") < self._room.height else figures)
