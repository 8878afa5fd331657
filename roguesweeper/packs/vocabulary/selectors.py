"""Which cells an effect touches. A selector reads the view alone, so its aim can be shown."""

from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import Field, StrictInt, model_validator

from roguesweeper.engine.english import counted
from roguesweeper.packs.vocabulary.pictures import Picture, area_of
from roguesweeper.packs.vocabulary.word import ASHORE, AT_CELL, AT_CHAIN, Facts, Word


class Anchor(StrEnum):
    CELL = "cell"
    LANDING = "landing"
    CHESTS = "chests"
    FAR_CHEST = "far_chest"
    GOAL = "goal"
    CRATERS = "craters"
    BLAST = "blast"


class Figure(StrEnum):
    CELL = "cell"
    SQUARE = "square"
    CROSS = "cross"
    SALTIRE = "saltire"
    ROW = "row"
    COLUMN = "column"
    ISLAND = "island"


_ANCHORS = {
    Anchor.CELL: "it",
    Anchor.LANDING: "the landing",
    Anchor.CHESTS: "each unclaimed chest",
    Anchor.FAR_CHEST: "the farthest unclaimed chest",
    Anchor.GOAL: "each mark of the goal",
    Anchor.CRATERS: "a crater",
    Anchor.BLAST: "the blast",
}


class Selector(Word):
    """A figure drawn at an anchor."""

    shape: Figure = Figure.CELL
    """A `saltire` is an X."""
    at: Anchor = Anchor.CELL
    """`cell` is the one that was dug, hit or aimed at, and needs a trigger that supplies it.
    `chests`, `goal` and `craters` draw the figure at each of them. `blast` needs a chain, and is
    all that it covers or, with `on = "blast"`, all that the one mine does."""
    reach: Annotated[StrictInt, Field(ge=1, le=9)] = 1
    """How far a square, cross or saltire extends from its middle."""
    only: Literal["coast", "inland"] | None = None
    """Keep to these cells of the figure."""
    area: Picture | None = None
    """In place of a `shape`, a figure drawn as a mine's area is: the `o` and each `x`."""

    @model_validator(mode="after")
    def _has_one_figure(self) -> Self:
        if self.area and self.shape is not Figure.CELL:
            raise ValueError("area takes the place of shape; take one of them out")
        return self

    @property
    def can_widen(self) -> bool:
        return self.shape in (Figure.SQUARE, Figure.CROSS, Figure.SALTIRE)

    def own_needs(self) -> Facts:
        if self.at is Anchor.BLAST:
            return AT_CHAIN
        return AT_CELL if self.at is Anchor.CELL and self.shape is not Figure.ISLAND else ASHORE

    def describe(self) -> str:
        anchor, side = _ANCHORS[self.at], 2 * self.reach + 1
        figure = {
            Figure.CELL: f"the cells of {anchor}" if self.at is Anchor.BLAST else anchor,
            Figure.SQUARE: f"the {side}x{side} square around {anchor}",
            Figure.CROSS: f"a {side}x{side} cross centred on {anchor}",
            Figure.SALTIRE: f"a {side}x{side} X centred on {anchor}",
            Figure.ROW: "its row" if self.at is Anchor.CELL else f"the row of {anchor}",
            Figure.COLUMN: "its column" if self.at is Anchor.CELL else f"the column of {anchor}",
            Figure.ISLAND: "the island",
        }[self.shape]
        if self.area:
            figure = f"the {len(area_of(self.area)) + 1} cells of its figure"
            figure += "" if self.at is Anchor.CELL else f" at {anchor}"
        part = "coastal" if self.only == "coast" else self.only
        return f"the {part} cells of {figure}" if part else figure

    def where(self) -> str:
        """The same cells as a place: "in its row", or "within 2 cells of it"."""
        anchor = _ANCHORS[self.at]
        if self.only is None and not self.area:
            match self.shape:
                case Figure.CELL if self.at is Anchor.BLAST:
                    return f"in {anchor}"
                case Figure.CELL:
                    return "there" if self.at is Anchor.CELL else f"at {anchor}"
                case Figure.SQUARE:
                    return f"within {counted(self.reach, 'cell(s)')} of {anchor}"
                case Figure.ISLAND:
                    return "on the island"
                case _:
                    pass
        return f"in {self.describe()}"
