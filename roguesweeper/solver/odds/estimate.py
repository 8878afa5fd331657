"""Approximate odds for a position that is too wide to count, by belief propagation.

Each clue tells each of its cells how its other cells' odds bear on it, round after round. The
mine total acts as one *lean*, the odds ratio of a cell that touches no clue, which is adjusted
until the expected number of mines is right.
"""

from collections.abc import Iterator
from math import exp, log

from roguesweeper.engine.grid import Mask, indices
from roguesweeper.solver.odds.planes import number_at
from roguesweeper.solver.odds.position import Component, Position
from roguesweeper.solver.odds.sweep import Counted

_MESSAGES = 150_000
_ROUNDS = range(8, 41)
_BOLDNESS = 0.8
_LEAST, _SUREST = 1e-3, 1e3
"""The most that one clue may say against or for a cell, which keeps rounding errors small."""
_DOUBT = 1e-6
"""How far from 0 and from 1 the odds of a cell stay if it is not proved."""


def estimate(
    position: Position, sweeps: list[Counted], wide: list[Component]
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
    doubted = map(_doubted, beliefs.chances(lean))
    shares += zip(doubted, (1 << index for index in beliefs.heard), strict=True)
    for sweep in sweeps:
        shares += _leaning(sweep, lean)
    return shares


class _Beliefs:
    def __init__(self, components: list[Component]) -> None:
        self.heard: dict[int, float] = {}
        """For each cell, the factor by which all its clues multiply its odds ratio."""
        self._clues: list[tuple[int, list[int], list[float]]] = []
        """Each clue's need, its cells, and its own part in each one's factor."""
        for stride, clues, cells, needs in components:
            self.heard |= dict.fromkeys(indices(cells), 1.0)
            block = [row + column for row in (-stride, 0, stride) for column in (-1, 0, 1)]
            for clue in indices(clues):
                near = [clue + away for away in block if clue + away in self.heard]
                self._clues.append((number_at(needs, 1 << clue), near, [1.0] * len(near)))
        self.links = sum(len(near) for _, near, _ in self._clues)

    def chances(self, lean: float) -> list[float]:
        return [1 - 1 / (1 + lean * factor) for factor in self.heard.values()]

    def exchange(self, lean: float) -> None:
        heard = self.heard
        for need, near, told in self._clues:
            ratios = [lean * heard[cell] / own for cell, own in zip(near, told, strict=True)]
            for place, news in enumerate(_tell(need, ratios)):
                # Going only part of the way keeps the beliefs from swinging.
                change = (news / told[place]) ** _BOLDNESS
                told[place] *= change
                heard[near[place]] *= change


def _tell(need: int, ratios: list[float]) -> list[float]:
    """For each cell: the weight of the others holding `need - 1` mines, over that of `need`."""
    weights, downward = [1.0] + [0.0] * need, range(need, 0, -1)
    for ratio in ratios:
        for mines in downward:
            weights[mines] += ratio * weights[mines - 1]
    del weights[0]
    told = []
    for ratio in ratios:
        # The cell's own part is taken out of each weight in turn.
        as_mine, as_safe = 0.0, 1.0
        for weight in weights:
            as_mine, as_safe = as_safe, weight - ratio * as_safe
        news = as_mine / as_safe if as_safe > 0 else _SUREST
        told.append(_SUREST if news > _SUREST else news if news > _LEAST else _LEAST)
    return told


def _posterior(sweep: Counted, lean: float) -> list[float]:
    """How likely the component is to hold each of its possible numbers of mines."""
    logs = [
        log(count) + extra * log(lean) if count else float("-inf")
        for extra, count in enumerate(sweep.counts)
    ]
    top = max(logs)
    weights = [exp(value - top) for value in logs]
    total = sum(weights)
    return [weight / total for weight in weights]


def _moments(sweep: Counted, lean: float) -> tuple[float, float]:
    posterior = list(enumerate(_posterior(sweep, lean), sweep.fewest))
    mean = sum(mines * chance for mines, chance in posterior)
    return mean, sum((mines - mean) ** 2 * chance for mines, chance in posterior)


def _leaning(sweep: Counted, lean: float) -> Iterator[tuple[float, Mask]]:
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
