"""Effects on coins, hull and tide."""

from typing import Literal

from roguesweeper.packs.vocabulary.effects.base import BaseEffect, Measured, Price
from roguesweeper.packs.vocabulary.stats import STATS, Stat
from roguesweeper.packs.vocabulary.word import ASHORE, Names


class GainCoins(Measured):
    """Gain coins."""

    PHRASE, NOUN = "gain {}", "coin(s)"
    effect: Literal["gain_coins"]


class LoseCoins(Price):
    """Lose coins, down to none."""

    PHRASE, NOUN = "lose {}", "coin(s)"
    effect: Literal["lose_coins"]


class Repair(Measured):
    """Mend hull, up to its maximum."""

    PHRASE, NOUN = "mend {}", "hull"
    effect: Literal["repair"]


class Damage(Price):
    """Lose hull. It can sink the boat only as part of a hit; otherwise 1 hull is left."""

    PHRASE, NOUN = "lose {}", "hull"
    effect: Literal["damage"]


class GainMaxHull(Measured):
    """Raise the hull and its maximum for the rest of the voyage."""

    PHRASE, NOUN = "gain {}", "maximum hull"
    effect: Literal["gain_max_hull"]

    def bound(self, names: Names) -> str:
        most, start = STATS[Stat.MAX_HULL].high, names.start_of(Stat.MAX_HULL) or 0
        is_cut_short = isinstance(self.amount, int) and start + self.amount > most
        return f"to at most {most}" if is_cut_short else ""

    def describe(self, names: Names) -> str:
        bound = self.bound(names)
        return super().describe(names) + (f" ({bound})" if bound else "")


class LoseMaxHull(Price):
    """Lower the maximum hull, to no less than 1, for the rest of the voyage."""

    PHRASE, NOUN = "lose {}", "maximum hull"
    effect: Literal["lose_max_hull"]


class GainTide(Measured):
    """Gain tide on this island. A Sweep has none to gain."""

    PHRASE, NOUN, NEEDS = "gain {}", "tide", ASHORE
    effect: Literal["gain_tide"]


class LoseTide(Price):
    """Lose tide on this island, down to none."""

    PHRASE, NOUN, NEEDS = "lose {}", "tide", ASHORE
    effect: Literal["lose_tide"]


class GainNextTide(Measured):
    """Lengthen the tide of the next island that has one."""

    PHRASE, NOUN = "gain {}", "tide on the next island"
    effect: Literal["gain_next_tide"]


class LoseNextTide(Measured):
    """Shorten the tide of the next island that has one."""

    PHRASE, NOUN, IS_COST = "lose {}", "tide on the next island", True
    effect: Literal["lose_next_tide"]


class Calm(BaseEffect):
    """Restart the count of digs until the storm next costs hull."""

    NEEDS = ASHORE
    effect: Literal["calm"]

    def describe(self, names: Names) -> str:
        return "restart the storm's count"


SupplyEffect = (
    GainCoins | LoseCoins | Repair | Damage | GainMaxHull | LoseMaxHull
    | GainTide | LoseTide | GainNextTide | LoseNextTide | Calm
)  # fmt: skip
