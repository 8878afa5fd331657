"""What an open cell shows, and which sums that allows."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from roguesweeper.engine.tables import SumTable

LEGIBLE_SUMS = range(-9, 100)
"""The sums that fit two columns. The generator deals no others."""
_ONE_DIGIT = range(10)


class Display(StrEnum):
    BLANK = "blank"
    EXACT = "exact"
    RANGE = "range"
    PARITY = "parity"
    MIRAGE = "mirage"
    TABLE = "table"
    READING = "reading"


class Clue(NamedTuple):
    """Blank, or a set of sums.

    A range runs from `value` to `value + spread`. A mirage is `spread` above or below the sum.
    Parity has the value 1 for odd, and a table's clue is the figure that its `table` gives. A
    reading allows any sum, and the setup says what its value means. Any clue but a blank also says
    that some mine is next to the cell or counts toward it.
    """

    display: Display
    value: int = 0
    spread: int = 0
    table: SumTable | None = None

    @classmethod
    def exact(cls, total: int) -> Clue:
        return cls(Display.EXACT, total)

    def allows(self, total: int) -> bool:
        match self.display:
            case Display.RANGE:
                return self.value <= total <= self.value + self.spread
            case Display.PARITY:
                return total % 2 == self.value
            case Display.MIRAGE:
                return abs(total - self.value) == self.spread
            case Display.TABLE if self.table:
                return self.table.figure(total) == self.value
            case Display.READING:
                return True
            case _:
                return total == self.value


BLANK = Clue(Display.BLANK)


@dataclass(frozen=True)
class Mark:
    """How a marked cell blurs its sum. As a reading that the setup lacks, it hides it wholly."""

    display: Display
    spread: int = 1
    table: SumTable | None = None

    def show(self, total: int, luck: int) -> Clue:
        """The clue for a sum. `luck` picks among the clues that would allow it."""
        match self.display:
            case Display.PARITY:
                return Clue(Display.PARITY, total % 2)
            case Display.TABLE if self.table:
                return Clue(Display.TABLE, self.table.figure(total), table=self.table)
            case Display.READING:
                return Clue(Display.READING)
            case Display.RANGE:
                candidates = list(range(total - self.spread, total + 1))
            case Display.MIRAGE:
                candidates = [total - self.spread, total + self.spread]
            case _:
                candidates = []
        # The mark's sign takes one of a cell's two columns, which leaves room for one digit.
        values = [value for value in candidates if value in _ONE_DIGIT]
        if not values:
            return Clue.exact(total)
        return Clue(self.display, values[luck % len(values)], self.spread)
