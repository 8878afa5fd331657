"""Which cell to dig next: for what it scores, for what it may open, and for the way."""

from itertools import islice
from typing import NamedTuple

from roguesweeper.engine.grid import Mask, indices
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains.distances import Way
from roguesweeper.simulation.captains.insights import Insights
from roguesweeper.simulation.captains.island_knowledge import IslandKnowledge
from roguesweeper.simulation.captains.move_value import Gain, MoveValue
from roguesweeper.solver.geometry import ripples

# What counts for and against a cell, in paces of detour. Set by playing for the fewest digs.
_PACE_TO_GO = 0.25
_STEP_FROM_DOUBT = 1
_UNPROVED_NEIGHBOUR = -0.25
_MAY_CASCADE = -2
_HALF_A_STEP = 2
"""A cell that is so much worse than the best does half as much for the way."""

_NEAR = 4
_CASCADE_CELLS = 4
_DETOUR_DIGS = 2.5
"""What it usually takes to prove a way past an unproved cell."""


class Option(NamedTuple):
    cell: Mask
    is_insight: bool
    gain: Gain
    prospect: float
    """How many more insights it should open than spoil."""
    worth: float
    """In coins, with its tide and what it does for the way."""


def options(
    known: IslandKnowledge,
    insights: Insights,
    moves: MoveValue,
    way: Way | None,
    *,
    step_rate: float,
    tide_rate: float,
) -> list[Option]:
    """Every proved dig, best first. `step_rate` is the worth of coming a dig nearer on the way."""
    grid, found = known.grid, []
    cells = insights.plain | sum(1 << index for index in insights.waiting)
    steps = _steps(known, way, cells) if way else {}
    unproved, beside_mines = known.unproved, grid.grow(known.prover.mines | known.board.uncovered)
    insight_rate = max(0, moves.worth(moves.usual_insight))
    cascade_rate = _CASCADE_CELLS * moves.worth(moves.usual_cell)
    for index in indices(cells):
        cell, insight = 1 << index, insights.waiting.get(index)
        gain = moves.dig(grid.cell(index), insight)
        prospect = insights.chance_of_another(index) - insights.spoiled_by(index)
        worth = moves.worth(gain, tide_rate) + prospect * insight_rate
        worth += steps.get(index, 0) * step_rate
        if not cell & beside_mines and (doubts := (grid.grow(cell) & unproved).bit_count()):
            worth += cascade_rate * (1 - known.density) ** doubts
        found.append(Option(cell, insight is not None, gain, prospect, worth))
    return sorted(found, key=lambda option: -option.worth)


def _steps(known: IslandKnowledge, way: Way, cells: Mask) -> dict[int, float]:
    """What each cell does for the way, from 1 for the best of them toward 0."""
    grid, unproved = known.grid, known.unproved
    beside_mines = grid.grow(known.prover.mines | known.board.uncovered)
    rings = list(islice(ripples(grid, way.cells & unproved), _NEAR))

    def paces(cell: Mask) -> float:
        from_doubt = next((steps for steps, ring in enumerate(rings) if ring & cell), _NEAR)
        return (
            way.detour(cell)
            + _PACE_TO_GO * way.back.to(cell)
            + _STEP_FROM_DOUBT * from_doubt
            + _UNPROVED_NEIGHBOUR * (grid.grow(cell) & unproved).bit_count()
            + _MAY_CASCADE * (not cell & beside_mines)
        )

    ranks = {index: paces(1 << index) for index in indices(cells)}
    best = min(ranks.values(), default=0)
    return {index: 1 / (1 + (it - best) / _HALF_A_STEP) for index, it in ranks.items()}


def best_guess(known: IslandKnowledge, way: Way) -> Mask:
    """An unproved cell on the way, if trying it should cost less tide than going round."""
    cells = way.outward.nearest(way.cells & known.unproved)
    if known.view.hull <= 2 or not cells:
        return 0
    needs = known.needs()

    def risk(index: int) -> float:
        shares = (need.mines / need.cells.bit_count() for need in needs if need.cells >> index & 1)
        return max(shares, default=known.density)

    index = min(indices(cells), key=risk)
    lost = 1 + known.view.content.voyage.start_of(Stat.HIT_TIDE)
    return 1 << index if risk(index) * lost < (1 - risk(index)) * _DETOUR_DIGS else 0
