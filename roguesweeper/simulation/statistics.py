"""How far a measured rate can be trusted."""

from math import sqrt

_Z = 1.959964
"""The normal quantile for 95% confidence."""


def win_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for the true win rate, which stays sound near 0 and 1."""
    if not games:
        return 0.0, 1.0
    padded = games + _Z**2
    centre = (wins + _Z**2 / 2) / padded
    margin = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / padded
    return centre - margin if wins else 0.0, centre + margin if wins < games else 1.0
