"""Changing the keys of one action."""

from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.content import Content

from roguesweeper.engine.english import listed
from roguesweeper.ui.keys import ACTIONS, ESSENTIAL, is_arrow, is_key, key_name
from roguesweeper.ui.kit.dialogs import Dialog
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.text import Text

Rebound = dict[str, tuple[str, ...]]


class Rebind(Dialog[Rebound]):
    """Its result is every binding that differs from the defaults, including this one."""

    HEADING = "Changing a key"
    HELP = "Choose what to do, then press the key. You are told if another action has it."
    DEFAULT_CSS = "Rebind Text { height: 3; }"

    def __init__(self, action: str) -> None:
        super().__init__(f"Keys: {ACTIONS[action].words}")
        self._action = action
        self._kept: tuple[str, ...] | None = None
        """While a key is awaited, the keys that the action keeps beside it."""
        self._menu, self._words = Menu(), Text()

    def contents(self) -> ComposeResult:
        now = " ".join(self.game.keymap.labels(self._action)) or "no key"
        self._words.update(Content.assemble("Now: ", (now, "bold $gold")))
        keys = self.game.keymap.keys[self._action]
        arrows = tuple(key for key in keys if is_arrow(key))
        items = [Item((), "Replace with another key"), Item(keys, "Add a key")]
        if arrows:
            items[:1] = [
                Item(arrows, "Replace, but keep the arrow"),
                Item((), "Replace the arrow too"),
            ]
        usual = Item("default", "Go back to the usual keys", ACTIONS[self._action].keys)
        self._menu.show([*items, usual])
        yield self._words
        yield self._menu

    def bar(self) -> Sequence[tuple[str, str]]:
        return [("choose", "choose")] if self._kept is None else []

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        """An item holds the keys to keep, the finished bindings, `default` or `cancel`."""
        keymap = self.game.keymap
        if isinstance(message.value, dict):
            self.dismiss(message.value)
        elif message.value == "default":
            self.dismiss({name: k for name, k in keymap.rebound.items() if name != self._action})
        elif message.value == "cancel":
            self.dismiss()
        else:
            self._kept = message.value
            self._await_key("Press the new key.")

    def takes_as_typed(self, event: events.Key) -> bool:
        return self._kept is not None and (event.is_printable or "ctrl+" in event.key)

    async def take_key(self, event: events.Key) -> bool:
        key = key_name(event)
        leaving = {"back", "quit", "suspend"} & set(self.game.keymap.actions(key))
        if self._kept is None or leaving:
            return await super().take_key(event)
        if is_key(key):
            self._propose(key, self._kept)
        return True

    def _await_key(self, words: str) -> None:
        self._words.show(Content.styled(words, "bold $gold"))
        self._menu.show([Item("cancel", "Cancel", self.game.keymap.label("back"))])
        self.refresh_keys()

    def _propose(self, key: str, kept: tuple[str, ...]) -> None:
        keymap = self.game.keymap
        rebound = keymap.rebound | {self._action: tuple(dict.fromkeys((*kept, key)))}
        rivals = keymap.rivals(self._action, key)
        if not rivals:
            self.dismiss(rebound)
            return
        taken = f"Clash: {key} already stands for {listed(repr(ACTIONS[a].words) for a in rivals)}."
        rebound |= {rival: tuple(k for k in keymap.keys[rival] if k != key) for rival in rivals}
        if any(rival in ESSENTIAL and not rebound[rival] for rival in rivals):
            self._await_key(f"{taken} That needs it, so press another key.")
            return
        self._kept = None
        self._words.show(Content.styled(taken, "$bad"))
        self._menu.show([Item(rebound, "Take the key from it"), Item("cancel", "Cancel")])
        self.refresh_keys()
