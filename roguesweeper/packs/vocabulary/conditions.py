"""The `if` of a reaction, a modifier or a choice: checks, combined. Each reads the view alone."""

from typing import Annotated, Literal

from pydantic import Field

from roguesweeper.engine.english import listed
from roguesweeper.packs.fields import MAX_LIST
from roguesweeper.packs.vocabulary.checks import (
    Aboard,
    BaseCondition,
    CellIs,
    FoeIs,
    GoalIs,
    IslandIs,
    KindIs,
    MineIs,
    NearFoe,
    NthDig,
    Number,
    PatternIs,
    Remembered,
    SequenceIs,
    ToolIs,
)
from roguesweeper.packs.vocabulary.word import (
    Names,
    Role,
)

_HAVE = "you have "


class _Combining(BaseCondition):
    of: "Annotated[tuple[Condition, ...], Field(min_length=1, max_length=MAX_LIST)]"

    def either(self, names: Names) -> str:
        first, *others = (condition.clause(names) for condition in self.of)
        if first.startswith(_HAVE):
            others = [clause.removeprefix(_HAVE) for clause in others]
        return listed((first, *others), "or")

    def _shared_role(self) -> Role | None:
        roles = {None if isinstance(it, _Combining | Remembered) else it.role() for it in self.of}
        return roles.pop() if len(roles) == 1 else None


class AnyOf(_Combining):
    """At least one of these holds."""

    check: Literal["any"]

    def role(self) -> Role:
        shared = self._shared_role()
        return shared if shared in (Role.PLACE, Role.DEED) else Role.SETTING

    def describe(self, names: Names) -> str:
        if self._shared_role() is self.role():
            return listed((condition.describe(names) for condition in self.of), "or")
        return f"if {self.clause(names)}"

    def clause(self, names: Names) -> str:
        return self.either(names)


class NoneOf(_Combining):
    """None of these holds."""

    check: Literal["not"]

    def role(self) -> Role:
        is_ground = all(isinstance(condition, CellIs) for condition in self.of)
        return Role.PLACE if is_ground else Role.SETTING

    def describe(self, names: Names) -> str:
        if self.role() is Role.SETTING:
            return f"unless {self.either(names)}"
        places = [condition.describe(names) for condition in self.of]
        return f"{'neither' if places[1:] else 'not'} {listed(places, 'nor')}"

    def clause(self, names: Names) -> str:
        return f"it is not so that {self.either(names)}"


AnyCondition = (
    Number | CellIs | MineIs | KindIs | ToolIs | GoalIs | IslandIs | NthDig | PatternIs | SequenceIs
    | FoeIs | NearFoe | Aboard | Remembered | AnyOf | NoneOf
)  # fmt: skip
Condition = Annotated[AnyCondition, Field(discriminator="check")]
Conditions = Annotated[tuple[Condition, ...], Field(max_length=MAX_LIST)]
# These hold conditions, so their fields cannot be resolved until here.
AnyOf.model_rebuild()
NoneOf.model_rebuild()


def describe_requirements(conditions: tuple[AnyCondition, ...], names: Names) -> list[str]:
    """Such as "only with 20 or more coins in hand", and "not if you fed the albatross"."""
    wanted = listed(it.describe(names) for it in conditions if not isinstance(it, NoneOf))
    barred = [f"not if {it.either(names)}" for it in conditions if isinstance(it, NoneOf)]
    return [f"only {wanted}", *barred] if wanted else barred
