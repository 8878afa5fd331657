"""Driving the real app from plain, synchronous tests."""

import asyncio
import contextvars
from contextlib import contextmanager
from dataclasses import replace

from textual import events
from textual.keys import key_to_character
from textual.strip import Strip

from roguesweeper.ui.app import Roguesweeper
from roguesweeper.ui.board.widget import BoardWidget
from roguesweeper.ui.look.themes import Depth

LEFT, MIDDLE, RIGHT = 1, 2, 3


class Player:
    """Someone at the terminal. Each method returns once the screen has caught up."""

    def __init__(self, app, runner, context):
        self.app = app
        self._runner, self._context = runner, context

    @property
    def screen(self):
        return self.app.screen

    @property
    def board(self):
        return self.screen.query_one(BoardWidget)

    def do(self, function, *arguments):
        """Call something that needs the running app, such as `app.push_screen`."""

        async def call():
            result = function(*arguments)
            await self._settle()
            return result

        return self._runner.run(call(), context=self._context)

    def send(self, *messages):
        self.do(lambda: [self.app.post_message(message) for message in messages])

    def press(self, *keys):
        """The keys arrive in one burst."""
        self.send(
            *(events.Key(key, key if len(key) == 1 else key_to_character(key)) for key in keys)
        )

    def click(self, x, y, *buttons):
        """Press the buttons, by default the left one, and then let them go."""
        buttons = buttons or (LEFT,)
        kinds = (events.MouseDown, events.MouseUp)
        self.send(*(mouse(kind, x, y, button) for kind in kinds for button in buttons))

    def click_text(self, text):
        """Click the last place where the screen shows the text."""
        found = [(line.find(text), y) for y, line in enumerate(self.lines()) if text in line]
        assert found, f"{text!r} is not on the screen:\n{self.text()}"
        self.click(*found[-1])

    def click_cell(self, cell, *buttons):
        self.click(*self.place_of(cell), *buttons)

    def place_of(self, cell):
        geometry, corner = self.board.geometry, self.board.content_region.offset
        return corner.x + geometry.left_of(cell[1]), corner.y + geometry.text_line(cell[0])

    def cell_text(self, cell):
        x, y = self.place_of(cell)
        return self.lines()[y][x : x + self.board.geometry.cell.width]

    def resize(self, width, height):
        size = type(self.app.size)(width, height)
        self.app._driver._size = size
        self.send(events.Resize(size, size))
        self.do(self.app._check_resize)

    def wait_for(self, condition, seconds=30):
        """For what a timer or a thread brings about."""

        async def wait():
            async with asyncio.timeout(seconds):
                while not condition():
                    await asyncio.sleep(0.01)
            await self._settle()

        self._runner.run(wait(), context=self._context)

    def strips(self):
        def render():
            update = self.screen._compositor.render_update(True, self.app._background_screens)
            return [Strip.join(line) for line in update.strips]

        return self._context.copy().run(render)

    def lines(self):
        return [strip.text for strip in self.strips()]

    def text(self):
        return "\n".join(self.lines())

    async def _settle(self):
        """Run until no message is waiting, no worker is at work and the screen is drawn."""
        app, quiet = self.app, 0
        async with asyncio.timeout(60):
            while quiet < 3 and not app._exit and app.crash is None:
                handled = asyncio.Event()
                app.call_later(handled.set)
                while not (handled.is_set() or app._exit or app.crash):
                    await asyncio.sleep(0)
                if app._exit or app.crash:
                    break
                screen = await app.settled_screen()
                if any(not worker.is_finished for worker in app.workers):
                    await asyncio.sleep(0.002)
                    quiet = 0
                    continue
                nodes = [
                    app,
                    *(
                        node
                        for each in app.screen_stack
                        for node in each.walk_children(with_self=True)
                    ),
                ]
                busy = any(node.message_queue_size or node._next_callbacks for node in nodes)
                stale = screen._layout_required or screen._dirty_widgets or screen._callbacks
                screen._on_timer_update()
                quiet = 0 if busy or stale else quiet + 1
        if app.crash is not None:
            raise app.crash


def mouse(kind, x, y, button=0, shift=False, ctrl=False):
    return kind(None, x, y, 0, 0, button, shift, False, ctrl, screen_x=x, screen_y=y)


@contextmanager
def playing(first_screen, size=(80, 24), depth=Depth.TRUE, **settings):
    """A `Player` at an app that shows `first_screen()`. Animations are off unless asked for."""
    context = contextvars.copy_context()
    with asyncio.Runner() as runner:

        async def start():
            app = Roguesweeper(first_screen, depth)
            app.apply_settings(replace(app.settings, **{"animations": False, **settings}))
            session = app.run_test(size=size, notifications=True)
            await session.__aenter__()
            return app, session

        app, session = runner.run(start(), context=context)
        player = Player(app, runner, context)
        try:
            player.send()
            yield player
        finally:
            app.flush()
            runner.run(session.__aexit__(None, None, None), context=context)
