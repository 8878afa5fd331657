"""Exact odds for plain boards.

`position` settles single clues and splits what is left into components, which `pairs` cuts
smaller on a large board. A `listing` counts the layouts of each if they are few, and otherwise a
`sweep` does, in the `order` that costs least. `census` joins them through the mine total. Past the
work limit, `estimate` stands in.
"""

from roguesweeper.solver.odds.result import Odds, odds

__all__ = ["Odds", "odds"]
