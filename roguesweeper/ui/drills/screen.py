"""Drills, one after another: a position, one dig, and the reason."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache
from secrets import token_hex

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Size

from roguesweeper.campaign.profile import Profile
from roguesweeper.drills.answers import Solution, clearest_solution, objection, solution
from roguesweeper.drills.course import Course, weakest_first
from roguesweeper.drills.tally import Outcome, Tally
from roguesweeper.drills.topics import topic_named, topics_of
from roguesweeper.engine.actions import Action, Flag
from roguesweeper.engine.board import apply
from roguesweeper.engine.clues import BLANK
from roguesweeper.engine.english import sentence, with_article
from roguesweeper.engine.errors import BadInput, Refused
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.notation import cell_name
from roguesweeper.packs.models.content import Content as Packs
from roguesweeper.review.remarks import Remark
from roguesweeper.storage.mods import player_packs
from roguesweeper.storage.profiles import load_profile, update_profile
from roguesweeper.storage.seen_drills import has_seen, mark_seen
from roguesweeper.ui.board.overlay import Callout
from roguesweeper.ui.board.widget import BoardWidget
from roguesweeper.ui.board.words import describe_cell, symbol_legend
from roguesweeper.ui.drills import words
from roguesweeper.ui.kit.dialogs import Notice
from roguesweeper.ui.kit.screen import GameScreen
from roguesweeper.ui.widgets.drawn import Lines
from roguesweeper.ui.widgets.typeset import joined, muted, paragraphs, spread, squeezed

WEAKEST_KEY = "weakest"
"""Where the profile keeps the streak of drills with no topic chosen."""
_SEEN_BEFORE = "You have seen this one, so it is practice, and does not add to your streak."
_MARKS_SHOWN = 12
_MARKS = {
    Outcome.RIGHT: Content.styled("✦", "$primary"),
    Outcome.HELPED: Content.styled("○", "$gold"),
    Outcome.WRONG: Content.styled("✗", "$bad"),
}


class _Stage(Enum):
    ASKING = auto()
    HINTED = auto()
    OBJECTING = auto()
    """A wrong dig is being explained, and the right one comes next."""
    SOLVED = auto()


class DrillScreen(GameScreen[None]):
    HEADING = "Drills"
    HELP = (
        "Dig one cell that is certainly safe. No single clue shows one: the pattern, mine or rule "
        "that is named is the only way on. Mines that single clues show are already flagged, or "
        "uncovered where their kind matters, so take them off each clue first.\n\n"
        "A cell that is safe only by luck is a wrong answer. {hint} lights the clues to look at, "
        "which keeps your streak but does not add to it; a second {hint} gives the answer, and "
        "ends it. {inspect} shows a long reason in full, and {legend} says what the signs mean."
    )
    OPENS_ON_TOP = True
    DEFAULT_CSS = """
    DrillScreen #side { width: 30; height: 1fr; padding: 0 1; background: $surface; }
    DrillScreen #remark { height: 6; padding: 0 1; background: $surface; }
    DrillScreen.-roomy #side { width: 40; padding: 1 2; }
    DrillScreen.-roomy #remark { height: 8; padding: 1 2; }
    """

    def __init__(self, content: Packs, course: Course, best: int, count: int | None) -> None:
        """Raises `BadInput` if the first drill cannot be dealt."""
        super().__init__()
        self._content, self._course, self._count = content, course, count
        self._dealt = lru_cache(2)(course.drill)
        self._tally = Tally(best=best)
        self._set_out(0)
        self._board = BoardWidget(self._marked.view, cursor=self._middle())
        self._title = Lines(self._title_line, classes="topbar")
        self._side = Lines(lambda size: squeezed(self._side_text(), size), id="side")
        self._remark = Lines(lambda size: squeezed(self._text(), size), id="remark")

    @property
    def _is_asking(self) -> bool:
        return self._stage in (_Stage.ASKING, _Stage.HINTED)

    @property
    def _is_last(self) -> bool:
        return self._place + 1 == self._count

    def body(self) -> ComposeResult:
        yield self._title
        with Horizontal():
            yield self._board
            yield self._side
        yield self._remark

    def bar(self) -> Sequence[tuple[str, str]]:
        if not self._is_asking:
            onward = "finish" if self._is_last else "next drill"
            choose = "show the way on" if self._stage is _Stage.OBJECTING else onward
            return [("choose", choose), ("inspect", "in full"), ("legend", "legend")]
        dig, flag = ("flag", "dig") if self._board.flag_mode else ("dig", "flag")
        hint = "hint" if self._stage is _Stage.ASKING else "the answer"
        return [("choose", dig), ("flag", flag), ("hint", hint), ("legend", "legend")]

    def allows(self, action: str) -> bool:
        return action != "chord" and (self._is_asking or action not in ("hint", "flag"))

    def on_mount(self) -> None:
        self._show()

    def on_board_widget_moved(self) -> None:
        self._remark.redraw()
        self.refresh_keys()

    def on_board_widget_flagged(self, message: BoardWidget.Flagged) -> None:
        self._mark(Flag(message.cell))

    def on_board_widget_noted(self, message: BoardWidget.Noted) -> None:
        self._mark(message.action)

    def on_board_widget_dug(self, message: BoardWidget.Dug) -> None:
        bit = self._marked.grid.bit(message.cell)
        if self._stage is _Stage.OBJECTING:
            self._give_away("The way on was")
        elif self._stage is _Stage.SOLVED:
            self._go_on()
        elif bit & self._marked.flags:
            self.notify("That cell is flagged. Lift the flag to dig it.", severity="warning")
        elif bit & self.drill.safe:
            self._praise(solution(self.drill, message.cell))
        elif bit & self._marked.hidden:
            self._object(message.cell)

    def action_hint(self) -> None:
        if self._stage is _Stage.HINTED:
            self._tally = self._tally.after(Outcome.WRONG)
            self._give_away("The answer is")
            return
        clues = clearest_solution(self.drill).remark.clues
        where = "Look at the lit clues." if clues else "Look at how many mines are left."
        self._say(_Stage.HINTED, Content.styled("A hint", "bold $gold"), Remark(where, clues))

    def action_inspect(self) -> None:
        whole = paragraphs(
            self._text(), self._terms(), words.small_print(self.drill, self.game.look)
        )
        self.app.push_screen(Notice(words.title_of(self.drill.topic), whole, width=74))

    def action_legend(self) -> None:
        legend = symbol_legend(self._marked.view, self.game.look)
        self.app.push_screen(Notice("Legend", legend, width=74))

    def _set_out(self, place: int) -> None:
        self.drill = self._dealt(place)
        self._place, self._stage, self._marked = place, _Stage.ASKING, self.drill.board
        self._heading = Content.styled("Dig a cell that is certainly safe.", "bold $gold")
        self._said = Remark(_SEEN_BEFORE if has_seen(self.drill) else "")
        self._callout: Callout | None = None

    def _middle(self) -> Cell:
        """An open cell, so that a key pressed once too often digs nothing."""
        grid = self._marked.grid
        return min(
            grid.cells(self._marked.view.clues.get(BLANK) or self._marked.opened),
            key=lambda cell: abs(cell[0] - grid.height // 2) + abs(cell[1] - grid.width // 2),
        )

    def _mark(self, action: Action) -> None:
        if self._is_asking:
            try:
                self._marked, _ = apply(self._marked, action)
            except Refused as refusal:
                self.notify(str(refusal), severity="warning")
            self._show()

    def _praise(self, found: Solution) -> None:
        best = self._tally.best
        is_hinted = self._stage is _Stage.HINTED
        # Another window may have shown the answer since this drill was dealt.
        is_helped = is_hinted or has_seen(self.drill)
        tally = self._tally = self._tally.after(Outcome.HELPED if is_helped else Outcome.RIGHT)
        cheer = f"{tally.streak} in a row!" if tally.streak > 1 else "Well seen!"
        if tally.best > best:
            cheer += " That is your best yet." if best > 1 else ""
            self._keep_best()
        name = Content.styled(f"✦ {found.name}", "bold $primary")
        helped = "Right, with a hint." if is_hinted else "Right, but seen before."
        told = helped if is_helped else Content.styled(cheer, "bold $good")
        heading = joined((Content.styled(cell_name(found.cell), "bold"), name, told), "  ")
        self._say(_Stage.SOLVED, heading, found.remark, Callout(found.cell, name.plain, "primary"))
        self._board.flash(found.remark.clues)
        self._board.sparkle(found.cell)

    def _object(self, cell: Cell) -> None:
        self._tally = self._tally.after(Outcome.WRONG)
        remark, best = objection(self.drill, cell), clearest_solution(self.drill)
        verdict = "is a mine" if remark.mines else "may be a mine"
        wrong = Content.styled(f"✗ {cell_name(cell)} {verdict}.", "bold $bad")
        instead = f"{cell_name(best.cell)} was safe, by {with_article(best.name)}."
        remark = replace(remark, safe=self._marked.grid.bit(best.cell))
        callout = Callout(cell, f"✗ {verdict.removeprefix('is ')}", "bad")
        self._say(_Stage.OBJECTING, joined((wrong, instead), "  "), remark, callout)
        self._board.blast(cell)

    def _give_away(self, lead: str) -> None:
        best = clearest_solution(self.drill)
        name = Content.styled(f"○ {best.name}", "bold $gold")
        heading = joined((Content.styled(f"{lead} {cell_name(best.cell)}", "bold"), name), "  ")
        self._board.move_to(best.cell)
        self._say(_Stage.SOLVED, heading, best.remark, Callout(best.cell, name.plain, "gold"))

    def _go_on(self) -> None:
        if not self.is_active:
            return
        if self._is_last:
            self._finish(f"{self._tally.right} of {self._count} right.")
            return
        try:
            self._set_out(self._place + 1)
        except BadInput as error:
            self._finish(sentence(str(error)))
            return
        self._show()
        self._board.move_to(self._middle())

    def _finish(self, outcome: str) -> None:
        summary = paragraphs(outcome, self._streak())
        self.app.push_screen(Notice("The drills are over", summary), lambda _: self.action_back())

    def _keep_best(self) -> None:
        key, best = _key_of(self._course), self._tally.best

        def bettered(profile: Profile) -> Profile:
            return replace(
                profile, drills={**profile.drills, key: max(best, profile.drills.get(key, 0))}
            )

        try:
            update_profile(bettered)
        except (BadInput, OSError) as error:
            self.notify(f"Your best streak was not saved: {error}", severity="warning")

    def _say(
        self, stage: _Stage, heading: Content, remark: Remark, callout: Callout | None = None
    ) -> None:
        if self._stage is _Stage.ASKING:
            # Where the folder cannot be written, no best streak can be saved either.
            with suppress(BadInput, OSError):
                mark_seen(self.drill)
        self._stage, self._heading, self._said, self._callout = stage, heading, remark, callout
        self._show()
        if stage is _Stage.SOLVED and not self._is_last:
            self.call_after_refresh(self._deal_ahead)

    def _deal_ahead(self) -> None:
        """Deal the next drill while the player reads. A failure is reported when they go on."""
        with suppress(BadInput):
            self._dealt(self._place + 1)

    def _show(self) -> None:
        # A reason starts from the flags that were dealt, and not from the player's own.
        view = self._marked.view if self._is_asking else self.drill.board.view
        # Once it is answered, a click on any cell goes on.
        self._board.aiming = not self._is_asking
        overlay = words.overlay_of(self._content, self.drill, self._said, self._callout)
        self._board.show(view, overlay)
        for lines in (self._title, self._side, self._remark):
            lines.redraw()
        self.refresh_keys()

    def _text(self) -> Content:
        here = describe_cell(self._marked.view, self._board.cursor) if self._is_asking else ""
        return joined((self._heading, self._said.words, muted(here)), "\n")

    def _terms(self) -> Content:
        topic, flags = self.drill.topic, self._board.view.flags.bit_count()
        name = Content.styled(words.title_of(topic), "bold $primary")
        left = words.mines_left(self._content, self.drill, flags, self.game.look)
        area = words.area_of(self._content, self.drill, self.game.look)
        return paragraphs(left, joined((name, words.lesson(self._content, topic), area), "\n"))

    def _streak(self) -> Content:
        tally = self._tally
        marks = joined(_MARKS[outcome] for outcome in tally.outcomes[-_MARKS_SHOWN:])
        streak = Content.styled(f"Streak {tally.streak}", "bold $gold")
        best = muted(f"best {tally.best}" if tally.best else "")
        return joined((joined((streak, best), "  "), marks or " "), "\n")

    def _side_text(self) -> Content:
        return paragraphs(self._streak(), self._terms())

    def _title_line(self, size: Size) -> list[Content]:
        number = f"Drill {self._place + 1}" + (f" of {self._count}" if self._count else "")
        topic = words.title_of(self._course.topic(self._place))
        order = muted(words.WEAKEST.lower() if self._course.topics[1:] else "")
        name = joined((Content.styled(number, "bold $gold"), topic, order), "  ")
        answered = len(self._tally.outcomes)
        right = f"{self._tally.right} of {answered} right" if answered else ""
        return [spread(name, right, size.width)]


def _key_of(course: Course) -> str:
    return WEAKEST_KEY if course.topics[1:] else course.topics[0].key


def open_drills(topic: str | None, seed: str | None, count: int | None) -> DrillScreen:
    content, profile = player_packs().content, load_profile()
    topics = topics_of(content)
    order = [topic_named(topic, topics)] if topic else weakest_first(topics, profile.sightings)
    course = Course(order, token_hex(4) if seed is None else seed)
    return DrillScreen(content, course, profile.drills.get(_key_of(course), 0), count)
