"""One deduction, with all that is needed to show it and to put it in words."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.solver.constraints import Constraint, Source
from roguesweeper.solver.knowledge import Knowledge


class Pattern(StrEnum):
    GIVEN = "marked safe"
    BLANK = "blank"
    ALL_FOUND = "all mines found"
    ALL_MINES = "all hidden are mines"
    ONE_CLUE = "one clue"
    TALLY = "tally"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    TWO_CLUES = "two clues"
    SEVERAL_CLUES = "several clues"
    MINE_COUNT = "mine count"


@dataclass(frozen=True)
class Step:
    tier: int
    pattern: Pattern
    team: tuple[Constraint, ...]
    """The clues, tallies and counts that prove it, given what was known before."""
    safe: frozenset[Cell]
    mines: frozenset[Cell]
    narrowed: Mask
    """Those cells, and any of which it only rules out a kind."""
    evidence: Mask
    """Where to look: the clues, and the region of any tally."""
    before: Knowledge
    after: Knowledge

    @property
    def clues(self) -> tuple[Cell, ...]:
        return tuple(member.cell for member in self.team if member.source is Source.CLUE)

    def __repr__(self) -> str:
        proved = f"safe={sorted(self.safe)}, mines={sorted(self.mines)}"
        return f"Step(tier={self.tier}, pattern='{self.pattern}', clues={self.clues}, {proved})"
