"""One board's review: its moves in a list, each shown in its position with the reason for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.message import Message

from roguesweeper.classic.game import Game
from roguesweeper.puzzles.of_review import puzzle_of
from roguesweeper.review.analysis import Analysis, analyse
from roguesweeper.review.finding import Finding, Kind
from roguesweeper.review.log import BoardLog
from roguesweeper.review.of_classic import log_of
from roguesweeper.review.of_solution import way_to_stop_the_foes
from roguesweeper.review.remarks import Remark, fate_of, remark_on
from roguesweeper.storage.puzzle_codes import code_of
from roguesweeper.storage.puzzles import Listed, playable
from roguesweeper.ui.board.geometry import MARGINS, SMALL, SPACED
from roguesweeper.ui.board.layers import has_long_clues
from roguesweeper.ui.board.overlay import Callout
from roguesweeper.ui.board.widget import BoardWidget
from roguesweeper.ui.kit.clipboard import copy
from roguesweeper.ui.kit.dialogs import Notice
from roguesweeper.ui.kit.file_errors import attempt
from roguesweeper.ui.kit.screen import GameScreen, layout_size
from roguesweeper.ui.kit.workers import start_in_background
from roguesweeper.ui.review import words
from roguesweeper.ui.review.drawing import (
    ENTRY,
    neutral_cell,
    overlay_of,
    position_overlay,
    scenery_of,
    strip,
)
from roguesweeper.ui.review.retry import RetryScreen
from roguesweeper.ui.widgets.drawn import Lines
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.typeset import joined, muted, spread, squeezed

_LIST_WIDTH = 26


class _Moves(Menu):
    """The pointer passes over it on its way elsewhere, so only a click picks a row."""

    def on_mouse_move(self, event: Message) -> None:
        event.prevent_default()


class StillBoard(BoardWidget, can_focus=False):
    """A board to look at, which leaves the keys to a list."""


class ReviewScreen(GameScreen[None]):
    HEADING = "A review"
    HELP = (
        "Each move is shown in the position from which it was made, with the clues that proved it "
        "lit. Flags stand on the mines that one clue at a time could find.\n\n"
        "✦ is an insight, · a plain dig, * a fire, ? a lucky move, ✗ a hit or a misfire, ! a foe "
        "that got through, and » a tool or a hint. ○ is an insight or a shot that you missed. The "
        "bars over the signs are the wind.\n\n"
        "{next_clue} jumps to the next slip. {choose} lets you try the position again, for "
        "nothing, and {inspect} shows a long reason in full. {review} steps through a way to have "
        "stopped every foe. {copy_code} copies the position as a code, which anyone can open from "
        "the list of puzzles."
    )
    OPENS_ON_TOP = True
    DEFAULT_CSS = f"""
    ReviewScreen #moves {{ width: {_LIST_WIDTH}; }}
    ReviewScreen.-wide #moves {{ display: none; }}
    ReviewScreen #strip {{ height: 2; padding: 0 1; }}
    ReviewScreen.-calm #strip {{ height: 1; }}
    ReviewScreen #remark {{ height: 5; padding: 0 1; background: $surface; }}
    ReviewScreen.-roomy #moves {{ width: 32; }}
    ReviewScreen.-roomy #remark {{ height: 7; padding: 1 2; }}
    """

    @dataclass
    class Analysed(Message):
        analysis: Analysis
        remarks: Sequence[Remark]

    def __init__(self, log: BoardLog, analysis: Analysis | None = None) -> None:
        super().__init__()
        self._played, self._analysis = log, analysis
        self._entries: Sequence[Finding] = ()
        self._remarks: Sequence[Remark] = ()
        self._is_ready = False
        self._way = way_to_stop_the_foes(log)
        self._given_away: set[int] = set()
        scenery = scenery_of(log.scene)
        self._board = StillBoard(log.end.board.view, cursor=scenery.landing, scenery=scenery)
        self._menu = _Moves([Item(None, "Summary")])
        self._title = Lines(self._title_line, classes="topbar")
        self._strip = Lines(lambda size: strip(self._entries, self._place, size.width), id="strip")
        self._remark = Lines(lambda size: squeezed(self._text(), size), id="remark")

    @property
    def _place(self) -> int | None:
        """Of the entry on show; None for the summary."""
        place: int | None = self._menu.current.value if self._menu.current else None
        return place

    @property
    def _entry(self) -> Finding | None:
        return None if self._place is None else self._entries[self._place]

    @property
    def _is_riddle(self) -> bool:
        """What was missed is kept back, so that the player can look for it first."""
        missed = self._entry is not None and self._entry.kind.is_missed
        return missed and self._place not in self._given_away

    def body(self) -> ComposeResult:
        self.set_class(not self._played.start.wind, "-calm")
        yield self._title
        with Horizontal():
            yield self._board
            yield Vertical(self._menu, id="moves", classes="panel")
        yield self._strip
        yield self._remark

    def bar(self) -> Sequence[tuple[str, str]]:
        slips = [("next_clue", "next slip"), ("choose", "try it"), ("hint", "show it")]
        return [
            ("left", "before"),
            ("right", "next"),
            *slips,
            ("review", "stop them all"),
            ("inspect", "in full"),
            ("copy_code", "copy code"),
        ]

    def allows(self, action: str) -> bool:
        if action in ("next_clue", "previous_clue"):
            return any(entry.kind.is_slip for entry in self._entries)
        if action == "review":
            return self._way is not None
        if action == "choose":
            return self._entry is not None
        return self._is_riddle if action == "hint" else True

    def on_mount(self) -> None:
        self._show()
        start_in_background(self, self._analyse)

    def on_resize(self) -> None:
        """The list gives way to a board that would otherwise have to scroll."""
        view = self._played.end.board.view
        cell = SPACED if self._played.scene.foes or has_long_clues(view) else SMALL
        needed = cell.width * view.width + MARGINS.left + MARGINS.right + _LIST_WIDTH
        self.set_class(layout_size(self).width < needed, "-wide")

    def on_review_screen_analysed(self, message: Analysed) -> None:
        self._analysis, self._remarks, self._is_ready = message.analysis, message.remarks, True
        self._entries = message.analysis.entries
        rows = (Item(n, words.row(it), words.wind_change(it)) for n, it in enumerate(self._entries))
        self._menu.show([Item(None, "Summary"), *rows])
        self._show()

    def on_menu_highlighted(self) -> None:
        self._show()

    def on_board_widget_dug(self) -> None:
        self.action_choose()

    async def press(self, action: str) -> bool:
        if action.startswith(ENTRY):
            self._menu.select(int(action.removeprefix(ENTRY)))
            return True
        return await super().press(action)

    def action_up(self) -> None:
        self._menu.action_up()

    def action_down(self) -> None:
        self._menu.action_down()

    def action_top(self) -> None:
        self._menu.action_top()

    def action_bottom(self) -> None:
        self._menu.action_bottom()

    action_left, action_right = action_up, action_down
    action_leftmost, action_rightmost = action_top, action_bottom

    def action_next_clue(self) -> None:
        here, slips = -1 if self._place is None else self._place, self._slips()
        self._menu.select(next((place for place in slips if place > here), slips[0]))

    def action_previous_clue(self) -> None:
        here, slips = self._place or 0, self._slips()[::-1]
        self._menu.select(next((place for place in slips if place < here), slips[0]))

    def action_hint(self) -> None:
        if self._place is not None:
            self._given_away.add(self._place)
            self._show()

    def action_review(self) -> None:
        if self._way and self.is_active:
            self.app.push_screen(ReviewScreen(self._way))

    def action_inspect(self) -> None:
        self.app.push_screen(Notice(self._played.name, self._text(), width=74))

    def action_choose(self) -> None:
        if self._entry and self.is_active:
            self.app.push_screen(RetryScreen(self._played, self._entry))

    def action_copy_code(self) -> None:
        """The summary stands for the first position."""
        log = self._played
        at = self._entry.position if self._entry else log.start

        def code() -> str:
            puzzle = puzzle_of(log.name, log.scene, at.board, at.fleet, at.is_goal_met)
            return code_of(playable(Listed(puzzle)).puzzle)

        attempt(self.app, code, partial(copy, self))

    def _slips(self) -> list[int]:
        return [place for place, entry in enumerate(self._entries) if entry.kind.is_slip]

    def _analyse(self) -> None:
        analysis = self._analysis or analyse(self._played)
        self.post_message(self.Analysed(analysis, [remark_on(it) for it in analysis.entries]))

    def _show(self) -> None:
        scene, entry, place = self._played.scene, self._entry, self._place
        if entry is None or place is None:
            is_example = self._played.is_example
            state = self._played.start if is_example else self._played.end
            fleet = state.fleet if is_example else replace(state.fleet, foes=())
            overlay = overlay_of(scene, state.board, fleet=fleet, revealed=not is_example)
            self._board.show(state.board.view, overlay)
        elif self._is_riddle:
            self._board.show(entry.position.view, position_overlay(entry.position))
            self._board.move_to(neutral_cell(entry))
        else:
            remark, tone = self._remarks[place], words.BADGES[entry.kind].tone
            callout = entry.cell and Callout(entry.cell, words.short_name(entry), tone)
            if entry.kind is Kind.AID:
                board, fleet = entry.after.board, entry.after.fleet
                scene = scene.without_chests(entry.after.lost_chests)
                self._board.show(board.view, overlay_of(scene, board, remark, callout, fleet))
            else:
                overlay = position_overlay(entry.position, remark, callout)
                self._board.show(entry.position.view, overlay)
            if entry.cell:
                self._board.move_to(entry.cell)
        for lines in (self._title, self._strip, self._remark):
            lines.redraw()
        self.refresh_keys()

    def _title_line(self, size: Size) -> list[Content]:
        name = joined(
            (Content.styled(self._played.name, "bold $gold"), muted(self._played.place)), "  "
        )
        return [spread(name, words.outcome(self._played), size.width)]

    def _text(self) -> Content:
        entry, place, fill = self._entry, self._place, self.game.keymap.fill
        if self._analysis is None or not self._is_ready:
            return muted("Going through the moves…")
        if entry is None or place is None:
            jump = ", and {next_clue} jumps to each slip" if self._slips() else ""
            lead = muted(fill(f"{{right}} steps through the moves{jump}."))
            return joined((words.summary(self._analysis), lead), "\n")
        said = self._remarks[place].words
        if self._is_riddle:
            offer = fill("Can you see it now? {choose} lets you try, and {hint} shows it.")
            meaning = entry.insight and entry.insight.pattern.meaning.removeprefix("any other ")
            sign = f" The sign of it: {meaning}." if meaning else ""
            said = f"{fate_of(entry)}{sign}\n{offer}"
        elif entry.kind is Kind.ARRIVAL and self._way:
            said += fill(" {review} shows a way to have stopped it.")
        return joined((words.headline(entry), said), "\n")


def open_classic(game: Game) -> ReviewScreen:
    return ReviewScreen(log_of(game))
