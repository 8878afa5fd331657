"""Approximate odds for a position that is too wide to count, by belief propagation.

Each clue tells each of its cells how its other cells' odds bear on it, round after round. The
mine total acts as one *lean*, the odds ratio of a cell that touches no clue, which is adjusted
until the expected number of mines is right.
"""

from collections.abc import Iterator
from math import exp, log, prod

from roguesweeper.engine.grid import Mask, indices
from roguesweeper.solver.odds.planes import number_at
from roguesweeper.solver.odds.position import Component, Position
from roguesweeper.solver.odds.sweep import Sweep

_MESSAGES = 600_000
_ROUNDS = range(6, 41)
_DOUBT = 1e-6
"""How far from 0 and from 1 the odds of a cell stay if it is not proved."""


def estimate(
    position: Position, sweeps: list[Sweep], wide: list[Component]
) -> list[tuple[float, Mask]]:
    """Groups of cells with their odds. Only cells proved by a sweep have exactly 0 or 1."""
    beliefs, far = _Beliefs(wide), position.far_cells()
    lean = _ratio(position.mines_left / position.unknown.bit_count())
    rounds = _MESSAGES // (1 + beliefs.links)
    for _ in range(min(max(rounds, _ROUNDS[0]), _ROUNDS[-1])):
        beliefs.exchange(lean)
        chances = beliefs.chances(lean) + [_chance(lean)] * far.bit_count()
        moments = [_moments(sweep, lean) for sweep in sweeps]
        expected = sum(chances) + sum(mean for mean, _ in moments)
        variance = sum(p * (1 - p) for p in chances) + sum(spread for _, spread in moments)
        correction = (position.mines_left - expected) / (1 + variance)
        lean = _bounded(lean * exp(min(max(correction, -1), 1)))

    shares = [(_chance(lean), far)] if far else []
    shares += zip(beliefs.chances(lean), (1 << index for index in beliefs.heard), strict=True)
    for sweep in sweeps:
        shares += _leaning(sweep, lean)
    return shares


class _Beliefs:
    def __init__(self, components: list[Component]) -> None:
        self.heard: dict[int, dict[int, float]] = {}
        """For each cell, the factor by which each of its clues multiplies its odds ratio."""
        self._clues: list[tuple[int, int, list[dict[int, float]]]] = []
        for stride, clues, cells, needs in components:
            self.heard |= {cell: {} for cell in indices(cells)}
            for clue in indices(clues):
                block = (
                    clue + row + column for row in (-stride, 0, stride) for column in (-1, 0, 1)
                )
                near = [self.heard[cell] for cell in block if cell in self.heard]
                self._clues.append((clue, number_at(needs, 1 << clue), near))
                for factors in near:
                    factors[clue] = 1.0
        self.links = sum(map(len, self.heard.values()))

    def chances(self, lean: float) -> list[float]:
        return [_chance(lean * prod(factors.values())) for factors in self.heard.values()]

    def exchange(self, lean: float) -> None:
        for clue, need, near in self._clues:
            ratios = [_bounded(lean * prod(factors.values()) / factors[clue]) for factors in near]
            for factors, told in zip(near, _tell(need, ratios), strict=True):
                # Going only half way keeps the beliefs from swinging.
                factors[clue] = (factors[clue] * _bounded(told)) ** 0.5


def _tell(need: int, ratios: list[float]) -> Iterator[float]:
    """For each cell: the weight of the others holding `need - 1` mines, over that of `need`."""
    before = [[1.0] + [0.0] * need]
    for ratio in ratios[:-1]:
        before.append(_with_cell(before[-1], ratio))
    after, told = before[0], []
    for ratio, weights in zip(ratios[::-1], before[::-1], strict=True):
        as_safe = sum(weight * after[need - mines] for mines, weight in enumerate(weights))
        as_mine = sum(weights[mines] * after[need - 1 - mines] for mines in range(need))
        told.append(as_mine / as_safe if as_safe else 1 / _DOUBT)
        after = _with_cell(after, ratio)
    return reversed(told)


def _with_cell(weights: list[float], ratio: float) -> list[float]:
    return [same + fewer * ratio for same, fewer in zip(weights, [0.0, *weights], strict=False)]


def _posterior(sweep: Sweep, lean: float) -> list[float]:
    """How likely the component is to hold each of its possible numbers of mines."""
    logs = [
        log(count) + extra * log(lean) if count else float("-inf")
        for extra, count in enumerate(sweep.counts)
    ]
    top = max(logs)
    weights = [exp(value - top) for value in logs]
    total = sum(weights)
    return [weight / total for weight in weights]


def _moments(sweep: Sweep, lean: float) -> tuple[float, float]:
    posterior = list(enumerate(_posterior(sweep, lean), sweep.fewest))
    mean = sum(mines * chance for mines, chance in posterior)
    return mean, sum((mines - mean) ** 2 * chance for mines, chance in posterior)


def _leaning(sweep: Sweep, lean: float) -> Iterator[tuple[float, Mask]]:
    posterior = _posterior(sweep, lean)
    for mined, cells in sweep.mined:
        if mined == sweep.counts or not mined:
            yield float(any(mined)), cells
        else:
            terms = zip(mined, sweep.counts, posterior, strict=False)
            chance = sum(part / whole * weight for part, whole, weight in terms if whole)
            yield _doubted(chance), cells


def _doubted(chance: float) -> float:
    return min(max(chance, _DOUBT), 1 - _DOUBT)


def _bounded(ratio: float) -> float:
    return min(max(ratio, _DOUBT), 1 / _DOUBT)


def _ratio(chance: float) -> float:
    return _doubted(chance) / (1 - _doubted(chance))


def _chance(ratio: float) -> float:
    return _doubted(ratio / (1 + ratio))
