"""Exact odds for plain boards.

`position` settles single clues and splits what is left into components; `sweep` counts the
layouts of each, in the `order` that costs least; `census` joins them through the mine total. Past
the work limit, `estimate` stands in.
"""

from roguesweeper.solver.odds.result import Odds, odds

__all__ = ["Odds", "odds"]
