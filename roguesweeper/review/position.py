"""One position of a finished board, and how any dig or fire there would be graded."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from roguesweeper.engine.board import Board
from roguesweeper.engine.firing import Blast, blast_of
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.view import View
from roguesweeper.foes.fleet import NO_FOES, Fleet
from roguesweeper.foes.shots import Arsenal, Shot
from roguesweeper.review.log import Scene
from roguesweeper.solver.grading.credit import as_narrowing
from roguesweeper.solver.grading.grades import Grade, Insight, Lead, Lucky, Plain
from roguesweeper.solver.grading.insights import Insights
from roguesweeper.solver.prover import Prover


@dataclass(frozen=True)
class Struck:
    """The cell was dug, and was a mine."""


@dataclass(frozen=True)
class Misfire:
    """The cell was fired, and was safe."""


Verdict = Grade | Struck | Misfire


class Graded(NamedTuple):
    cell: Cell
    verdict: Verdict


@dataclass(frozen=True)
class ReviewPosition:
    """It is whole: the board holds the layout, and the scene the goal and the chests."""

    board: Board
    insights: Insights
    scene: Scene = field(default_factory=Scene)
    fleet: Fleet = NO_FOES
    tide: int | None = None
    """None if digs were not counted."""
    is_goal_met: bool = False
    can_fire: bool = False

    @classmethod
    def of(cls, board: Board) -> ReviewPosition:
        """That of a bare board, on which nothing is fired."""
        return cls(board, Insights.of(board.view, fires=False))

    @cached_property
    def plain(self) -> Prover:
        """Knows what single clues and earlier insights prove. Copy it to go further."""
        return self.insights.plain_prover(self.board.view)

    @cached_property
    def view(self) -> View:
        """With a flag on each mine that is plain, since every reason starts from those."""
        return replace(self.board.view, flags=self.plain.mines & ~self.insights.cells)

    def verdict(self, cell: Cell) -> Verdict:
        """That of a dig. The cell must be hidden."""
        return Struck() if self.board.layout.kind_at(cell) else self._grade(cell, is_mine=False)

    def fired(self, chain: Sequence[Cell]) -> list[Graded]:
        """Each cell of the chain, up to the first that would stop it."""
        graded = []
        for cell in chain:
            is_mine = self.board.layout.kind_at(cell)
            graded.append(Graded(cell, self._grade(cell, is_mine=True) if is_mine else Misfire()))
            if isinstance(graded[-1].verdict, Lucky | Misfire):
                break
        return graded

    def blasts(self, mines: Sequence[Cell]) -> list[Blast]:
        """Without relics."""
        layout = self.board.layout
        kinds = ((cell, layout.kind_at(cell)) for cell in mines)
        return [blast_of(layout.setup, kind, cell) for cell, kind in kinds if kind]

    def shot_of(self, mines: Sequence[Cell]) -> Shot:
        return Shot(tuple(mines), tuple(self.fleet.struck(self.blasts(mines))[1]))

    @cached_property
    def shots(self) -> list[Shot]:
        """Those that could be proved, with the waiting insights or without."""
        if not self.fleet.on_board:
            return []
        prover = self.plain.copy()
        for lead in self.insights.waiting:
            prover.learn(as_narrowing(lead.insight.credit))
        prover.settle(1)
        return list(Arsenal.of(prover).shots(self.fleet))

    def cell_of(self, lead: Lead) -> Cell:
        """The one that shows an insight most directly."""
        return self.board.grid.cells(lead.clearest_cells)[0]

    def _grade(self, cell: Cell, *, is_mine: bool) -> Grade:
        view, goal = self.board.view, self.scene.goal
        told = goal.rules.tells(view, self.scene.targets, self.is_goal_met).some_safe if goal else 0
        return self.insights.grade(view, cell, is_mine=is_mine, some_safe=told)


def proved_mines(fired: list[Graded]) -> list[Cell]:
    """Those of a chain that strike foes."""
    return [cell for cell, verdict in fired if isinstance(verdict, Plain | Insight)]
