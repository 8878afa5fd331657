"""The input and the output of dealing an island."""

from dataclasses import dataclass

from roguesweeper.campaign.planned_move import PlannedMove
from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.layout import Layout
from roguesweeper.foes.fleet import NO_FOES, Fleet, Foe
from roguesweeper.foes.kinds import FoeKind
from roguesweeper.generator.recipe import Recipe
from roguesweeper.packs.models.maps import Drawing
from roguesweeper.packs.terms import Goal

_SHORTEST, _LONGEST = 0.7, 1.17
"""A board's par, as a share of the chart's."""
USUAL_BOUNTY = 14
"""The haul that a boat without gear makes of one foe: its steps left, times the chain."""


@dataclass(frozen=True)
class Standard:
    """What the chart says of an island, and so what its board must be close to."""

    par: int
    """0 if any will do."""
    score: int
    """0 if any will do."""
    moves: int
    """What the tide leaves a boat without relics, once it has fired at the foes."""
    prizes: int
    """The usual haul of such a boat from the goal, the chests and the foes."""

    def par_miss(self, par: int) -> float:
        """How far a board's par is outside what may be dealt, as a share of the chart's."""
        return max(0, par / self.par - _LONGEST, _SHORTEST - par / self.par) if self.par else 0


@dataclass(frozen=True)
class IslandPlan:
    recipe: Recipe
    goal: Goal
    marks: int = 1
    """How many caches a Salvage has, or how many marked mines a Hunt."""
    chests: int = 3
    standard: Standard | None = None
    drawing: Drawing | None = None
    foes: tuple[FoeKind, ...] = ()
    par: int = 0
    """As the island states it; 0 if it is left to the board."""
    slack: int = 130
    """The tide of a boat without gear, as a percentage of par."""

    @property
    def shots(self) -> int:
        return sum(kind.shots for kind in self.foes)

    def moves_allowed(self, measured_par: int) -> int:
        """About what the tide pays for, with an allowance for each shot that the foes will take."""
        par = max(self.par, measured_par) + self.shots
        return -(-par * self.slack // 100)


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
    """Whether it is fair, but no board met the bars for par, score, insights and chests."""
    fleet: Fleet = NO_FOES
    solution: tuple[PlannedMove, ...] = ()
    """Proved moves that meet the goal and sink each harmful foe in time; none without foes."""
    foes_weakened: tuple[str, ...] = ()
    """Those of the plan that could be stopped only with fewer pips, and so come wounded."""
    foes_left_out: tuple[str, ...] = ()
    """Those of the plan that no board gave any way to stop."""
    leader: Foe | None = None
    """The first foe of a battle, if the mines were laid for its path."""
    battleground: Mask = 0
    """The cells beside that path. Tuning leaves their mines among them."""
    opened: Mask = 0
    """What its map draws as open."""

    def first_board(self, goal: Goal) -> Board:
        opened = self.layout.cascade(self.layout.grid.bit(self.landing)) | self.opened
        return Board(self.layout, opened, shown=goal.rules.shown_mines(self.targets))
