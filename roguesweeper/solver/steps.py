"""One deduction, with all that is needed to show it and to put it in words."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.solver.constraints import Constraint, Source
from roguesweeper.solver.knowledge import Knowledge


class Pattern(StrEnum):
    GIVEN = "marked safe"
    EARLIER = "found earlier"
    """An insight that was paid for settled it, or the game has told it."""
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
    LAW = "law"
    """One clause of a law, applied to known cells."""
    SQUEEZE = "squeeze"
    """A law leaves a clue so few ways to be met that some of its cells are settled."""
    PINCER = "pincer"
    """However a clue is met, a law settles a cell outside it."""
    READING = "reading"
    CROSSING = "crossing"
    """A reading, compared with other clues."""


@dataclass(frozen=True)
class Step:
    tier: int
    pattern: Pattern
    team: tuple[Constraint, ...]
    """The clues, tallies, counts and laws that prove it, given what was known before."""
    safe: frozenset[Cell]
    mines: frozenset[Cell]
    narrowed: Mask
    """Those cells, and any of which it only rules out a kind."""
    evidence: Mask
    """Where to look: the clues, the region of any tally, and the cells that a clause rests on."""
    before: Knowledge
    after: Knowledge
    grounds: tuple[Cell, ...] = ()
    """The known cells to which a law alone is applied."""

    @property
    def clues(self) -> tuple[Cell, ...]:
        cells = tuple(member.cell for member in self.team if member.source is Source.CLUE)
        return cells or self.grounds

    @property
    def rule_pattern(self) -> str:
        """The pattern under the name of its law or reading; empty if it has none."""
        rules = [rule for member in self.team if (rule := member.law or member.reading)]
        return f"{rules[-1].name} {self.pattern}" if rules else ""

    def __repr__(self) -> str:
        proved = f"safe={sorted(self.safe)}, mines={sorted(self.mines)}"
        return f"Step(tier={self.tier}, pattern='{self.pattern}', clues={self.clues}, {proved})"
