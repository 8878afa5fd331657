"""A lesson: the island screen, with a coach."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from roguesweeper.campaign.actions import Action
from roguesweeper.campaign.explanation import explanation_of
from roguesweeper.campaign.turn_events import Event
from roguesweeper.campaign.tutorial import begin_lesson, coaching, lesson_ids, syllabus
from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.models.content import Content
from roguesweeper.session import Session
from roguesweeper.storage.loaded import load_content
from roguesweeper.storage.profiles import create_profile, load_profile, update_profile
from roguesweeper.ui import routes
from roguesweeper.ui.board.overlay import Light
from roguesweeper.ui.island.screen import IslandScreen
from roguesweeper.ui.kit.dialogs import Confirm
from roguesweeper.ui.tutorial.lessons import LessonList
from roguesweeper.ui.tutorial.speech import aside, remarks, spoken
from roguesweeper.ui.widgets.menu import Menu


class _Farewell(Confirm):
    def __init__(self) -> None:
        words = (
            "A voyage is three seas and about a dozen islands, with ports and stranger things "
            "between. Quotas grow as you go, so find relics that multiply one another. "
            "Each new mine and rule is explained when you meet it."
        )
        super().__init__("Ready for sea", words, yes="Start a voyage", no="Back to the title")

    def on_mount(self) -> None:
        self.query_one(Menu).select("yes")

    def answer(self, yes: bool) -> None:
        self.game.go(routes.NewVoyage() if yes else routes.Title())


def open_tutorial() -> LessonScreen | LessonList | _Farewell:
    content = load_content().content
    # A profile that cannot be read must not keep anyone from learning.
    with suppress(BadInput, OSError):
        if finished := content.lessons.keys() & load_profile().lessons:
            return LessonList(content, finished, partial(_lesson_from, content))
    return _lesson_from(content, 0)


def _lesson_from(
    content: Content, number: int, coins: int | None = None
) -> LessonScreen | _Farewell:
    """That lesson, or the next that is fair; after the last, the offer of a voyage."""
    screen: LessonScreen | _Farewell
    left_out = []
    for place, lesson in list(enumerate(syllabus(content)))[number:]:
        try:
            screen = LessonScreen(content, place, coins)
            break
        except BadInput as fault:
            left_out.append(f"The lesson {lesson.name} is left out: {fault}.")
    else:
        # A profile only takes "start here" off the title, which is not worth a warning.
        with suppress(BadInput, OSError):
            create_profile()
        screen = _Farewell()
    for notice in left_out:
        screen.notify(notice, severity="warning")
    return screen


class LessonScreen(IslandScreen):
    HEADING = "The tutorial"
    HELP = (
        "Follow the coach under the board, or go your own way: it will catch up. Lit cells are "
        "the ones it speaks of. Nothing can be lost here, and finished lessons are remembered.\n\n"
        "{sail} skips to the next lesson, and {back} leaves the tutorial."
    )
    INTRODUCES = False

    def __init__(self, content: Content, number: int = 0, coins: int | None = None) -> None:
        """Raises `BadInput` if the lesson, counted from 0, is not fair."""
        self._content, self._number = content, number
        self._lesson = syllabus(content)[number]
        super().__init__(Session.unsaved(begin_lesson(content, self._lesson, coins)))
        self._starting_coins, self._is_finished = coins, False

    @property
    def place(self) -> str:
        return f"Lesson {self._number + 1} of {len(self._content.lessons)}: {self._lesson.name}"

    @property
    def shows_scoreboard(self) -> bool:
        """The first lessons have no quota, and come before the score is explained."""
        return self._lesson.quota > 0

    @property
    def offers_firing(self) -> bool:
        """From the first lesson that has a use for it."""
        return any(
            lesson.foes or any(it.fire for it in (*lesson.before_goal, *lesson.after_goal))
            for lesson in syllabus(self._content)[: self._number + 1]
        )

    def bar(self) -> Sequence[tuple[str, str]]:
        usual = list(super().bar())
        if self.island.ashore().visit.goal_met:
            return usual
        others = [entry for entry in usual if entry[0] != "sail"]
        return [*others[:2], ("sail", "skip lesson"), *others[2:]]

    def arrive(self) -> None:
        self._speak()

    def restyle(self) -> None:
        super().restyle()
        self._speak()

    def acted(self, action: Action, events: Sequence[Event]) -> None:
        self._speak()
        if not self._is_finished and self.island.ashore().visit.goal_met and not self.sunk:
            self._is_finished, lesson = True, lesson_ids(self._content)[self._number]
            with suppress(BadInput, OSError):
                update_profile(lambda profile: profile.finishing(lesson))

    def action_sail(self) -> None:
        if self.island.ashore().visit.goal_met:
            super().action_sail()
            return
        question = Confirm(
            "Skip this lesson?", "The tutorial stays on the title screen.", "Skip", "Stay"
        )
        self.app.push_screen(question, lambda skips: self.move_on() if skips else None)

    def leave(self) -> None:
        words = "It remembers the lessons that you have finished."
        question = Confirm("Leave the tutorial?", words, "Leave", "Stay")
        self.app.push_screen(question, self.leave_if)

    def move_on(self) -> None:
        if self.sunk:
            screen = _lesson_from(self._content, self._number, self._starting_coins)
        else:
            screen = _lesson_from(self._content, self._number + 1, self.view.coins)
        (self.app.push_screen if screen.OPENS_ON_TOP else self.app.switch_screen)(screen)

    def _speak(self) -> None:
        explanation, keymap = explanation_of(self.island), self.game.keymap
        if self.sunk:
            self.coach(spoken("Sunk, but it was only a lesson. {choose} starts it again.", keymap))
        elif explanation:
            self.coach(aside(explanation))
        else:
            now = coaching(self._lesson, self.island)
            mines = now.flag | now.fire
            lights = {Light.CLUE: now.clues | now.claim, Light.SAFE: now.dig, Light.MINE: mines}
            self.coach(spoken(remarks(now, self.island), keymap), lights)
