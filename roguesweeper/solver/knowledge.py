"""What each cell may still be."""

from __future__ import annotations

from dataclasses import dataclass

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Mask
from roguesweeper.engine.kinds import MineKind
from roguesweeper.engine.setup import Setup

Domain = int
"""The states that a cell may be in: bit 0 for safe, then one bit for each stock of mines."""

SAFE: Domain = 1


def stock_state(stock: int) -> Domain:
    return SAFE << stock + 1


def kinds_in(domain: Domain, setup: Setup) -> tuple[MineKind, ...]:
    stocks = enumerate(setup.stocks)
    return tuple(stock.kind for place, stock in stocks if domain & stock_state(place))


Narrowing = list[tuple[Mask, Domain]]
"""Cells that lose a state, with the states they keep."""


class Contradiction(BadInput):
    """No layout of mines fits the view."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"the position is impossible: {cause}")
        self.cause = cause


@dataclass(slots=True)
class Knowledge:
    cells: dict[Domain, Mask]
    """Every cell of the board, sorted by its domain."""

    @classmethod
    def before_digging(cls, setup: Setup) -> Knowledge:
        """Each kind may lie anywhere in its zone."""
        everything = stock_state(len(setup.stocks)) - 1
        knowledge = cls({everything: setup.grid.land})
        for place, stock in enumerate(setup.stocks):
            zone = stock.zone if stock.count else 0
            knowledge.restrict(setup.grid.land & ~zone, ~stock_state(place))
        return knowledge

    def copy(self) -> Knowledge:
        return Knowledge(self.cells.copy())

    @property
    def safe(self) -> Mask:
        return self.cells.get(SAFE, 0)

    @property
    def mines(self) -> Mask:
        """The cells that hold a mine, whether or not its kind is known."""
        return sum([cells for domain, cells in self.cells.items() if not domain & SAFE])

    @property
    def undecided(self) -> Mask:
        """The cells that may be safe and may be mines."""
        return sum(self.cells.values()) & ~(self.safe | self.mines)

    def restrict(self, cells: Mask, allowed: Domain) -> Mask:
        """Rule out every other state for those cells. Returns the ones for which that is news."""
        changed = 0
        sorted_cells = self.cells
        for domain, members in tuple(sorted_cells.items()):
            if domain & ~allowed and (moved := members & cells):
                left = domain & allowed
                if not left:
                    raise Contradiction("a cell would have to be both safe and a mine")
                sorted_cells[left] = sorted_cells.get(left, 0) | moved
                if moved == members:
                    del sorted_cells[domain]
                else:
                    sorted_cells[domain] = members ^ moved
                changed |= moved
        return changed
