"""What an action did to a board."""

from dataclasses import dataclass

from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.kinds import MineKind


@dataclass(frozen=True)
class Opened:
    """`cells` are newly open: those of `origin`, and the cascade from them."""

    origin: Mask
    cells: Mask


@dataclass(frozen=True)
class Hit:
    cell: Cell
    kind: MineKind


@dataclass(frozen=True)
class Detonated:
    cell: Cell
    kind: MineKind


@dataclass(frozen=True)
class Flagged:
    cell: Cell


@dataclass(frozen=True)
class Unflagged:
    cell: Cell


@dataclass(frozen=True)
class MinesShown:
    cells: Mask


@dataclass(frozen=True)
class MarkedSafe:
    cells: Mask


@dataclass(frozen=True)
class Surveyed:
    cells: Mask
    mines: int


@dataclass(frozen=True)
class Cleared:
    """The last safe cell is open."""


Event = (
    Opened | Hit | Detonated | Flagged | Unflagged | MinesShown | MarkedSafe | Surveyed | Cleared
)
