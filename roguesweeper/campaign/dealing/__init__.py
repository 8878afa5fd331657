"""Turns the plan of an island into a proved board with its goal, chests and par."""

from roguesweeper.campaign.dealing.dealer import deal
from roguesweeper.campaign.dealing.plan import Deal, IslandPlan

__all__ = ["Deal", "IslandPlan", "deal"]
