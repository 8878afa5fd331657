"""Whether a board needs its laws, readings, tables and regions, and how to make it so."""

from dataclasses import replace
from typing import NamedTuple

from roguesweeper.engine.board import Board
from roguesweeper.engine.clues import Display, Mark
from roguesweeper.engine.grid import Mask, indices
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.random import Rng
from roguesweeper.generator.proof import Proof
from roguesweeper.solver.consistency import GaveUp, Search, frontier_cell
from roguesweeper.solver.knowledge import SAFE
from roguesweeper.solver.prover import TOP_TIER, Prover

_MOST_GUESSES = 1500
"""For all the searches on one board. Past that, the prover's top tier has the last word."""
_WORK_PER_GUESS, _TOP_TIER_WORK = 3, 30_000
_MOST_TRIED, _SKIP_PERCENT = 40, 25


class Necessity(NamedTuple):
    is_needed: bool
    work: int
    """What it took to find out, in the prover's measure."""


def without_rule(board: Board) -> Board:
    """With no law or region, and with readings and tables that say only that they are not blank."""
    setup = board.layout.setup
    marks = (*(it for it in setup.marks if not it[0].table), (Mark(Display.READING), setup.coded))
    lines = tuple(cells for cells in setup.tallied if cells not in setup.regions)
    setup = replace(setup, laws=(), clearing=0, readings=(), marks=marks, tallied=lines)
    return replace(board, layout=replace(board.layout, setup=setup))


def necessity(board: Board) -> Necessity:
    """Whether a solver that tries every layout, but is not told the rule, gets stuck."""
    proof, search = Proof(without_rule(board), tier=2), Search(_MOST_GUESSES, frontier_cell)
    try:
        while not proof.finish() and (cell := _safe_in_every_layout(proof.prover, board, search)):
            proof.prover.learn([(cell, SAFE)])
    except GaveUp:
        proof.tier = TOP_TIER
        proof.finish(_TOP_TIER_WORK)
    guesses = _MOST_GUESSES - search.guesses
    return Necessity(not proof.board.cleared, proof.prover.work + _WORK_PER_GUESS * guesses)


def _safe_in_every_layout(prover: Prover, board: Board, search: Search) -> Mask:
    frontier = 0
    for demand in prover.demands:
        frontier |= demand.live
    doubted = prover.knowledge.undecided & board.layout.safe
    while doubted:
        cell = doubted & -doubted
        found = search.fit(prover, [(cell, ~SAFE)])
        if found is None:
            return cell
        # Cells on which no clue bears stand or fall together.
        doubted &= ~found.mines & (-1 if cell & frontier else frontier)
    return 0


def telltales(layout: Layout, rng: Rng) -> tuple[Mask, Mask]:
    """Cells on which mines would help to make the rule needed, and two to leave alone.

    If a mine could step to the next cell and no sum would change, only the rule can say
    which of the two it is on. This finds a step that comes near that, and the sums that would tell.
    """
    grid, setup = layout.grid, layout.setup
    marked = setup.coded
    steps = []
    for index in indices(layout.mines):
        ring = grid.grow(1 << index)
        for other in indices(ring & layout.safe & ~(setup.clearing | setup.safe)):
            telling = (ring ^ grid.grow(1 << other)) & layout.safe
            steps.append(((telling & ~marked).bit_count(), telling, 1 << index | 1 << other))
    enforcers = [law.enforcer(grid, setup.clearing) for law in setup.laws]
    for count, telling, pair in sorted(steps)[:_MOST_TRIED]:
        mines, safe = layout.mines ^ pair, layout.safe ^ pair
        verdicts = (enforce(mines, safe) for enforce in enforcers)
        is_told = telling & marked or any(more & safe or fewer & mines for more, fewer in verdicts)
        is_told = is_told or any((pair & cells).bit_count() == 1 for cells in setup.regions)
        # Skipping some keeps a step that no mine may lawfully hide from being chosen for ever.
        if count and is_told and not rng.chance(_SKIP_PERCENT):
            return telling & ~marked, pair
    return 0, 0
