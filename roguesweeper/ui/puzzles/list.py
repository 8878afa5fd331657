"""The list of puzzles, set by set, with a picture of each; and opening a code."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Input

from roguesweeper.engine.english import counted, sentence
from roguesweeper.engine.errors import BadInput
from roguesweeper.puzzles.play import begin
from roguesweeper.puzzles.wording import task_words
from roguesweeper.storage.profiles import load_profile
from roguesweeper.storage.puzzle_codes import MOST_CHARACTERS, code_of, read_code
from roguesweeper.storage.puzzles import Listed, installed_puzzles, playable
from roguesweeper.ui import routes
from roguesweeper.ui.board.overlay import Scenery
from roguesweeper.ui.board.widget import BoardWidget
from roguesweeper.ui.island.overlay import island_overlay
from roguesweeper.ui.kit.clipboard import COPY_HELP, copy
from roguesweeper.ui.kit.dialogs import Dialog, Notice
from roguesweeper.ui.kit.file_errors import attempt
from roguesweeper.ui.kit.screen import GameScreen
from roguesweeper.ui.puzzles.screen import PuzzleScreen
from roguesweeper.ui.run.status import sea_of
from roguesweeper.ui.widgets.drawn import Lines
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.text import Text, clickable
from roguesweeper.ui.widgets.typeset import flavour, joined, muted, spread, squeezed

_NOTICE_SECONDS = 12


class _Picture(BoardWidget, can_focus=False):
    """A board to look at, which leaves the keys to the list."""


class CodeDialog(Dialog[str | None]):
    HEADING = "Open a code"
    HELP = "A code is a line of text that holds a whole puzzle, and needs none of its mods."
    WIDTH = 72
    DEFAULT_CSS = "CodeDialog Input { margin: 1 0; }"

    def contents(self) -> ComposeResult:
        yield Text("Paste a puzzle's code. It begins with RS1.")
        yield _CodeField(max_length=MOST_CHARACTERS + 1)
        button = clickable(Content.styled(" Open ", "bold reverse $primary"), "choose")
        yield Text(joined((button, muted("or press enter"))))

    def bar(self) -> Sequence[tuple[str, str]]:
        """The field takes space as typing."""
        return []

    def action_choose(self) -> None:
        if text := self.query_one(Input).value.strip():
            self.dismiss(text)


class _CodeField(Input):
    def on_paste(self, event: events.Paste) -> None:
        """A field takes only the first line of a paste, and a code may have been wrapped."""
        event.text = "".join(event.text.split())


class PuzzleList(GameScreen[None]):
    HEADING = "Puzzles"
    HELP = (
        "Each set teaches one thing, and ends hard. Play them in any order: ✓ marks those that "
        "you have solved, with your fewest moves. {left} and {right} go from set to set.\n\n"
        "A puzzle travels as a line of text. {copy_code} copies that code, and {open_code}, or a "
        f"paste, opens one. {COPY_HELP}"
    )
    DEFAULT_CSS = """
    PuzzleList #list { width: 32; }
    PuzzleList #about { height: 3; padding: 0 1; background: $surface; }
    PuzzleList.-roomy #list { width: 40; }
    PuzzleList.-roomy #about { height: 5; padding: 1 2; }
    """

    def __init__(
        self,
        puzzles: Sequence[Listed],
        best: Mapping[str, int],
        at: Listed | None = None,
        notices: Sequence[str] = (),
        refusal: str = "",
    ) -> None:
        """`refusal` is why a code could not be opened."""
        super().__init__()
        self._puzzles, self._best, self._notices = puzzles, best, notices
        self._refusal = refusal
        self._menu = Menu(list(self._items()) or [Item(None, "No puzzles", enabled=False)])
        unsolved = [n for n, it in enumerate(puzzles) if it.id not in best]
        there = [n for n, it in enumerate(puzzles) if at and it.is_same(at)]
        self._menu.select((*there, *unsolved, 0)[0])
        self._title = Lines(self._title_line, classes="topbar")
        self._about = Lines(lambda size: squeezed(self._words(), size), id="about")
        self._picture = _Picture(self._picked.puzzle.board.view) if self._picked else None

    @property
    def _picked(self) -> Listed | None:
        place: int | None = self._menu.current.value if self._menu.current else None
        return None if place is None else self._puzzles[place]

    def body(self) -> ComposeResult:
        yield self._title
        with Horizontal():
            yield Vertical(self._menu, id="list", classes="panel")
            yield from filter(None, [self._picture])
        yield self._about

    def bar(self) -> Sequence[tuple[str, str]]:
        codes = [("open_code", "open a code"), ("copy_code", "copy code")]
        return [("choose", "play"), ("right", "next set"), *codes]

    def allows(self, action: str) -> bool:
        return self._picked is not None or action not in ("copy_code", "left", "right")

    def on_mount(self) -> None:
        self._show()
        for notice in self._notices:
            self.notify(notice, severity="warning", timeout=_NOTICE_SECONDS)
        if self._refusal:
            self.app.push_screen(Notice("That cannot be opened", self._refusal))

    def on_menu_highlighted(self) -> None:
        self._show()

    def on_menu_chosen(self) -> None:
        if self._picked and self.is_active:
            self.game.go(routes.Puzzle(self._picked, self._puzzles))

    on_board_widget_dug = on_board_widget_chorded = on_menu_chosen

    def on_paste(self, event: events.Paste) -> None:
        self._open(event.text)

    def action_left(self) -> None:
        self._to_set(-1)

    def action_right(self) -> None:
        self._to_set(1)

    def action_copy_code(self) -> None:
        if self._picked:
            copy(self, code_of(self._picked.puzzle))

    def action_open_code(self) -> None:
        self.app.push_screen(CodeDialog(), self._open)

    def _open(self, code: str | None) -> None:
        if code:
            attempt(self.app, lambda: routes.Puzzle(Listed(read_code(code))), self.game.go)

    def _to_set(self, by: int) -> None:
        names = [it.set for it in self._puzzles]
        sets = list(dict.fromkeys(names))
        if self._picked:
            self._menu.select(names.index(sets[(sets.index(self._picked.set) + by) % len(sets)]))

    def _items(self) -> Iterator[Item]:
        for name, members in groupby(enumerate(self._puzzles), lambda pair: pair[1].set):
            yield Item.heading(name)
            for place, listed in members:
                best = self._best.get(listed.id or "")
                sign = muted("○") if best is None else Content.styled("✓", "$good")
                yield Item(
                    place, joined((sign, listed.puzzle.name)), "" if best is None else str(best)
                )

    def _show(self) -> None:
        self._about.redraw()
        if self._picked and self._picture:
            puzzle = self._picked.puzzle
            view = begin(puzzle).voyage.view
            self._picture.scenery = Scenery(sea_of(view).water, sea_of(view).land, puzzle.landing)
            self._picture.cursor = puzzle.landing
            self._picture.show(view.ashore().board, island_overlay(view, {}))

    def _title_line(self, size: Size) -> list[Content]:
        ids = [it.id for it in self._puzzles if it.id]
        tally = f"{len(self._best.keys() & ids)} of {len(ids)} solved" if ids else ""
        return [spread(Content.styled(self.HEADING, "bold $gold"), muted(tally), size.width)]

    def _words(self) -> Content:
        if (listed := self._picked) is None:
            return muted("These mods leave no puzzle, but a code can still be opened.")
        best, puzzle = self._best.get(listed.id or ""), listed.puzzle
        record = "" if best is None else f"Solved in {counted(best, 'move(s)')}."
        task = joined((task_words(puzzle), Content.styled(record, "$good")))
        return joined((task, flavour(puzzle.flavour)), "\n")


def open_list(
    given: Sequence[Listed] | None = None, at: Listed | None = None, refusal: str = ""
) -> PuzzleList:
    puzzles, notices = installed_puzzles() if given is None else (given, ())
    best: Mapping[str, int] = {}
    # A profile that cannot be read is told of when a puzzle is solved.
    with suppress(BadInput, OSError):
        best = load_profile().puzzles
    return PuzzleList(puzzles, best, at, notices, refusal)


def open_code(code: str) -> GameScreen[Any]:
    try:
        return PuzzleScreen(playable(Listed(read_code(code))))
    except BadInput as cause:
        return open_list(refusal=sentence(str(cause)))
