"""The balance table, and each of the game's targets beside what was measured.

`python -m benchmarks.bench_balance --seeds 40 --rows expert casual` sails fewer seeds and rows.
The `island` rows play one island a seed, taking those of `--islands` in turn.
"""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from time import process_time
from typing import NamedTuple

from benchmarks import balance_targets
from benchmarks.balance_targets import SPEED, Measured
from benchmarks.report import print_table
from roguesweeper.campaign.mode import Mode
from roguesweeper.campaign.record import Total
from roguesweeper.cli.arguments import positive
from roguesweeper.cli.progress import progress
from roguesweeper.engine.figures import in_short
from roguesweeper.packs.library import base_content
from roguesweeper.simulation.jobs import default_jobs, run_jobs
from roguesweeper.simulation.statistics import percentile, win_interval
from roguesweeper.simulation.voyages import Orders, Summary, builds, sail, seeds

HEADER = (
    "Row",
    "Voyages",
    "Wins",
    "95% interval",
    "Sunk, by sea",
    "Median score",
    "Mean",
    "Insights",
)
TIMED_VOYAGES = 20
SHARE_OF_SEEDS = {"rank": 0.5, "ship": 0.2, "challenge": 0.1, "relic": 0.1}
"""These groups have many rows or no target, so they sail only the first seeds."""


@cache
def rows() -> dict[str, Orders]:
    """By name. A group of them shares what comes before the colon."""
    content = base_content()
    top = content.top_rank
    captains = ("expert", "drifter", "plodder", "gambler", "miser", "deserter")
    habits = ("expert", "drifter", "hasty", "camper", "plodder")
    own = content.ships[content.voyage.ship].relics
    common = [
        it for it, relic in content.relics.items() if relic.rarity == "common" and it not in own
    ]
    ships = [ship for ship in content.ships if ship != content.voyage.ship]
    return {
        **{name: Orders(content, name) for name in ("expert", "plodder", "casual")},
        **{f"island:{name}": Orders(content, name) for name in habits},
        **{f"top:{name}": Orders(content, name, rank=top) for name in captains},
        **{f"build:{name}": Orders(content, rank=top, build=name) for name in builds(content)},
        **{f"rank:{rank}": Orders(content, rank=rank) for rank in range(3, top, 3)},
        **{f"ship:{ship}": Orders(content, ship=ship, rank=top) for ship in ships},
        **{f"challenge:{it}": Orders(content, mode=Mode(it)) for it in content.challenges},
        **{f"relic:{relic}": Orders(content, relics=(relic,)) for relic in common},
    }


def fighting_islands() -> list[str]:
    """Those of the first sea that have two harmful foes or more."""
    content = base_content()
    return [
        name
        for name, island in content.islands.items()
        if content.voyage.seas[0] in island.seas
        and sum(not content.foes[foe].friend for foe in island.foes) + island.extra_foes >= 2
    ]


class Task(NamedTuple):
    seed: str
    rows: list[str]
    island: str
    """For the `island` rows."""


def tasks(names: Sequence[str], seed: str, runs: int, islands: Sequence[str]) -> Iterator[Task]:
    for index, each in enumerate(seeds(seed, runs)):
        sailed = [it for it in names if index < runs * SHARE_OF_SEEDS.get(group(it), 1)]
        yield Task(each, sailed, islands[index % len(islands)])


def group(name: str) -> str:
    return name.partition(":")[0]


def sail_rows(task: Task) -> dict[str, tuple[Summary, float]]:
    """One process sails every row of a seed, so each island is dealt once: by the first, mostly."""
    voyages = {}
    for name in task.rows:
        orders, began = rows()[name], process_time()
        if group(name) == "island":
            orders = replace(orders, island=task.island)
        voyages[name] = sail(orders, task.seed), process_time() - began
    return voyages


def main(arguments: Sequence[str] = ()) -> None:
    known = [*rows(), SPEED]
    groups = dict.fromkeys(map(group, known))
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=positive, default=200, help="for each row (default: 200)")
    parser.add_argument("--seed", default="table", help="tune on another, and keep this one fresh")
    parser.add_argument("--jobs", type=positive, default=default_jobs())
    parser.add_argument(
        "--rows",
        nargs="+",
        default=known,
        choices=list(dict.fromkeys([*groups, *known])),
        metavar="ROW",
        help=f"a row, such as top:expert, or any of: {', '.join(groups)}",
    )
    parser.add_argument(
        "--islands", nargs="+", default=fighting_islands(), metavar="ID", help="for the island rows"
    )
    args = parser.parse_args(arguments)
    names = [name for name in rows() if {name, group(name)} & set(args.rows)]

    measured = Measured({name: Summary() for name in names})
    with progress("seeds", args.seeds) as advance:
        work = tasks(names, args.seed, args.seeds, args.islands)
        for voyages in run_jobs(sail_rows, work, args.jobs):
            for name, (voyage, seconds) in voyages.items():
                measured.rows[name].add(voyage)
                if name == "expert":
                    measured.voyage_seconds.append(seconds)
            advance(1)
    if SPEED in args.rows:
        for seed in seeds(f"{args.seed}-timed", min(args.seeds, TIMED_VOYAGES)):
            measured.time_voyage(seed)

    if names:
        print_table(HEADER, [row(name, summary) for name, summary in measured.rows.items()])
    if any(group(name) != "island" for name in names):
        relics, held = base_content().relics, measured.overall.held
        untaken = ", ".join(relic.name for name, relic in relics.items() if not held[name])
        print(f"\nRelics that no captain took, of {len(relics)}: {untaken or 'none'}.")
    print()
    print_table(("Figure", "Measured", "Target", "Met"), balance_targets.verdicts(measured))


def row(name: str, summary: Summary) -> list[object]:
    sunk = [0] * len(base_content().voyage.seas)
    for (sea, _), voyages in summary.sinkings.items():
        sunk[sea] += voyages
    low, high = win_interval(summary.wins, summary.runs)
    return [
        f"`{name}`",
        summary.runs,
        f"{summary.wins / summary.runs:.1%}",
        f"{low:.0%} to {high:.0%}",
        ", ".join(map(str, sunk)),
        in_short(percentile(summary.scores, 50)),
        in_short(sum(summary.scores) // summary.runs),
        f"{summary.totals[Total.INSIGHTS] / max(1, summary.play['moves']):.0%}",
    ]


if __name__ == "__main__":
    main(sys.argv[1:])
