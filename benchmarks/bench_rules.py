"""Deals islands under each law and reading, and checks that they are fair and need their rule."""

from itertools import cycle, islice, product
from time import process_time

from benchmarks.report import percentile, print_table
from roguesweeper.campaign.dealing import IslandPlan, deal
from roguesweeper.engine.random import Rng
from roguesweeper.generator.necessity import necessity
from roguesweeper.generator.recipe import Recipe, RulePart, Shape
from roguesweeper.packs.library import base_content
from roguesweeper.packs.terms import Goal
from tests.campaign.dealing.referee import first_board, needs_a_guess

ISLANDS = 60
PERCENTS = {
    "": 26,
    "riptide": 26,
    "loners": 26,
    "pairs": 24,
    "chequer": 24,
    "flotilla": 26,
    "lookout": 26,
}
HEADER = ("Rule", "Mines", "Median ms", "p95 ms", "Need the rule", "Need a guess", "Fell back")
SHAPES = (Shape.ROUND, Shape.BAYS, Shape.NECK, Shape.LAGOON, Shape.CRESCENT)
GOALS = (Goal.SALVAGE, Goal.CROSSING, Goal.HUNT)


def row(name: str, rule: tuple[RulePart, ...], percent: int, islands: int) -> list[object]:
    times, needed, guesses, fell_back = [], [], 0, 0
    plans = cycle(product(range(11, 15), SHAPES, GOALS))
    for number, (width, shape, goal) in enumerate(islice(plans, islands)):
        recipe = Recipe(width, 9, shape, percent, tier=2, insights=4, rule=rule)
        plan, rng = IslandPlan(recipe, goal, chests=2), Rng.of("rules", name, number)
        began = process_time()
        dealt = deal(plan, rng)
        times.append((process_time() - began) * 1000)
        if dealt.layout.setup.laws or dealt.layout.setup.readings:
            needed.append(necessity(first_board(plan, dealt)).is_needed)
        guesses += needs_a_guess(plan, dealt, rng)
        fell_back += bool(dealt.thinned) or dealt.rule_dropped
    figures = [round(percentile(times, share)) for share in (50, 95)]
    need = sum(needed) if needed else "-"
    return [name or "none", f"{percent}%", *figures, need, guesses, fell_back]


def main() -> None:
    rules = {
        name: tuple(part.for_recipe() for part in rule.parts)
        for name, rule in base_content().rules.items()
    }
    print_table(
        HEADER, [row(name, rules.get(name, ()), it, ISLANDS) for name, it in PERCENTS.items()]
    )
