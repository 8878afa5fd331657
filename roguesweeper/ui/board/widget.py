"""The board: one widget that draws a view, and turns keys and clicks into messages."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace

from textual import events
from textual.geometry import Offset as ScreenOffset
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from roguesweeper.engine.actions import FlagRound, Note
from roguesweeper.engine.clues import BLANK
from roguesweeper.engine.grid import Cell, Mask, Offset
from roguesweeper.engine.notes import Verdict
from roguesweeper.engine.view import View
from roguesweeper.ui.board import edges, effects, moves, noting
from roguesweeper.ui.board.geometry import MARGINS, SMALL, SPACED, WITH_TALLIES, Geometry
from roguesweeper.ui.board.layers import Trait, board_layers, cursor_layers, has_long_clues, partly
from roguesweeper.ui.board.overlay import Overlay, Scenery, ShotPreview
from roguesweeper.ui.board.painter import Painter
from roguesweeper.ui.board.pieces import pieces_of
from roguesweeper.ui.board.scenes import Scene
from roguesweeper.ui.board.terrain import terrain
from roguesweeper.ui.game import game_of
from roguesweeper.ui.look.canvas import strip_of

_LEFT, _MIDDLE, _RIGHT = 1, 2, 3
_WHEEL_CELLS = 4


@dataclass
class _AtCell(Message):
    cell: Cell


class BoardWidget(Widget, can_focus=True):
    """Its messages go straight to the screen, so that they keep their order among the keys."""

    DEFAULT_CSS = "BoardWidget { width: 1fr; height: 1fr; }"

    class Dug(_AtCell):
        pass

    class Flagged(_AtCell):
        pass

    class Chorded(_AtCell):
        pass

    @dataclass
    class Noted(Message):
        action: Note | FlagRound

    @dataclass
    class Moved(_AtCell):
        """The cursor has moved, or flag mode has been switched."""

        by_mouse: bool = False

    def __init__(
        self,
        view: View,
        overlay: Overlay | None = None,
        *,
        cursor: Cell | None = None,
        scenery: Scenery | None = None,
        id: str | None = None,
    ) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self.view, self.scenery = view, scenery or Scenery()
        self.cursor = cursor or view.grid.cells(view.grid.land)[0]
        self.flag_mode = False
        self.aiming = False
        """While a tool is aimed, choosing any cell posts `Dug`."""
        self.pointed_at: Cell | None = None
        """The cell under the mouse, unless a key has moved the cursor since."""
        self.overlay = overlay or Overlay()
        self._board_layers = self._earlier_layers = board_layers(view, self.overlay)
        self._pieces = pieces_of(self.overlay)
        self._has_had_foes = bool(self.overlay.fleet.numbered)
        """Cells keep their width when the last foe has gone."""
        self._scenes: deque[Scene] = deque()
        self._painter: Painter | None = None
        self._painted_for: object = None
        self._frames: list[effects.Frame] = []
        self._glow: effects.Frame = {}
        self._frame_timer: Timer | None = None
        self._held: set[int] = set()
        self._pressed_on: Cell | None = None

    @property
    def geometry(self) -> Geometry:
        return self._current_painter().geometry

    @property
    def cursor_screen_offset(self) -> ScreenOffset:
        """Where the terminal's own cursor goes."""
        geometry, (row, column) = self.geometry, self.cursor
        return self.content_region.offset + ScreenOffset(
            geometry.left_of(column), geometry.text_line(row)
        )

    @property
    def is_animating(self) -> bool:
        return self._frame_timer is not None

    def show(self, view: View, overlay: Overlay | None = None) -> None:
        if view is not self.view:
            self._earlier_layers = self._board_layers
            self._scenes.clear()
        self.view = view
        if self.cursor not in view.grid:
            self.cursor = view.grid.cells(view.grid.land)[0]
        self.overlay = overlay or Overlay()
        self._board_layers = board_layers(view, self.overlay)
        self._pieces = pieces_of(self.overlay)
        self._has_had_foes |= bool(self.overlay.fleet.numbered)
        self._repaint()

    def light_shot(self, shot: ShotPreview | None) -> None:
        """Change the overlay's shot alone, which is quicker than showing it all again."""
        if shot != self.overlay.shot:
            self.overlay = replace(self.overlay, shot=shot)
            self._pieces = pieces_of(self.overlay)
            self._repaint()

    def play_scenes(self, scenes: Iterable[Scene]) -> None:
        """They come before any other animation. `scenes` is not read if animations are off."""
        if game_of(self).settings.animations:
            self._scenes = deque(scenes)
            if self._scenes:
                self._start_frames()
                self._repaint()

    def skip_scenes(self) -> None:
        if self._scenes:
            self._scenes.clear()
            self._repaint()

    def move_to(self, cell: Cell, scroll: bool = True) -> None:
        if cell not in self.view.grid:
            return
        moved, self.cursor = cell != self.cursor, cell
        if scroll:
            self.pointed_at = None
            self.bring_into_sight(cell)
        if moved:
            self._repaint()
            if self.is_attached:
                self.screen.post_message(self.Moved(cell, by_mouse=not scroll))

    def bring_into_sight(self, cell: Cell) -> None:
        if self._painter:
            self._scroll_to_show(self.geometry.following(self.view.grid, cell))

    def ripple(self, origin: Mask, cells: Mask) -> None:
        self._play(effects.ripple(self.view.grid, origin, cells))

    def blast(self, cell: Cell) -> None:
        self._play(effects.burst(self.view.grid, self.view.grid.bit(cell), "bad", radius=3))

    def sparkle(self, cell: Cell) -> None:
        self._play(effects.burst(self.view.grid, self.view.grid.bit(cell), "gold", radius=2))

    def flash(self, cells: Mask) -> None:
        self._play(effects.pulse(cells))

    def render_line(self, y: int) -> Strip:
        return strip_of(self._current_painter().line(y))

    def action_up(self) -> None:
        self._step((-1, 0))

    def action_down(self) -> None:
        self._step((1, 0))

    def action_left(self) -> None:
        self._step((0, -1))

    def action_right(self) -> None:
        self._step((0, 1))

    def action_top(self) -> None:
        self._leap((-1, 0))

    def action_bottom(self) -> None:
        self._leap((1, 0))

    def action_leftmost(self) -> None:
        self._leap((0, -1))

    def action_rightmost(self) -> None:
        self._leap((0, 1))

    def action_next_clue(self) -> None:
        self.move_to(moves.next_clue(self.view, self.cursor, forward=True))

    def action_previous_clue(self) -> None:
        self.move_to(moves.next_clue(self.view, self.cursor, forward=False))

    def action_choose(self) -> None:
        if self.aiming:
            self._tell(self.Dug)
        elif self.view.clue(self.cursor):
            self._tell(self.Chorded)
        else:
            self._tell(self.Flagged if self.flag_mode else self.Dug)

    def action_flag(self) -> None:
        if not self.aiming and self.view.clue(self.cursor) not in (None, BLANK):
            self.action_flag_round()
        else:
            self._tell(self.Dug if self.flag_mode and not self.aiming else self.Flagged)

    def action_flag_round(self) -> None:
        self._note(FlagRound(self.cursor))

    def action_note_safe(self) -> None:
        self._note(noting.toggled(self.view, self.cursor, Verdict.SAFE))

    def action_note_maybe(self) -> None:
        self._note(noting.toggled(self.view, self.cursor, Verdict.MAYBE))

    def action_chord(self) -> None:
        self._tell(self.Chorded)

    def action_flag_mode(self) -> None:
        self.flag_mode = not self.flag_mode
        self._tell(self.Moved)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if not event.button:
            self._held.clear()  # A button may have been let go outside the widget.
        self.pointed_at = self._cell_under(event)
        if self.pointed_at:
            self.move_to(self.pointed_at, scroll=False)

    def on_leave(self) -> None:
        self.pointed_at = None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.skip_scenes()
        self.pointed_at = self._pressed_on = self._cell_under(event)
        self._held.add(event.button)
        if self._pressed_on:
            self.move_to(self._pressed_on, scroll=False)
        elif event.button == _LEFT and (offset := event.get_content_offset(self)):
            down, right = self.geometry.side_of(*offset)
            self._slide(
                down * len(self.geometry.rows) // 2, right * len(self.geometry.columns) // 2
            )

    def on_mouse_up(self, event: events.MouseUp) -> None:
        """A click counts on release, so that a second button or a drag away can change it."""
        held, cell = self._held, self._pressed_on
        self._held, self._pressed_on = set(), None
        if cell is None or cell != self._cell_under(event) or not self.screen.is_active:
            return
        is_for_notes = held == {_MIDDLE} or event.meta
        if is_for_notes and self.view.hidden & self.view.grid.bit(cell):
            self._note(noting.next_of_all(self.view, cell))
        elif _MIDDLE in held or held == {_LEFT, _RIGHT}:
            self.action_chord()
        elif held == {_LEFT}:
            self.action_choose()
        elif held == {_RIGHT}:
            self.action_flag()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(_WHEEL_CELLS, sideways=event.shift or event.ctrl or event.meta)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(-_WHEEL_CELLS, sideways=event.shift or event.ctrl or event.meta)

    def on_mouse_scroll_right(self) -> None:
        self._wheel(_WHEEL_CELLS, sideways=True)

    def on_mouse_scroll_left(self) -> None:
        self._wheel(-_WHEEL_CELLS, sideways=True)

    def _tell(self, message: type[_AtCell]) -> None:
        if self.is_attached:
            self.screen.post_message(message(self.cursor))

    def _note(self, action: Note | FlagRound) -> None:
        if self.is_attached and not self.aiming:
            self.screen.post_message(self.Noted(action))

    def _step(self, direction: Offset) -> None:
        self.move_to(moves.step(self.view.grid, self.cursor, direction))

    def _leap(self, direction: Offset) -> None:
        self.move_to(moves.edge(self.view.grid, self.cursor, direction))

    def _cell_under(self, event: events.MouseEvent) -> Cell | None:
        offset = event.get_content_offset(self)
        cell = None if offset is None else self.geometry.cell_at(*offset)
        return cell if cell and cell in self.view.grid else None

    def _wheel(self, cells: int, sideways: bool) -> None:
        self._slide(*((0, cells) if sideways else (cells, 0)))

    def _slide(self, down: int, right: int) -> None:
        geometry = self.geometry.scrolled(self.view.grid, down, right)
        self._scroll_to_show(geometry)
        self.move_to(geometry.nearest_in_sight(self.cursor), scroll=False)

    def _scroll_to_show(self, geometry: Geometry) -> None:
        painter = self._current_painter()
        if geometry != painter.geometry:
            self._painter = Painter(self.view.grid, geometry, painter.terrain, self.scenery.landing)
            self._update(self._painter)
            self.refresh()

    def _current_painter(self) -> Painter:
        """The painter, made anew if the size, the look or the board has changed."""
        game, grid = game_of(self), self.view.grid
        margins = WITH_TALLIES if self.view.tallies else MARGINS
        large = game.settings.large_cells
        least = SPACED if self._has_had_foes or has_long_clues(self.view) else SMALL
        terms = (self.size, game.look, large, least, margins, grid, self.scenery)
        if self._painter is None or terms != self._painted_for:
            geometry = Geometry.fit(grid, self.size, margins, large, game.look.blocks, least)
            colours = terrain(game.look, self.scenery)
            geometry = geometry.following(grid, self.cursor)
            self._painter = Painter(grid, geometry, colours, self.scenery.landing)
            self._painted_for = terms
            self._update(self._painter)
        return self._painter

    def _repaint(self) -> None:
        if self._painter is None:
            return
        before, painter = self._painter, self._current_painter()
        if painter is not before:
            self.refresh()
        elif regions := self._update(painter):
            self.refresh(*regions)

    def _update(self, painter: Painter) -> list[Region]:
        view, geometry = self.view, painter.geometry
        shown, pieces = self._board_layers, self._pieces
        if self._scenes:
            pieces, unfired = self._scenes[0]
            shown = partly(shown, self._earlier_layers, view.grid.mask(unfired))
        layers: dict[Trait, Mask] = {**shown, **cursor_layers(view, self.cursor)}
        layers.update(self._glow.items())
        labels = (
            *edges.row_names(geometry, painter.boat, self.cursor[0]),
            *edges.column_names(geometry, painter.boat, self.cursor[1]),
            *edges.tallies(geometry, painter.boat, view),
            *edges.callout(geometry, view, self.overlay.callout, self._has_had_foes),
            *edges.scroll_arrows(geometry, view.grid),
        )
        return painter.update(layers, labels, pieces)

    def _play(self, frames: list[effects.Frame]) -> None:
        if frames and game_of(self).settings.animations:
            self._frames = effects.together(self._frames, frames)
            self._start_frames()

    def _start_frames(self) -> None:
        if not self.is_animating:
            self._frame_timer = self.set_interval(effects.FRAME_SECONDS, self._next_frame)

    def _next_frame(self) -> None:
        if self._scenes:
            self._scenes.popleft()
            self._repaint()
            return
        if not self._frames and self._frame_timer:
            self._frame_timer.stop()
            self._frame_timer = None
        self._glow = self._frames.pop(0) if self._frames else {}
        self._repaint()
