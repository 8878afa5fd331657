"""The picture behind the title: a boat under sail, on a sea that stirs."""

from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from roguesweeper.ui.game import game_of
from roguesweeper.ui.look.canvas import Canvas
from roguesweeper.ui.look.title_art import Logo, paint_title, stir_waves

_STIR_SECONDS = 0.6


class Seascape(Widget):
    DEFAULT_CSS = "Seascape { width: 100%; height: 100%; }"

    def __init__(self, logo: Logo | None = None) -> None:
        super().__init__()
        self.auto_links = False
        self._logo = logo
        self._canvas: Canvas | None = None
        self._painted_for: object = None
        self._moment = 0

    def on_mount(self) -> None:
        self.set_interval(_STIR_SECONDS, self._stir)

    def show(self, logo: Logo) -> None:
        if logo != self._logo:
            self._logo = logo
            self.refresh()

    def render_line(self, y: int) -> Strip:
        terms = self.size, game_of(self).look, self._logo
        if self._canvas is None or terms != self._painted_for:
            self._canvas, self._painted_for = paint_title(*terms), terms
            self._moment = 0
        return self._canvas.strip(y)

    def _stir(self) -> None:
        game = game_of(self)
        if self._canvas and game.settings.animations and self.screen.is_active:
            self._moment += 1
            line = stir_waves(self._canvas, game.look, self._moment)
            self.refresh(Region(0, line, self.size.width, 1))
