"""The built site in Chromium, for benchmarks and tests. It is served on localhost alone."""

import gzip
import os
import shutil
import time
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import TypeVar

from playwright.sync_api import Browser, Page, sync_playwright

from web.build import SITE

T = TypeVar("T")
_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
]
NO_WEBGL = (
    "const context = HTMLCanvasElement.prototype.getContext;"
    "HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {"
    "  return kind === 'webgl2' ? null : context.call(this, kind, ...rest); }"
)
"""A script for pages. Without a graphics card, WebGL takes more CPU than the game."""
_SCREEN = """() => {
    if (!cover.hidden) return words.textContent;
    const lines = terminal.buffer.active;
    const line = (_, row) => lines.getLine(row).translateToString(false, 0, terminal.cols);
    return Array.from({ length: terminal.rows }, line).join("\\n");
}"""
_DROP = """([name, hex]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.fromHex(hex)], name));
    terminal.element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
_STORED = """async () => {
    const done = (request) => new Promise((to) => (request.onsuccess = () => to(request.result)));
    const database = await done(indexedDB.open((await indexedDB.databases())[0].name));
    const files = await done(database.transaction("files").objectStore("files").getAll());
    database.close();
    return files.map((file) => [file.name, file.data.toBase64()]);
}"""


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def serving() -> Iterator[str]:
    """The site's address, which is a sub-path."""
    if not SITE.is_dir():
        raise SystemExit("The site is not built. Run: make web")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=SITE.parent)) as it:
        Thread(target=it.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{it.server_port}/{SITE.name}/"
        finally:
            it.shutdown()


def compressed_megabytes() -> float:
    """All of the site, as a host that uses gzip sends it."""
    files = (path for path in SITE.rglob("*") if path.is_file())
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) / 1e6


def chromium_options() -> dict[str, object]:
    path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    if path is None:
        raise SystemExit("Chromium is not on PATH. Install it, or name it: CHROMIUM=/path/to/it")
    return {"executable_path": path, "args": _FLAGS}


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright, playwright.chromium.launch(**chromium_options()) as it:
        yield it


class Tab:
    def __init__(self, page: Page) -> None:
        self.page = page

    @property
    def text(self) -> str:
        """The game's screen, or the words that cover it."""
        return self.page.evaluate(_SCREEN)

    def until(self, condition: Callable[[], T], seconds: float = 90) -> T:
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"it never happened. The page shows:\n{self.text}")
            self.page.wait_for_timeout(150)
        return result

    def expect(self, text: str) -> None:
        self.until(lambda: text in self.text)

    def drop(self, name: str, data: bytes) -> None:
        self.page.evaluate(_DROP, [name, data.hex()])

    def stored(self) -> dict[str, bytes]:
        """The files in the browser's storage."""
        return {name: b64decode(data) for name, data in self.page.evaluate(_STORED)}

    def point(self, column: int, row: int) -> tuple[float, float]:
        """The middle of that character, in the page's pixels."""
        box = self.page.locator(".xterm-screen").bounding_box()
        columns, rows = self.size
        assert box
        across, down = (column + 0.5) / columns, (row + 0.5) / rows
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    @property
    def size(self) -> tuple[int, int]:
        return tuple(self.page.evaluate("[terminal.cols, terminal.rows]"))
