"""Effects on an island's score, and on the means of scoring: studies, improvements and slots."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, StrictFloat, model_validator

from roguesweeper.packs.vocabulary.amounts import Amount, Scaled
from roguesweeper.packs.vocabulary.effect_base import BaseEffect, Measured
from roguesweeper.packs.vocabulary.word import ASHORE, AT_INSIGHT, NOTHING, Facts, Names
from roguesweeper.solver.grading.grades import InsightPattern


class Scoring(BaseEffect):
    """An effect on the haul or the wind."""

    NEEDS = ASHORE


class GainHaul(Scoring, Measured):
    """Add to the island's haul."""

    PHRASE, NOUN = "gain {}", "haul"
    effect: Literal["gain_haul"]


class GainWind(Scoring, Measured):
    """Add to the island's wind."""

    PHRASE, NOUN = "gain {}", "wind"
    effect: Literal["gain_wind"]


class Multiplying(Scoring):
    """An effect that multiplies by `by` plus `percent` hundredths."""

    NOUN: ClassVar[str]
    by: Annotated[StrictFloat, Field(ge=1, le=10, allow_inf_nan=False)] = 1
    percent: Amount = 0
    """Added to `by`, in hundredths, for a factor that grows with a measure."""

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if self.by == 1 and self.percent == 0:
            raise ValueError("give by, percent or both")
        return self

    def describe(self, names: Names) -> str:
        growing = self.percent if isinstance(self.percent, Scaled) else None
        fixed = (
            self.by + (self.percent if isinstance(self.percent, int) else self.percent.base) / 100
        )
        if growing is None:
            return f"multiply the {self.NOUN} by {fixed:g}"
        if fixed == 1:
            return f"raise the {self.NOUN} by {growing.each}% {growing.rate('%')}"
        return f"raise the {self.NOUN} by {100 * (fixed - 1):g}%, {growing.on_top('%')}"


class MultiplyHaul(Multiplying):
    """Multiply the island's haul, as it stands. Nothing is rounded."""

    NOUN = "haul"
    effect: Literal["multiply_haul"]


class MultiplyWind(Multiplying):
    """Multiply the island's wind, as it stands. Nothing is rounded."""

    NOUN = "wind"
    effect: Literal["multiply_wind"]


class Study(BaseEffect):
    """Study a pattern once, as in port. Its insights add more wind for the rest of the voyage."""

    effect: Literal["study"]
    pattern: InsightPattern | None = None
    """That of the insight just found, if left out."""

    def own_needs(self) -> Facts:
        return NOTHING if self.pattern else AT_INSIGHT

    def describe(self, names: Names) -> str:
        return f"study the {self.pattern.label}" if self.pattern else "study its pattern"


class LiftCurse(BaseEffect):
    """Lift the curse of the first relic in the rack that has one."""

    effect: Literal["lift_curse"]

    def describe(self, names: Names) -> str:
        return "lift the first curse in your rack"


class GainSlot(BaseEffect):
    """Gain a relic slot for the rest of the voyage, up to the most that a rack can have."""

    effect: Literal["gain_slot"]

    def describe(self, names: Names) -> str:
        return "gain a relic slot"
