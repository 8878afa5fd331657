"""Finds out whether any layout fits a view at all, which no few clues may be able to show."""

from roguesweeper.engine.grid import indices
from roguesweeper.solver.knowledge import Contradiction
from roguesweeper.solver.prover import Prover
from roguesweeper.solver.readings import Narrowing, read

MOST_GUESSES = 1000
"""A view that takes more than these to settle is given the benefit of the doubt."""
_AT_ODDS = "no layout fits all the clues and the mine count together"


def check_possible(prover: Prover) -> None:
    """Raises `Contradiction` if trying every way to fill the frontier meets no layout."""
    prover = prover.copy()
    prover.settle(2)
    _settle_with_counts(prover)
    branches = _branches(prover)
    if not branches:
        return
    for _ in range(MOST_GUESSES):
        if not branches:
            raise Contradiction(_AT_ODDS)
        parent, guess = branches.pop()
        prover = parent.copy()
        try:
            prover.learn(guess)
            _settle_with_counts(prover)
        except Contradiction:
            continue
        if not (further := _branches(prover)):
            return
        branches += further


def _settle_with_counts(prover: Prover) -> None:
    prover.settle(1)
    counts = prover.constraints.counts
    while narrowing := [news for count in counts for news in read(count, prover.knowledge)[0]]:
        try:
            prover.learn(narrowing)
            prover.settle(1)
        except Contradiction:
            raise Contradiction(_AT_ODDS) from None


def _branches(prover: Prover) -> list[tuple[Prover, Narrowing]]:
    """One for each state of a cell of the clue that changed last; none if every clue is met."""
    if not (readings := prover.readings):
        return []
    cell = readings[-1].live & -readings[-1].live
    domain = next(domain for domain, cells in prover.knowledge.cells.items() if cells & cell)
    return [(prover, [(cell, 1 << state)]) for state in indices(domain)]
