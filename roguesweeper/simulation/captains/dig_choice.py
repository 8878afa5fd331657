"""Which cell to dig next: for what it scores, what it may prove, and where it leads."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from roguesweeper.campaign.planned_move import PlannedMove
from roguesweeper.engine.grid import Mask, indices
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import clue_chances
from roguesweeper.simulation.captains.distances import Way
from roguesweeper.simulation.captains.island_knowledge import IslandKnowledge
from roguesweeper.simulation.captains.move_value import MoveValue
from roguesweeper.solver.geometry import ripples

# What counts for and against a cell, in paces of detour. Set by playing for the fewest digs.
_PACE_TO_GO = 0.25
_STEP_FROM_DOUBT = 1
_UNPROVED_NEIGHBOUR = -0.25
_MAY_CASCADE = -2
_HALF_A_STEP = 2
"""A cell that is so much worse than the best does half as much for the way."""

_NEAR = 4
_CASCADE_CELLS = 5
_DETOUR_DIGS = 2.5
"""What it usually takes to prove a way past an unproved cell."""
_PROOF, _PULL, _FADING = 0.7, 0.2, 0.5
"""How much counts of the heat that a dig should prove at once, of that beside it, and of that
each step further off."""
_NEW_INSIGHT = 1.0
_REHEARSED = 5
"""Where gear heeds the cell, only so many of the best plain digs are rehearsed."""


class Option(NamedTuple):
    worth: float
    """In coins, with its tide and what it does for the way."""
    move: PlannedMove
    is_insight: bool = False


class Heading(NamedTuple):
    way: Way
    step_rate: float
    """The worth of coming a dig nearer."""


def digs(
    known: IslandKnowledge,
    moves: MoveValue,
    headings: Sequence[Heading],
    heat: Mapping[int, float],
    tide_rate: float,
) -> list[Option]:
    """Every proved dig that is worth a thought. In the storm, only the way and the foes count."""
    grid, scores = known.grid, not known.visit.storm
    worths = dict.fromkeys(indices(known.safe), 0.0)
    for way, step_rate in headings:
        for index, share in _steps(known, way).items():
            worths[index] += share * step_rate
    beside_mines = grid.grow(known.mines | known.board.uncovered)
    warm = [(*grid.cell(index), it * known.risks[index]) for index, it in heat.items() if it]
    for index in worths:
        cell, (row, column) = 1 << index, grid.cell(index)
        insights, proved = clue_chances.prospects(known, cell, heat)
        pull = sum([it * _FADING ** max(abs(r - row), abs(c - column)) for r, c, it in warm])
        worths[index] += _PROOF * proved + _PULL * pull
        if scores:
            lost = clue_chances.spoiled(known, cell) if cell & known.plain else 0
            worths[index] += (_NEW_INSIGHT * insights - lost) * moves.insight_rate
        if not cell & beside_mines and (doubts := (grid.grow(cell) & known.unproved).bit_count()):
            blank = (1 - known.density) ** doubts
            worths[index] += scores * _CASCADE_CELLS * moves.cell_rate * blank
    options, plain_digs = [], 0
    for index in sorted(worths, key=worths.__getitem__, reverse=True):
        insight = next((it.insight for it in known.leads if it.cells >> index & 1), None)
        plain_digs += not insight
        if insight or plain_digs <= _REHEARSED or not moves.heeds_the_cell(of_insight=False):
            gain = moves.dig(grid.cell(index), insight)
            gain = gain if scores else gain._replace(haul=0, wind=0)
            worth = worths[index] + moves.worth(gain, tide_rate)
            options.append(Option(worth, PlannedMove(grid.cell(index)), insight is not None))
    return options


def _steps(known: IslandKnowledge, way: Way) -> dict[int, float]:
    """What each dig does for the way, from 1 for the best of them toward 0."""
    grid, unproved = known.grid, known.unproved
    beside_mines = grid.grow(known.mines | known.board.uncovered)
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

    ranks = {index: paces(1 << index) for index in indices(known.safe)}
    best = min(ranks.values(), default=0)
    return {index: 1 / (1 + (it - best) / _HALF_A_STEP) for index, it in ranks.items()}


def best_guess(known: IslandKnowledge, way: Way) -> Mask:
    """An unproved cell on the way, if trying it should cost less tide than going round."""
    cells = way.outward.nearest(way.cells & known.unproved)
    if known.view.hull <= 2 or not cells:
        return 0
    index = min(indices(cells), key=known.risks.__getitem__)
    risk, lost = known.risks[index], 1 + known.view.content.voyage.start_of(Stat.HIT_TIDE)
    return 1 << index if risk * lost < (1 - risk) * _DETOUR_DIGS else 0
