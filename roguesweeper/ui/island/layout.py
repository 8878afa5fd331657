"""How the island screen shares its room between the board, the panel and the lines below."""

from textual.containers import Container, Horizontal, Vertical
from textual.geometry import clamp

from roguesweeper.ui.board.geometry import MARGINS, WITH_TALLIES
from roguesweeper.ui.board.widget import BoardWidget
from roguesweeper.ui.game import game_of
from roguesweeper.ui.island.journal import Journal
from roguesweeper.ui.island.scoreboard import LARGE_HEIGHT, SMALL_HEIGHT
from roguesweeper.ui.kit.screen import ROOMY, layout_size
from roguesweeper.ui.widgets.drawn import Lines

_PANEL, _WIDE_PANEL = 26, (29, 42)
_LARGE_CELL, _LEAST_BOARD = 4, 70
_BELOW, _ROOMY_BELOW = 4, 5
_BARS = 2
"""The status line and the key bar."""


class IslandLayout(Container):
    """The lines below lie on a layer of their own, so that growing never moves a cell."""

    DEFAULT_CSS = """
    IslandLayout #panel { height: 1fr; padding: 0 1; background: $surface; }
    IslandLayout #score { padding: 0 1; background: $surface; }
    IslandLayout #below { layer: cover; dock: bottom; background: $background; }
    IslandLayout #cell { height: 1; padding: 0 1; background: $panel; }
    IslandLayout #journal { height: 1fr; padding: 0 1; }
    """

    def __init__(
        self, board: BoardWidget, score: Lines | None, panel: Lines, cell: Lines, journal: Journal
    ) -> None:
        self._board, self._score, self._panel, self._journal = board, score, panel, journal
        self._sea = Vertical(*([score] if score else []), board)
        self._below = Vertical(cell, journal, id="below")
        super().__init__(Horizontal(self._sea, panel), self._below)
        self._arranged_for: object = None

    def on_mount(self) -> None:
        self.fit()

    def on_resize(self) -> None:
        self.fit()
        self.call_after_refresh(self.fit)

    def fit(self) -> None:
        """Free unless the window or the length of the message has changed."""
        width, height = layout_size(self)
        roomy = width >= ROOMY[0] and height >= ROOMY[1]
        below = _ROOMY_BELOW if roomy else _BELOW
        rise = clamp(self._journal.lines_needed() + 1 - below, 0, self._open_water())
        terms = width, height, rise, self._board.view.grid, bool(self._board.view.tallies)
        if terms == self._arranged_for:
            return
        self._arranged_for = terms
        if self._score:
            lines = self._score_lines(height - _BARS - below, roomy)
            self._score.styles.height, self._score.display = lines, lines > 0
            self._panel.redraw()
        panel = clamp(self._spare_width(width), *_WIDE_PANEL) if width >= ROOMY[0] else _PANEL
        self._sea.styles.margin = 0, 0, below, 0
        self._panel.styles.width = panel
        self._panel.styles.margin = 0, 0, 0 if roomy else below, 0
        # A margin would do for this too, but the row would take it from the board as well.
        self._panel.styles.padding = 0, 1, 0 if roomy else rise, 1
        self._below.styles.width = width - panel if roomy else width
        self._below.styles.height = below + rise

    def _score_lines(self, room: int, roomy: bool) -> int:
        """The scoreboard never makes the board scroll, and is large only beside large cells."""
        view = self._board.view
        margins = WITH_TALLIES if view.tallies else MARGINS
        spare = room - margins.top - margins.bottom - view.height
        if roomy and game_of(self).look.blocks and spare - view.height > LARGE_HEIGHT:
            return LARGE_HEIGHT
        return SMALL_HEIGHT if spare >= SMALL_HEIGHT else 0

    def _spare_width(self, width: int) -> int:
        """What the board does not need for large cells."""
        cells = max(_LEAST_BOARD, _LARGE_CELL * self._board.view.width)
        return width - WITH_TALLIES.left - WITH_TALLIES.right - cells

    def _open_water(self) -> int:
        """The lines at the foot of the board that a long message may cover."""
        board = self._board
        if not board.size:
            return 0
        tally_lines = 2 if board.view.tallies else bool(board.overlay.fleet.numbered)
        return max(0, board.size.height - board.geometry.bottom - tally_lines)
