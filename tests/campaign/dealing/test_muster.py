"""The paths that foes are dealt are worth playing against."""

from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

from roguesweeper.campaign.dealing import IslandPlan, deal
from roguesweeper.engine.random import Rng
from roguesweeper.foes.fleet import Fleet, Foe
from roguesweeper.foes.kinds import Act, FoeAim, FoeKind
from roguesweeper.foes.paths import through
from roguesweeper.generator.recipe import Recipe, Shape
from roguesweeper.packs.terms import Goal
from roguesweeper.solver.prover import Prover

RAIDER, BOARDER = FoeKind("raider"), FoeKind("boarder", FoeAim.BOAT)
PLAN = IslandPlan(Recipe(14, 9, Shape.ROUND, 25), Goal.SALVAGE, foes=(RAIDER, BOARDER), par=12)
SEEDS = range(10)


@cache
def deals(plan=PLAN):
    return [deal(plan, Rng.of("muster", seed)) for seed in SEEDS]


def mines_beside(dealt, foe):
    grid = dealt.layout.grid
    return grid.grow(grid.mask(cell for cell in foe.path[:-1] if cell in grid)) & dealt.layout.mines


def test_foes_are_due_within_the_tide_and_the_scout_has_moves_to_spare():
    for dealt in deals():
        moves = PLAN.moves_allowed(dealt.par)
        assert len(dealt.solution) <= moves
        assert [foe.moves_left <= moves for foe in dealt.fleet.foes] == [True, True]


def test_paths_seldom_run_together():
    pairs = [pair for dealt in deals() for pair in combinations(dealt.fleet.foes, 2)]
    assert sum(len(set(one.path) & set(other.path)) > 2 for one, other in pairs) <= 1


def test_most_paths_pass_several_mines_and_none_that_the_landing_gives_away():
    several = free = 0
    for dealt in deals():
        prover = Prover(dealt.first_board(PLAN.goal).view)
        prover.settle(2)
        mines = mines_beside(dealt, dealt.fleet.foes[0])
        several, free = several + (mines.bit_count() > 2), free + bool(mines & prover.mines)
    assert several >= 9
    assert free <= 3


def test_a_friend_passes_the_mines_that_would_sink_a_foe():
    castaway = FoeKind("castaway", FoeAim.BOAT, steps=(6, 8), is_friend=True)
    in_the_way = 0
    for dealt in deals(replace(PLAN, foes=(castaway, RAIDER, BOARDER))):
        raider, boarder, friend = dealt.fleet.foes
        mines = dealt.layout.mines
        chains = dealt.layout.grid.flood(
            mines_beside(dealt, raider) | mines_beside(dealt, boarder), mines
        )
        in_the_way += bool(chains & mines_beside(dealt, friend))
    assert in_the_way >= 8


def test_a_boss_has_two_mines_beside_its_path_for_each_pip():
    boss = FoeKind(
        "boss", FoeAim.BOAT, pips=6, steps=(11, 13), body=((0, 0), (0, 1), (1, 0), (1, 1))
    )
    for dealt in deals(replace(PLAN, goal=Goal.BATTLE, foes=(boss,), par=17)):
        assert (dealt.battleground & dealt.layout.mines).bit_count() >= 12
        assert [foe.pips for foe in dealt.fleet.foes] == [6]


@pytest.mark.parametrize("delay", [0, 3])
def test_a_foe_arrives_when_it_is_said_to(delay):
    kind = FoeKind("dasher", pace=3, acts=(Act(2), Act(0), Act(1)))
    fleet = Fleet.of([Foe.setting_out(0, kind, through([(0, 0), (0, 8)]), delay)])
    countdown = []
    while fleet.foes:
        countdown.append(fleet.foes[0].moves_left)
        fleet = fleet.advanced()[0]
    assert countdown == list(range(len(countdown), 0, -1))
