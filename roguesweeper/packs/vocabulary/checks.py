"""The conditions that each check one thing, and how they are worded."""

from enum import StrEnum
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, StrictInt, model_validator

from roguesweeper.engine.english import agree, listed, ordinal, with_article
from roguesweeper.packs.fields import MAX_LIST, Deed, FoeId, MineId, Name, RelicId, Signed, ToolId
from roguesweeper.packs.terms import Goal
from roguesweeper.packs.vocabulary.amounts import MEASURES, Measure, check_subject, with_subject
from roguesweeper.packs.vocabulary.word import (
    ASHORE,
    AT_CELL,
    AT_FOE,
    AT_INSIGHT,
    Fact,
    Facts,
    Names,
    Role,
    Word,
)
from roguesweeper.solver.grading.grades import InsightPattern

_SUBJECTS = {Role.PLACE: "it is", Role.DEED: "it", Role.SETTING: "you are"}
_OPENINGS = {
    "with": "you have",
    "having": "you have",
    "proving": "it proves",
    "before": "it is before",
    "after": "it is after",
}


class BaseCondition(Word):
    """`describe` gives a phrase, and `role` says where in a sentence it goes."""

    NARROWS: ClassVar[str] = ""
    """The noun for which it gives a narrower name, if it does."""

    def describe(self, names: Names) -> str:
        raise NotImplementedError

    def proviso(self, names: Names) -> str:
        """A narrower name as a clause, for a sentence that lacks its noun."""
        return f"the {self.NARROWS} is {with_article(agree(self.describe(names), 1))}"

    def clause(self, names: Names) -> str:
        """The whole of it as a clause, to follow "if" or "unless"."""
        phrase, role = self.describe(names), self.role()
        if role is Role.NAME:
            return self.proviso(names)
        first, _, rest = phrase.partition(" ")
        if opening := _OPENINGS.get(first):
            return f"{opening} {rest}"
        return f"{_SUBJECTS[role]} {phrase}"

    def role(self) -> Role:
        if self.NARROWS:
            return Role.NAME
        if Fact.OUTCOME in self.needs():
            return Role.DEED
        return Role.PLACE if self.needs() & {Fact.CELL, Fact.CHEST} else Role.SETTING


_ONE_WILL_DO = (Measure.MINES_PROVED, Measure.MINES_UNCOVERED, Measure.CURSES)
"""Where "a mine" says the same as "1 or more mines"."""


class Number(BaseCondition):
    """A measure lies within bounds."""

    check: Literal["number"]
    of: Measure
    at_least: Signed | None = None
    at_most: Signed | None = None
    counter: Name | None = None
    """Which counter, when `of` is "counter"."""
    tag: Name | None = None
    """Count only relics with this tag, when `of` is "relics"."""

    @model_validator(mode="after")
    def _has_bounds(self) -> Self:
        check_subject(self.of, self.counter, self.tag)
        if self.at_least is None and self.at_most is None:
            raise ValueError("give at_least, at_most or both")
        if self.at_least is not None and not self.admits(self.at_least):
            raise ValueError("at_least is above at_most, so this can never hold")
        return self

    def own_needs(self) -> Facts:
        return MEASURES[self.of].needs

    @property
    def sign(self) -> str:
        return "%" if self.of in (Measure.OPEN_PERCENT, Measure.QUOTA_PERCENT) else ""

    def admits(self, number: int) -> bool:
        above = self.at_least is None or number >= self.at_least
        return above and (self.at_most is None or number <= self.at_most)

    def describe(self, names: Names) -> str:
        info, number = MEASURES[self.of], self.at_most if self.at_most is not None else 2
        bounds = self._bounds()
        if self.of in _ONE_WILL_DO and (self.at_least, self.at_most) == (1, None):
            number, bounds = 1, "a"
        phrase = agree(info.phrase, number).format(bounds)
        return with_subject(phrase, self.counter, self.tag)

    def _bounds(self) -> str:
        low, high, sign = self.at_least, self.at_most, self.sign
        if high is None:
            return f"{low}{sign} or more"
        if high == 0 and not low and not sign and self.of is not Measure.CLUE:
            return "no"
        if low is None:
            return f"at most {high}{sign}"
        if low != high:
            return f"{low} to {high}{sign}"
        return str(low) if self.of is Measure.DEPTH else f"exactly {low}{sign}"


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
    BY_CRATER = "by_crater"
    ON_PATH = "on_path"


_GROUNDS = {
    Ground.COAST: "on the coast",
    Ground.INLAND: "away from the coast",
    Ground.MARKED: "on ground marked by the island's rule",
    Ground.JOINED: "touching the ground joined to the landing",
    Ground.APART: "away from the ground joined to the landing",
    Ground.BY_CHEST: "next to a chest",
    Ground.BY_MINE: "next to an uncovered mine",
    Ground.IN_LINE: "in the row or column of your last dig",
    Ground.KNIGHTS_MOVE: "a knight's move from your last dig",
    Ground.KNOWN_SAFE: "on ground shown to be safe",
    Ground.BY_CRATER: "next to a crater",
    Ground.ON_PATH: "on a foe's path",
}


class CellIs(BaseCondition):
    """The cell lies on that ground."""

    NEEDS = AT_CELL
    check: Literal["cell"]
    ground: Ground = Field(alias="is")
    """`marked`: by the island's rule. `joined` or `apart`: from ground joined to the landing.
    `in_line` and `knights_move`: from the last dig. `by_mine`: beside an uncovered one."""

    def describe(self, names: Names) -> str:
        return _GROUNDS[self.ground]


