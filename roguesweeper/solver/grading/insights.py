"""The insights that wait on a board, followed from move to move, and the grade of a move.

Each waiting insight owns its cells until it is paid. Only a move that was no insight can take them
away, by making them plain. So those that are counted at one moment pay the same in any order.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.view import View
from roguesweeper.solver.grading.credit import Credit, as_narrowing, joined
from roguesweeper.solver.grading.discovery import Discovery
from roguesweeper.solver.grading.grades import Grade, Lead, Plain
from roguesweeper.solver.grading.what_if import luck
from roguesweeper.solver.knowledge import SAFE
from roguesweeper.solver.prover import Prover


class Update(NamedTuple):
    insights: Insights
    ended: tuple[Lead, ...]
    """Those with no cell left: swept up by an insight's cascade, or else given away."""


@dataclass(frozen=True)
class Insights:
    credit: Credit = ()
    """What has been paid for or told, and so is plain."""
    waiting: tuple[Lead, ...] = ()
    spared: Mask = 0
    """Waiting cells that another insight has made plain. They are paid all the same."""

    @classmethod
    def of(cls, view: View, credit: Credit = (), *, fires: bool = True) -> Insights:
        """Those of a position that is met for the first time."""
        return cls(credit).updated(view, by_insight=False, fires=fires).insights

    @property
    def cells(self) -> Mask:
        return sum(lead.cells for lead in self.waiting)

    def lead_at(self, cell: Mask) -> Lead | None:
        return next((lead for lead in self.waiting if lead.cells & cell), None)

    def plain_prover(self, view: View) -> Prover:
        """One that knows what single clues and the credit prove. That includes the `spared`."""
        prover = Prover(view)
        prover.learn(as_narrowing(self.credit))
        prover.settle(1)
        return prover

    def grade(self, view: View, cell: Cell, *, is_mine: bool, some_safe: Mask = 0) -> Grade:
        """That of a dig on a safe cell, or of firing a mine.

        `some_safe` are cells of which the player has been told that not all are mines.
        """
        bit = view.grid.bit(cell)
        if lead := self.lead_at(bit):
            return lead.insight
        prover = self.plain_prover(view)
        if not bit & prover.knowledge.undecided:
            return Plain()
        return luck(prover, bit, ~SAFE if is_mine else SAFE, some_safe) or Plain()

    def without(self, lead: Lead) -> Insights:
        """Once it is paid for, or shown by a hint. All that it settles is plain from then on."""
        waiting = tuple(other for other in self.waiting if other != lead)
        return replace(self.told(lead.insight.credit), waiting=waiting)

    def told(self, credit: Credit) -> Insights:
        """With more that is plain. An update finds what that gives away."""
        return replace(self, credit=joined(self.credit, credit))

    def updated(self, view: View, *, by_insight: bool, fires: bool = True) -> Update:
        """After a move, which has led to that view."""
        plain = self.plain_prover(view)
        settled = plain.safe | plain.mines
        left = view.hidden if by_insight else view.hidden & (self.spared | ~settled)
        ended = tuple(lead for lead in self.waiting if not lead.cells & left)
        if by_insight and ended:
            rest = self
            for lead in ended:
                rest = rest.without(lead)
            return Update(rest.updated(view, by_insight=True, fires=fires).insights, ended)
        discovery, owned = Discovery(plain, fires=fires), self.cells & left
        # A new clue may settle more cells with the help of a waiting insight. They are its own.
        kept = [
            Lead(insight, cells & left | discovery.accept(insight.credit) & ~owned)
            for insight, cells in self.waiting
            if cells & left
        ]
        fresh = [Lead(it, cells & ~owned) for it, cells in discovery.leads() if cells & ~owned]
        return Update(Insights(self.credit, (*kept, *fresh), owned & settled), ended)
