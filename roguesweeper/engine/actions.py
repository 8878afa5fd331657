"""What can be done to a board."""

from dataclasses import dataclass

from roguesweeper.engine.grid import Cell, Mask


@dataclass(frozen=True, slots=True)
class Dig:
    cell: Cell


@dataclass(frozen=True, slots=True)
class Flag:
    """Plant a flag, or lift the one that is there."""

    cell: Cell


@dataclass(frozen=True, slots=True)
class Chord:
    """Dig what this one clue proves safe, trusting the flags. Stops at a hit."""

    cell: Cell


@dataclass(frozen=True, slots=True)
class Uncover:
    """Open the safe cells and show the mines, without harm."""

    cells: Mask


@dataclass(frozen=True, slots=True)
class Sound:
    """Show the mines, and mark the other cells as safe without opening them."""

    cells: Mask


@dataclass(frozen=True, slots=True)
class Survey:
    """Show how many mines a region holds."""

    cells: Mask


Action = Dig | Flag | Chord | Uncover | Sound | Survey
