"""What is kept of one board's play. It holds results, so it needs no rules or packs to be read."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from roguesweeper.engine.board import Board
from roguesweeper.engine.figures import Exact
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.packs.terms import Goal
from roguesweeper.solver.grading.credit import Credit


class Deed(StrEnum):
    DIG = "dig"
    TOOL = "tool"
    HINT = "hint"
    GAP = "gap"
    """Stands for moves that were made but not logged."""


@dataclass(frozen=True)
class State:
    board: Board
    """Without flags or notes, which play no part in a grade."""
    credit: Credit = ()
    haul: Exact = 0
    wind: Exact = 0
    """0 in Classic, and in the log of an island that an older version did not score."""


@dataclass(frozen=True)
class Move:
    deed: Deed
    after: State
    cell: Cell | None = None
    tool: str = ""
    """Its name."""
    action: int = 0
    """The count of actions once it was made. The digs of one chord share it."""


class Parting(NamedTuple):
    """How the board was left."""

    words: str
    could_dig: bool
    """Whether another dig was to be had without harm."""
    score: int = 0
    quota: int = 0


class Treasure(NamedTuple):
    cell: Cell
    worth: int
    relic: bool


@dataclass(frozen=True)
class Scene:
    """What is drawn beside the board's own cells."""

    landing: Cell | None = None
    water: str | None = None
    land: str | None = None
    goal: Goal | None = None
    targets: Mask = 0
    chests: tuple[Treasure, ...] = ()
    mines: Mapping[str, tuple[str | None, str | None]] = field(default_factory=dict)
    """The glyph and the colour of each kind."""


@dataclass(frozen=True)
class BoardLog:
    name: str
    place: str
    scene: Scene
    start: State
    moves: tuple[Move, ...] = ()
    parting: Parting | None = None
    """None while the board is in play, or if its end was not logged."""

    @property
    def end(self) -> State:
        return self.moves[-1].after if self.moves else self.start

    def steps(self) -> Iterator[tuple[State, Move]]:
        """Each move, with the state before it."""
        before = self.start
        for move in self.moves:
            yield before, move
            before = move.after
