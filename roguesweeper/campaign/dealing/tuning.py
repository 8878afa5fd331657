"""Moves a dealt island's mines one at a time, until it plays as its chart says."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from roguesweeper.campaign.dealing.par import Course, Task, can_be_won
from roguesweeper.campaign.dealing.plan import Deal, Standard
from roguesweeper.campaign.dealing.yardstick import Yardstick
from roguesweeper.engine.board import Board
from roguesweeper.engine.random import Rng
from roguesweeper.generator.proof import Proof
from roguesweeper.generator.repair import Order, Workshop
from roguesweeper.solver.prover import Prover

BAND_PERCENT = 15
"""How far the bot's mean score on a board may be from the chart's."""
_GLANCE, _LOOK, _VERDICT = 1, 3, 5
"""The runs that judge a board which may be better, one that seems so, and one that seems to fit."""
_PAR_RUNS, _PAR_WEIGHT = 3, 0.5
_WORK_FOR_PAR = 12_000
"""In the prover's measure. After that only the score matters, as a long way brings its own tide."""
_MOST_WORK = 60_000
"""After that, the closest board is dealt."""


class _Trial:
    """A board, measured no further than it has to be."""

    def __init__(
        self, proof: Proof, order: Order, task: Task, standard: Standard, rng: Rng
    ) -> None:
        self.proof, self._standard = proof, standard
        self.board = replace(Board.landed(proof.layout, order.start), shown=order.shown)
        self._targets, self._tier = task.targets, order.tier
        self._bot = Yardstick(self.board, task, standard, rng)
        self._course = Course(self.board, task, order.tier, rng)

    @property
    def work(self) -> int:
        return self._bot.work + (self.proof.prover.work * len(self._course.runs)) // 2

    @cached_property
    def par(self) -> int:
        return self._course.par(_PAR_RUNS)

    @cached_property
    def opens_well(self) -> bool:
        """Whether the first clues prove a cell safe, and the goal lies beyond them."""
        view, prover = self.board.view, Prover(self.board.view)
        prover.settle(self._tier)
        is_near = view.grid.grow(view.opened) & self._targets
        return bool(prover.safe & ~view.known_safe) and not is_near

    def score_miss(self, runs: int) -> float:
        """How far it is outside the band, as a share of the chart's score."""
        return max(0, abs(self._bot.mean(runs) / self._standard.score - 1) - BAND_PERCENT / 100)

    def par_miss(self) -> float:
        return self._standard.par_miss(self.par) if self._standard.par else 0

    def is_in_band(self) -> bool:
        return not (self.score_miss(_LOOK) or self.score_miss(_VERDICT))

    def beats(self, other: _Trial) -> bool:
        if other.opens_well and not self.opens_well:
            return False
        bar = other.score_miss(_LOOK) + _PAR_WEIGHT * other.par_miss()
        is_promising = self.score_miss(_GLANCE) < bar and self.score_miss(_LOOK) < bar
        return is_promising and self.score_miss(_LOOK) + _PAR_WEIGHT * self.par_miss() < bar


def tuned(dealt: Deal, order: Order, task: Task, standard: Standard, rng: Rng) -> Deal:
    """The deal with mines moved until it meets the standard. Landing, goal and chests stay put."""
    workshop, chests = Workshop(order, rng), dealt.layout.grid.mask(dealt.chests)
    best, rejected = _Trial(workshop.proof_of(dealt.layout), order, task, standard, rng), 0
    while (work := rejected + best.work + workshop.work) < _MOST_WORK:
        if best.is_in_band() and (work > _WORK_FOR_PAR or not best.par_miss()):
            break
        if proof := workshop.varied(best.proof):
            trial = _Trial(proof, order, task, standard, rng)
            is_better = can_be_won(trial.board, task, chests) and trial.beats(best)
            if is_better and not workshop.can_do_without_rule(proof.layout):
                best, trial = trial, best
            rejected += trial.work
    eased = dealt.eased or not best.is_in_band()
    return replace(dealt, layout=best.proof.layout, par=best.par, eased=eased)
