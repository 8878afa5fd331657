"""Hands keys and clicks to the screen one at a time, correcting for layouts and held keys."""

from contextlib import suppress
from typing import Any

from textual import events
from textual.errors import NoWidget
from textual.message import Message
from textual.screen import Screen

from roguesweeper.ui.held_keys import HeldKeys, Press
from roguesweeper.ui.keys import DELIBERATE, key_name
from roguesweeper.ui.kit.screen import GameScreen
from roguesweeper.ui.letters import Letters
from roguesweeper.ui.terminal import CAPS_LOCK, TerminalApp, drained

_LEFT_BUTTON, _RIGHT_BUTTON = 1, 3


class OrderedInputApp(TerminalApp, inherit_bindings=False):
    def __init__(self) -> None:
        super().__init__()
        self._held_keys, self._letters = HeldKeys(), Letters(self.notify)
        self._presses: dict[events.Key, Press] = {}
        self._pressed_on: tuple[int, object] = (0, None)
        """The screen that took the last real press, by id, and its key bar then."""
        self._mouse_at_last_press = self.mouse_position
        self._changes_under_way = 0

    @property
    def is_changing_screens(self) -> bool:
        """From a push, pop or switch until the old screen has gone and the new one has settled."""
        return self._changes_under_way > 0

    def on_load(self) -> None:
        self.screen_change_signal.subscribe(self, self._begin_change, immediate=True)

    def _begin_change(self, _screen: Screen[Any]) -> None:
        self._changes_under_way += 1
        # Twice, to come after the removal of the old screen, which Textual has yet to queue.
        self.call_next(self.call_next, self._end_change)

    async def _end_change(self) -> None:
        await drained(await self.settled_screen())
        self._changes_under_way -= 1
        for screen in self.screen_stack:
            screen.check_idle()

    def post_message(self, message: Message) -> bool:
        """Keys are timed as they come in, ahead of their turn. Headless, none can be held."""
        if isinstance(message, events.Key) and not (message.is_forwarded or self.is_headless):
            self._presses[message] = self._held_keys.arrive(message.key, message.time)
        return super().post_message(message)

    async def on_event(self, event: events.Event) -> None:
        """Each key or click waits until the one before it has had its whole effect."""
        ordered = isinstance(event, events.Key | events.MouseDown | events.MouseUp)
        if not ordered or event.is_forwarded:
            await super().on_event(event)
            return
        if self.is_leaving:
            return
        self.app_focus = True
        screen = await self.settled_screen()
        if isinstance(event, events.Key):
            await self._take_key(event, screen)
        elif isinstance(event, events.MouseEvent):
            if event.ctrl and event.button == _LEFT_BUTTON:
                event.button = _RIGHT_BUTTON  # A trackpad's right click.
            await super().on_event(event)
            with suppress(NoWidget):
                await drained(screen.get_widget_at(event.x, event.y)[0])
        with self.batch_update():
            # The second wait lets every changed widget report, so that all are drawn in one frame.
            await drained(await self.settled_screen())
        self.screen.check_idle()

    async def settled_screen(self) -> Screen[Any]:
        """The top screen, once it is mounted and has dealt with its messages."""
        screen = None
        while screen is not self.screen:
            screen = self.screen
            await drained(screen)
        return screen

    async def _take_key(self, event: events.Key, screen: Screen[Any]) -> None:
        press = self._presses.pop(event, Press(is_repeat=False))
        if isinstance(screen, GameScreen):
            event = self._as_meant(event, screen)
            if await self._is_unwanted_repeat(press, event, screen) or await screen.take_key(event):
                return
        await super().on_event(event)
        await drained(self.focused or screen)

    def _as_meant(self, event: events.Key, screen: GameScreen[Any]) -> events.Key:
        if screen.takes_as_typed(event):
            return event
        typed = key_name(event)
        meant = self._letters.meant(typed, screen.action_of, event.key.startswith(CAPS_LOCK))
        return event if meant == typed else events.Key(meant, None)

    async def _is_unwanted_repeat(
        self, press: Press, event: events.Key, screen: GameScreen[Any]
    ) -> bool:
        """A held key moves and types on the screen where it went down, and does nothing else."""
        if id(screen) == self._pressed_on[0] and screen.lets_repeat(event):
            return False
        here = id(screen), screen.bar()
        # If the mouse has moved since the last press, this is a new one and need not wait.
        mouse_moved = here == self._pressed_on and self.mouse_position != self._mouse_at_last_press
        is_new = mouse_moved and screen.action_of(key_name(event)) not in DELIBERATE
        if press.is_repeat or (not is_new and await self._held_keys.is_repeat(press)):
            return True
        self._pressed_on, self._mouse_at_last_press = here, self.mouse_position
        return False
