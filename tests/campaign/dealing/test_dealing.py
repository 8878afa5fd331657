from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

from roguesweeper.campaign.dealing import IslandPlan, deal
from roguesweeper.campaign.dealing.chests import beaten_track
from roguesweeper.campaign.dealing.scout import Scout, Task
from roguesweeper.engine.clues import LEGIBLE_SUMS, Display, Mark
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.kinds import MineKind
from roguesweeper.engine.random import Rng
from roguesweeper.generator.proof import Proof
from roguesweeper.generator.recipe import (
    Blur,
    Boost,
    Cover,
    Pattern,
    Placement,
    Recipe,
    Reshape,
    Shape,
    Special,
    Totals,
)
from roguesweeper.generator.shapes import outer_coast
from roguesweeper.packs.terms import Goal
from tests.campaign.dealing.referee import first_board, is_all_reachable, needs_a_guess
from tests.solver.invented import MARKS, invented_area, invented_kind

NORM = Recipe(14, 11, Shape.BAYS, percent=19)


@cache
def islands(goal):
    plan = IslandPlan(NORM, goal, marks=2)
    return [(plan, deal(plan, Rng.of(goal, seed))) for seed in range(8)]


def invented_plan(rng):
    cover = Cover(rng.choice(list(Pattern)), rng.between(10, 35))
    parts = [Blur(rng.choice(MARKS), cover), Boost(2, cover), Totals(2, 1)]
    rule = tuple(rng.sample([*parts, Reshape(invented_area(rng))], rng.below(3)))
    specials = tuple(
        Special(invented_kind(rng, symbol), rng.between(1, 2), rng.choice(list(Placement)))
        for symbol in "AB"[: rng.below(3)]
    )
    size, shape = (rng.between(8, 10), rng.between(7, 8)), rng.choice(list(Shape))
    tier = max(rng.between(1, 3), len(specials) + 1)
    recipe = Recipe(*size, shape, 14, tier, specials=specials, rule=rule)
    return IslandPlan(recipe, rng.choice(list(Goal)), rng.between(1, 2), rng.below(3))


@pytest.mark.parametrize("seed", range(30))
def test_an_invented_island_is_cleared_from_the_view_in_any_order(seed):
    rng = Rng.of("invented", seed)
    plan = invented_plan(rng)
    dealt = deal(plan, rng)
    assert not any(needs_a_guess(plan, dealt, rng) for _ in range(3))
    assert is_all_reachable(plan, dealt)
    assert set(dealt.layout.sums) <= set(LEGIBLE_SUMS)
    for stock, mines in zip(dealt.layout.setup.stocks, dealt.layout.placed, strict=True):
        assert mines.bit_count() == stock.count
        assert not mines & ~stock.zone


@pytest.mark.parametrize("goal", Goal)
def test_the_boat_lands_on_a_blank_of_the_outer_coast_and_wins_nothing_by_it(goal):
    for plan, dealt in islands(goal):
        board = first_board(plan, dealt)
        grid = board.grid
        assert grid.bit(dealt.landing) & outer_coast(grid) & dealt.layout.blanks
        assert board.opened.bit_count() * 5 < grid.land.bit_count()
        assert not board.opened & (dealt.targets | grid.mask(dealt.chests))


@pytest.mark.parametrize("goal", Goal)
def test_a_usual_island_meets_every_bar(goal):
    for plan, dealt in islands(goal):
        assert (dealt.thinned, dealt.rule_dropped, dealt.eased) == (0, False, False)
        if goal.rules.is_measured:
            assert dealt.par >= 0.15 * dealt.layout.safe.bit_count()
        assert is_all_reachable(plan, dealt)
        assert len(dealt.chests) == plan.chests
        for one, other in combinations(dealt.chests, 2):
            assert max(abs(one[0] - other[0]), abs(one[1] - other[1])) >= 3


def test_each_goal_marks_its_own_kind_of_cell():
    for _, dealt in islands(Goal.SALVAGE):
        chests = dealt.layout.grid.mask(dealt.chests)
        assert dealt.targets.bit_count() == 2
        assert dealt.layout.setup.safe == dealt.targets + chests
    for _, dealt in islands(Goal.HUNT):
        assert (dealt.targets & dealt.layout.mines).bit_count() == 2
    for _, dealt in islands(Goal.CROSSING):
        assert not dealt.targets & ~outer_coast(dealt.layout.grid)
    assert not any(dealt.targets for _, dealt in islands(Goal.SWEEP))


