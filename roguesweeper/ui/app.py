"""The Textual application: settings, turning routes into screens, and the ways out."""

import gc
from collections.abc import Callable, Sequence
from functools import partial
from pkgutil import resolve_name
from typing import Any

from textual import events
from textual.filter import LineFilter
from textual.notifications import SeverityLevel
from textual.screen import Screen
from textual.timer import Timer

from roguesweeper.engine.errors import BadInput, Refused
from roguesweeper.storage.home import settings_path
from roguesweeper.storage.settings import Settings, load_settings, located
from roguesweeper.ui.keys import Keymap
from roguesweeper.ui.kit.dialogs import Notice
from roguesweeper.ui.kit.screen import GameScreen
from roguesweeper.ui.look.filters import filters_for
from roguesweeper.ui.look.themes import DARK, PALETTES, Depth, Look, Palette, textual_theme
from roguesweeper.ui.ordered_input import OrderedInputApp
from roguesweeper.ui.routes import Route

_DEPTHS = {"truecolor": Depth.TRUE, "256": Depth.INDEXED}
_PAUSE_SECONDS = 1.0


class Roguesweeper(OrderedInputApp, inherit_bindings=False):
    """Implements the `Game` protocol, through which screens reach it."""

    TITLE = "Roguesweeper"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False
    CSS = """
    .panel {
        border: round $line;
        border-title-color: $primary;
        border-title-style: bold;
        border-subtitle-color: $muted;
        padding: 0 1;
    }
    .muted { color: $muted; }
    .topbar { height: 1; background: $panel; padding: 0 1; }
    """

    def __init__(
        self,
        first_screen: Callable[[], Screen[Any]],
        depth: Depth | None = None,
        unicode: bool = True,
    ) -> None:
        """`depth` is the terminal's own, unless given. Without `unicode`, ASCII mode is on."""
        super().__init__()
        self._first_screen, self._unicode = first_screen, unicode
        self._flush_hooks: list[Callable[[], None]] = []
        self._collection: Timer | None = None
        self.parting_words: list[str] = []
        shown = _DEPTHS.get(self.console.color_system or "", Depth.SIXTEEN)
        self._depth = (Depth.NONE if self.no_color else shown) if depth is None else depth
        self.animation_level = "none"
        self._palettes: dict[str, Palette] = {}
        settings, self._mistakes = load_settings()
        self._palette(settings.theme)
        # Assigning the theme would have Textual parse all its CSS a second time.
        self.set_reactive(Roguesweeper.theme, settings.theme)
        self.stylesheet.set_variables(self.get_css_variables())
        self.apply_settings(settings)

    def apply_settings(self, settings: Settings) -> None:
        self.settings = settings
        self.look = Look(
            self._palette(settings.theme), self._depth, settings.ascii or not self._unicode
        )
        self.keymap = Keymap(settings.keys, arrows=not self.look.ascii)
        self._look_filters = filters_for(self.look)
        self.theme = settings.theme
        for screen in self.screen_stack:
            if isinstance(screen, GameScreen):
                screen.restyle()

    def _palette(self, theme: str) -> Palette:
        """A mod's theme is kept once read, so that it lasts this game even if the mod goes."""
        if theme not in self._palettes:
            self._palettes[theme] = PALETTES.get(theme) or _mod_palette(theme)
            self.register_theme(textual_theme(theme, self._palettes[theme]))
        return self._palettes[theme]

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._look_filters

    def go(self, route: Route) -> None:
        try:
            screen = screen_of(route)
        except (BadInput, Refused, OSError) as error:
            # It brings in the saves' code, which the title screen and Classic do without.
            from roguesweeper.ui.kit.file_errors import explain

            explain(self, error, retry=partial(self.go, route))
            return
        if screen.OPENS_ON_TOP:
            self.push_screen(screen)
            return
        while len(self.screen_stack) > 2:
            self.pop_screen()
        self.switch_screen(screen)

    def notify(
        self,
        message: str,
        *,
        title: str = "",
        severity: SeverityLevel = "information",
        timeout: float | None = None,
        markup: bool = False,
    ) -> None:
        super().notify(message, title=title, severity=severity, timeout=timeout, markup=False)

    def add_flush_hook(self, hook: Callable[[], None]) -> None:
        self._flush_hooks.append(hook)

    def remove_flush_hook(self, hook: Callable[[], None]) -> None:
        self._flush_hooks.remove(hook)

    def tell_on_exit(self, words: str) -> None:
        self.parting_words.append(words)

    def flush(self) -> None:
        """Run every hook, even if one fails."""
        for hook in list(self._flush_hooks):
            try:
                hook()
            except Exception as error:
                self.crash = self.crash or error

    def on_mount(self) -> None:
        self.listen_for_termination(self._leave)
        if not self.is_headless:
            self.screen_change_signal.subscribe(self, self._collect_in_a_pause, immediate=True)
        self.app_suspend_signal.subscribe(self, lambda _app: self.flush(), immediate=True)
        self.push_screen(self._first_screen())
        clashes = map(str, self.keymap.clashes())
        keys = located({("keys", action): words for action, words in self.keymap.mistakes.items()})
        if mistakes := [*self._mistakes, *keys, *clashes]:
            self._report_settings(mistakes)

    async def on_event(self, event: events.Event) -> None:
        if self._collection and isinstance(event, events.InputEvent):
            self._collection.reset()
        await super().on_event(event)

    def _collect_in_a_pause(self, _screen: Screen[Any]) -> None:
        """Only a full collection frees a closed screen, and one takes as long as two frames."""
        self._collection = self._collection or self.set_timer(_PAUSE_SECONDS, self._collect)

    def _collect(self) -> None:
        self._collection = None
        gc.collect()

    def _report_settings(self, mistakes: Sequence[str]) -> None:
        listed = "\n".join(f"∙ {mistake}" for mistake in mistakes)
        after = "Defaults stand in for what could not be used. The file has not been changed."
        self.push_screen(Notice("Check your settings", f"{settings_path()}\n\n{listed}\n\n{after}"))

    def _leave(self, number: int) -> None:
        self.flush()
        self.exit(return_code=128 + number)


def _mod_palette(name: str) -> Palette:
    # Reading the mods is paid for only by a player who has chosen a theme of theirs.
    from roguesweeper.storage.mod_looks import mod_themes
    from roguesweeper.ui.look.mod_themes import palette_of

    theme = mod_themes().get(name)
    return palette_of(theme) if theme else DARK


def screen_of(route: Route) -> GameScreen[Any]:
    """Raises whatever opening it does, such as `BadInput` for a damaged save."""
    screen: GameScreen[Any] = resolve_name(route.opener())(**vars(route))
    return screen
