"""Bots for plain boards. Each names a hidden cell to dig, from the view alone, ignoring flags."""

from collections.abc import Callable

from roguesweeper.engine.grid import Cell
from roguesweeper.engine.view import View
from roguesweeper.solver.bots.simple import basic, patterns, safest
from roguesweeper.solver.bots.strongest import best

Bot = Callable[[View], Cell]

BOTS: dict[str, Bot] = {"basic": basic, "patterns": patterns, "safest": safest, "best": best}

__all__ = ["BOTS", "Bot", "basic", "best", "patterns", "safest"]
