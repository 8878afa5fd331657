"""Searches for a layout that fits a view, which settles what no few clues can."""

from collections.abc import Callable

from roguesweeper.engine.connection import Connected
from roguesweeper.engine.grid import Mask, indices
from roguesweeper.solver.demands import read_count
from roguesweeper.solver.knowledge import Contradiction, Knowledge, Narrowing
from roguesweeper.solver.prover import Prover

MOST_GUESSES = 1000
"""A view that takes more than these to settle is given the benefit of the doubt."""
_AT_ODDS = "no layout fits all the clues and the mine count together"


class GaveUp(Exception):
    """A search has used up its guesses."""


def check_possible(prover: Prover) -> None:
    """Raises `Contradiction` if trying every way to fill the frontier meets no layout."""
    prover = prover.copy()
    prover.settle(2)
    _settle_with_counts(prover)
    try:
        if Search(MOST_GUESSES, frontier_cell).fit(prover, []) is None:
            raise Contradiction(_AT_ODDS)
    except GaveUp:
        return


def frontier_cell(prover: Prover) -> Mask:
    """A cell of the clue that changed last; 0 once every clue is met."""
    demands = prover.demands
    return demands[-1].live & -demands[-1].live if demands else 0


def any_unsettled_cell(prover: Prover) -> Mask:
    """A cell of the frontier, or else one of those with the fewest states left.

    Mines that must be connected are joined up first, since scattered ones seldom can be at the end.
    """
    if cell := _bridge(prover) or frontier_cell(prover) or _foothold(prover):
        return cell & -cell
    sorted_cells = prover.knowledge.cells
    domains = [domain for domain in sorted_cells if domain.bit_count() > 1]
    cells = sorted_cells[min(domains, key=lambda it: (it.bit_count(), it))] if domains else 0
    return cells & -cells


def _bridge(prover: Prover) -> Mask:
    """Cells that would join two groups of known mines, if a law needs them joined."""
    for law in prover.view.setup.laws:
        if isinstance(law, Connected):
            return law.bridge(prover.view.grid, prover.knowledge.mines, prover.knowledge.undecided)
    return 0


def _foothold(prover: Prover) -> Mask:
    for law in prover.view.setup.laws:
        if isinstance(law, Connected):
            known = prover.knowledge
            return law.footholds(prover.view.grid, known.mines) & known.undecided
    return 0


class Search:
    """Tries each state of one cell after another. All its searches share one limit."""

    def __init__(self, guesses: int, next_cell: Callable[[Prover], Mask]) -> None:
        self.guesses, self._next_cell = guesses, next_cell

    def fit(self, start: Prover, supposed: Narrowing, flipped: Mask = 0) -> Knowledge | None:
        """A way to settle the cells under that supposition, if any. Raises `GaveUp`.

        A cell is tried as a mine first, or as safe first if it is among the `flipped`.
        """
        branches = [(start, supposed)]
        # Where bare ground breaks a law, placing mines first would use them up too soon.
        sparing = any(law.forbids_gaps for law in start.view.setup.laws)
        while branches:
            if not self.guesses:
                raise GaveUp
            self.guesses -= 1
            parent, guess = branches.pop()
            prover = parent.copy()
            try:
                prover.learn(guess)
                _settle_with_counts(prover)
            except Contradiction:
                continue
            if (prover.knowledge.mines | _bridge(prover)).bit_count() > prover.view.mines:
                continue
            if not (cell := self._next_cell(prover)):
                return prover.knowledge
            domain = next(domain for domain, at in prover.knowledge.cells.items() if at & cell)
            states = sorted(indices(domain), reverse=sparing or bool(cell & flipped))
            branches += [(prover, [(cell, 1 << state)]) for state in states]
        return None


def _settle_with_counts(prover: Prover) -> None:
    prover.settle(1)
    counts = prover.constraints.counts
    while narrowing := [news for count in counts for news in read_count(count, prover.knowledge)]:
        try:
            prover.learn(narrowing)
            prover.settle(1)
        except Contradiction:
            raise Contradiction(_AT_ODDS) from None
