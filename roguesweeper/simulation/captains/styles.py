"""How each captain differs from the expert."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Style:
    summary: str
    takes_gear: bool = True
    single_clues: bool = False
    """Whether it takes an insight only when no plain dig is left."""
    wander_percent: int = 0
    """How many digs go to any proved cell, wherever the goal lies."""
    misread_percent: int = 0
    """How many digs go to a nearby cell that is not proved safe."""
    gambles: bool = False
    deserts: bool = False

    @property
    def insight_share(self) -> float:
        """How many of its digs are insights, as a rule."""
        return 0.11 if self.single_clues else 0.3


EXPERT = "expert"

STYLES = {
    EXPERT: Style("never errs, plays for score, and shops well"),
    "plodder": Style(
        "an expert who takes an insight only when no plain dig is left", single_clues=True
    ),
    "miser": Style("an expert who takes no relic or tool", takes_gear=False),
    "novice": Style(
        "prefers single clues, wanders, and misreads one dig in 50",
        single_clues=True,
        wander_percent=20,
        misread_percent=2,
    ),
    "gambler": Style("an expert who guesses when that would save digs", gambles=True),
    "deserter": Style("an expert who leaves every ordinary island at once", deserts=True),
}
