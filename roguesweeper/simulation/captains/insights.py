"""The insights that are there to be dug, and what a dig would do to those to come."""

from functools import cache
from itertools import islice, product
from math import comb, prod

from roguesweeper.engine.grid import Mask, indices
from roguesweeper.simulation.captains.island_knowledge import IslandKnowledge
from roguesweeper.solver.grading.grades import Insight

_DEEP_CELLS = 3
"""Each insight past a pair of clues takes a search to grade, so only so many are looked at."""
_NEW_CLUE_SPOILS = 0.35
"""The chance that a new clue makes plain an insight about the cells beside it."""
_LARGEST_CLUE = 8


class Insights:
    """Judges for one move."""

    def __init__(self, known: IslandKnowledge, wanted: bool) -> None:
        """Unless they are `wanted`, none is looked for while there is a plain dig."""
        self._known, grader, grid = known, known.grader, known.grid
        self.plain = grader.plain
        self.waiting: dict[int, Insight] = {}
        """By the index of the cell whose dig would be paid for it."""
        self._leads: set[Mask] = set()
        proved = known.prover.safe & ~self.plain
        if proved and (wanted or not self.plain):
            self._leads = {lead.cells for lead in grader.leads()}
            near = {index for cells in self._leads for index in indices(cells)}
            for index in sorted(near) or islice(indices(proved), _DEEP_CELLS):
                if isinstance(grade := grader.grade(grid.cell(index)), Insight):
                    self.waiting[index] = grade
        self._needs = known.needs() if wanted else []
        self._unproved, self._density = known.unproved, round(known.density, 1)

    def spoiled_by(self, index: int) -> float:
        """How many other insights the dig should make plain before they are paid."""
        cell = 1 << index
        around = self._known.grid.grow(cell)
        own = min((it for it in self._leads if it & cell), key=int.bit_count, default=0)
        return sum(
            1 if not cells & ~own or cells & cell else _NEW_CLUE_SPOILS if cells & around else 0
            for cells in self._leads
            if cells != own
        )

    def chance_of_another(self, index: int) -> float:
        """That the cell's clue, beside one that is open already, makes a new insight."""
        beside = self._known.grid.grow(1 << index) & self._unproved
        return 1 - prod(
            1
            - _chance_of_pair(
                (beside & ~need.cells).bit_count(),
                (beside & need.cells).bit_count(),
                (need.cells & ~beside).bit_count(),
                need.mines,
                self._density,
            )
            for need in self._needs
            if beside & need.cells and need.cells.bit_count() <= _LARGEST_CLUE
        )


@cache
def _chance_of_pair(own: int, shared: int, other: int, mines: int, density: float) -> float:
    """That a new clue, which proves nothing alone, proves a cell safe together with an old one.

    The old one needs `mines` among the `shared` and `other` cells. The new one counts the `shared`
    and its `own`.
    """
    chance, layouts = 0.0, comb(shared + other, max(0, mines))
    possible = range(max(0, mines - other), min(shared, mines) + 1)
    for in_shared, in_own in product(possible, range(own + 1)):
        clue = in_shared + in_own
        fewest, most = max(possible[0], clue - own), min(possible[-1], clue)
        proves = (own and fewest == clue) or (other and fewest == mines) or not most
        if proves and 0 < clue < own + shared:
            ways = comb(shared, in_shared) * comb(other, mines - in_shared) * comb(own, in_own)
            chance += ways / layouts * density**in_own * (1 - density) ** (own - in_own)
    return chance
