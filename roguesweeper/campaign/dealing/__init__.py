"""Turns the plan of an island into a proved board with its goal, chests and par."""

from roguesweeper.campaign.dealing.plan import Deal, IslandPlan
from roguesweeper.engine.random import Rng

__all__ = ["Deal", "IslandPlan", "deal"]


def deal(plan: IslandPlan, rng: Rng) -> Deal:
    # The generator is imported only now, since no first frame needs it.
    from roguesweeper.campaign.dealing import dealer

    return dealer.deal(plan, rng)
