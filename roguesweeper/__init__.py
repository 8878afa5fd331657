"""Roguesweeper: Minesweeper as a boat voyage.

The public API is what `__all__` names, and docs/api.md describes it. The rest is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from roguesweeper.engine.annotation import annotate
    from roguesweeper.engine.errors import BadInput
    from roguesweeper.engine.kinds import MineKind
    from roguesweeper.engine.view import View
    from roguesweeper.generator.puzzles import generate
    from roguesweeper.simulation.arena import arena
    from roguesweeper.solver import bots
    from roguesweeper.solver.deduction import deduce
    from roguesweeper.solver.odds import odds
    from roguesweeper.solver.wording import sentence

__version__ = "2.0.0"

__all__ = [
    "BadInput",
    "MineKind",
    "View",
    "annotate",
    "arena",
    "bots",
    "deduce",
    "generate",
    "odds",
    "sentence",
]

# Each name is imported on first use, so that starting the game pays for none of them.
_HOMES = {
    "BadInput": "engine.errors",
    "MineKind": "engine.kinds",
    "View": "engine.view",
    "annotate": "engine.annotation",
    "arena": "simulation.arena",
    "bots": "solver.bots",
    "deduce": "solver.deduction",
    "generate": "generator.puzzles",
    "odds": "solver.odds",
    "sentence": "solver.wording",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = import_module(f"{__name__}.{_HOMES[name]}")
    return home if name == "bots" else getattr(home, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
