"""Asking for the size of a custom board, by typing, by arrows or by mouse."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.content import Content

from roguesweeper.classic.terms import Terms
from roguesweeper.engine.english import sentence
from roguesweeper.engine.errors import BadInput
from roguesweeper.ui.kit.dialogs import Dialog
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.text import Text, clickable

_PLAY = "play"
_STEPS = {"leftmost": "«", "left": "◄", "right": "►", "rightmost": "»"}
_LARGE_STEP = 10
_MOST_DIGITS = 5


class CustomBoard(Dialog[Terms]):
    HEADING = "A custom board"
    HELP = "Type each number, or step it with {left} and {right}, or by ten with {rightmost}."
    WIDTH = 48
    DEFAULT_CSS = "CustomBoard #verdict { height: 2; margin-top: 1; }"

    def __init__(self, start: Terms) -> None:
        super().__init__()
        self._guess_free = start.guess_free
        self._numbers = {"Width": start.width, "Height": start.height, "Mines": start.mines}
        self._typing = False
        self._menu, self._verdict = Menu(), Text(id="verdict")

    def contents(self) -> ComposeResult:
        self._draw()
        yield self._menu
        yield self._verdict

    def bar(self) -> Sequence[tuple[str, str]]:
        return [("left", "fewer"), ("right", "more"), ("choose", "next, or play")]

    async def take_key(self, event: events.Key) -> bool:
        digit = event.key.isascii() and event.key.isdigit()
        if self._field is None or not (digit or event.key == "backspace"):
            return await super().take_key(event)
        number = self._numbers[self._field]
        if not digit:
            number //= 10
        elif not self._typing:
            number = int(event.key)
        elif len(str(number)) < _MOST_DIGITS:
            number = 10 * number + int(event.key)
        self._numbers[self._field], self._typing = number, True
        self._draw()
        return True

    def on_menu_highlighted(self) -> None:
        self._typing = False

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if message.value == _PLAY:
            self.dismiss(self._terms())

    def action_choose(self) -> None:
        (self._menu.action_down if self._field else self._menu.action_choose)()

    def action_left(self) -> None:
        self._add(-1)

    def action_right(self) -> None:
        self._add(1)

    def action_leftmost(self) -> None:
        self._add(-_LARGE_STEP)

    def action_rightmost(self) -> None:
        self._add(_LARGE_STEP)

    @property
    def _field(self) -> str | None:
        item = self._menu.current
        return item.value if item and item.value != _PLAY else None

    def _add(self, amount: int) -> None:
        if self._field:
            self._numbers[self._field] = max(1, self._numbers[self._field] + amount)
            self._typing = False
            self._draw()

    def _terms(self) -> Terms:
        width, height, mines = self._numbers.values()
        return Terms(width, height, mines, self._guess_free)

    def _draw(self) -> None:
        try:
            terms = self._terms()
            density = terms.mines / (terms.width * terms.height)
            words, tone = f"{density:.0%} of the cells; expert has 21%.", "$muted"
        except BadInput as error:
            terms, words, tone = None, sentence(str(error)), "$bad"
        items = [Item(name, name, _stepper(number)) for name, number in self._numbers.items()]
        self._menu.show([*items, Item(_PLAY, "Play", enabled=terms is not None)])
        self._verdict.update(Content.styled(words, tone))


def _stepper(number: int) -> Content:
    far_left, left, right, far_right = (clickable(f" {glyph} ", a) for a, glyph in _STEPS.items())
    return Content.assemble(far_left, left, (f"{number:^5}", "bold $gold"), right, far_right)
