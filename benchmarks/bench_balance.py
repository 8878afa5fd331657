"""The balance table. ROGUESWEEPER_SEEDS sets how many seeds each captain sails."""

import os
from functools import cache
from time import process_time

from benchmarks.report import percentile, print_table
from roguesweeper.campaign.state import Total
from roguesweeper.cli.progress import progress
from roguesweeper.packs.library import base_content
from roguesweeper.simulation.jobs import default_jobs, run_jobs
from roguesweeper.simulation.statistics import win_interval
from roguesweeper.simulation.voyages import Orders, Summary, builds, sail, seeds

SEEDS = int(os.environ.get("ROGUESWEEPER_SEEDS", "200"))
SEED = "table"
EVERY_NTH_SEED = 4
"""Ships and builds need only show that they can win, so they sail fewer."""
HEADER = ("Captain", "Rank", "Voyages", "Wins", "95% interval", "Sunk, by sea", "Hits", "Hoists")


@cache
def captains() -> list[Orders]:
    content = base_content()
    top = content.top_rank
    others = (("miser", top), ("gambler", top), ("novice", 0), ("deserter", 0))
    experts = [Orders(content, rank=rank) for rank in range(top + 1)]
    return experts + [Orders(content, captain, rank=rank) for captain, rank in others]


@cache
def variants() -> list[Orders]:
    content = base_content()
    ships = [ship for ship in content.ships if ship != content.voyage.ship]
    return [Orders(content, ship=ship, rank=content.top_rank) for ship in ships] + [
        Orders(content, rank=content.top_rank, build=build) for build in builds(content)
    ]


def sail_all(task: tuple[int, str]) -> tuple[list[Summary], float]:
    """One process sails every row of a seed, so each island is dealt once: by the first, mostly."""
    number, seed = task
    first, *others = captains() + (variants() if number < SEEDS / EVERY_NTH_SEED else [])
    began = process_time()
    summary = sail(first, seed)
    seconds = process_time() - began
    return [summary, *(sail(orders, seed) for orders in others)], seconds


def main() -> None:
    rows = [(orders, Summary()) for orders in captains() + variants()]
    overall, seconds = Summary(), []
    with progress("seeds", SEEDS) as advance:
        for voyages, cpu in run_jobs(sail_all, enumerate(seeds(SEED, SEEDS)), default_jobs()):
            for (_, summary), voyage in zip(rows, voyages, strict=False):
                summary.add(voyage)
                overall.add(voyage)
            seconds.append(cpu)
            advance(1)

    print_table(HEADER, [row(orders, summary) for orders, summary in rows])
    relics = base_content().relics
    silent = [relic.name for name, relic in relics.items() if not overall.fired[name]]
    print(f"\nForced guesses: {overall.forced_guesses} in {overall.totals[Total.DIGS]} digs.")
    print(f"Relics that never fired, of {len(relics)}: {', '.join(silent) or 'none'}.")
    print(
        f"CPU seconds for an expert's voyage, dealing included: mean {sum(seconds) / SEEDS:.2f}, "
        f"95th percentile {percentile(seconds, 95):.2f}, most {max(seconds):.2f}."
    )


def row(orders: Orders, summary: Summary) -> list[object]:
    name = f"`{orders.captain}`"
    if orders.ship:
        name += f", {orders.content.ships[orders.ship].name}"
    if orders.build:
        name += f", {orders.build} build"
    sunk = [0] * len(orders.content.voyage.seas)
    for (sea, _), voyages in summary.sinkings.items():
        sunk[sea] += voyages
    low, high = win_interval(summary.wins, summary.runs)
    return [
        name,
        orders.rank,
        summary.runs,
        f"{summary.wins / summary.runs:.1%}",
        f"{low:.0%} to {high:.0%}",
        ", ".join(map(str, sunk)),
        f"{summary.totals[Total.HITS] / summary.runs:.1f}",
        f"{summary.hoisted / summary.strongboxes:.0%}",
    ]
