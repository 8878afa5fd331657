"""Moves a dealt island's mines one at a time, until it plays as its chart says."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property, reduce
from operator import or_

from roguesweeper.campaign.dealing.plan import Deal, Standard
from roguesweeper.campaign.dealing.scout import Scout, Task, can_be_won
from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Mask
from roguesweeper.engine.random import Rng
from roguesweeper.generator.proof import Proof
from roguesweeper.generator.repair import Order, Workshop
from roguesweeper.solver.prover import Prover

BAND_PERCENT = 15
"""How far the scout's mean score on a board may be from the chart's."""
_GLANCE, _LOOK, _VERDICT = 1, 2, 3
"""The runs that judge a board which may be better, one that seems so, and one that seems to fit."""
_PAR_WEIGHT = 0.5
_BATTLEGROUND_PERCENT = 50
_WORK_FOR_PAR = 15_000
"""In the prover's measure. After that only the score matters, as a long way brings its own tide."""
_MOST_WORK, _PATIENCE = 40_000, 18_000
"""After so much work in all, or so much without a better board, the closest is dealt."""


class _Trial:
    """A board, measured no further than it has to be."""

    def __init__(
        self, proof: Proof, order: Order, task: Task, standard: Standard, rng: Rng
    ) -> None:
        self.proof, self._standard = proof, standard
        self.board = replace(Board.landed(proof.layout, order.start), shown=order.shown)
        self._targets, self._tier = task.targets, order.tier
        self._scout = Scout(self.board, task, order.tier, rng, moves=standard.moves, strays=True)

    @property
    def work(self) -> int:
        return self._scout.work

    @property
    def par(self) -> int:
        return self._scout.par(_LOOK)

    @property
    def seen(self) -> Mask:
        """The cells that bear on its runs. On a large island, moving another mine does nothing."""
        opened = reduce(or_, (run.legs[-1].prover.view.opened for run in self._scout.runs))
        return self.board.grid.grow(opened)

    @cached_property
    def opens_well(self) -> bool:
        """Whether the first clues prove a cell safe, and the goal lies beyond them."""
        view, prover = self.board.view, Prover(self.board.view)
        prover.settle(self._tier)
        is_near = view.grid.grow(view.opened) & self._targets
        return bool(prover.safe & ~view.known_safe) and not is_near

    def score_miss(self, runs: int) -> float:
        """How far it is outside the band, as a share of the chart's score."""
        share = self._scout.score(runs, self._standard.prizes) / self._standard.score
        return max(0, abs(share - 1) - BAND_PERCENT / 100)

    def miss(self, runs: int) -> float:
        return self.score_miss(runs) + _PAR_WEIGHT * self._standard.par_miss(self._scout.par(runs))

    def will_do(self, *, minds_par: bool) -> bool:
        miss = self.miss if minds_par else self.score_miss
        return not (miss(_LOOK) or miss(_VERDICT))

    def beats(self, other: _Trial) -> bool:
        if other.opens_well and not self.opens_well:
            return False
        bar = other.miss(_LOOK)
        return self.miss(_GLANCE) < bar and self.miss(_LOOK) < bar


def tuned(dealt: Deal, order: Order, task: Task, standard: Standard, rng: Rng) -> Deal:
    """The deal with mines moved until it meets the standard. Landing, goal and chests stay put."""
    workshop, chests = Workshop(order, rng), dealt.layout.grid.mask(dealt.chests)
    best, rejected = _Trial(workshop.proof_of(dealt.layout), order, task, standard, rng), 0
    limit = _PATIENCE
    while (work := rejected + best.work + workshop.work) < limit:
        if best.will_do(minds_par=work < _WORK_FOR_PAR):
            break
        is_inside = rng.chance(_BATTLEGROUND_PERCENT) if dealt.battleground else False
        among = dealt.battleground if is_inside else best.seen & ~dealt.battleground
        if proof := workshop.varied(best.proof, among, among):
            trial = _Trial(proof, order, task, standard, rng)
            is_better = can_be_won(trial.board, task, chests) and trial.beats(best)
            if is_better and not workshop.can_do_without_rule(proof.layout):
                best, trial, limit = trial, best, min(_MOST_WORK, work + _PATIENCE)
            rejected += trial.work
    eased = dealt.eased or not best.will_do(minds_par=False)
    return replace(dealt, layout=best.proof.layout, par=best.par, eased=eased)
