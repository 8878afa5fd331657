"""A position from a review, tried again. Each dig is graded, and none changes anything."""

from collections.abc import Sequence
from dataclasses import replace

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size

from roguesweeper.engine.grid import Cell
from roguesweeper.engine.notation import cell_name
from roguesweeper.review.analysis import Finding, Kind
from roguesweeper.review.log import BoardLog
from roguesweeper.review.remarks import Remark, why
from roguesweeper.solver.reasons import next_safe
from roguesweeper.ui.board.overlay import Callout
from roguesweeper.ui.board.widget import BoardWidget
from roguesweeper.ui.kit.dialogs import Notice
from roguesweeper.ui.kit.screen import GameScreen
from roguesweeper.ui.review import words
from roguesweeper.ui.review.drawing import neutral_cell, overlay_of, scenery_of
from roguesweeper.ui.widgets.drawn import Lines
from roguesweeper.ui.widgets.typeset import joined, muted, spread, squeezed

_TOLD = {
    Kind.INSIGHT: "Well seen!",
    Kind.PLAIN: "Safe, but one clue at a time shows it.",
    Kind.LUCKY: "Safe, but only by luck.",
    Kind.HIT: "That was a mine.",
}


class RetryScreen(GameScreen[None]):
    HEADING = "Try it again"
    HELP = (
        "Dig any cell to be told its grade, and why. The position stays as it is, so you can try "
        "as many as you like: nothing is lost or earned. {hint} shows where to look, and then why."
    )
    DEFAULT_CSS = """
    RetryScreen #remark { height: 5; padding: 0 1; background: $surface; }
    RetryScreen.-roomy #remark { height: 7; padding: 1 2; }
    """

    def __init__(self, log: BoardLog, entry: Finding) -> None:
        super().__init__()
        self._played, self._entry, self._position = log, entry, entry.position
        self._view = entry.position.view
        self._sought = entry.insight if entry.kind is Kind.MISSED else None
        task = f"Find the {self._sought.label}." if self._sought else "Where would you dig?"
        self._heading = Content.styled(task, "bold $gold")
        self._said = Remark(
            "Dig to be told the grade. Flags mark the mines that single clues show."
        )
        self._callout: Callout | None = None
        self._has_hint = False
        cursor = neutral_cell(entry) if self._sought else entry.cell
        self._board = BoardWidget(self._view, cursor=cursor, scenery=scenery_of(log.scene))
        self._remark = Lines(lambda size: squeezed(self._text(), size), id="remark")

    def body(self) -> ComposeResult:
        yield Lines(self._title_line, classes="topbar")
        yield self._board
        yield self._remark

    def bar(self) -> Sequence[tuple[str, str]]:
        dig, flag = ("flag", "dig") if self._board.flag_mode else ("dig", "flag")
        rest = [("hint", "hint"), ("inspect", "in full"), ("back", "the review")]
        return [("choose", dig), ("flag", flag), *rest]

    def allows(self, action: str) -> bool:
        return action != "chord"

    def on_mount(self) -> None:
        self._show()

    def on_board_widget_moved(self) -> None:
        self.refresh_keys()

    def on_board_widget_flagged(self, message: BoardWidget.Flagged) -> None:
        bit = self._view.grid.bit(message.cell) & self._view.hidden
        self._view = replace(self._view, flags=self._view.flags ^ bit)
        self._show()

    def on_board_widget_dug(self, message: BoardWidget.Dug) -> None:
        bit = self._view.grid.bit(message.cell)
        if bit & self._view.flags:
            self.notify("That cell is flagged. Lift the flag to dig it.", severity="warning")
        elif bit & self._view.hidden:
            self._grade(message.cell)

    def action_hint(self) -> None:
        """First where to look, then why."""
        if (cell := self._best_cell()) is None:
            self.notify("No cell could be proved safe here.")
        elif self._has_hint:
            self._board.move_to(cell)
            self._grade(cell, told="This was there.")
        else:
            clues = why(self._position, cell, self._position.verdict(cell)).clues
            self._heading, self._callout = Content.styled("A hint", "bold $gold"), None
            where = "Look at the lit clues." if clues else "Look at what is marked, and count."
            self._said, self._has_hint = Remark(where, clues), True
            self._board.bring_into_sight(cell)
            self._show()

    def action_inspect(self) -> None:
        self.app.push_screen(Notice(self._played.name, self._text(), width=74))

    def _best_cell(self) -> Cell | None:
        if self._entry.insight:
            return self._entry.cell
        if chances := self._position.chances():
            return self._view.grid.cells(chances[0].cells)[0]
        reason = next_safe(self._position.board.view, self._view.grid.bit(self._board.cursor))
        return reason.cell if reason else None

    def _grade(self, cell: Cell, told: str = "") -> None:
        verdict = self._position.verdict(cell)
        kind = Kind.of(verdict)
        badge = words.BADGES[kind]
        name = f"{badge.sign} {words.grade_name(verdict)}"
        heading = (Content.styled(cell_name(cell), "bold"), badge(name), told or _TOLD[kind])
        self._heading, self._said = joined(heading, "  "), why(self._position, cell, verdict)
        self._callout, self._has_hint = Callout(cell, name, badge.tone), False
        if kind is Kind.INSIGHT and not told:
            self._board.sparkle(cell)
        elif kind is Kind.HIT:
            self._board.blast(cell)
        self._show()

    def _show(self) -> None:
        overlay = overlay_of(self._played.scene, self._position.board, self._said, self._callout)
        self._board.show(self._view, overlay)
        self._remark.redraw()

    def _text(self) -> Content:
        return joined((self._heading, self._said.words), "\n")

    def _title_line(self, size: Size) -> list[Content]:
        name = joined((Content.styled(self.HEADING, "bold $gold"), self._played.name), "  ")
        return [spread(name, muted("nothing is lost or earned"), size.width)]
