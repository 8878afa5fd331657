"""Grades a cell that the prover's tiers leave open, by seeking a layout with a mine on it."""

from contextlib import suppress

from roguesweeper.engine.grid import Mask
from roguesweeper.solver.consistency import GaveUp, Search, any_unsettled_cell
from roguesweeper.solver.grading.credit import credit_between
from roguesweeper.solver.grading.grades import Insight, InsightPattern, Lucky
from roguesweeper.solver.knowledge import SAFE, Knowledge, stock_state
from roguesweeper.solver.prover import Prover

MOST_GUESSES = 1500
"""For the verdict, and again for what else it settles. Past that the player has the benefit."""
DEPTH = 4


def grade_by_search(plain: Knowledge, stuck: Prover, cell: Mask) -> Insight | Lucky:
    """`stuck` has proved all that its tiers can, which does not include the cell."""
    view = stuck.view
    with suppress(GaveUp):
        if found := Search(MOST_GUESSES, any_unsettled_cell).fit(stuck, [(cell, ~SAFE)]):
            stocks = range(len(view.setup.stocks))
            return Lucky(tuple(found.cells.get(stock_state(stock), 0) for stock in stocks))
    before, after = stuck.knowledge, _all_that_follows(stuck, cell)
    safe, mines = after.safe & ~before.safe, after.mines & ~before.mines
    # What the tiers prove elsewhere is left to be found, and paid for, in its own right.
    paid = plain.copy()
    paid.restrict(safe, SAFE)
    paid.restrict(mines, ~SAFE)
    clues = view.grid.grow(safe | mines) & view.opened
    return Insight(InsightPattern.WHAT_IF, DEPTH, clues, safe, mines, credit_between(plain, paid))


def _all_that_follows(stuck: Prover, cell: Mask) -> Knowledge:
    """Every cell that is safe in all layouts or mined in all, so that none is paid for again."""
    prover, search = stuck.copy(), Search(MOST_GUESSES, any_unsettled_cell)
    prover.learn([(cell, SAFE)])
    prover.settle(1)
    undecided = prover.knowledge.undecided
    unseen = {SAFE: undecided, ~SAFE: undecided}
    with suppress(GaveUp):
        for state in unseen:
            while cells := unseen[state] & prover.knowledge.undecided:
                first = cells & -cells
                alike = _interchangeable(prover, first)
                if found := search.fit(prover, [(first, state)]):
                    unseen[SAFE] &= ~found.safe
                    unseen[~SAFE] &= ~found.mines
                    unseen[state] &= ~alike
                else:
                    prover.learn([(alike, ~state)])
                    prover.settle(1)
    return prover.knowledge


def _interchangeable(prover: Prover, cell: Mask) -> Mask:
    """The cell and, if no clue or law bears on it, all others of which the same is known."""
    frontier = 0
    for demand in prover.demands:
        frontier |= demand.live
    if cell & frontier or prover.view.setup.laws:
        return cell
    return next(cells for cells in prover.knowledge.cells.values() if cells & cell) & ~frontier
