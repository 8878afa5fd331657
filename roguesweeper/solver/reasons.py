"""Hints and hindsight: the shortest argument for one cell."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from roguesweeper.engine.argument import Link
from roguesweeper.engine.english import listed
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.notation import cell_name
from roguesweeper.engine.view import View
from roguesweeper.solver.constraints import Source
from roguesweeper.solver.deduction import given, pair_steps, retold, steps_of
from roguesweeper.solver.grading.credit import Credit, as_narrowing
from roguesweeper.solver.knowledge import Knowledge
from roguesweeper.solver.phrases import subject
from roguesweeper.solver.prover import TOP_TIER, Prover
from roguesweeper.solver.steps import Pattern, Step
from roguesweeper.solver.wording import argument, reminders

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

    @property
    def consulted(self) -> Mask:
        """Every cell that its words may name."""
        cells = 0
        for step in self.steps:
            cells |= step.narrowed
            for member in step.team:
                cells |= member.scope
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
        if last.pattern is Pattern.EARLIER:
            return "What you found earlier has settled a cell that is still hidden."
        if not earlier:
            return f"Look at {_sources(last, view)}."
        start = _sources(earlier[-1], view)
        return (
            f"Look at {_sources(last, view)}. It takes {len(self.steps)} deductions, from {start}."
        )


@dataclass(frozen=True)
class Hindsight:
    """What could have been known of a cell that was dug and was a mine, or fired and was safe."""

    cell: Cell
    mine: Reason | None
    """After a hit, why the cell was sure to be one. After a misfire, one to fire instead."""
    safe: Reason | None
    """After a misfire, why the cell was sure to be safe. Otherwise, one to dig instead."""
    was_fired: bool = False

    @property
    def reasons(self) -> tuple[Reason, ...]:
        return tuple(reason for _, reason in self._claims if reason)

    @property
    def verdict(self) -> str:
        return " ".join(claim for claim, _ in self._claims)

    def words(self, view: View) -> str:
        parts: list[str] = []
        for claim, reason in self._claims:
            said = [*reminders(reason.steps, view.setup), *reason.arguments(view)] if reason else []
            parts += [part for part in (claim, *said) if part not in parts]
        return " ".join(parts)

    def links(self, view: View) -> tuple[Link, ...]:
        return links_of(self.reasons, view)

    @property
    def _claims(self) -> list[tuple[str, Reason | None]]:
        """What is said of the cell, and then of the move that there was instead."""
        name, mine, safe = cell_name(self.cell), self.mine, self.safe
        claims: list[tuple[str, Reason | None]]
        if not self.was_fired:
            fate = "had to be a mine" if mine else "could not yet be proved safe or mined"
            claims, mine = [(f"{name} {fate}.", mine)], None
        elif safe and safe.cell == self.cell:
            claims, safe = [(f"{name} had to be safe.", safe)], None
        else:
            claims = [(f"{name} could not be proved a mine.", None)]
        if mine:
            claims.append((f"{cell_name(mine.cell)} was a sure mine to fire.", mine))
        if safe:
            claims.append((f"{cell_name(safe.cell)} was safe to dig instead.", safe))
        return claims


def links_of(reasons: Sequence[Reason], view: View) -> tuple[Link, ...]:
    """The steps of each in turn. One that they share is told once."""
    links: dict[tuple[Mask, ...], Link] = {}
    for reason in reasons:
        for link in reason.links(view):
            links.setdefault((link.clues, link.safe, link.mines, link.narrowed), link)
    return tuple(links.values())


def prover_with(view: View, credit: Credit) -> Prover:
    """One that knows the credit, has deduced nothing yet, and gives up on too long a search."""
    prover = Prover(view)
    prover.most_work = _HINDSIGHT_WORK
    prover.learn(as_narrowing(credit))
    return prover


def reason_at(view: View, cell: Cell, credit: Credit = (), clues: Mask = 0) -> Reason | None:
    """The simplest argument that settles a hidden cell, by way of those `clues` if they pair."""
    prover, bit = prover_with(view, credit), view.grid.bit(cell)
    if not bit & prover.knowledge.undecided:
        return _known(prover, cell, credit)
    if reason := _half_known(prover, cell, credit):
        return reason
    start, steps = prover.knowledge.copy(), []
    for step in _steps_by_way_of(prover, clues):
        steps.append(step)
        if cell in step.safe or cell in step.mines:
            return reason_for(view, start, steps, cell)
    return None


def easiest(view: View, cells: Mask, toward: Mask, credit: Credit = ()) -> Cell:
    """Of plain cells, the one that is best for being near `toward` and for its short reason."""
    steps = list(steps_of(prover_with(view, credit), 1))
    return min(view.grid.cells(cells), key=lambda cell: _effort(view, steps, cell, toward))


def next_safe(view: View, toward: Mask = 0) -> Reason | None:
    """The simplest argument for a safe cell, preferring cells near `toward`.

    A cell that is merely marked as safe is offered only if the first two tiers find no other.
    """
    prover = Prover(view)
    start, marked, marks = prover.knowledge.copy(), prover.safe, given(prover)
    steps: list[Step] = []
    for tier in range(1, TOP_TIER + 1):
        if marks and tier == TOP_TIER:
            cells = view.grid.cells(marked)
            return _marked(view, marks, min(cells, key=lambda cell: distance(view, cell, toward)))
        for step in steps_of(prover, tier):
            steps.append(step)
            if step.safe and tier == TOP_TIER:
                break
        if cells := view.grid.cells(prover.safe & ~marked):
            cell = min(cells, key=lambda cell: _effort(view, steps, cell, toward))
            return reason_for(view, start, steps, cell)
    return None


def explain_hit(view: View, cell: Cell, credit: Credit = ()) -> Hindsight:
    """What could have been known of `cell`, given the view from before it was dug.

    The safe cell is one beside it if any is provable, and otherwise one of the nearest.
    """
    prover, bit = prover_with(view, credit), view.grid.bit(cell)
    start, known = prover.copy(), prover.safe
    steps, beside = [], view.grid.grow(bit)
    for step in steps_of(prover, TOP_TIER):
        steps.append(step)
        if step.after.mines & bit and step.after.safe & view.hidden & beside:
            break

    def reason(settled: Cell) -> Reason:
        if view.grid.bit(settled) & start.knowledge.undecided:
            half_known = _half_known(start, settled, credit)
            return half_known or reason_for(view, start.knowledge, steps, settled)
        return _known(start, settled, credit)

    is_mine = bit & start.mines or any(cell in step.mines for step in steps)
    mine = reason(cell) if is_mine else None
    proved = [safe for step in steps for safe in step.safe] + view.grid.cells(known)
    if not proved:
        return Hindsight(cell, mine, next_safe(view, bit))
    safe = min(proved, key=lambda it: (distance(view, it, bit), _effort(view, steps, it, bit), it))
    return Hindsight(cell, mine, reason(safe))


def explain_misfire(view: View, cell: Cell, credit: Credit = (), gone: Mask = 0) -> Hindsight:
    """The same for a safe cell that was fired. No mine of `gone` is named as one to fire."""
    plain, bit = prover_with(view, credit), view.grid.bit(cell)
    plain.settle(1)
    mine, safe = None, reason_at(view, cell, credit)
    if mines := plain.mines & ~gone:
        mine = reason_at(view, easiest(view, mines, bit, credit), credit)
    elif safe is None and plain.safe:
        safe = reason_at(view, easiest(view, plain.safe, bit, credit), credit)
    elif safe is None:
        safe = next_safe(view, bit)
    return Hindsight(cell, mine, safe, was_fired=True)


def _steps_by_way_of(prover: Prover, clues: Mask) -> Iterator[Step]:
    yield from steps_of(prover, 1)
    pairs = (step for step in pair_steps(prover) if step.evidence == clues)
    if clues and (pair := next(pairs, None)):
        prover.learn([(cells, kept) for kept, cells in pair.after.cells.items()])
        yield pair
    yield from steps_of(prover, TOP_TIER)


def _known(prover: Prover, cell: Cell, credit: Credit) -> Reason:
    """For a cell that is settled before any clue is read. Single clues are the better reason."""
    view, bit = prover.view, prover.view.grid.bit(cell)
    afresh = prover_with(view, tuple(cells & ~bit for cells in credit))
    if afresh.safe & bit:
        return _marked(view, given(afresh), cell)
    start, steps = afresh.knowledge.copy(), list(steps_of(afresh, 1))
    if not bit & afresh.knowledge.undecided:
        return reason_for(view, start, steps, cell)
    safe, mines = (frozenset(view.grid.cells(bit & it)) for it in (prover.safe, prover.mines))
    known = prover.knowledge.copy()
    return Reason(cell, (Step(1, Pattern.EARLIER, (), safe, mines, bit, 0, known, known),))


def _half_known(prover: Prover, cell: Cell, credit: Credit) -> Reason | None:
    """For a plain cell of which an insight ruled out one kind, and a single clue the rest.

    That clue alone would read as no proof at all.
    """
    bit = prover.view.grid.bit(cell)
    if not any(cells & bit for cells in credit):
        return None
    plain = prover.copy()
    plain.settle(1)
    return None if bit & plain.knowledge.undecided else _known(plain, cell, credit)


def _marked(view: View, marks: Sequence[Step], cell: Cell) -> Reason:
    """It names that one cell, of all that are safe without a clue."""
    bit = view.grid.bit(cell)
    return Reason(cell, (replace(marks[0], safe=frozenset([cell]), narrowed=bit, evidence=bit),))


def distance(view: View, cell: Cell, toward: Mask) -> int:
    """In moves of a king, to the nearest of those cells."""
    others = view.grid.cells(toward)
    return min((max(abs(cell[0] - r), abs(cell[1] - c)) for r, c in others), default=0)


def _effort(view: View, steps: Sequence[Step], cell: Cell, toward: Mask) -> int:
    chain = _leading_to(steps, cell)
    return distance(view, cell, toward) + _CELLS_PER_STEP * sum(step.tier for step in chain)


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
            names.append("the island's rule")
        elif member.source is not Source.CLUE:
            names.append(subject(member, view.grid))
    return listed(names)
