"""Hints and hindsight: the shortest argument for one cell."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from roguesweeper.engine.argument import Link
from roguesweeper.engine.english import listed
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.notation import cell_name
from roguesweeper.engine.view import View
from roguesweeper.solver.constraints import Source
from roguesweeper.solver.deduction import given, retold, steps_of
from roguesweeper.solver.knowledge import Knowledge
from roguesweeper.solver.phrases import subject
from roguesweeper.solver.prover import TOP_TIER, Prover
from roguesweeper.solver.steps import Pattern, Step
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

    def words(self, view: View) -> str:
        return " ".join([*reminders(self.steps, view.setup), *self.arguments(view)])

    def arguments(self, view: View) -> list[str]:
        return [argument(step, view, leads_on=step is not self.step) for step in self.steps]

    def links(self, view: View) -> tuple[Link, ...]:
        """Each step in words that stand alone, with the cells to light."""
        links = []
        for step, said in zip(self.steps, self.arguments(view), strict=True):
            safe, mines = view.grid.mask(step.safe), view.grid.mask(step.mines)
            words = " ".join([*reminders([step], view.setup), said])
            links.append(Link(words, step.evidence, safe, mines, step.narrowed & ~(safe | mines)))
        return tuple(links)

    def where(self, view: View) -> str:
        """Where to look, without the answer."""
        last, *earlier = reversed(self.steps)
        if last.pattern is Pattern.GIVEN:
            return "Some cells are safe without any clue, and digging one shows a new clue."
        if not earlier:
            return f"Look at {_sources(last, view)}."
        start = _sources(earlier[-1], view)
        return f"Look at {_sources(last, view)}. It takes {len(self.steps)} steps, from {start}."


@dataclass(frozen=True)
class Hindsight:
    cell: Cell
    mine: Reason | None
    """Why the cell was sure to be a mine; None if that could not yet be proved."""
    safe: Reason | None
    """A cell that could have been dug instead."""

    @property
    def verdict(self) -> str:
        return " ".join(filter(None, (self._of_the_mine, self._of_the_safe_cell)))

    def words(self, view: View) -> str:
        parts: list[str] = []
        for verdict, reason in (
            (self._of_the_mine, self.mine),
            (self._of_the_safe_cell, self.safe),
        ):
            said = [*reminders(reason.steps, view.setup), *reason.arguments(view)] if reason else []
            parts += [part for part in (verdict, *said) if part and part not in parts]
        return " ".join(parts)

    def links(self, view: View) -> tuple[Link, ...]:
        """Those to the mine, and then any others to the safe cell."""
        links: dict[tuple[Mask, ...], Link] = {}
        for reason in filter(None, (self.mine, self.safe)):
            for link in reason.links(view):
                links.setdefault((link.clues, link.safe, link.mines, link.narrowed), link)
        return tuple(links.values())

    @property
    def _of_the_mine(self) -> str:
        fate = "had to be a mine" if self.mine else "could not yet be proved safe or mined"
        return f"{cell_name(self.cell)} {fate}."

    @property
    def _of_the_safe_cell(self) -> str:
        return f"{cell_name(self.safe.cell)} was safe to dig instead." if self.safe else ""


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
            return _marked(view, marks, min(cells, key=lambda cell: _away(view, cell, toward)))
        for step in steps_of(prover, tier):
            steps.append(step)
            if step.safe and tier == TOP_TIER:
                break
        if cells := view.grid.cells(prover.safe & (among or ~marked)):
            cell = min(cells, key=lambda cell: _effort(view, steps, cell, toward))
            return reason_for(view, start, steps, cell)
    return None


def explain_hit(view: View, cell: Cell) -> Hindsight:
    """What could have been known of `cell`, given the view from before it was dug.

    The safe cell is one beside it if any is provable, and otherwise one of the nearest.
    """
    prover, bit = Prover(view), view.grid.bit(cell)
    prover.most_work = _HINDSIGHT_WORK
    start, marked, marks = prover.knowledge.copy(), prover.safe, given(prover)
    steps, beside = [], view.grid.grow(bit)
    for step in steps_of(prover, TOP_TIER):
        steps.append(step)
        if step.after.mines & bit and step.after.safe & view.hidden & beside:
            break
    is_mine = any(cell in step.mines for step in steps)
    mine = reason_for(view, start, steps, cell) if is_mine else None
    proved = [safe for step in steps for safe in step.safe] + view.grid.cells(marked)
    if not proved:
        return Hindsight(cell, mine, next_safe(view, bit))
    nearest = min(_away(view, safe, bit) for safe in proved)
    near = (safe for safe in proved if _away(view, safe, bit) == nearest)
    safe = min(near, key=lambda it: (_effort(view, steps, it, bit), it))
    if view.grid.bit(safe) & marked:
        return Hindsight(cell, mine, _marked(view, marks, safe))
    return Hindsight(cell, mine, reason_for(view, start, steps, safe))


def _marked(view: View, marks: Sequence[Step], cell: Cell) -> Reason:
    """It names that one cell, of all that are safe without a clue."""
    bit = view.grid.bit(cell)
    return Reason(cell, (replace(marks[0], safe=frozenset([cell]), narrowed=bit, evidence=bit),))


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


def _sources(step: Step, view: View) -> str:
    names = [cell_name(cell) for cell in step.clues]
    for member in step.team:
        if member.law:
            names.append("the island's law")
        elif member.source is not Source.CLUE:
            names.append(subject(member, view.grid))
    return listed(names)
