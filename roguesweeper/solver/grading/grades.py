"""The three grades of a dig or a fire, and the patterns by which insights are named."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from roguesweeper.engine.grid import Mask
from roguesweeper.solver.grading.credit import Credit

MAX_DEPTH = 5


class InsightPattern(StrEnum):
    """The values are the ids that packs, saves and commands use."""

    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    OVERLAP = "overlap"
    CHAIN = "chain"
    LINE_TOTAL = "line-total"
    MINE_COUNT = "mine-count"
    WHAT_IF = "what-if"
    LAW = "law"
    READING = "reading"

    @property
    def label(self) -> str:
        """As a noun in a sentence: "you found a mine count"."""
        return _WORDS[self].label

    @property
    def meaning(self) -> str:
        return _WORDS[self].meaning


class _Words(NamedTuple):
    label: str
    meaning: str


_WORDS = {
    InsightPattern.ONE_ONE: _Words("1-1", "two clues that each need one more mine"),
    InsightPattern.ONE_TWO: _Words(
        "1-2", "a clue that needs one more mine, and one that needs two"
    ),
    InsightPattern.ONE_TWO_ONE: _Words("1-2-1", "a 1-2 on each side of one 2, in a line"),
    InsightPattern.ONE_TWO_TWO_ONE: _Words("1-2-2-1", "two 1-2s back to back, in a line"),
    InsightPattern.OVERLAP: _Words("overlap", "two clues that share cells, in no named pattern"),
    InsightPattern.CHAIN: _Words("knot", "three or four clues that settle a cell only together"),
    InsightPattern.LINE_TOTAL: _Words("total", "the total of a line, area or region, with a clue"),
    InsightPattern.MINE_COUNT: _Words("mine count", "the number of mines that are left"),
    InsightPattern.WHAT_IF: _Words("what-if", "a mine there would fit no layout of the island"),
    InsightPattern.LAW: _Words("mine rule", "a clue compared with the rule of how mines lie"),
    InsightPattern.READING: _Words("clue rule", "a marked clue that is no sum, with other clues"),
}


@dataclass(frozen=True)
class Plain:
    """One clue at a time proves it, from the open clues and the insights already credited."""


@dataclass(frozen=True)
class Insight:
    """It could be proved, but only by taking clues together."""

    pattern: InsightPattern
    """That of the deepest deduction that it rests on."""
    depth: int
    """How many clues had to be compared with another, in all its deductions; at least 1."""
    clues: Mask
    """Those clues."""
    safe: Mask
    mines: Mask
    """With `safe`, the hidden cells that those deductions settle."""
    credit: Credit
    name: str = ""
    """What a law or a reading makes of the pattern, such as "riptide squeeze"."""

    @property
    def label(self) -> str:
        return self.name or self.pattern.label


@dataclass(frozen=True)
class Lucky:
    """The cell was as the player hoped, but nothing proved it."""

    placed: tuple[Mask, ...]
    """The mines of each stock, in a layout that fits the view and has that cell the other way."""


class Lead(NamedTuple):
    """An insight that waits to be found."""

    insight: Insight
    cells: Mask
    """The cells that it settles, and no other does. A move on any one of them is paid for it."""

    @property
    def clearest_cells(self) -> Mask:
        """Those that its clues settle directly, and safe ones if there are any."""
        return self.cells & self.insight.safe or self.cells & self.insight.mines or self.cells


Grade = Plain | Insight | Lucky
