"""What the search is made of: its budget of steps, its chains, and what a view proves."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from roguesweeper.engine.board import Board
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Mask, indices
from roguesweeper.solver.grading.what_if import luck
from roguesweeper.solver.knowledge import SAFE, stock_state
from roguesweeper.solver.prover import Prover

MOST_STEPS = 1_000_000
"""A step is one move tried on a board without gear. Slower work counts as many."""
_STEPS_A_WHAT_IF, _CELLS_A_WHAT_IF = 100, 40
_STEPS_A_CHAIN = 2


class TooManySteps(BadInput):
    def __init__(self) -> None:
        super().__init__(
            f"its search is past the limit of {MOST_STEPS:,} steps; "
            "lower its limit of moves, or give it fewer safe digs, mines or tools"
        )


class Budget:
    def __init__(self, steps: int = MOST_STEPS) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooManySteps


class Proved(NamedTuple):
    """Hidden cells."""

    safe: Mask
    mines: Mask
    unnamed: Mask
    """The mines whose kind may be in doubt, so that their craters may tell something."""


def proved(board: Board, some_safe: Mask, budget: Budget) -> Proved:
    """The cells on which no move would be graded as lucky. `some_safe` is as `luck` takes it."""
    layout, prover = board.layout, Prover(board.view)
    prover.settle(2)
    cost = _STEPS_A_WHAT_IF * (1 + prover.knowledge.undecided.bit_count() // _CELLS_A_WHAT_IF) ** 2
    budget.spend(cost + prover.work)
    doubted, untried = 0, prover.knowledge.undecided
    while cell := untried & -untried:
        budget.spend(cost)
        other = luck(prover, cell, SAFE if cell & layout.safe else ~SAFE, some_safe)
        # One layout that fits casts doubt on every cell in which it differs from the truth.
        doubted |= sum(other.placed) ^ layout.mines if other else 0
        untried &= ~(cell | doubted)
    mines = board.hidden & layout.mines & ~doubted
    named = sum(prover.knowledge.cells.get(stock_state(it), 0) for it in range(len(layout.placed)))
    unnamed = mines & ~named if len(layout.placed) > 1 else 0
    return Proved(board.hidden & layout.safe & ~doubted, mines, unnamed)


def bits(cells: Mask) -> list[Mask]:
    return [1 << index for index in indices(cells)]


def chains(
    firsts: Mask, mines: Mask, chain_of: Callable[[Mask, Mask], Mask], budget: Budget
) -> Iterator[tuple[Mask, Mask]]:
    """Each chain that flags on the mines can make, with a cell that starts it.

    `chain_of` gives the chain from a first cell, under some flags.
    """
    seen: set[Mask] = set()
    flags = bits(mines)
    for first in bits(firsts):
        waiting = [chain_of(first, 0)]
        for chain in waiting:
            if chain not in seen:
                seen.add(chain)
                yield first, chain
                budget.spend(_STEPS_A_CHAIN * len(flags))
                waiting += (chain_of(first, chain | it) for it in flags if not it & chain)
