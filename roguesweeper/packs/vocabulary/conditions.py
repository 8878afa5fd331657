"""The `if` of a reaction, a modifier or a choice. Every condition reads the view alone."""

from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import Field, StrictInt, model_validator

from roguesweeper.engine.english import agree, listed, ordinal, with_article
from roguesweeper.packs.fields import MAX_LIST, MineId, Name, Signed
from roguesweeper.packs.terms import Goal
from roguesweeper.packs.vocabulary.amounts import MEASURES, Measure, check_counter
from roguesweeper.packs.vocabulary.word import ASHORE, AT_CELL, Fact, Facts, Names, Word


class Number(Word):
    """A measure lies within bounds."""

    check: Literal["number"]
    of: Measure
    at_least: Signed | None = None
    at_most: Signed | None = None
    counter: Name | None = None
    """Which counter, when `of` is "counter"."""

    @model_validator(mode="after")
    def _has_bounds(self) -> Self:
        check_counter(self.of, self.counter)
        if self.at_least is None and self.at_most is None:
            raise ValueError("give at_least, at_most or both")
        if self.at_least is not None and not self.admits(self.at_least):
            raise ValueError("at_least is above at_most, so this can never hold")
        return self

    def own_needs(self) -> Facts:
        return MEASURES[self.of].needs

    def admits(self, number: int) -> bool:
        above = self.at_least is None or number >= self.at_least
        return above and (self.at_most is None or number <= self.at_most)

    def describe(self, names: Names) -> str:
        low, high = self.at_least, self.at_most
        if high is None:
            bounds = f"at least {low}"
        elif high == 0 and not low and self.of is not Measure.CLUE:
            bounds = "no"
        elif low is None:
            bounds = f"at most {high}"
        else:
            bounds = f"exactly {low}" if low == high else f"{low} to {high}"
        clause = agree(MEASURES[self.of].clause, (low if high is None else high) or 0)
        return clause.format(bounds).replace("<counter>", self.counter or "")


class Ground(StrEnum):
    COAST = "coast"
    INLAND = "inland"
    MARKED = "marked"
    JOINED = "joined"
    APART = "apart"
    BY_CHEST = "by_chest"
    BY_MINE = "by_mine"
    IN_LINE = "in_line"
    KNIGHTS_MOVE = "knights_move"
    KNOWN_SAFE = "known_safe"


_GROUNDS = {
    Ground.COAST: "is on the coast",
    Ground.INLAND: "is inland",
    Ground.MARKED: "is marked by the island's rule",
    Ground.JOINED: "touches ground joined to the landing",
    Ground.APART: "is cut off from the landing",
    Ground.BY_CHEST: "is next to a chest",
    Ground.BY_MINE: "is next to an uncovered mine",
    Ground.IN_LINE: "is in the row or column of your last dig",
    Ground.KNIGHTS_MOVE: "is a knight's move from your last dig",
    Ground.KNOWN_SAFE: "was marked safe",
}


class CellIs(Word):
    """The cell lies on that ground."""

    NEEDS = AT_CELL
    check: Literal["cell"]
    ground: Ground = Field(alias="is")

    def describe(self, names: Names) -> str:
        return f"it {_GROUNDS[self.ground]}"


class MineIs(Word):
    """The mine is plain, or special."""

    NEEDS = ASHORE | {Fact.MINE}
    check: Literal["mine"]
    sort: Literal["plain", "special"] = Field(alias="is")

    def describe(self, names: Names) -> str:
        return f"it is a {self.sort} mine"


class KindIs(Word):
    """The mine is of one of these kinds."""

    NEEDS = ASHORE | {Fact.MINE}
    check: Literal["kind"]
    kinds: Annotated[tuple[MineId, ...], Field(min_length=1, max_length=MAX_LIST)]

    def describe(self, names: Names) -> str:
        kinds = (with_article(names.name_of("mines", kind)) for kind in self.kinds)
        return f"it is {listed(kinds, 'or')}"


class ToolIs(Word):
    """The tool belongs to that family."""

    NEEDS = frozenset({Fact.TOOL})
    check: Literal["tool"]
    family: Name = Field(alias="is")

    def describe(self, names: Names) -> str:
        return f"the tool is {with_article(self.family)}"


class GoalIs(Word):
    """The island has that goal."""

    NEEDS = ASHORE
    check: Literal["goal"]
    goal: Goal = Field(alias="is")

    def describe(self, names: Names) -> str:
        return f"the goal is a {self.goal.title()}"


class State(StrEnum):
    BEFORE_GOAL = "before_goal"
    AFTER_GOAL = "after_goal"
    STORM = "storm"
    CALM = "calm"
    BOSS = "boss"
    ORDINARY = "ordinary"
    RULED = "ruled"


_STATES = {
    State.BEFORE_GOAL: "the goal is not yet met",
    State.AFTER_GOAL: "the goal is met",
    State.STORM: "the storm is up",
    State.CALM: "there is no storm",
    State.BOSS: "the island is a boss",
    State.ORDINARY: "the island is not a boss",
    State.RULED: "the island has a rule",
}


class IslandIs(Word):
    """The island is in that state."""

    NEEDS = ASHORE
    check: Literal["island"]
    state: State = Field(alias="is")

    def describe(self, names: Names) -> str:
        return _STATES[self.state]


class NthDig(Word):
    """The dig, or the one about to be made, is an nth in a row without a hit."""

    NEEDS = AT_CELL
    check: Literal["nth_dig"]
    n: Annotated[StrictInt, Field(ge=2, le=99)]

    def describe(self, names: Names) -> str:
        nth = f"{ordinal(self.n)}, {ordinal(2 * self.n)}, ..."
        return f"it is the {nth} dig in a row without a hit"


AnyCondition = Number | CellIs | MineIs | KindIs | ToolIs | GoalIs | IslandIs | NthDig
Condition = Annotated[AnyCondition, Field(discriminator="check")]
Conditions = Annotated[tuple[Condition, ...], Field(max_length=MAX_LIST)]


def describe_conditions(conditions: tuple[AnyCondition, ...], names: Names) -> str:
    return listed(condition.describe(names) for condition in conditions)
