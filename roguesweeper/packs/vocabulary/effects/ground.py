"""Effects on the island's cells. None moves a mine or hides a clue."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field, StrictInt

from roguesweeper.engine.english import agree
from roguesweeper.packs.vocabulary.effects.base import Aimed, BaseEffect
from roguesweeper.packs.vocabulary.selectors import Selector
from roguesweeper.packs.vocabulary.word import (
    Names,
)


class Uncover(Aimed):
    """Open the safe cells and show the mines, without harm. Shown mines still count in clues."""

    PHRASE = "uncover {cells} without harm"
    effect: Literal["uncover"]


class Sound(Aimed):
    """Show the mines, and mark the other cells as safe without opening them."""

    PHRASE = "show the mines and mark the safe cells {where}"
    effect: Literal["sound"]


class Survey(Aimed):
    """Show how many mines lie there. Each anchor gets a total of its own."""

    PHRASE = "learn how many mines lie {where}"
    effect: Literal["survey"]


class Pave(Aimed):
    """Let uncovered mines there be crossed like open ground."""

    PHRASE = "make any uncovered mine {where} passable"
    effect: Literal["pave"]

    def describe(self, names: Names) -> str:
        return "make that cell passable" if self.cells == Selector() else super().describe(names)


class LayFuse(Aimed):
    """Let chains run through those cells as they do through flags. A fuse blasts nothing, and
    adds nothing to a chain's length."""

    PHRASE = "lay a fuse that carries chains through {cells}"
    effect: Literal["lay_fuse"]


class Nearest(BaseEffect):
    """An effect on the hidden cells of one sort that lie nearest to an anchor."""

    PHRASE: ClassVar[str]
    count: Annotated[StrictInt, Field(ge=1, le=20)] = 1
    near: Selector = Field(default_factory=Selector)

    def describe(self, names: Names) -> str:
        number = f"{self.count} " if self.count > 1 else ""
        return agree(self.PHRASE, self.count).format(number, self.near.describe())


class FindMines(Nearest):
    """Show the nearest hidden mines, and mark as safe the cells passed on the way to them."""

    PHRASE = "uncover the {}hidden mine(s) nearest to {}"
    effect: Literal["find_mines"]


class OpenSafe(Nearest):
    """Open the nearest hidden safe cells, at no cost, and show the mines passed on the way."""

    PHRASE = "open the {}safe cell(s) nearest to {}"
    effect: Literal["open_safe"]


GroundEffect = Uncover | Sound | Survey | Pave | LayFuse | FindMines | OpenSafe
