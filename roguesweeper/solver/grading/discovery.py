"""Splits all that a view proves, beyond what is plain, into insights that share no cell."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from roguesweeper.engine.grid import Mask
from roguesweeper.engine.view import View
from roguesweeper.solver.consistency import GaveUp
from roguesweeper.solver.deduction import pair_steps, steps_of
from roguesweeper.solver.grading.credit import Credit, as_narrowing, credit_between, credit_for
from roguesweeper.solver.grading.grades import MAX_DEPTH, Insight, InsightPattern, Lead
from roguesweeper.solver.grading.what_if import certainties
from roguesweeper.solver.knowledge import SAFE
from roguesweeper.solver.prover import TOP_TIER, Prover
from roguesweeper.solver.reasons import reason_for
from roguesweeper.solver.steps import Pattern, Step

WHAT_IF_DEPTH = 4
_PAIRS = 2
_MOST_WORK = 50_000
"""Ample for any shipped island; it keeps a mod's wide areas from freezing the screen."""
_NAMED = {
    Pattern.ONE_ONE: InsightPattern.ONE_ONE,
    Pattern.ONE_TWO: InsightPattern.ONE_TWO,
    Pattern.ONE_TWO_ONE: InsightPattern.ONE_TWO_ONE,
    Pattern.ONE_TWO_TWO_ONE: InsightPattern.ONE_TWO_TWO_ONE,
    Pattern.TWO_CLUES: InsightPattern.OVERLAP,
    Pattern.TALLY: InsightPattern.LINE_TOTAL,
    Pattern.MINE_COUNT: InsightPattern.MINE_COUNT,
    Pattern.SQUEEZE: InsightPattern.LAW,
    Pattern.PINCER: InsightPattern.LAW,
    Pattern.CROSSING: InsightPattern.READING,
}


class Discovery:
    """Drives a prover on from what is plain, one insight at a time."""

    def __init__(self, plain: Prover, *, fires: bool) -> None:
        """Where nothing `fires`, a deduction that finds only mines is part of the next insight."""
        self._prover, self._fires = plain.copy(), fires
        self._prover.most_work = plain.work + _MOST_WORK

    def accept(self, credit: Credit) -> Mask:
        """Takes a deduction as made. Returns the cells that are newly settled by it."""
        before = self._settled(self._prover)
        _learn(self._prover, credit)
        return self._settled(self._prover) & ~before

    def leads(self) -> Iterator[Lead]:
        """Every insight that is left, the simplest first."""
        while True:
            if leads := self._by_pairs():
                yield from leads
            elif lead := self._by_steps(_PAIRS) or self._beyond_pairs():
                yield lead
            else:
                return

    def _settled(self, prover: Prover) -> Mask:
        return prover.safe | prover.mines if self._fires else prover.safe

    def _by_pairs(self) -> list[Lead]:
        """Those that settle least go first, so that none is swallowed by another's consequences.

        Of several ways to the same cells, the player is taken to have seen the deepest.
        """
        prover, reaches = self._prover, {}
        for step in pair_steps(prover):
            insight, trial = insight_of(prover.view, [step]), prover.copy()
            _learn(trial, insight.credit)
            if cells := self._settled(trial) & ~self._settled(prover):
                reaches[insight] = cells.bit_count()
        leads = []
        for insight in sorted(reaches, key=lambda it: (reaches[it], -it.depth, it.clues)):
            if cells := self.accept(insight.credit):
                leads.append(Lead(insight, cells))
        return leads

    def _by_steps(self, tier: int) -> Lead | None:
        """The next that takes several deductions, or one of that tier."""
        prover, steps = self._prover.copy(), []
        before = self._settled(prover)
        for step in steps_of(prover, tier):
            steps.append(step)
            if cells := self._settled(prover) & ~before:
                view, start = prover.view, self._prover.knowledge
                chain = reason_for(view, start, steps, view.grid.cells(cells)[0]).steps
                insight = insight_of(view, chain)
                return Lead(insight, self.accept(insight.credit))
        return None

    def _beyond_pairs(self) -> Lead | None:
        """A search goes first, as it is far quicker than the top tier to find that nothing is."""
        try:
            safe, mines = certainties(self._prover)
        except GaveUp:
            return self._by_steps(TOP_TIER)
        if not (safe or (mines and self._fires)):
            return None
        return self._by_steps(TOP_TIER) or self._what_if(safe, mines)

    def _what_if(self, safe: Mask, mines: Mask) -> Lead:
        view, before = self._prover.view, self._prover.knowledge
        after = before.copy()
        after.restrict(safe, SAFE)
        after.restrict(mines, ~SAFE)
        clues, credit = view.grid.grow(safe | mines) & view.opened, credit_between(before, after)
        insight = Insight(InsightPattern.WHAT_IF, WHAT_IF_DEPTH, clues, safe, mines, credit)
        return Lead(insight, self.accept(credit))


def named(step: Step) -> InsightPattern:
    """The pattern of a deduction that takes more than one clue."""
    return _NAMED.get(step.pattern, InsightPattern.CHAIN)


def insight_of(view: View, steps: Sequence[Step]) -> Insight:
    """One of the steps, at least, must take more than one clue."""
    deductions = [step for step in steps if step.tier > 1]
    clues = safe = mines = 0
    for step in deductions:
        clues |= step.evidence
        safe |= view.grid.mask(step.safe)
        mines |= view.grid.mask(step.mines)
    deepest = max(reversed(deductions), key=_depth)
    pattern = named(deepest)
    depth = min(MAX_DEPTH, sum(map(_depth, deductions)))
    return Insight(pattern, depth, clues, safe, mines, credit_for(deductions), deepest.rule_pattern)


def _depth(step: Step) -> int:
    return max(1, len(step.team) - 1)


def _learn(prover: Prover, credit: Credit) -> None:
    prover.learn(as_narrowing(credit))
    prover.settle(1)
