"""The islands of a voyage that can be reviewed, each with its picture and its summary."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.message import Message

from roguesweeper import background
from roguesweeper.packs.problems import printable
from roguesweeper.review.analysis import Analysis, analyse
from roguesweeper.review.log import BoardLog
from roguesweeper.session import Session
from roguesweeper.solver.grading.grades import InsightPattern
from roguesweeper.storage.reviews import VoyageLog, logs_id, read_voyage
from roguesweeper.ui.board.widget import BoardWidget
from roguesweeper.ui.kit.screen import GameScreen
from roguesweeper.ui.kit.workers import start_task
from roguesweeper.ui.review import words
from roguesweeper.ui.review.drawing import overlay_of, scenery_of
from roguesweeper.ui.review.screen import ReviewScreen, StillBoard
from roguesweeper.ui.widgets.drawn import Lines
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.typeset import joined, muted, spread, squeezed

_NOTICE_SECONDS = 12


class IslandsScreen(GameScreen[None]):
    HEADING = "Review"
    HELP = (
        "Choose an island to step through its moves. Beside each stand its insights ✦, the "
        "insights and shots that were missed ○, its lucky moves ?, its hits and misfires ✗, and "
        "the foes that got through !. An island is listed once it has been left."
    )
    OPENS_ON_TOP = True
    DEFAULT_CSS = """
    IslandsScreen #islands { width: 35; }
    IslandsScreen #summary { height: 5; padding: 0 1; background: $surface; }
    IslandsScreen.-roomy #islands { width: 44; }
    IslandsScreen.-roomy #summary { height: 7; padding: 1 2; }
    """

    @dataclass
    class Analysed(Message):
        place: int
        analysis: Analysis

    def __init__(self, voyage: VoyageLog) -> None:
        super().__init__()
        self._voyage = voyage
        self._analyses: dict[int, Analysis] = {}
        self._menu = Menu(self._items())
        self._menu.select(len(voyage.boards) - 1)
        self._board = StillBoard(self._picked.end.board.view)
        self._title = Lines(self._title_line, classes="topbar")
        self._summary = Lines(self._summary_lines, id="summary")

    @property
    def _place(self) -> int:
        return int(self._menu.current.value) if self._menu.current else 0

    @property
    def _picked(self) -> BoardLog:
        return self._voyage.boards[self._place][1]

    def body(self) -> ComposeResult:
        yield self._title
        with Horizontal():
            yield Vertical(self._menu, id="islands", classes="panel")
            yield self._board
        yield self._summary

    def bar(self) -> Sequence[tuple[str, str]]:
        return [("choose", "review this island"), ("up", "earlier"), ("down", "later")]

    def on_mount(self) -> None:
        self._show()
        start_task(self, self._analyse)
        if problems := self._voyage.problems:
            notice = f"Islands whose logs cannot be read are left out. {problems[0]}"
            self.notify(notice, severity="warning", timeout=_NOTICE_SECONDS)

    def on_islands_screen_analysed(self, message: Analysed) -> None:
        self._analyses[message.place] = message.analysis
        self._menu.show(self._items())
        self._title.redraw()
        self._summary.redraw()

    def on_menu_highlighted(self) -> None:
        self._show()

    def on_menu_chosen(self) -> None:
        if self.is_active:
            self.app.push_screen(ReviewScreen(self._picked, self._analyses.get(self._place)))

    def on_board_widget_dug(self, message: BoardWidget.Dug) -> None:
        self.on_menu_chosen()

    async def _analyse(self) -> None:
        for place, (_, log) in reversed(list(enumerate(self._voyage.boards))):
            self.post_message(self.Analysed(place, await background.run(analyse, log)))

    def _items(self) -> list[Item]:
        items, sea = [], None
        for place, (board_id, log) in enumerate(self._voyage.boards):
            if log.place != sea:
                items.append(Item.heading(sea := log.place))
            number = muted("  " if board_id.stage else f"{board_id.island:>2}")
            marks = words.marks(self._analyses[place]) if place in self._analyses else "…"
            items.append(Item(place, joined((number, log.name)), marks))
        return items

    def _show(self) -> None:
        log = self._picked
        self._board.scenery = scenery_of(log.scene)
        self._board.show(log.end.board.view, overlay_of(log.scene, log.end.board, revealed=True))
        self._board.move_to(log.scene.landing or self._board.cursor)
        self._summary.redraw()

    def _title_line(self, size: Size) -> list[Content]:
        analyses, none = self._analyses.values(), Counter[InsightPattern]()
        found = sum((analysis.found for analysis in analyses), none).total()
        there = sum((analysis.there for analysis in analyses), none).total()
        is_whole = there and len(analyses) == len(self._voyage.boards)
        figure = f"Insights found: {found} of {there} ({found / there:.0%})" if is_whole else ""
        name = joined(
            (Content.styled(self.HEADING, "bold $gold"), printable(self._voyage.run)), "  "
        )
        return [spread(name, figure, size.width)]

    def _summary_lines(self, size: Size) -> list[Content]:
        log, analysis = self._picked, self._analyses.get(self._place)
        heading = joined((Content.styled(log.name, "bold $gold"), words.outcome(log)), "  ")
        return squeezed(joined((heading, words.summary(analysis) if analysis else ""), "\n"), size)


def open_islands(voyage: VoyageLog | Session | str) -> IslandsScreen:
    if isinstance(voyage, Session):
        voyage.flush()
        voyage = logs_id(voyage.id, voyage.name or "")
    return IslandsScreen(read_voyage(voyage) if isinstance(voyage, str) else voyage)
