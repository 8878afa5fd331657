"""What no few clues settle, decided by searching for layouts that fit the view."""

from contextlib import suppress

from roguesweeper.engine.grid import Mask, indices
from roguesweeper.solver.consistency import GaveUp, Search, any_unsettled_cell, frontier_cell
from roguesweeper.solver.grading.grades import Lucky
from roguesweeper.solver.knowledge import SAFE, Domain, Narrowing, stock_state
from roguesweeper.solver.prover import Prover

MOST_GUESSES = 1500
"""For one cell's verdict. Past that the player has the benefit of the doubt."""
MOST_GUESSES_TO_COUNT = 400
"""For all the cells of a position."""
_FEW_CELLS = 16
"""With more undecided cells than this, counting lays mines only where a clue bears on them."""


def luck(prover: Prover, cell: Mask, hoped: Domain, some_safe: Mask = 0) -> Lucky | None:
    """A layout in which the cell is not as `hoped`; None if the view allows none.

    One cell of `some_safe`, at least, is known to be safe, if that holds any.
    """
    knowledge, search = prover.knowledge, Search(MOST_GUESSES, any_unsettled_cell)
    ways: list[Narrowing] = [[]]
    if some_safe and not some_safe & knowledge.safe:
        ways = [[(1 << index, SAFE)] for index in indices(some_safe & knowledge.undecided)]
    with suppress(GaveUp):
        for way in ways:
            if found := search.fit(prover, [(cell, ~hoped), *way]):
                stocks = range(len(prover.view.setup.stocks))
                return Lucky(tuple(found.cells.get(stock_state(it), 0) for it in stocks))
    return None


def certainties(start: Prover) -> tuple[Mask, Mask]:
    """The undecided cells that are safe in every layout, and those mined in every one.

    Raises `GaveUp`.
    """
    prover, undecided = start.copy(), start.knowledge.undecided
    is_whole = undecided.bit_count() <= _FEW_CELLS
    search = Search(MOST_GUESSES_TO_COUNT, any_unsettled_cell if is_whole else frontier_cell)
    never = {SAFE: undecided, ~SAFE: undecided}  # In the layouts found so far.
    for state in never:
        while cells := never[state] & prover.knowledge.undecided:
            first = cells & -cells
            alike = _interchangeable(prover, first)
            if found := search.fit(prover, [(first, state)], flipped=never[SAFE]):
                never[SAFE] &= found.mines
                never[~SAFE] &= found.safe
                never[state] &= ~alike
            else:
                prover.learn([(alike, ~state)])
                prover.settle(1)
    return prover.knowledge.safe & undecided, prover.knowledge.mines & undecided


def _interchangeable(prover: Prover, cell: Mask) -> Mask:
    """The cell and, if no clue or law bears on it, all others of which the same is known."""
    frontier = 0
    for demand in prover.demands:
        frontier |= demand.live
    if cell & frontier or prover.view.setup.laws:
        return cell
    return next(cells for cells in prover.knowledge.cells.values() if cells & cell) & ~frontier
