"""Deals islands from every shipped template, and plays each through to check the promises.

Half are dealt at rank 0 and half at the top rank, to a boat without gear.
"""

from collections import defaultdict
from functools import partial
from itertools import cycle, islice
from statistics import mean
from time import process_time
from typing import NamedTuple

from benchmarks.report import percentile, print_table
from roguesweeper.campaign.actions import Travel
from roguesweeper.campaign.ashore.landing import deal_ahead, plan_island
from roguesweeper.campaign.ashore.starting_tide import starting_tide
from roguesweeper.campaign.chart import island_stop
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.state import StopKind, Voyage
from roguesweeper.campaign.voyage import apply
from roguesweeper.engine.random import Rng
from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.content import Content
from tests.campaign.dealing.referee import (
    bound_for,
    broken_promise,
    is_all_reachable,
    needs_a_guess,
    share_scored,
)

ISLANDS = 1000
HEADER = (
    "Islands",
    "Dealt",
    "Median ms",
    "Mean ms",
    "p99 ms",
    "Landing, median ms",
    "Need a guess",
    "Unreachable",
    "Fewer mines or no rule",
    "Under a bar",
    "With foes",
    "A foe weakened or left out",
    "A foe not stopped",
    "Tide added",
    "Most added",
    "Score over the chart's: 5th percentile",
    "95th",
)


class Result(NamedTuple):
    ms: float
    landing_ms: float
    """Where something changes what moves cost, this has a replay of the dealer's moves in it."""
    guess: bool
    unreachable: bool
    fell_back: bool
    eased: bool
    has_foes: bool
    foe_eased: bool
    foe_unstopped: bool
    """When the dealer's moves are played through `apply`."""
    tide_added: int
    score: float
    """The scout's mean in fresh runs, over the chart's."""


def templates(content: Content) -> list[tuple[str, StopKind, str]]:
    """Each island and boss, in each sea where it can appear."""
    return [
        (sea, kind, entry)
        for sea in content.seas
        for kind, entries in ((StopKind.ISLAND, content.islands), (StopKind.BOSS, content.bosses))
        for entry, template in entries.items()
        if sea in template.seas
    ]


def measure(voyage: Voyage, rng: Rng) -> Result:
    stop, began = voyage.view.chart[0][0], process_time()
    dealt, was_dealt = deal_ahead(voyage.view, 0), process_time()
    landed, has_landed = apply(voyage, Travel(0))[0], process_time()
    plan, view = plan_island(voyage.view.content, stop, voyage.view), landed.view
    visit = view.ashore().visit
    return Result(
        ms=(was_dealt - began) * 1000,
        landing_ms=(has_landed - was_dealt) * 1000,
        guess=needs_a_guess(plan, dealt, rng),
        unreachable=not is_all_reachable(plan, dealt),
        fell_back=bool(dealt.thinned) or dealt.rule_dropped,
        eased=dealt.eased,
        has_foes=bool(stop.foes),
        foe_eased=bool(dealt.foes_weakened or visit.foes_away),
        foe_unstopped=bool(landed.solution and broken_promise(landed)),
        tide_added=visit.has_tide and visit.full_tide - starting_tide(view, partial(value, view)),
        score=share_scored(plan, dealt, rng, runs=3),
    )


def row(name: str, results: list[Result]) -> list[object]:
    times, landings, *counts, added, scores = zip(*results, strict=True)
    figures = (percentile(times, 50), mean(times), percentile(times, 99), percentile(landings, 50))
    tide = sum(map(bool, added)), max(added)
    band = (f"{percentile(scores, percent):.2f}" for percent in (5, 95))
    return [name, len(results), *map(round, figures), *map(sum, counts), *tide, *band]


def main() -> None:
    content, every = base_content(), []
    groups: defaultdict[str, list[Result]] = defaultdict(list)
    stops = ((*it, rank) for it in cycle(templates(content)) for rank in (0, content.top_rank))
    for number, (sea, kind, entry, rank) in enumerate(islice(stops, ISLANDS)):
        rng = Rng.of("dealing", number)
        stop, place = island_stop(content, sea, kind, entry, rng), content.voyage.seas.index(sea)
        every.append(measure(bound_for(content, stop, place, f"dealing-{number}", rank), rng))
        name = "Bosses" if kind is StopKind.BOSS else content.seas[sea].name
        for group in (f"Rank {rank}", name):
            groups[group].append(every[-1])
    print_table(HEADER, [*(row(*group) for group in sorted(groups.items())), row("All", every)])
