"""What can be done to a board."""

from dataclasses import dataclass

from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.notes import Verdict


@dataclass(frozen=True)
class Dig:
    cell: Cell


@dataclass(frozen=True)
class Flag:
    """Plant a flag, or lift the one that is there."""

    cell: Cell


@dataclass(frozen=True)
class Note:
    """Write on a hidden cell, in place of whatever is there."""

    cell: Cell
    verdict: Verdict
    stock: int | None = None
    """The kind that a flag or a tentative note names."""


@dataclass(frozen=True)
class FlagRound:
    """Flag what this one clue leaves no other choice for, trusting the flags and safe notes."""

    cell: Cell


@dataclass(frozen=True)
class Chord:
    """Dig what this one clue proves safe, trusting the flags. Stops at a hit."""

    cell: Cell


@dataclass(frozen=True)
class Detonate:
    """Set off the one mine there, which leaves a crater. A safe cell opens instead."""

    cell: Cell


@dataclass(frozen=True)
class Uncover:
    """Open the safe cells and show the mines, without harm."""

    cells: Mask


@dataclass(frozen=True)
class Sound:
    """Show the mines, and mark the other cells as safe without opening them."""

    cells: Mask


@dataclass(frozen=True)
class Survey:
    """Show how many mines a region holds."""

    cells: Mask


Jotting = Flag | Note | FlagRound
"""These change only what the player has written."""
Action = Dig | Jotting | Chord | Detonate | Uncover | Sound | Survey
