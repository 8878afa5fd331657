"""A position from a review, tried again. Each move is graded, and none changes anything."""

from collections.abc import Sequence
from dataclasses import replace

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size

from roguesweeper.engine.errors import Refused
from roguesweeper.engine.firing import chain_from
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.notation import cell_name
from roguesweeper.foes.shots import Shot
from roguesweeper.review.finding import Finding, Kind
from roguesweeper.review.log import BoardLog
from roguesweeper.review.position import Verdict, proved_mines
from roguesweeper.review.remarks import Remark, on_shot, why
from roguesweeper.solver.grading.grades import Insight
from roguesweeper.solver.reasons import next_safe
from roguesweeper.ui.board.overlay import Callout
from roguesweeper.ui.board.widget import BoardWidget
from roguesweeper.ui.kit.dialogs import Notice
from roguesweeper.ui.kit.screen import GameScreen
from roguesweeper.ui.review import words
from roguesweeper.ui.review.drawing import neutral_cell, position_overlay, scenery_of
from roguesweeper.ui.widgets.drawn import Lines
from roguesweeper.ui.widgets.typeset import joined, muted, spread, squeezed

_TOLD = {
    Kind.INSIGHT: "Well seen!",
    Kind.PLAIN: "Safe, but one clue at a time shows it.",
    Kind.LUCKY: "Right, but only by luck.",
    Kind.HIT: "That was a mine.",
    Kind.MISFIRE: "That was safe ground.",
}


class RetryScreen(GameScreen[None]):
    HEADING = "Try it again"
    HELP = (
        "Dig any cell to be told its grade, and why. On a voyage, {fire} fires a flag and its "
        "chain too. The position stays as it is, so you can try as many as you like: nothing is "
        "lost or earned. {hint} shows where to look, and then why."
    )
    DEFAULT_CSS = """
    RetryScreen #remark { height: 5; padding: 0 1; background: $surface; }
    RetryScreen.-roomy #remark { height: 7; padding: 1 2; }
    """

    def __init__(self, log: BoardLog, entry: Finding) -> None:
        super().__init__()
        self._played, self._entry, self._position = log, entry, entry.position
        self._view = entry.position.view
        task = "What would you do?" if entry.position.can_fire else "Where would you dig?"
        if entry.kind.is_missed:
            task = f"Find the {entry.insight.label if entry.insight else 'shot'}."
        self._heading = Content.styled(task, "bold $gold")
        moves = "Dig or fire" if entry.position.can_fire else "Dig"
        flags = "Flags mark the mines that single clues show."
        self._said = Remark(f"{moves} to be told the grade. {flags}")
        self._callout: Callout | None = None
        self._has_hint = False
        cursor = neutral_cell(entry) if entry.kind.is_missed else entry.cell
        self._board = BoardWidget(self._view, cursor=cursor, scenery=scenery_of(log.scene))
        self._remark = Lines(lambda size: squeezed(self._text(), size), id="remark")

    def body(self) -> ComposeResult:
        yield Lines(self._title_line, classes="topbar")
        yield self._board
        yield self._remark

    def bar(self) -> Sequence[tuple[str, str]]:
        dig, flag = ("flag", "dig") if self._board.flag_mode else ("dig", "flag")
        rest = [("hint", "hint"), ("inspect", "in full"), ("back", "the review")]
        return [("choose", dig), ("flag", flag), ("fire", "fire"), *rest]

    def allows(self, action: str) -> bool:
        return self._position.can_fire if action == "fire" else action != "chord"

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
            self._grade(message.cell, self._position.verdict(message.cell))

    def action_fire(self) -> None:
        """As on an island, bare ground is first flagged."""
        view, cell = self._view, self._board.cursor
        if view.grid.bit(cell) & view.hidden & ~view.flags:
            self._view = replace(view, flags=view.flags | view.grid.bit(cell))
            self._show()
            return
        try:
            fired = self._position.fired(chain_from(view, cell))
        except Refused as refusal:
            self.notify(str(refusal), severity="warning")
            return
        mines, last = proved_mines(fired), fired[-1]
        if len(mines) < len(fired):
            self._grade(*last)
            return
        insights = [it for it in fired if isinstance(it.verdict, Insight)]
        shot = self._position.shot_of(mines)
        if insights and not shot.blows:
            self._grade(*insights[0])
        else:
            self._show_shot(shot, "Well seen!" if insights or shot.sunk else "All proved.")

    def action_hint(self) -> None:
        """First where to look, then why."""
        position, shot = self._position, self._entry.shot
        if (cell := self._best_cell()) is None:
            self.notify("No cell could be proved safe here.")
            return
        is_mine = position.board.layout.kind_at(cell)
        verdict = position.fired([cell])[0].verdict if is_mine else position.verdict(cell)
        if self._has_hint:
            self._board.move_to(cell)
            if shot:
                self._show_shot(shot, "This was there.")
            else:
                self._grade(cell, verdict, told="This was there.")
        else:
            clues = (on_shot(position, shot) if shot else why(position, cell, verdict)).clues
            self._heading, self._callout = Content.styled("A hint", "bold $gold"), None
            where = (
                "Look at the lit clues."
                if clues
                else "Look at the mines that are known, and count."
            )
            self._said, self._has_hint = Remark(where, clues), True
            self._board.bring_into_sight(cell)
            self._show()

    def action_inspect(self) -> None:
        self.app.push_screen(Notice(self._played.name, self._text(), width=74))

    def _best_cell(self) -> Cell | None:
        if self._entry.insight or self._entry.shot:
            return self._entry.cell
        if waiting := self._position.insights.waiting:
            return self._position.cell_of(waiting[0])
        reason = next_safe(self._position.board.view, self._view.grid.bit(self._board.cursor))
        return reason.cell if reason else None

    def _show_shot(self, shot: Shot, told: str) -> None:
        badge, cell = words.BADGES[Kind.FIRE], shot.chain[0]
        name = f"{badge.sign} {badge.word}"
        self._heading = joined((Content.styled(cell_name(cell), "bold"), badge(name), told), "  ")
        self._said, self._has_hint = on_shot(self._position, shot), False
        self._callout = Callout(cell, name, badge.tone)
        self._show()

    def _grade(self, cell: Cell, verdict: Verdict, told: str = "") -> None:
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
        overlay = position_overlay(self._position, self._said, self._callout)
        self._board.show(self._view, overlay)
        self._remark.redraw()

    def _text(self) -> Content:
        return joined((self._heading, self._said.words), "\n")

    def _title_line(self, size: Size) -> list[Content]:
        name = joined((Content.styled(self.HEADING, "bold $gold"), self._played.name), "  ")
        return [spread(name, muted("nothing is lost or earned"), size.width)]
