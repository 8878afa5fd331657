"""What an action takes from the boat beside its own price, as amounts of each thing."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum, auto
from functools import reduce
from operator import or_

from roguesweeper.engine.english import counted, listed


class Loss(Enum):
    """A thing that an effect can take from the boat."""

    HULL = auto()
    MAX_HULL = auto()
    TIDE = auto()
    NEXT_TIDE = auto()
    COINS = auto()
    CHARGES = auto()
    RELICS = auto()
    RELIC_SLOTS = auto()
    SILENCE = auto()
    CHESTS = auto()
    HAUL = auto()
    WIND = auto()


Toll = Counter[Loss]
"""How much is lost of each thing."""

NOUNS = {
    Loss.HULL: "hull",
    Loss.MAX_HULL: "maximum hull",
    Loss.TIDE: "tide",
    Loss.NEXT_TIDE: "tide on the next island",
    Loss.COINS: "coin(s)",
    Loss.CHARGES: "charge(s)",
    Loss.RELICS: "relic(s)",
    Loss.RELIC_SLOTS: "relic slot(s)",
    Loss.SILENCE: "relic(s) silenced",
    Loss.CHESTS: "chest(s)",
    Loss.HAUL: "haul",
    Loss.WIND: "wind",
}


def in_words(toll: Toll) -> str:
    return listed([counted(amount, NOUNS[loss]) for loss, amount in toll.items() if amount])


def most(tolls: Iterable[Toll]) -> Toll:
    """Of each thing, the most that any of them takes."""
    return reduce(or_, tolls, Toll())
