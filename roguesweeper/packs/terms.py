"""The names by which content and saves choose a goal, each with the class that holds its rules."""

from enum import StrEnum
from typing import Self

from roguesweeper.goals.base import GoalRules
from roguesweeper.goals.battle import Battle
from roguesweeper.goals.crossing import Crossing
from roguesweeper.goals.feat import Feat
from roguesweeper.goals.hunt import Hunt
from roguesweeper.goals.salvage import Salvage
from roguesweeper.goals.sweep import Sweep


class Goal(StrEnum):
    SWEEP = "sweep", Sweep()
    SALVAGE = "salvage", Salvage()
    CROSSING = "crossing", Crossing()
    HUNT = "hunt", Hunt()
    FEAT = "feat", Feat()
    BATTLE = "battle", Battle()

    rules: GoalRules

    def __new__(cls, name: str, rules: GoalRules) -> Self:
        goal = str.__new__(cls, name)
        goal._value_, goal.rules = name, rules
        return goal


class Rarity(StrEnum):
    COMMON = "common"
    UNCOMMON = "uncommon"
    RARE = "rare"
