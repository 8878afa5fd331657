"""Hints and hindsight: the shortest argument for one cell."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.notation import cell_name
from roguesweeper.engine.view import View
from roguesweeper.solver.deduction import given, retold, steps_of
from roguesweeper.solver.knowledge import Knowledge
from roguesweeper.solver.phrases import are
from roguesweeper.solver.prover import TOP_TIER, Prover
from roguesweeper.solver.steps import Step
from roguesweeper.solver.wording import argument, reminders, sentence

__all__ = ["Hindsight", "Reason", "explain_hit", "next_safe", "reason_for", "sentence"]

_CELLS_PER_STEP = 2
"""How much farther from where the player is heading a cell may lie, for each step it saves."""
_HINDSIGHT_WORK = 200_000
"""Ample for any shipped island; it keeps a mod's wide areas from freezing the screen."""


@dataclass(frozen=True)
class Reason:
    cell: Cell
    steps: tuple[Step, ...]
    """A chain from which no step can be spared. The last one settles the cell."""

    @property
    def step(self) -> Step:
        return self.steps[-1]

    @property
    def tier(self) -> int:
        return max(step.tier for step in self.steps)

    @property
    def evidence(self) -> Mask:
        """The clues of the whole chain."""
        cells = 0
        for step in self.steps:
            cells |= step.evidence
        return cells

    def words(self, view: View, most: int = 3) -> str:
        """The last `most` steps in full, after a summary of any before them."""
        return " ".join(self.sentences(view, most))

    def sentences(self, view: View, most: int) -> list[str]:
        earlier, told = self.steps[:-most], self.steps[-most:]
        summary = [_summary(earlier, told, view)] if earlier else []
        return reminders(told, view.setup) + summary + [argument(step, view) for step in told]


@dataclass(frozen=True)
class Hindsight:
    cell: Cell
    mine: Reason | None
    """Why the cell was sure to be a mine; None if that could not yet be proved."""
    safe: Reason | None
    """A cell that could have been dug instead."""

    def words(self, view: View, most: int = 2) -> str:
        name = cell_name(self.cell)
        parts = [f"{name} could not yet be proved safe or mined."]
        if self.mine:
            parts = [f"{name} had to be a mine.", *self.mine.sentences(view, most)]
        if self.safe:
            news = [said for said in self.safe.sentences(view, most) if said not in parts]
            parts += [f"{cell_name(self.safe.cell)} was safe to dig instead.", *news]
        return " ".join(parts)


def next_safe(view: View, toward: Mask = 0, among: Mask = 0) -> Reason | None:
    """The simplest argument for a safe cell, preferring cells near `toward`.

    With `among`, which the first two tiers must prove safe, it is for one of those cells.
    Otherwise a cell that is merely marked as safe is offered only if those tiers find no other.
    """
    prover = Prover(view)
    start, marked, marks = prover.knowledge.copy(), prover.safe, given(prover)
    steps: list[Step] = []
    for tier in range(1, TOP_TIER + 1):
        if marks and (tier == TOP_TIER or among & marked):
            cells = view.grid.cells(among or marked)
            return Reason(min(cells, key=lambda cell: _away(view, cell, toward)), tuple(marks))
        for step in steps_of(prover, tier):
            steps.append(step)
            if step.safe and tier == TOP_TIER:
                break
        if cells := view.grid.cells(prover.safe & (among or ~marked)):
            cell = min(cells, key=lambda cell: _effort(view, steps, cell, toward))
            return reason_for(view, start, steps, cell)
    return None


def explain_hit(view: View, cell: Cell) -> Hindsight:
    """What could have been known of `cell`, given the view from before it was dug."""
    prover = Prover(view)
    prover.most_work = _HINDSIGHT_WORK
    start, steps, mine = prover.knowledge.copy(), [], None
    for step in steps_of(prover, TOP_TIER):
        steps.append(step)
        if cell in step.mines:
            mine = reason_for(view, start, steps, cell)
            break
    return Hindsight(cell, mine, next_safe(view, view.grid.bit(cell)))


def _away(view: View, cell: Cell, toward: Mask) -> int:
    others = view.grid.cells(toward)
    return min((max(abs(cell[0] - r), abs(cell[1] - c)) for r, c in others), default=0)


def _effort(view: View, steps: Sequence[Step], cell: Cell, toward: Mask) -> int:
    chain = _leading_to(steps, cell)
    return _away(view, cell, toward) + _CELLS_PER_STEP * sum(step.tier for step in chain)


def _leading_to(steps: Sequence[Step], cell: Cell) -> list[Step]:
    """The step that settles the cell, after every step that may have had a part in it."""
    chain: list[Step] = []
    consulted = 0
    for step in reversed(steps):
        if step.narrowed & consulted or cell in step.safe or cell in step.mines:
            chain.append(step)
            for member in step.team:
                consulted |= member.scope
    return chain[::-1]


def reason_for(view: View, start: Knowledge, steps: Sequence[Step], cell: Cell) -> Reason:
    """The steps that the cell cannot do without, told again from the knowledge at their start."""
    chain = retold(_leading_to(steps, cell), start, view.grid)
    for place in reversed(range(len(chain) - 1)):
        if place < len(chain) - 1:
            rest = retold(chain[place + 1 :], chain[place].before, view.grid)
            chain = _leading_to(chain[:place] + rest, cell) or chain
    return Reason(cell, tuple(chain))


def _summary(earlier: Sequence[Step], told: Sequence[Step], view: View) -> str:
    consulted = 0
    for member in (member for step in told for member in step.team):
        consulted |= member.scope
    mines = view.grid.mask(cell for step in earlier for cell in step.mines) & consulted
    if mines:
        return f"Other clues show that {are(view.grid, mines, 'a mine', 'mines')}."
    safe = view.grid.mask(cell for step in earlier for cell in step.safe) & consulted
    if safe:
        return f"Other clues show that {are(view.grid, safe, 'safe', 'safe')}."
    return "Other clues first narrow down which kinds can lie here."
