"""Win rates on expert boards. ROGUESWEEPER_GAMES sets how many games the strongest bot plays."""

import os

from benchmarks.report import print_table
from roguesweeper import arena
from roguesweeper.simulation.arena import OPENINGS, STRONGEST
from roguesweeper.simulation.jobs import default_jobs
from roguesweeper.solver.bots import BOTS

GAMES = int(os.environ.get("ROGUESWEEPER_GAMES", "10000"))
SHARE_FOR_OTHERS = 10


def main() -> None:
    print_table(
        ["Bot", "Opening", "Games", "Win rate", "95% interval", "Games a CPU second"],
        [row(bot, opening) for bot in BOTS for opening in OPENINGS],
    )


def row(bot: str, opening: str) -> list[object]:
    games = GAMES if bot == STRONGEST else max(1, GAMES // SHARE_FOR_OTHERS)
    (score,) = arena(
        bot,
        width=30,
        height=16,
        mines=99,
        games=games,
        opening=opening,
        seed="bench",
        jobs=default_jobs(),
    )
    low, high = score.interval
    rate, speed = f"{score.wins / games:.1%}", f"{games / score.cpu_seconds:.0f}"
    return [f"`{bot}`", opening, games, rate, f"{low:.1%} to {high:.1%}", speed]
