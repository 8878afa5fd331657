"""How each captain differs from the expert."""

from dataclasses import dataclass
from enum import Enum, auto


class Timing(Enum):
    """When a captain fires at a foe."""

    BEST = auto()
    FIRST_CHANCE = auto()
    LAST_CHANCE = auto()


@dataclass(frozen=True)
class Style:
    summary: str
    timing: Timing = Timing.BEST
    takes_gear: bool = True
    chooses_at_random: bool = False
    """Whether it takes any relic, ware or route, and leaves its rack as it comes."""
    noticed_percent: int = 100
    """How many insights it sees while it has a plain dig. Below 100, it sees only depth 1."""
    wander_percent: int = 0
    """How many of its plain digs go to any plain cell."""
    misread_percent: int = 0
    """How many of its moves go to a nearby cell that is not proved to be what it needs."""
    gambles: bool = False
    deserts: bool = False

    @property
    def insight_share(self) -> float:
        """How many of its digs are insights, as a rule."""
        return 0.12 + 0.22 * (self.noticed_percent / 100) ** 2

    @property
    def slip_share(self) -> float:
        """How many of its moves are hits or lucky, as a rule."""
        return self.misread_percent / 100 + self.gambles / 20


EXPERT = "expert"

STYLES = {
    EXPERT: Style("never errs, plays for score, and shops well"),
    "plodder": Style(
        "an expert who takes an insight only when no plain dig is left", noticed_percent=0
    ),
    "miser": Style("an expert who takes no relic or tool", takes_gear=False),
    "novice": Style(
        "a plodder who wanders, and misreads one move in 50",
        noticed_percent=0,
        wander_percent=20,
        misread_percent=2,
    ),
    "gambler": Style("an expert who guesses when that would save digs", gambles=True),
    "deserter": Style("an expert who leaves every ordinary island at once", deserts=True),
    "drifter": Style("an expert whose plain digs go anywhere", wander_percent=100),
    "hasty": Style("an expert who fires at a foe at the first chance", Timing.FIRST_CHANCE),
    "camper": Style("an expert who fires at a foe at the last chance", Timing.LAST_CHANCE),
    "casual": Style(
        "sees half the easy insights, fires at once, misreads one move in 100, and shops at random",
        Timing.FIRST_CHANCE,
        chooses_at_random=True,
        noticed_percent=50,
        misread_percent=1,
    ),
}
