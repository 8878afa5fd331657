"""3BV, and best times."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from roguesweeper.classic.game import Game, Status
from roguesweeper.classic.terms import Terms
from roguesweeper.engine.grid import Mask
from roguesweeper.engine.layout import Layout

KEPT = 5
"""How many best times are kept for each kind of board."""


@dataclass(frozen=True)
class Record:
    terms: Terms
    milliseconds: int
    three_bv: int
    day: date


@lru_cache(4)
def three_bv(layout: Layout, opened: Mask | None = None) -> int:
    """The fewest digs that clear the board without chords; with `opened`, those already made."""
    grid, blanks = layout.grid, layout.blanks
    done = layout.safe if opened is None else opened
    digs = (done & ~grid.grow(blanks)).bit_count()
    while left := blanks & done:
        blanks &= ~grid.flood(left & -left, blanks)
        digs += 1
    return digs


def record_of(game: Game, day: date) -> Record | None:
    if game.status is not Status.WON or game.assisted or game.practice:
        return None
    return Record(game.terms, game.milliseconds, three_bv(game.board.layout), day)


def best(records: Iterable[Record], terms: Terms) -> list[Record]:
    """The best times on those terms, quickest first. Of two equal times, the older leads."""
    own = dict.fromkeys(record for record in records if record.terms == terms)
    return sorted(own, key=lambda record: (record.milliseconds, record.day))[:KEPT]
