"""Effects on the foes that are on the board. None touches a friend."""

from typing import Literal

from pydantic import Field

from roguesweeper.packs.vocabulary.amounts import Amount, quantity
from roguesweeper.packs.vocabulary.effects.base import Aimed
from roguesweeper.packs.vocabulary.selectors import Figure, Selector
from roguesweeper.packs.vocabulary.word import (
    AT_CELL,
    Names,
)


class OnFoes(Aimed):
    """An effect on the foes in some cells, which may be water."""

    cells: Selector = Field(default_factory=Selector)
    """If left out: the foe that the trigger supplies, or else those on the cell."""

    def whom(self) -> str:
        if self.cells == Selector():
            return "it"
        is_everywhere = self.cells == Selector(shape=Figure.ISLAND)
        return "every foe" if is_everywhere else f"each foe {self.cells.where()}"


class Strike(OnFoes):
    """Hit foes as a mine of the chain would, or else as a chain of 1. No shield stops it."""

    effect: Literal["strike"]
    force: Amount = 1

    def describe(self, names: Names) -> str:
        force = "" if self.force == 1 else f" with {quantity(self.force, 'force')}"
        return f"hit {self.whom()}{force}"


class Push(OnFoes):
    """Move foes back along their paths, which makes them worth more."""

    effect: Literal["push"]
    steps: Amount = 1

    def describe(self, names: Names) -> str:
        return f"push {self.whom()} back {quantity(self.steps, 'step(s)')}"


class Hold(OnFoes):
    """Put off the next step or act of foes. The move in hand counts as one of the moves."""

    effect: Literal["hold"]
    moves: Amount = 1

    def describe(self, names: Names) -> str:
        return f"hold {self.whom()} for {quantity(self.moves, 'move(s)')}"


class Lure(OnFoes):
    """Redraw the paths of foes to pass through the cell on the way to their aims. It never
    shortens a path, or tempts a foe that keeps to the water."""

    NEEDS = AT_CELL
    effect: Literal["lure"]
    cells: Selector = Field(default_factory=lambda: Selector(shape=Figure.ISLAND))
    """Every foe, if left out."""

    def describe(self, names: Names) -> str:
        return f"lure {self.whom()} into a detour through it"


FoeEffect = Strike | Push | Hold | Lure
