"""Deals islands from every shipped template, and plays each through to check that it is fair."""

from collections import defaultdict
from itertools import cycle, islice
from statistics import mean
from time import process_time
from typing import NamedTuple

from benchmarks.report import percentile, print_table
from roguesweeper.campaign.ashore.landing import plan_island
from roguesweeper.campaign.chart import island_stop
from roguesweeper.campaign.dealing import IslandPlan, deal
from roguesweeper.campaign.state import StopKind
from roguesweeper.engine.random import Rng
from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.content import Content
from tests.campaign.dealing.referee import is_all_reachable, needs_a_guess, share_scored

ISLANDS = 1000
HEADER = (
    "Islands",
    "Dealt",
    "Median ms",
    "Mean ms",
    "p99 ms",
    "Need a guess",
    "Unreachable",
    "Fewer mines or no rule",
    "Under a bar",
    "Score over the chart's: 5th percentile",
    "95th",
)


class Result(NamedTuple):
    ms: float
    guess: bool
    unreachable: bool
    fell_back: bool
    eased: bool
    score: float
    """The tuning bot's mean in fresh runs, over the chart's."""


def templates(content: Content) -> list[tuple[str, StopKind, str]]:
    """Each island and boss, in each sea where it can appear."""
    return [
        (sea, kind, entry)
        for sea in content.seas
        for kind, entries in ((StopKind.ISLAND, content.islands), (StopKind.BOSS, content.bosses))
        for entry, template in entries.items()
        if sea in template.seas
    ]


def measure(plan: IslandPlan, rng: Rng) -> Result:
    began = process_time()
    dealt = deal(plan, rng)
    ms = (process_time() - began) * 1000
    guess, reachable = needs_a_guess(plan, dealt, rng), is_all_reachable(plan, dealt)
    fell_back = bool(dealt.thinned) or dealt.rule_dropped
    return Result(ms, guess, not reachable, fell_back, dealt.eased, share_scored(plan, dealt, rng))


def row(name: str, results: list[Result]) -> list[object]:
    times, *faults, scores = zip(*results, strict=True)
    figures = (percentile(times, 50), mean(times), percentile(times, 99))
    band = (f"{percentile(scores, percent):.2f}" for percent in (5, 95))
    return [name, len(results), *map(round, figures), *map(sum, faults), *band]


def main() -> None:
    content = base_content()
    groups: defaultdict[str, list[Result]] = defaultdict(list)
    for number, (sea, kind, entry) in enumerate(islice(cycle(templates(content)), ISLANDS)):
        rng = Rng.of("dealing", number)
        stage = rng.choice(island_stop(content, sea, kind, entry, rng).stages(content))
        plan = plan_island(content, stage)
        name = "Bosses" if kind is StopKind.BOSS else content.seas[sea].name
        groups[name].append(measure(plan, rng))
    rows = [row(name, results) for name, results in groups.items()]
    print_table(HEADER, [*rows, row("All", [one for group in groups.values() for one in group])])
