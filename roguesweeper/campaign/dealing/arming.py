"""Lays a battle's mines with its first foe in mind, so that there are enough to sink it."""

from dataclasses import replace

from roguesweeper.campaign.dealing.plan import Deal, IslandPlan
from roguesweeper.campaign.dealing.routing import Routes
from roguesweeper.campaign.dealing.scout import Task, can_be_won
from roguesweeper.engine.random import Rng
from roguesweeper.generator.repair import Order, Workshop

_MINES_PER_HIT = 2
"""A player proves about half of those along a path in time."""
_DENSEST_PERCENT = 50
_MOST_WORK = 15_000
"""In the prover's measure."""


def armed(plan: IslandPlan, dealt: Deal, order: Order, task: Task, rng: Rng) -> Deal:
    """With a path for that foe, and mines moved beside it one at a time, each with a new proof."""
    routes, grid = Routes(plan, dealt, rng), dealt.layout.grid
    if not (leaders := routes.leaders()):
        return dealt
    leader, workshop, chests = leaders[0], Workshop(order, rng), grid.mask(dealt.chests)
    ground, kind = routes.battleground(leader), leader.kind
    hits = kind.pips + (kind.hulls - 1) + (kind.least_chain - 1)
    wanted = min(_MINES_PER_HIT * hits, ground.bit_count() * _DENSEST_PERCENT // 100)
    proof = workshop.proof_of(dealt.layout)
    while (proof.layout.mines & ground).bit_count() < wanted and workshop.work < _MOST_WORK:
        chained = grid.grow(proof.layout.mines & ground) if kind.least_chain > 1 else ground
        trial = workshop.varied(proof, sources=~ground, destinations=ground & chained)
        if not trial or workshop.can_do_without_rule(trial.layout):
            continue
        if can_be_won(replace(dealt, layout=trial.layout).first_board(plan.goal), task, chests):
            proof = trial
    return replace(dealt, layout=proof.layout, leader=leader, battleground=ground)
