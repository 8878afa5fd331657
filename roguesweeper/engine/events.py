"""What an action did to a board."""

from roguesweeper.engine.frozen import frozen
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.kinds import MineKind


@frozen
class Opened:
    """`cells` are newly open: those of `origin`, and the cascade from them."""

    origin: Mask
    cells: Mask


@frozen
class Hit:
    cell: Cell
    kind: MineKind


@frozen
class Flagged:
    cell: Cell


@frozen
class Unflagged:
    cell: Cell


@frozen
class MinesShown:
    cells: Mask


@frozen
class MarkedSafe:
    cells: Mask


@frozen
class Surveyed:
    cells: Mask
    mines: int


@frozen
class Cleared:
    """The last safe cell is open."""


Event = Opened | Hit | Flagged | Unflagged | MinesShown | MarkedSafe | Surveyed | Cleared
