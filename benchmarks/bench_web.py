"""The browser version beside the terminal's, turn about. Needs `make test-web` once. Linux only."""

import os
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from compileall import compile_dir
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import roguesweeper
from benchmarks.bench_keys import press
from benchmarks.key_scripts import island_script
from benchmarks.players import home, leave_on_an_island
from benchmarks.report import milliseconds, print_table
from benchmarks.terminal import GAME, Terminal
from roguesweeper.campaign.state import Voyage
from web.build import SITE
from web.host.folder_zip import folder_as_zip

if TYPE_CHECKING:
    from benchmarks.browser import Tab

VISITS, MOST_KEYS, PACES = 3, 30, 8
_OPPOSITES = {b"h": b"l", b"l": b"h", b"j": b"k", b"k": b"j"}
TITLE = "New voyage"
_TIME_TO_TITLE = """new Promise((resolve) => {
    const look = () => (cover.hidden ? resolve(performance.now() / 1000) : setTimeout(look, 20));
    look();
})"""
_TIME_TO_FRAME = """(key) => new Promise((resolve) => {
    let timer;
    const started = performance.now();
    const listener = terminal.onWriteParsed(() => {
        const seconds = (performance.now() - started) / 1000;
        clearTimeout(timer);
        timer = setTimeout(() => (listener.dispose(), resolve(seconds)), 50);
    });
    terminal.input(key);
})"""

Pairs = dict[str, list[tuple[float, float]]]
"""Seconds in the terminal and in the browser."""


def main() -> None:
    if not (SITE.is_dir() and find_spec("playwright")):
        print("Left out: run `make test-web` first.")
        return
    from playwright.sync_api import sync_playwright

    from benchmarks import browser

    compile_dir(Path(roguesweeper.__file__).parent, quiet=1)  # As an installer does.
    pairs: Pairs = defaultdict(list)
    with home(), browser.serving() as site, sync_playwright() as it, TemporaryDirectory() as cache:
        voyage = leave_on_an_island("web", sea=0)
        options = browser.chromium_options() | {"viewport": {"width": 800, "height": 500}}
        with it.chromium.launch_persistent_context(cache, **options) as context:
            context.add_init_script(browser.NO_WEBGL)
            tab = browser.Tab(context.pages[0])
            tab.page.goto(site)
            tab.expect(TITLE)
            tab.drop("folder.zip", folder_as_zip())
            tab.expect("Continue")
            for _ in range(VISITS):
                _time_titles(tab, site, pairs)
            _time_keys(tab, voyage, pairs)
    print_table(["Median", "Times", "Terminal", "Browser", "Ratio"], _rows(pairs))
    print(f"\nThe site is {browser.compressed_megabytes():.1f} MB with gzip.")
    print(f"The load average was {os.getloadavg()[0]:.1f}.")


def _time_titles(tab: "Tab", site: str, pairs: Pairs) -> None:
    size = tab.size
    tab.page.goto("about:blank")
    with Terminal(GAME, {}, size) as terminal:
        terminal.expect(TITLE)
        seconds, cpu = time.perf_counter() - terminal.started, terminal.cpu_seconds()
    before = _cpu_by_thread()
    tab.page.goto(site)
    pairs["The title, by the clock"].append((seconds, tab.page.evaluate(_TIME_TO_TITLE)))
    pairs["The title, CPU"].append((cpu, _cpu_since(before)))


def _time_keys(tab: "Tab", voyage: Voyage, pairs: Pairs) -> None:
    tab.page.keyboard.press("Enter")
    tab.expect("hull")
    script = island_script(voyage)[:MOST_KEYS]
    last = next(key for key, name in reversed(script) if name == "A move")
    script += [(_OPPOSITES[last], "A move"), (last, "A move")] * PACES
    with Terminal((*GAME, "resume"), {}, tab.size) as terminal:
        terminal.expect("hull")
        terminal.drain(3)
        for key, name in script:
            kind = "A move" if name == "A move" else "A dig, flag or fire"
            response = press(terminal, key)
            terminal.drain(0.5)
            before = _cpu_by_thread()
            seconds = tab.page.evaluate(_TIME_TO_FRAME, key.decode())
            cpu = _cpu_since(before, thread="DedicatedWorker")
            pairs[f"{kind}, by the clock"].append((response.seconds, seconds))
            pairs[f"{kind}, CPU"].append((response.cpu_seconds, cpu))
            terminal.drain(0.5)


def _cpu_by_thread(process: int | str = "self") -> dict[tuple[str, str], float]:
    """For all the processes under this one, by each thread's name and id."""
    seconds = {}
    for task in Path(f"/proc/{process}/task").glob("*"):
        with suppress(OSError):  # It has ended.
            if process != "self":
                key = (task / "comm").read_text().strip(), task.name
                seconds[key] = int((task / "schedstat").read_text().split()[0]) / 1e9
            for child in (task / "children").read_text().split():
                seconds |= _cpu_by_thread(child)
    return seconds


def _cpu_since(before: dict[tuple[str, str], float], thread: str = "") -> float:
    now = _cpu_by_thread()
    return sum(now[key] - before.get(key, 0) for key in now if key[0].startswith(thread))


def _rows(pairs: Pairs) -> Iterator[Sequence[object]]:
    for name, some in pairs.items():
        terminal, browser = map(median, zip(*some, strict=True))
        times = milliseconds(terminal), milliseconds(browser)
        yield name, len(some), *times, f"{browser / terminal:.1f}x"
