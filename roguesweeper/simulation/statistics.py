"""How far a measured rate, or a difference, can be trusted."""

from collections.abc import Iterable, Sequence
from math import comb, sqrt
from typing import NamedTuple

_Z = 1.959964
"""The normal quantile for 95% confidence."""
_CHANCE_OF_NOISE = 0.05


class Difference(NamedTuple):
    """How two ways of playing compare, seed by seed. Ties count for neither."""

    better: int
    worse: int

    @classmethod
    def of(cls, pairs: Iterable[tuple[int, int]]) -> "Difference":
        """Of the first of each pair against the second."""
        leads = [first > second for first, second in pairs if first != second]
        return cls(sum(leads), len(leads) - sum(leads))

    @property
    def chance(self) -> float:
        """That luck alone would split the seeds so unevenly: the two-sided sign test.

        It asks nothing of the sizes of scores, which a few huge ones would rule.
        """
        seeds = self.better + self.worse
        as_uneven = sum(comb(seeds, count) for count in range(min(self) + 1))
        return min(1, 2 * as_uneven / (1 << seeds))

    @property
    def is_real(self) -> bool:
        return self.chance < _CHANCE_OF_NOISE


def percentile(values: Sequence[int], percent: int) -> int:
    """By the nearest rank, so that it is exact however large they are; 0 if there are none."""
    return sorted(values)[max(0, -(-len(values) * percent // 100) - 1)] if values else 0


def win_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for the true win rate, which stays sound near 0 and 1."""
    if not games:
        return 0.0, 1.0
    padded = games + _Z**2
    centre = (wins + _Z**2 / 2) / padded
    margin = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / padded
    return centre - margin if wins else 0.0, centre + margin if wins < games else 1.0