@pytest.mark.parametrize("goal", [Goal.SALVAGE, Goal.CROSSING])
def test_fresh_runs_take_about_par_and_seldom_claim_a_chest(goal):
    claimed, pars = [], []
    for plan, dealt in islands(goal):
        board = first_board(plan, dealt)
        landing = board.grid.bit(dealt.landing)
        scout = Scout(board, Task(goal.rules, landing, dealt.targets), NORM.tier, Rng(0))
        pars.append(scout.par() / dealt.par)
        for run in scout.runs:
            joined = board.grid.flood(landing, run.track)
            claimed += [bool(joined & board.grid.bit(chest)) for chest in dealt.chests]
    assert 0.85 < sum(pars) / len(pars) < 1.15
    assert sum(claimed) < len(claimed) / 5


def test_the_beaten_track_is_where_more_than_a_quarter_of_the_runs_go():
    assert beaten_track([0b111, 0b011, 0b001, 0b001]) == 0b011


@pytest.mark.parametrize(("tier", "insights"), [(2, 4), (3, 1)])
def test_an_island_really_needs_its_tier(tier, insights):
    plan = IslandPlan(replace(NORM, tier=tier, insights=insights), Goal.SALVAGE, marks=2)
    for seed in range(4):
        board = first_board(plan, deal(plan, Rng(seed)))
        proof = Proof(board, tier)
        assert proof.finish()
        assert proof.insights >= insights
        assert not Proof(board, tier - 1).finish()


def test_guards_keep_beside_the_chests_and_not_the_caches():
    guards = Special(MineKind("guard", "G"), 4, Placement.CHEST)
    dealt = deal(IslandPlan(replace(NORM, specials=(guards,)), Goal.SALVAGE), Rng(1))
    grid = dealt.layout.grid
    chests = grid.mask(dealt.chests)
    assert dealt.layout.setup.stocks[1].zone == grid.grow(chests) & ~chests
    assert (dealt.layout.placed[1] & grid.grow(chests)).bit_count() == 4


def test_one_seed_deals_one_island():
    plan, dealt = islands(Goal.HUNT)[0]
    assert deal(plan, Rng.of(Goal.HUNT, 0)) == dealt


def test_a_crowded_island_is_dealt_with_fewer_mines_and_says_so():
    plan = IslandPlan(Recipe(6, 5, Shape.RECTANGLE, percent=90, tier=1), Goal.SWEEP, chests=0)
    dealt = deal(plan, Rng(1))
    assert dealt.thinned == 27 - dealt.layout.setup.mines > 0
    assert not needs_a_guess(plan, dealt, Rng(1))


def test_a_rule_that_hides_too_much_is_dropped_and_says_so():
    murk = Blur(Mark(Display.RANGE, 9), Cover(Pattern.SCATTER, 100))
    plan = IslandPlan(Recipe(7, 6, Shape.RECTANGLE, 30, tier=1, rule=(murk,)), Goal.CROSSING)
    dealt = deal(plan, Rng(1))
    assert dealt.rule_dropped
    assert not dealt.layout.setup.marks


def test_a_tiny_island_is_dealt_with_the_chests_that_fit():
    dealt = deal(IslandPlan(Recipe(6, 5, Shape.ROUND, 16), Goal.SALVAGE, chests=6), Rng(1))
    assert dealt.eased
    assert 0 < len(dealt.chests) < 6


def test_a_hunt_with_too_few_mines_marks_those_that_it_has():
    plan = IslandPlan(Recipe(6, 5, Shape.RECTANGLE, percent=5), Goal.HUNT, marks=5, chests=0)
    dealt = deal(plan, Rng(1))
    assert dealt.eased
    assert dealt.targets == dealt.layout.mines


def test_a_kind_too_dense_to_be_fair_is_refused_by_name():
    abyss = Special(MineKind("abyss", "A", weight=-12), 9)
    plan = IslandPlan(Recipe(6, 5, Shape.RECTANGLE, 30, specials=(abyss,)), Goal.SWEEP)
    with pytest.raises(BadInput, match=r"nine abysses.*fewer mines"):
        deal(plan, Rng(1))
