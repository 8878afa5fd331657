"""Help for the screen underneath: what it is for, and its keys as they are bound now."""

from collections.abc import Sequence
from typing import Any, cast

from textual.app import ComposeResult
from textual.content import Content

from roguesweeper.ui.keys import ACTIONS, Scope
from roguesweeper.ui.kit.dialogs import Dialog
from roguesweeper.ui.kit.screen import GameScreen
from roguesweeper.ui.widgets.text import Page, clickable

_CLICKED = "do:"
_KEYS_WIDTH = 24
_BOARD_MOUSE = (
    ("left button", "dig; on a clue, dig all that it proves safe"),
    ("right button", "plant or lift a flag; on a clue, flag round it"),
    ("middle, or both", "dig all that a clue proves safe"),
    ("middle", "on hidden ground, each note or kind in turn"),
    ("wheel, or the arrows", "scroll a large board"),
)
_MODIFIED_MOUSE = (
    ("ctrl+click", "as the right button; or use flag mode"),
    ("alt+click", "as the middle button; or use the note keys"),
    ("shift+wheel", "scroll sideways; or click the board's arrows"),
)


def section(heading: str, lines: Sequence[Content]) -> Content:
    return Content("\n").join([Content.styled(heading, "bold $primary"), *lines])


class HelpScreen(Dialog[None]):
    """A click on an action closes help and does it, so that the mouse reaches them all."""

    WIDTH = 78
    DEFAULT_CSS = """
    HelpScreen > .box { padding: 0 1 0 2; }
    HelpScreen Page { height: auto; max-height: 80vh; padding-right: 1; }
    """

    def __init__(self) -> None:
        self._about = cast(GameScreen[Any], self.app.screen)
        super().__init__(f"Help: {self._about.HEADING}")
        self._actions = self._about.live_actions()

    def contents(self) -> ComposeResult:
        parts = [Content(self.game.keymap.fill(self._about.HELP))]
        # The keys that only this screen has come first.
        parts += [self._keys(scope) for scope in (*list(Scope)[1:], Scope.ANYWHERE)]
        if "flag" in self._actions:
            parts.append(section("Mouse", [_row(*row) for row in _BOARD_MOUSE]))
            modified = [_row(*row) for row in _MODIFIED_MOUSE]
            parts.append(section("If your terminal passes them on", modified))
        parts.append(self._about.help_extra() or Content())
        yield Page(Content("\n\n").join(part for part in parts if part))

    def bar(self) -> Sequence[tuple[str, str]]:
        return [("down", "scroll"), ("bottom", "end"), ("help", "close")]

    async def press(self, action: str) -> bool:
        if action.startswith(_CLICKED):
            self.dismiss()
            self._about.call_next(self._about.press, action.removeprefix(_CLICKED))
            return True
        return await super().press(action)

    def action_help(self) -> None:
        self.dismiss()

    def action_choose(self) -> None:
        self.dismiss()

    def _keys(self, scope: Scope) -> Content:
        labels = self.game.keymap.all_labels
        rows = [
            clickable(_row(labels(action), ACTIONS[action].words), _CLICKED + action)
            for action in self._actions
            if ACTIONS[action].scope is scope
        ]
        return section(scope.value, rows) if rows else Content()


def _row(keys: str, words: str) -> Content:
    return Content.assemble((f"  {keys}".ljust(_KEYS_WIDTH), "bold $gold"), " ", words)
