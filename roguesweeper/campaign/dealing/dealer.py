"""Deals an island: tries boards until one is fair and worth playing, easing the plan if it must."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from roguesweeper.campaign.dealing.attempt import Attempt, Candidate
from roguesweeper.campaign.dealing.plan import Deal, IslandPlan
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.random import Rng
from roguesweeper.generator.repair import stocks_in_words

_KEEP_PERCENTS = (100, 85, 70)
"""How many of the mines are kept in each round of tries."""
_FAILURES = 3
"""A round ends when so many boards could not be proved..."""
_BOARDS = 8
"""...or when so many have been tried, and then the best of them is dealt."""


def deal(plan: IslandPlan, rng: Rng) -> Deal:
    """A proved island. Raises `BadInput` if neither fewer mines nor no rule yields one."""
    for easier, keep_percent in _fallbacks(plan):
        if best := _best_of_round(easier, keep_percent, rng):
            dropped = easier.recipe.rule != plan.recipe.rule
            return replace(best.deal, rule_dropped=dropped, eased=best.shortfall > 0)
    recipe = plan.recipe
    raise BadInput(
        f"found no fair {recipe.width}x{recipe.height} {plan.goal} with "
        f"{stocks_in_words(Attempt(plan, 100, rng).setup)} at tier {recipe.tier}, even with "
        f"{100 - _KEEP_PERCENTS[-1]}% fewer mines; make the mines fewer, or the island larger"
    )


def _fallbacks(plan: IslandPlan) -> Iterator[tuple[IslandPlan, int]]:
    plans = [plan]
    if plan.recipe.rule:
        plans.append(replace(plan, recipe=replace(plan.recipe, rule=())))
    return ((easier, keep_percent) for easier in plans for keep_percent in _KEEP_PERCENTS)


def _best_of_round(plan: IslandPlan, keep_percent: int, rng: Rng) -> Candidate | None:
    best, failures = None, 0
    for _ in range(_BOARDS):
        attempt = Attempt(plan, keep_percent, rng)
        board = attempt.proved_board()
        if board is None:
            failures += 1
            if failures == _FAILURES:
                break
            continue
        for candidate in attempt.candidates(board):
            if not candidate.shortfall:
                return candidate
            if best is None or candidate.shortfall < best.shortfall:
                best = candidate
    return best
