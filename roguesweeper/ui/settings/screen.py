"""The settings screen. A change shows at once, and is saved at once."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from roguesweeper.engine.actions import Flag
from roguesweeper.engine.board import Board, apply
from roguesweeper.engine.english import listed
from roguesweeper.engine.notation import read_layout
from roguesweeper.storage.settings import Settings, theme_names
from roguesweeper.ui.board.overlay import Marker, Overlay, Scenery
from roguesweeper.ui.board.widget import BoardWidget
from roguesweeper.ui.keys import ACTIONS, Keymap, Scope
from roguesweeper.ui.kit.dialogs import Confirm
from roguesweeper.ui.kit.saving_settings import change_settings
from roguesweeper.ui.kit.screen import GameScreen
from roguesweeper.ui.settings.rebind import Rebind
from roguesweeper.ui.widgets.menu import MENU_BAR, Item, Menu
from roguesweeper.ui.widgets.text import Text

_SWITCHES = {
    "ascii": ("ASCII only", "For fonts that lack the game's symbols."),
    "animations": ("Animations", "Cascades, hits, chests and waves. They never hold up a key."),
    "large_cells": ("Large cells", "Cells grow to fill a large window."),
    "clock": ("Classic's clock", "When off, a game is still timed, and its time shown at the end."),
}
_THEME, _RESET = "theme", "reset"
_SAMPLE = """
    ~~...*..~
    ~......*.
    .....*...
    ....*.*.~
    ~...*..~~
"""
_LANDING = (2, 0)


class SettingsScreen(GameScreen[None]):
    HEADING = "Settings"
    OPENS_ON_TOP = True
    HELP = (
        "Choose a setting to change it, or an action to give it another key. Changes are kept in "
        "settings.toml in your player's folder, which you may also edit by hand."
    )
    DEFAULT_CSS = """
    SettingsScreen Menu { width: 46; height: 100%; padding: 0; }
    SettingsScreen.-roomy Menu { width: 58; padding: 0 1; }
    SettingsScreen #about { height: 8; }
    """

    @cached_property
    def _themes(self) -> list[str]:
        return theme_names()

    def body(self) -> ComposeResult:
        menu = Menu(self._items(), classes="panel")
        yield Text(Content.styled("Settings", "bold $primary"), classes="topbar")
        yield Horizontal(menu, Vertical(_sample(), Text(id="about", classes="panel")))

    def bar(self) -> Sequence[tuple[str, str]]:
        return MENU_BAR

    def on_mount(self) -> None:
        self.on_menu_highlighted()

    def on_menu_highlighted(self) -> None:
        item = self.query_one(Menu).current
        clashes = [Content.styled(f"Clash: {c}.", "$bad") for c in self.game.keymap.clashes()]
        about = Content(_about(item.value, self.game.keymap) if item else "")
        self.query_one("#about", Text).show(Content("\n").join([*clashes[:1], about]))

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        name = message.value
        if name == _RESET:
            question = Confirm("Reset the keys?", "Every action gets its usual keys back.", "Reset")
            self.app.push_screen(question, self._reset)
        elif name in ACTIONS:
            self.app.push_screen(Rebind(name), self._rebound)
        else:
            self._cycle_value(1)

    def action_left(self) -> None:
        self._cycle_value(-1)

    def action_right(self) -> None:
        self._cycle_value(1)

    def _cycle_value(self, step: int) -> None:
        item, settings = self.query_one(Menu).current, self.game.settings
        if item and item.value == _THEME:
            themes = list(dict.fromkeys((*self._themes, settings.theme)))
            theme = themes[(themes.index(settings.theme) + step) % len(themes)]
            self._change(replace(settings, theme=theme))
        elif item and item.value in _SWITCHES:
            switched: dict[str, Any] = {item.value: not getattr(settings, item.value)}
            self._change(replace(settings, **switched))

    def _reset(self, yes: bool | None) -> None:
        self._rebound({} if yes else None)

    def _rebound(self, keys: dict[str, tuple[str, ...]] | None) -> None:
        if keys is not None:
            self._change(replace(self.game.settings, keys=keys))

    def _change(self, settings: Settings) -> None:
        change_settings(self, settings)
        self.query_one(Menu).show(self._items())
        self.on_menu_highlighted()

    def _items(self) -> list[Item]:
        settings, keymap = self.game.settings, self.game.keymap
        clashing = {action for clash in keymap.clashes() for action in clash[1:]}
        items = [Item(_THEME, "Theme", Content.styled(settings.theme, "bold $gold"))]
        for name, (label, _) in _SWITCHES.items():
            state = ("on", "bold $good") if getattr(settings, name) else ("off", "$muted")
            items.append(Item(name, label, Content.styled(*state)))
        for scope in Scope:
            items.append(Item.heading(f"Keys: {scope.value[0].lower()}{scope.value[1:]}"))
            for name in (name for name, action in ACTIONS.items() if action.scope is scope):
                keys = keymap.all_labels(name)
                note = (f"clash: {keys}", "bold $bad") if name in clashing else (keys, "$gold")
                items.append(Item(name, ACTIONS[name].words, Content.styled(*note)))
        return [*items, Item.heading(""), Item(_RESET, "Reset every key")]


def _about(name: str, keymap: Keymap) -> str:
    if name in ACTIONS:
        about = f"Choose it to change its keys. In settings.toml this action is called {name}."
        if taken := keymap.given_way(name):
            return f"You use {listed(taken)} for something else. {about}"
        return about
    if name in _SWITCHES:
        return _SWITCHES[name][1]
    if name == _THEME:
        return "Dark, light, or colour-blind, which never sets red against green. Mods add more."
    return "Give every action its usual keys back."


def _sample() -> BoardWidget:
    board, _ = apply(Board.landed(read_layout(_SAMPLE), _LANDING), Flag((3, 4)))
    overlay, scenery = Overlay(markers={(2, 7): Marker.chest(6)}), Scenery(landing=_LANDING)
    sample = BoardWidget(board.view, overlay, cursor=(1, 4), scenery=scenery)
    sample.can_focus = False
    return sample
