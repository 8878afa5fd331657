"""Telling the player why a file could not be read or written, and offering to repair it."""

from collections.abc import Callable
from typing import Any, TypeVar

from textual.app import App
from textual.content import Content

from roguesweeper.engine.english import sentence
from roguesweeper.engine.errors import BadInput, Refused
from roguesweeper.packs.problems import printable
from roguesweeper.storage.documents import Damaged
from roguesweeper.ui.kit.dialogs import Confirm, Notice

T = TypeVar("T")


def attempt(app: App[Any], task: Callable[[], T], then: Callable[[T], object]) -> None:
    """Hand the task's result to `then`. If it fails, say why; offer to repair a damaged file."""
    try:
        result = task()
    except (BadInput, Refused, OSError) as error:
        explain(app, error, retry=lambda: attempt(app, task, then))
    else:
        then(result)


def explain(app: App[Any], error: BadInput | Refused | OSError, retry: Callable[[], None]) -> None:
    """`retry` is called if the player has a damaged file repaired."""
    if isinstance(error, Damaged):
        _offer(app, error, retry)
    elif isinstance(error, OSError):
        words = f"The disk refused: {error.strerror or error}. Nothing has changed."
        app.push_screen(Notice("That could not be saved", words))
    else:
        app.push_screen(Notice("That cannot be done", problem_text(error)))


def problem_text(problem: Exception) -> Content:
    if not isinstance(problem, Damaged):
        return Content(sentence(str(problem).removesuffix(".")))
    opening = f"{printable(problem.path.name)} is damaged: "
    return Content.assemble(opening, (problem.cause, "$bad"), f". {problem.outlook}")


def _offer(app: App[Any], damage: Damaged, retry: Callable[[], None]) -> None:
    repair, heading = damage.repair, "A damaged file"
    if repair is None:
        app.push_screen(Notice(heading, problem_text(damage)))
        return

    def answered(agreed: bool | None) -> None:
        if agreed:
            attempt(app, repair, lambda _: retry())

    question = Content.assemble(problem_text(damage), "\n\n", (damage.offer, "bold"))
    app.push_screen(Confirm(heading, question, damage.offer.removesuffix("?"), "Not now"), answered)
