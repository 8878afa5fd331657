"""Which cell to dig next on a way."""

from collections.abc import Mapping
from itertools import islice

from roguesweeper.engine.grid import Mask, indices
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains.distances import Way
from roguesweeper.simulation.captains.island_knowledge import IslandKnowledge
from roguesweeper.solver.geometry import ripples
from roguesweeper.solver.patterns import need_of

# What counts for and against a cell, in paces of detour. Set by playing for the fewest digs.
_PACE_TO_GO = 0.25
_STEP_FROM_DOUBT = 1
_UNPROVED_NEIGHBOUR = -0.25
_MAY_CASCADE = -2
_TIDE = 5

_NEAR = 4
_DETOUR_DIGS = 2.5
"""What it usually takes to prove a way past an unproved cell."""


def best_dig(known: IslandKnowledge, way: Way, prices: Mapping[int, float]) -> Mask:
    """The proved cell that does most for the way at the least price; 0 if there is none."""
    grid, unproved, safe = known.grid, known.unproved, known.prover.safe
    beside_mines = grid.grow(known.prover.mines | known.board.uncovered)
    rings = list(islice(ripples(grid, way.cells & unproved), _NEAR))

    def rank(index: int) -> tuple[bool, float]:
        cell, price = 1 << index, prices.get(index, 1)
        from_doubt = next((steps for steps, ring in enumerate(rings) if ring & cell), _NEAR)
        return price > 0, (
            way.detour(cell)
            + _PACE_TO_GO * way.back.to(cell)
            + _STEP_FROM_DOUBT * from_doubt
            + _UNPROVED_NEIGHBOUR * (grid.grow(cell) & unproved).bit_count()
            + _MAY_CASCADE * (not cell & beside_mines)
            + _TIDE * price
        )

    return safe and 1 << min(indices(safe), key=rank)


def best_guess(known: IslandKnowledge, way: Way) -> Mask:
    """An unproved cell on the way, if trying it should cost less tide than going round."""
    prover, board = known.prover, known.board
    cells = way.outward.nearest(way.cells & known.unproved)
    if known.view.hull <= 2 or not cells:
        return 0
    needs = [need for clue in prover.clues if (need := need_of(clue, prover.knowledge))]
    density = sum(board.mines_left()) / board.hidden.bit_count()

    def risk(index: int) -> float:
        shares = (need.mines / need.cells.bit_count() for need in needs if need.cells >> index & 1)
        return max(shares, default=density)

    index = min(indices(cells), key=risk)
    lost = 1 + known.view.content.voyage.stats[Stat.HIT_TIDE]
    return 1 << index if risk(index) * lost < (1 - risk(index)) * _DETOUR_DIGS else 0
