"""Deeds that open a ship or a relic without pearls."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field, StrictInt, model_validator

from roguesweeper.engine.english import counted
from roguesweeper.engine.figures import in_full
from roguesweeper.packs.fields import Model
from roguesweeper.solver.grading.grades import InsightPattern


class Achievement(StrEnum):
    BOSSES = "bosses"
    GOALS = "goals"
    INSIGHTS = "insights"
    CHESTS = "chests"
    CLEARS = "clears"
    TOOL_USES = "tool_uses"
    FOES_SUNK = "foes_sunk"
    MINES_FIRED = "mines_fired"
    CHAIN = "chain"
    WINS = "wins"
    RANK = "rank"
    CHALLENGES = "challenges"
    ISLAND_SCORE = "island_score"
    VOYAGE_SCORE = "voyage_score"
    REACH = "reach"


_TASKS = {
    Achievement.BOSSES: ("beat {}", "boss(es)"),
    Achievement.GOALS: ("meet the goal of {}", "island(s)"),
    Achievement.INSIGHTS: ("find {}", "insight(s)"),
    Achievement.CHESTS: ("claim {}", "chest(s)"),
    Achievement.CLEARS: ("open every safe cell of {}", "island(s)"),
    Achievement.TOOL_USES: ("use a tool {}", "time(s)"),
    Achievement.FOES_SUNK: ("sink {}", "foe(s)"),
    Achievement.MINES_FIRED: ("fire {}", "mine(s)"),
    Achievement.CHAIN: ("fire a chain of {}", "mine(s)"),
    Achievement.WINS: ("win {}", "voyage(s)"),
    Achievement.RANK: ("open rank {}", ""),
    Achievement.CHALLENGES: ("beat {}", "challenge(s)"),
    Achievement.ISLAND_SCORE: ("score {} on one island", ""),
    Achievement.VOYAGE_SCORE: ("score {} in one voyage", ""),
    Achievement.REACH: ("get past {} of the open sea", "island(s)"),
}


class Unlock(Model):
    """A deed that opens an entry. If the entry asks `pearls` too, either will do."""

    deed: Achievement
    """What is counted, over all finished voyages. `rank` is the highest that is open, a score or
    a `chain` is the best one, and `reach` is the most islands passed in the open sea."""
    at_least: Annotated[StrictInt, Field(ge=1, le=10**15)] = 1
    pattern: InsightPattern | None = None
    """With `insights`: only those of this pattern count."""

    @model_validator(mode="after")
    def _only_insights_have_patterns(self) -> Self:
        if self.pattern and self.deed is not Achievement.INSIGHTS:
            raise ValueError('a pattern goes only with deed = "insights"')
        return self

    def describe(self) -> str:
        """Such as "beat 3 bosses"."""
        task, noun = _TASKS[self.deed]
        if self.pattern:
            task, noun = f"find the {self.pattern.label} {{}}", "time(s)"
        return task.format(counted(self.at_least, noun) if noun else in_full(self.at_least))
