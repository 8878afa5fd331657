"""Has a captain sail voyages through the real screens, leaving a mark after each.

`python -m benchmarks.autopilot 10` is what the terminal benchmark measures memory on.
"""

import asyncio
import sys
from pathlib import Path

from roguesweeper.campaign.state import Status
from roguesweeper.session import Session
from roguesweeper.simulation.captains import EXPERT, STYLES, Captain
from roguesweeper.storage.home import player_folder
from roguesweeper.ui import launch, routes
from roguesweeper.ui.app import Roguesweeper
from roguesweeper.ui.run.screen import VoyageScreen
from roguesweeper.ui.title.screen import TitleScreen
from roguesweeper.ui.voyage.opening import screen_for

FRAME_SECONDS = 0.005


def mark(number: int) -> Path:
    """A file that appears once that voyage, counted from 0, is over."""
    return player_folder() / f"sailed-{number}"


class Autopilot(TitleScreen):
    def on_mount(self) -> None:
        assert isinstance(self.app, Roguesweeper)
        self.app.run_worker(_sail_all(self.app, int(sys.argv[1])))


async def _sail_all(game: Roguesweeper, voyages: int) -> None:
    for number in range(voyages):
        await _sail(game, f"memory-{number}")
        game.go(routes.Title())
        await asyncio.sleep(0.5)
        mark(number).touch()


async def _sail(game: Roguesweeper, seed: str) -> None:
    session, captain = Session.begin(seed), Captain(STYLES[EXPERT], seed)
    game.go(routes.OpenRun(session))
    while True:
        screen = await game.settled_screen()
        await asyncio.sleep(FRAME_SECONDS)
        if screen is not game.screen:
            continue
        if not isinstance(screen, VoyageScreen):
            game.pop_screen()  # A dialog. The captain gives any answer that it wanted.
        elif type(screen) is not type(screen_for(session)):
            screen.move_on()
        elif session.view.status is Status.SAILING:
            screen.act(captain.choose(session.view))
        else:
            return


if __name__ == "__main__":
    sys.exit(launch.run(Autopilot))
