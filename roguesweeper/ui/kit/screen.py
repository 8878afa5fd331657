"""The base of every screen: actions for keys, the key bar, help, and the minimum window size."""

from collections.abc import Callable, Sequence
from inspect import isawaitable
from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.dom import DOMNode
from textual.geometry import Size
from textual.layout import DockArrangeResult
from textual.screen import Screen

from roguesweeper.ui import routes
from roguesweeper.ui.game import Game, game_of
from roguesweeper.ui.keys import ACTIONS, DELIBERATE, REPEATING, key_name
from roguesweeper.ui.terminal import release_closed_widgets
from roguesweeper.ui.widgets.key_bar import KeyBar
from roguesweeper.ui.widgets.text import PRESS, Text

Result = TypeVar("Result")

SMALLEST = (80, 22)
"""Screens are drawn for 80x24, and bear losing a line or two to a status bar."""
ROOMY = (110, 34)
_ALWAYS_ALLOWED = ("quit", "suspend")


class GameScreen(Screen[Result], inherit_bindings=False):
    """An action is handled by the screen's `action_<name>`, or else by the focused widget's."""

    HEADING: ClassVar[str] = "Roguesweeper"
    HELP: ClassVar[str] = ""
    """What help says above the keys. `{hint}` stands for the key of that action."""
    OPENS_ON_TOP: ClassVar[bool] = False
    """Whether a route to this screen keeps the others under it, to go back to."""

    DEFAULT_CSS = """
    GameScreen { layers: base cover; overflow: hidden hidden; }
    GameScreen > .too-small {
        layer: cover;
        dock: top;
        content-align: center middle;
        text-align: center;
        background: $background;
    }
    """

    _too_small: Text | None = None

    @property
    def game(self) -> Game:
        return game_of(self)

    @property
    def is_roomy(self) -> bool:
        return self.app.size.width >= ROOMY[0] and self.app.size.height >= ROOMY[1]

    @property
    def is_current(self) -> bool:
        """Textual paints only a current screen, and would paint a new one at each step."""
        return super().is_current and not self.game.is_changing_screens

    def body(self) -> ComposeResult:
        yield from ()

    def bar(self) -> Sequence[tuple[str, str]]:
        """The actions on the key bar, each with a word, most needed first."""
        return [("choose", "choose")]

    def allows(self, action: str) -> bool:
        return True

    def help_extra(self) -> Content | None:
        return None

    def on_unmount(self) -> None:
        release_closed_widgets()

    def compose(self) -> ComposeResult:
        # Set before there are widgets, this has none of them styled twice.
        self.add_class("-roomy" if self.is_roomy else "-snug", update=False)
        yield from self.body()
        yield KeyBar(self._bar_entries)

    def arrange(self, size: Size, _optimal: bool = False) -> DockArrangeResult:
        """Too small a window clips the screen, so that no widget ever has less room than that."""
        return super().arrange(_at_least_smallest(size))

    def refresh_keys(self) -> None:
        for bar in self.query_children(KeyBar):
            bar.update_keys()

    def restyle(self) -> None:
        """Called when the settings have changed."""
        for widget in self.query("*"):
            widget.refresh()

    def live_actions(self) -> list[str]:
        return [action for action in ACTIONS if self._handler(action)]

    def action_of(self, key: str) -> str | None:
        """The action that the key would run on this screen now."""
        return next(filter(self._handler, self.game.keymap.actions(key)), None)

    def takes_as_typed(self, event: events.Key) -> bool:
        """Whether the key is wanted for itself, as by a field, and not for an action."""
        return bool(self.focused and self.focused.check_consume_key(event.key, event.character))

    def lets_repeat(self, event: events.Key) -> bool:
        editing = self._is_typing() and event.key in ("backspace", "delete")
        return editing or self.takes_as_typed(event) or self.action_of(key_name(event)) in REPEATING

    async def take_key(self, event: events.Key) -> bool:
        """Act on the key. False leaves it to Textual, which types it into a field."""
        actions = self.game.keymap.actions(key_name(event))
        if self._too_small:
            actions = [action for action in actions if action in _ALWAYS_ALLOWED]
        elif self.focused and self.focused.check_consume_key(event.key, event.character):
            return False
        for action in actions:
            if await self.press(action):
                return True
        if event.key in ("tab", "shift+tab"):
            (self.focus_next if event.key == "tab" else self.focus_previous)()
            return True
        return self._too_small is not None or not self._is_typing()

    async def press(self, action: str) -> bool:
        """Run the action's handler. False if this screen has none, or does not allow it now."""
        handler = self._handler(action)
        if handler and isawaitable(result := handler()):
            await result
        return handler is not None

    def action_back(self) -> None:
        if len(self.app.screen_stack) > 2:
            self.dismiss()
        else:
            self.game.go(routes.Title())

    def action_help(self) -> None:
        self.game.go(routes.Help())

    def action_quit(self) -> None:
        self.app.exit()

    def action_suspend(self) -> None:
        self.app.action_suspend_process()

    async def on_click(self, event: events.Click) -> None:
        action = event.style.meta.get(PRESS)
        is_slip = action in DELIBERATE and event.chain > 1
        if action and event.button == 1 and self.is_active and not is_slip:
            await self.press(action)

    def on_mount(self) -> None:
        self._fit_window()

    def on_resize(self) -> None:
        self._fit_window()

    def on_screen_resume(self) -> None:
        self._fit_window()

    def _fit_window(self) -> None:
        width, height = self.app.size
        self.set_class(self.is_roomy, "-roomy")
        self.set_class(not self.is_roomy, "-snug")
        if width < SMALLEST[0] or height < SMALLEST[1]:
            if self._too_small is None:
                self._too_small = Text(classes="too-small")
                self.mount(self._too_small)
            self._too_small.styles.width, self._too_small.styles.height = width, height
            needs = "Make it {}x{} or larger.".format(*SMALLEST)
            self._too_small.update(f"The window is too small: {width}x{height}.\n{needs}")
        elif self._too_small:
            self._too_small.remove()
            self._too_small = None
            # Heights given in `vh` were worked out for the small window, and are cached.
            for widget in self.query("*"):
                widget.refresh(layout=True)

    def _is_typing(self) -> bool:
        return self.focused is not None and self.focused.check_consume_key("a", "a")

    def _handler(self, action: str) -> Callable[[], object] | None:
        if action not in _ALWAYS_ALLOWED and not self.allows(action):
            return None
        # The terminal losing its focus takes it from the widget too.
        focused = self.focused or next(iter(self.focus_chain), None)
        name = f"action_{action}"
        return getattr(self, name, None) or getattr(focused, name, None)

    def _bar_entries(self) -> tuple[list[tuple[str, str, str]], list[tuple[str, str, str]]]:
        own = dict(self.bar())
        always = {action: own.pop(action, action) for action in ("help", "back")}
        label = self.game.keymap.label
        left, right = (
            [(action, label(action), word) for action, word in part.items() if self.allows(action)]
            for part in (own, always)
        )
        return left, right


def layout_size(node: DOMNode) -> Size:
    """The window's size, but never under `SMALLEST`. Layouts use this, not `app.size`."""
    return _at_least_smallest(node.app.size)


def _at_least_smallest(size: Size) -> Size:
    return Size(max(size.width, SMALLEST[0]), max(size.height, SMALLEST[1]))
