"""How a series of drills is going."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto


class Outcome(Enum):
    RIGHT = auto()
    HELPED = auto()
    """Right after a hint, or at a drill seen before. It neither adds to a streak nor ends it."""
    WRONG = auto()


@dataclass(frozen=True)
class Tally:
    outcomes: tuple[Outcome, ...] = ()
    streak: int = 0
    best: int = 0
    """The longest streak, of earlier days too."""

    @property
    def right(self) -> int:
        return len(self.outcomes) - self.outcomes.count(Outcome.WRONG)

    def after(self, outcome: Outcome) -> Tally:
        streak = 0 if outcome is Outcome.WRONG else self.streak + (outcome is Outcome.RIGHT)
        return Tally((*self.outcomes, outcome), streak, max(self.best, streak))