class MineIs(BaseCondition):
    """The mine is plain, or special."""

    NEEDS, NARROWS = ASHORE | {Fact.MINE}, "mine"
    check: Literal["mine"]
    sort: Literal["plain", "special"] = Field(alias="is")

    def describe(self, names: Names) -> str:
        return f"{self.sort} mine(s)"


class KindIs(BaseCondition):
    """The mine is of one of these kinds."""

    NEEDS, NARROWS = ASHORE | {Fact.MINE}, "mine"
    check: Literal["kind"]
    kinds: Annotated[tuple[MineId, ...], Field(min_length=1, max_length=MAX_LIST)]

    def describe(self, names: Names) -> str:
        return listed((f"{names.name_of('mines', kind)} mine(s)" for kind in self.kinds), "or")


class FoeIs(BaseCondition):
    """The foe is of one of these kinds."""

    NEEDS, NARROWS = AT_FOE, "foe"
    check: Literal["foe"]
    kinds: Annotated[tuple[FoeId, ...], Field(min_length=1, max_length=MAX_LIST)]

    def describe(self, names: Names) -> str:
        return listed((f"{names.name_of('foes', kind)}(s)" for kind in self.kinds), "or")


class NearFoe(BaseCondition):
    """The cell is under a foe, or within so many cells of one, diagonals included."""

    NEEDS = AT_CELL
    check: Literal["near_foe"]
    within: Annotated[StrictInt, Field(ge=1, le=9)] = 1
    kinds: Annotated[tuple[FoeId, ...], Field(max_length=MAX_LIST)] = ()
    """Any foe, if left out."""

    def describe(self, names: Names) -> str:
        foes = listed((with_article(names.name_of("foes", it)) for it in self.kinds), "or")
        near = "next to" if self.within == 1 else f"within {self.within} cells of"
        return f"{near} {foes or 'a foe'}"


class ToolIs(BaseCondition):
    """The tool belongs to that family."""

    NEEDS, NARROWS = frozenset({Fact.TOOL}), "tool"
    check: Literal["tool"]
    family: Name = Field(alias="is")

    def describe(self, names: Names) -> str:
        return f"{self.family}(s)"


class GoalIs(BaseCondition):
    """The island has that goal."""

    NEEDS = ASHORE
    check: Literal["goal"]
    goal: Goal = Field(alias="is")

    def describe(self, names: Names) -> str:
        return f"on a {self.goal.title()}"


class State(StrEnum):
    BEFORE_GOAL = "before_goal"
    AFTER_GOAL = "after_goal"
    STORM = "storm"
    CALM = "calm"
    BOSS = "boss"
    ORDINARY = "ordinary"
    RULED = "ruled"


_STATES = {
    State.BEFORE_GOAL: "before the goal",
    State.AFTER_GOAL: "after the goal",
    State.STORM: "in the storm",
    State.CALM: "outside the storm",
    State.BOSS: "against a boss",
    State.ORDINARY: "on an ordinary island",
    State.RULED: "on an island with a rule",
}


class IslandIs(BaseCondition):
    """The island is in that state."""

    NEEDS = ASHORE
    check: Literal["island"]
    state: State = Field(alias="is")

    def describe(self, names: Names) -> str:
        return _STATES[self.state]


class NthDig(BaseCondition):
    """The dig, or the one about to be made, is an nth in a row without a hit."""

    NEEDS, NARROWS = AT_CELL, "dig"
    check: Literal["nth_dig"]
    n: Annotated[StrictInt, Field(ge=2, le=99)]

    def describe(self, names: Names) -> str:
        return f"every {ordinal(self.n)} dig in a row without a hit"

    def proviso(self, names: Names) -> str:
        return (
            f"the dig is the {ordinal(self.n)}, {ordinal(2 * self.n)}, ... in a row without a hit"
        )


class PatternIs(BaseCondition):
    """The insight has one of these patterns."""

    NEEDS, NARROWS = AT_INSIGHT, "insight"
    check: Literal["pattern"]
    patterns: Annotated[tuple[InsightPattern, ...], Field(min_length=1, max_length=MAX_LIST)]

    def describe(self, names: Names) -> str:
        return listed((f"{pattern.label}(s)" for pattern in self.patterns), "or")


class Sequel(StrEnum):
    NEW = "new"
    SAME = "same"
    DIFFERENT = "different"
    DEEPER = "deeper"


_SEQUELS = {
    Sequel.NEW: "of a pattern new to the island",
    Sequel.SAME: "of the same pattern as the last",
    Sequel.DIFFERENT: "of another pattern than the last",
    Sequel.DEEPER: "deeper than the last",
}


class SequenceIs(BaseCondition):
    """The insight stands so to the earlier ones of the island. The first is only `new`."""

    NEEDS = AT_INSIGHT
    check: Literal["sequence"]
    sequel: Sequel = Field(alias="is")

    def describe(self, names: Names) -> str:
        return _SEQUELS[self.sequel]


class Aboard(BaseCondition):
    """That relic or tool is aboard. To count those with a tag, use a `number` of `relics`."""

    check: Literal["aboard"]
    relic: RelicId | None = None
    tool: ToolId | None = None

    @model_validator(mode="after")
    def _names_one(self) -> Self:
        if (self.relic is None) == (self.tool is None):
            raise ValueError("give either relic or tool")
        return self

    def describe(self, names: Names) -> str:
        table = "relics" if self.relic else "tools"
        return f"with {names.name_of(table, self.relic or self.tool or '')} aboard"


class Remembered(BaseCondition):
    """The effect `remember` has kept that deed on this voyage."""

    check: Literal["remembered"]
    deed: Deed

    def describe(self, names: Names) -> str:
        return f"if {self.clause(names)}"

    def clause(self, names: Names) -> str:
        return f"you {self.deed}"
