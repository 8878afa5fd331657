"""A board is dealt only if it plays as its chart says."""

from dataclasses import replace
from statistics import fmean, pstdev

import pytest

from roguesweeper.campaign.dealing import IslandPlan, deal
from roguesweeper.campaign.dealing.plan import Standard
from roguesweeper.engine.board import Board
from roguesweeper.engine.random import Rng
from roguesweeper.generator.recipe import Recipe, Shape
from roguesweeper.packs.terms import Goal
from roguesweeper.solver.geometry import pick
from roguesweeper.solver.grading.grades import InsightPattern
from roguesweeper.solver.grading.insights import Insights
from roguesweeper.solver.prover import Prover
from tests.campaign.dealing.referee import is_all_reachable, needs_a_guess, share_scored

RECIPE = Recipe(11, 7, Shape.ROUND, percent=23, tier=2, insights=2)
DEEP = (InsightPattern.MINE_COUNT, InsightPattern.WHAT_IF)


def plan_for(score, par=11):
    return IslandPlan(RECIPE, Goal.SALVAGE, 2, 2, Standard(par, score, moves=16, prizes=16))


def graded_score(plan, dealt, rng):
    """Of a player who takes every insight that clues give, or else heads for the goal."""
    first = board = Board.landed(dealt.layout, dealt.landing)
    insights, wind = Insights.of(board.view), 1
    aim = plan.goal.rules.aim(board.grid.bit(dealt.landing), dealt.targets)
    for _ in range(plan.standard.moves):
        prover = insights.plain_prover(board.view)
        rings = (ring & prover.safe for ring in aim.rings(board.view, prover.mines))
        plain = next(filter(None, rings), prover.safe)
        seen = (it for it in insights.waiting if not plain or it.insight.pattern not in DEEP)
        lead = next(seen, None)
        cells = lead.cells & board.layout.safe if lead else plain
        if lead:
            insights, wind = insights.without(lead), wind + lead.insight.depth
        if cells:  # Otherwise it found only mines, and the move is a fire.
            opened = board.layout.cascade(pick(cells, rng), board.opened)
            board = replace(board, opened=board.opened | opened)
        if board.cleared:
            break
        insights, ended = insights.updated(board.view, by_insight=bool(lead))
        wind += sum(it.insight.depth for it in ended) if lead else 0  # Swept up, and so paid.
    return ((board.opened & ~first.opened).bit_count() + plan.standard.prizes) * wind


@pytest.mark.parametrize("score", [160, 300])
def test_boards_score_what_the_chart_says_and_stay_fair(score):
    plan, rng = plan_for(score), Rng.of("tuned", score)
    deals = [deal(plan, rng) for _ in range(6)]
    assert all(0.72 < share_scored(plan, dealt, rng) < 1.28 for dealt in deals)
    assert all(is_all_reachable(plan, it) and not needs_a_guess(plan, it, rng) for it in deals)
    graded = fmean(graded_score(plan, dealt, rng) for dealt in deals for _ in range(3))
    assert graded == pytest.approx(score, rel=0.2)


def test_tuning_takes_away_most_of_a_boards_luck():
    plan, rng = plan_for(220), Rng.of("luck")
    tuned, untuned = (
        pstdev(share_scored(plan, deal(it, rng), rng) for _ in range(10))
        for it in (plan, plan_for(0))
    )
    assert tuned < untuned / 2


def test_tuning_leaves_something_to_see_in_the_first_clues():
    for seed in range(12):
        dealt = deal(plan_for(300), Rng.of("opening", seed))
        prover = Prover(Board.landed(dealt.layout, dealt.landing).view)
        prover.settle(2)
        assert prover.safe & ~prover.view.known_safe


def test_a_score_out_of_reach_gives_the_closest_fair_board_and_says_so():
    plan, rng = plan_for(100_000), Rng.of("hopeless")
    dealt = deal(plan, rng)
    assert dealt.eased
    assert not needs_a_guess(plan, dealt, rng)


def test_the_charts_par_sets_the_tide_unless_the_board_takes_far_longer():
    assert deal(plan_for(0, par=30), Rng.of("short")).par == 30
    crossing = replace(plan_for(0, par=1), goal=Goal.CROSSING)
    assert deal(crossing, Rng.of("long")).par > 1
