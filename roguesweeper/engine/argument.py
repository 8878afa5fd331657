"""One deduction of an argument, as it is told and lit."""

from typing import NamedTuple

from roguesweeper.engine.grid import Mask


class Link(NamedTuple):
    words: str
    clues: Mask = 0
    safe: Mask = 0
    mines: Mask = 0
    narrowed: Mask = 0
    """The cells of which it only rules out a kind."""
