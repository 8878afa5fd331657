"""Starting the game, and starting it again. `page/worker.js` calls the methods of `Host`."""

import asyncio
import gc
from collections.abc import Callable
from pathlib import Path

from roguesweeper import background
from roguesweeper.engine.english import sentence
from roguesweeper.storage import disk
from roguesweeper.ui import routes
from roguesweeper.ui.crash_log import report_crash
from roguesweeper.ui.keys import ACTIONS
from web.host.app import BrowserApp
from web.host.links import keep_place
from web.host.page import Page
from web.host.seams import MirroredDisk, OneThread

_PAUSE = 0.2
"""Seconds without input, after which nothing is left unsaved. A closing tab gives no time."""
_AT_ANCHOR = "The game has stopped. You can close this tab."


class Host:
    def __init__(self, page: Page, columns: int, rows: int) -> None:
        disk.current, background.current = MirroredDisk(page), OneThread()
        # In Firefox ctrl+q closes the browser, and a page cannot stop that.
        ACTIONS["quit"] = ACTIONS["quit"]._replace(keys="ctrl+c")
        self._page, self._size = page, (columns, rows)
        self._app: BrowserApp | None = None
        self._before_restart: Callable[[], str] | None = None
        self._asked_again = asyncio.Event()
        self._pause = background.current.alarm(self._use_the_pause)

    async def run(self, link: str) -> None:
        news = ""
        while True:
            words = await self._play(link, news)
            link = news = ""
            keep_place(routes.Title())
            if not self._before_restart:
                self._page.ended(words)
                self._asked_again.clear()
                await self._asked_again.wait()
            if self._before_restart:
                news, self._before_restart = self._before_restart(), None

    async def _play(self, link: str, news: str) -> str:
        """Until the player quits. Returns what the page is to say then."""
        gc.disable()  # As in a terminal, until the first frame.
        app = self._app = BrowserApp(self._page, lambda: self._size, link)
        if news:
            app.notify(news, timeout=8)
        try:
            await app.run_async()
        except Exception as error:
            app.crash = app.crash or error
        finally:
            self._app = None
            app.flush()
        if app.crash:
            report_crash(app.crash)
            return f"The game crashed: {app.crash!r}. Download holds its log, and your saved runs."
        return " ".join(map(sentence, app.parting_words)) or _AT_ANCHOR

    def again(self) -> None:
        self._asked_again.set()

    def input(self, text: str, age: float) -> None:
        if self._app and self._app.page_driver:
            self._app.page_driver.receive(text, age)
            self._pause.set(_PAUSE)

    def resize(self, columns: int, rows: int) -> None:
        self._size = columns, rows
        if self._app and self._app.page_driver:
            self._app.page_driver.resize(columns, rows)

    def hidden(self) -> None:
        self._in_app(BrowserApp.save_everything)

    def follow(self, link: str) -> None:
        self._in_app(lambda app: app.follow(link))

    def copied(self) -> None:
        self._in_app(lambda app: app.notify("Copied."))

    def download(self, name: str) -> None:
        from web.host.folder_zip import folder_as_zip  # The title starts without the saves' code.

        if self._app:
            self._app.save_everything()
        Path(name).write_bytes(folder_as_zip())
        self._hand_over_files()

    def load(self, path: str) -> None:
        from web.host.loading import offer_file

        def offer(app: BrowserApp) -> None:
            app.save_everything()
            offer_file(app, Path(path), self._restart, lambda: _refresh_mods(app))

        self._in_app(offer)

    def _restart(self, meanwhile: Callable[[], str]) -> None:
        self._before_restart = meanwhile
        self._in_app(lambda app: app.exit())

    def _in_app(self, work: Callable[[BrowserApp], object]) -> None:
        if self._app:
            self._app.call_later(work, self._app)

    def _use_the_pause(self) -> None:
        self._in_app(BrowserApp.save_the_run)
        self._hand_over_files()

    def _hand_over_files(self) -> None:
        """What is written to the working folder, such as a packed mod, is for the player."""
        for path in Path.cwd().glob("*.zip"):
            self._page.download(str(path))
            path.unlink()


def _refresh_mods(app: BrowserApp) -> None:
    if isinstance(app.place, routes.Mods):
        app.go(app.place)
