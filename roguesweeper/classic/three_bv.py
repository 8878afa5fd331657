"""3BV, the measure of how much work a board is."""

from functools import lru_cache

from roguesweeper.engine.grid import Mask
from roguesweeper.engine.layout import Layout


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
