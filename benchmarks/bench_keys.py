"""From a key to the end of its last frame, on a real pseudo-terminal. Linux only."""

import re
import shutil
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from compileall import compile_dir
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import roguesweeper
from benchmarks import swapping_app
from benchmarks.key_scripts import Script, classic_script, stop_script
from benchmarks.players import fill_the_logbook, home
from benchmarks.report import milliseconds, percentile, print_table
from benchmarks.terminal import FRAME_END, GAME, Terminal
from roguesweeper.campaign.actions import Travel
from roguesweeper.campaign.state import Status
from roguesweeper.session import Session
from roguesweeper.simulation.captains import EXPERT, STYLES, Captain
from roguesweeper.storage.home import profile_path

SIZE = (120, 40)
ISLANDS, OTHER_STOPS, CLASSIC_DIGS, SWAPS_A_GAME = 5, 2, 30, 8
QUIET = 0.06
"""A key has had its whole effect once nothing has been written for this many seconds."""
READING_SECONDS = 0.7
"""The first screen is looked at for so long, or until the chart has dealt the islands ahead."""
_SWAP = "The peer's swap"
_TURNS = ("A plain dig", "An insight", "A lucky dig", "A fire")
_ONLY_THE_CLOCK = re.compile(rb"\x1b\[\?2026h(?:\x1b\[1;\d+H|\x1b\[[\d;]*m|[^\x1b])*\x1b\[\?2026l")


class Game(NamedTuple):
    command: Sequence[str]
    sign: str
    """Text of the first screen."""
    script: Script
    saved: Path | None = None
    """The player's folder to start from."""


class Response(NamedTuple):
    seconds: float
    cpu_seconds: float
    frames: int
    written: int


PEER = Game(
    (sys.executable, swapping_app.__file__), swapping_app.SIGN, [(b" ", _SWAP)] * SWAPS_A_GAME
)


def main() -> None:
    command = (*GAME, "classic", "expert", "--seed", "bench")
    with TemporaryDirectory() as folder:
        classic = Game(command, "Dig anywhere", classic_script(CLASSIC_DIGS))
        measure([*stops_of_a_voyage("keys", Path(folder)), classic])


def measure(games: Sequence[Game]) -> None:
    """The peer runs after each game, since machines drift."""
    compile_dir(Path(roguesweeper.__file__).parent, quiet=1)  # As an installer does.
    responses: dict[str, list[Response]] = defaultdict(list, {_SWAP: []})
    for game in games:
        for name, response in (*_play(game), *_play(PEER)):
            responses[name].append(response)
    responses["Any dig or fire"] = [each for name in _TURNS for each in responses.get(name, ())]
    figures = ["Median", "p95", "Against the swap"]
    header = ["Key", "Keys", *figures, *(f"CPU: {it}" for it in figures), "Frames", "Bytes"]
    print_table(header, _rows(responses))


def stops_of_a_voyage(seed: str, folder: Path) -> list[Game]:
    """The last islands with foes, and ports or events, each saved on the chart before it."""
    islands: list[Game] = []
    others: list[Game] = []
    captain = Captain(STYLES[EXPERT], seed)
    with home() as played, Session.begin(seed) as session:
        while session.view.status is Status.SAILING:
            before, action = session.voyage, captain.choose(session.view)
            # A sea's first chart opens under a notice, and so does a boss.
            if not isinstance(action, Travel) or not before.view.path:
                session.act(action)
                continue
            session.flush()
            saved = shutil.copytree(played, folder / str(before.view.actions))
            session.act(action)
            visit = session.view.visit
            if not visit or (visit.fleet.numbered and not session.view.at_boss):
                game = Game((*GAME, "resume"), "hull", stop_script(before, action), saved)
                (islands if visit else others).append(game)
        games = [*islands[-ISLANDS:], *others[-OTHER_STOPS:]]
        session.flush()
        fill_the_logbook(session.view)  # With all that was met, so that nothing is introduced.
        for game in games:
            assert game.saved
            shutil.copy(profile_path(), game.saved)
    return games


def _rows(responses: dict[str, list[Response]]) -> Iterator[Sequence[object]]:
    for name, some in responses.items():
        row: list[object] = [name, len(some)]
        for clock in (0, 1):
            times = [response[clock] for response in some]
            slow, swap = percentile(times, 95), percentile((r[clock] for r in responses[_SWAP]), 95)
            row += [milliseconds(median(times)), milliseconds(slow), f"{slow / swap:.1f}x"]
        yield *row, max(it.frames for it in some), round(median(it.written for it in some))


def _play(game: Game) -> list[tuple[str, Response]]:
    with home() as folder:
        if game.saved:
            shutil.copytree(game.saved, folder, dirs_exist_ok=True)
        # The game asks for this rate itself.
        with Terminal(game.command, {"TEXTUAL_FPS": "240"}, SIZE) as terminal:
            terminal.expect(game.sign)
            terminal.drain(READING_SECONDS)
            while terminal.is_working():
                terminal.drain(READING_SECONDS)
            return [(name, press(terminal, key)) for key, name in game.script]


def press(terminal: Terminal, key: bytes) -> Response:
    cpu, started = terminal.cpu_seconds(main_thread=True), time.perf_counter()
    terminal.type(key)
    response, frame = Response(0, 0, 0, 0), b""
    while (data := terminal.read(QUIET if response.frames else 5)) or terminal.is_working():
        frame += data
        if frame.endswith(FRAME_END):
            if not _ONLY_THE_CLOCK.fullmatch(frame):
                seconds = time.perf_counter() - started
                used = terminal.cpu_seconds(main_thread=True) - cpu
                frames = response.frames + frame.count(FRAME_END)
                response = Response(seconds, used, frames, response.written + len(frame))
            frame = b""
    if not response.frames:
        raise RuntimeError(f"the key {key!r} drew nothing, after: {terminal.text[-500:]}")
    return response
