"""Best times."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from roguesweeper.classic.game import Game, Status
from roguesweeper.classic.terms import Terms
from roguesweeper.classic.three_bv import three_bv

KEPT = 5
"""How many best times are kept for each kind of board."""


@dataclass(frozen=True)
class Record:
    terms: Terms
    milliseconds: int
    three_bv: int
    day: date


def record_of(game: Game, day: date) -> Record | None:
    if game.status is not Status.WON or game.assisted or game.practice:
        return None
    return Record(game.terms, game.milliseconds, three_bv(game.board.layout), day)


def best(records: Iterable[Record], terms: Terms) -> list[Record]:
    """The best times on those terms, quickest first. Of two equal times, the older leads."""
    own = dict.fromkeys(record for record in records if record.terms == terms)
    return sorted(own, key=lambda record: (record.milliseconds, record.day))[:KEPT]
