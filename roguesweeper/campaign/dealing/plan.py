"""The input and the output of dealing an island."""

from dataclasses import dataclass

from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.layout import Layout
from roguesweeper.generator.recipe import Recipe
from roguesweeper.packs.terms import Goal


@dataclass(frozen=True)
class IslandPlan:
    recipe: Recipe
    goal: Goal
    marks: int = 1
    """How many caches a Salvage has, or how many marked mines a Hunt."""
    chests: int = 3


@dataclass(frozen=True)
class Deal:
    layout: Layout
    landing: Cell
    """A blank cell on the outer coast."""
    targets: Mask
    """The caches of a Salvage, the far shore of a Crossing or the marked mines of a Hunt."""
    chests: tuple[Cell, ...]
    """From the least out of the way to the most. All are in the setup's `safe`, as caches are."""
    par: int
    thinned: int = 0
    """How many mines had to be left out before a proof was found."""
    rule_dropped: bool = False
    eased: bool = False
    """Whether it is fair but too easy: no board met the bars for par, insights and chests."""
