"""What is kept of one board's play. It holds results, so it needs no rules or packs to be read."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from roguesweeper.campaign.planned_move import PlannedMove
from roguesweeper.engine.board import Board
from roguesweeper.engine.figures import Exact
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.foes.fleet import NO_FOES, Fleet
from roguesweeper.foes.kinds import FoeKind
from roguesweeper.packs.terms import Goal
from roguesweeper.solver.grading.credit import Credit
from roguesweeper.solver.grading.grades import Lead


class MoveKind(StrEnum):
    DIG = "dig"
    FIRE = "fire"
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
    waiting: tuple[Lead, ...] | None = None
    """The insights that the game counted. None in Classic, and in a log from before firing."""
    fleet: Fleet = NO_FOES
    tide: int | None = None
    is_goal_met: bool = False
    lost_chests: tuple[Cell, ...] = ()
    """Those that a foe took, or that were destroyed."""


@dataclass(frozen=True)
class LoggedMove:
    kind: MoveKind
    after: State
    cell: Cell | None = None
    tool: str = ""
    """Its name."""
    action: int = 0
    """The count of actions once it was made. The digs of one chord share it."""
    chain: tuple[Cell, ...] = ()
    """The cells that a fire set off, in order."""
    sunk: tuple[int, ...] = ()
    arrived: tuple[int, ...] = ()
    """With `sunk`, foes by their numbers."""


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


class FoeCard(NamedTuple):
    kind: FoeKind
    name: str
    symbol: str
    glyph: str | None = None
    colour: str | None = None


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
    foes: Mapping[str, FoeCard] = field(default_factory=dict)

    def without_chests(self, lost: tuple[Cell, ...]) -> Scene:
        return replace(self, chests=tuple(it for it in self.chests if it.cell not in lost))

    def foe_name(self, kind: str) -> str:
        return self.foes[kind].name


@dataclass(frozen=True)
class BoardLog:
    name: str
    place: str
    scene: Scene
    start: State
    moves: tuple[LoggedMove, ...] = ()
    parting: Parting | None = None
    """None while the board is in play, or if its end was not logged."""
    solution: tuple[PlannedMove, ...] = ()
    """The dealer's way to stop every foe. Empty if a foe had moved before the log began."""
    is_example: bool = False
    """Whether the moves are that way, and not a player's."""

    @property
    def end(self) -> State:
        return self.moves[-1].after if self.moves else self.start

    def steps(self) -> Iterator[tuple[State, LoggedMove]]:
        """Each move, with the state before it."""
        before = self.start
        for move in self.moves:
            yield before, move
            before = move.after
