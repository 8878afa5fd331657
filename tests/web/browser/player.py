"""Playing in a tab. Moves come from the engine, and results from the browser's storage."""

from dataclasses import replace
from functools import lru_cache

from benchmarks.browser import Tab
from benchmarks.key_scripts import nearest
from roguesweeper.campaign import actions as do
from roguesweeper.campaign.state import Phase
from roguesweeper.campaign.voyage import apply
from roguesweeper.engine.actions import Dig, Flag
from roguesweeper.session import Session
from roguesweeper.simulation.captains import EXPERT, STYLES, Captain
from roguesweeper.storage.home import settings_path
from roguesweeper.storage.snapshot.reading import read_snapshot
from web.build import SITE
from web.host.folder_zip import folder_as_zip

TITLE, RUN = "New voyage", "saves/voyage-1.toml"
_KEYS = {Dig: "Space", Flag: "f", do.Fire: "z"}
_read = lru_cache(read_snapshot)


def plain_moves(voyage):
    """What a captain with no tools would do on this island, each with the voyage before it."""
    captain = Captain(STYLES[EXPERT], "web")
    while voyage.view.phase is Phase.ISLAND:
        move = captain.choose(replace(voyage.view, tools={}))
        if type(move) not in _KEYS:
            return
        yield voyage, move
        voyage, _ = apply(voyage, move)


def folder_on_an_island():
    """A terminal's folder as a zip, with a run that has just landed. Returns that run too."""
    with Session.begin("web") as session:
        session.act(do.Travel(0))
    settings_path().write_text("animations = false")
    return folder_as_zip(), session.voyage


class Player(Tab):
    def __init__(self, page, site):
        super().__init__(page)
        self.site = site

    def visit(self, link="", sign=TITLE):
        self.page.goto(self.site + link)
        self.expect(sign)

    def follow(self, link):
        self.page.evaluate("link => { location.hash = link }", link)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def press_until(self, key, condition):
        """Only for a key that does no harm if a slow page gets it too often."""

        def is_met():
            if condition():
                return True
            self.press(key)
            self.page.wait_for_timeout(1200)
            return False

        self.until(is_met)

    def download(self):
        with self.page.expect_download() as download:
            self.page.click("#download")
        return download.value.path()

    def continue_on_an_island(self):
        data, voyage = folder_on_an_island()
        self.visit()
        self.drop("folder.zip", data)
        self.expect("Continue")
        self.press("Enter")
        self.expect("hull")
        return voyage

    @property
    def saved(self):
        return _read(self.stored()[RUN])

    def saved_after(self, voyage, move):
        """Waits until the browser has stored what the engine here makes of the move."""
        after, _ = apply(voyage, move)
        self.until(lambda: self.saved.voyage.view.actions >= after.view.actions)
        assert self.saved.voyage.board == after.board
        return after

    def walk_to(self, cell):
        saved = self.saved
        grid = saved.voyage.board.grid
        self.press(*(key.decode() for key in nearest(grid, saved.cursor, grid.bit(cell))[1]))
        self.until(lambda: self.saved.cursor == cell)

    def make(self, voyage, move):
        self.walk_to(move.cell)
        self.press(_KEYS[type(move)], "y")  # In case the game asks whether it is meant.
        return self.saved_after(voyage, move)

    @property
    def cursor(self):
        """The game leaves the terminal's own cursor on its cell."""
        script = "[terminal.buffer.active.cursorX, terminal.buffer.active.cursorY]"
        return tuple(self.page.evaluate(script))

    def point_at(self, words):
        row, line = [it for it in enumerate(self.text.split("\n")) if words in it[1]][-1]
        return self.point(line.index(words), row)

    def screenshot(self, name):
        self.page.screenshot(path=SITE.with_name("web-screenshots") / f"{name}.png")
