"""Effects on an island's score. None takes the haul below 0, or the wind below 1."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, StrictFloat, model_validator

from roguesweeper.packs.vocabulary.amounts import Amount, Scaled, quantity
from roguesweeper.packs.vocabulary.effects.base import BaseEffect, Measured, Price
from roguesweeper.packs.vocabulary.word import (
    ASHORE,
    AT_INSIGHT,
    NOTHING,
    Facts,
    Names,
)
from roguesweeper.solver.grading.grades import InsightPattern


class Scoring(BaseEffect):
    """An effect on the haul or the wind."""

    NEEDS = ASHORE
    NOUN: ClassVar[str]

    @property
    def is_price(self) -> bool:
        return False


class GainHaul(Scoring, Measured):
    """Add to the island's haul."""

    PHRASE, NOUN = "gain {}", "haul"
    effect: Literal["gain_haul"]


class GainWind(Scoring, Measured):
    """Add to the island's wind."""

    PHRASE, NOUN = "gain {}", "wind"
    effect: Literal["gain_wind"]


class LoseHaul(Price, Scoring):
    """Take from the island's haul, down to none."""

    PHRASE, NOUN = "lose {}", "haul"
    effect: Literal["lose_haul"]


class LoseWind(Price, Scoring):
    """Take from the island's wind, down to 1."""

    PHRASE, NOUN = "lose {}", "wind"
    effect: Literal["lose_wind"]


class Setting(Scoring):
    """An effect that raises or lowers a factor to an amount."""

    IS_FORCED = True
    amount: Amount

    def describe(self, names: Names) -> str:
        amount = quantity(self.amount, "").replace("  ", " ").replace(" ,", ",").strip()
        return f"set the {self.NOUN} to {amount}"


class SetHaul(Setting):
    """Set the island's haul. It stands only where a cost can, and takes no more than was shown."""

    NOUN = "haul"
    effect: Literal["set_haul"]


class SetWind(Setting):
    """Set the island's wind, to 1 at least. It stands only where a cost can, and takes no more
    than was shown."""

    NOUN = "wind"
    effect: Literal["set_wind"]


class Multiplying(Scoring):
    """An effect that multiplies by `by` plus `percent` hundredths."""

    by: Annotated[StrictFloat, Field(ge=0, le=10, allow_inf_nan=False)] = 1
    """Below 1, it is a cost."""
    percent: Amount = 0
    """Added to `by`, in hundredths, for a factor that grows with a measure."""

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if self.by == 1 and self.percent == 0:
            raise ValueError("give by, percent or both")
        return self

    @property
    def is_cost(self) -> bool:
        return self.by < 1

    def describe(self, names: Names) -> str:
        growing = self.percent if isinstance(self.percent, Scaled) else None
        fixed = (
            self.by + (self.percent if isinstance(self.percent, int) else self.percent.base) / 100
        )
        if growing is None:
            return f"multiply the {self.NOUN} by {fixed:g}"
        if fixed < 1:
            return f"cut the {self.NOUN} to {100 * fixed:g}%, {growing.on_top('%')}"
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


ScoreEffect = (
    GainHaul | GainWind | LoseHaul | LoseWind | SetHaul | SetWind
    | MultiplyHaul | MultiplyWind | Study
)  # fmt: skip
