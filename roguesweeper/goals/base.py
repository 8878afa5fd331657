"""What every goal must say, and the two families of goals: opening an area, and digging a way."""

from abc import ABC, abstractmethod
from enum import Enum, auto
from typing import ClassVar, NamedTuple

from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Grid, Mask
from roguesweeper.engine.view import View
from roguesweeper.goals.sites import Sites
from roguesweeper.solver.routes import Aim, Join


class Targets(Enum):
    """What a goal's targets are. The player is told as much on landing."""

    NONE = auto()
    SAFE_CELLS = auto()
    ANY_LAND = auto()
    MINES = auto()


class Standing(NamedTuple):
    """What the player can see of how a goal stands."""

    board: View
    targets: Mask
    """All of them, claimed or not."""
    claimed: Mask
    passable: Mask
    """The open and the paved cells."""
    joined: Mask
    """The passable cells that are joined to the landing."""
    foes: int = 0
    """The harmful ones that are afloat."""


class Disclosure(NamedTuple):
    mines: Mask = 0
    some_safe: Mask = 0
    """Cells that are not all mines."""


class GoalRules(ABC):
    """The rules and words of one goal. It keeps no state: an island has its own `targets`."""

    targets: ClassVar[Targets]
    has_tide: ClassVar[bool] = True
    opens_everything: ClassVar[bool] = False
    """Whether it takes every safe cell, so that no dig is wasted and no chest out of the way."""
    has_conditions: ClassVar[bool] = False
    """Whether an island says, in `until`, what else meets it."""
    sinks_foes: ClassVar[bool] = False
    """Whether sinking every harmful foe meets it. They then lap, and the storm's waves hit them."""
    is_measured: ClassVar[bool] = True
    """Whether the scout can play for it. If not, the island must state its par."""
    needs_way: ClassVar[bool] = False
    """Whether its cells count only when open ground joins them to the landing."""
    needs_every_target: ClassVar[bool] = True
    usual_share: ClassVar[float]
    """About how many of all islands have it. Captains value a relic for one goal by this."""

    sign: ClassVar[str]
    """Stands for it on the chart, and for its targets on the board."""
    instruction: ClassVar[str]
    target_name: ClassVar[str] = ""
    """What one of its targets is called."""
    marks_noun: ClassVar[str] = ""
    """What an island's `marks` counts, in the form for `counted`; empty if it ignores `marks`."""

    def known_safe(self, targets: Mask) -> Mask:
        """The targets that are known to be safe from the start."""
        return targets if self.targets is Targets.SAFE_CELLS else 0

    def shown_mines(self, targets: Mask) -> Mask:
        """The targets that are mines in sight from the start."""
        return targets if self.targets is Targets.MINES else 0

    def claims(self, targets: Mask, joined: Mask) -> Mask:
        """The targets that the joined ground wins one by one, ahead of the whole goal."""
        return 0

    def tells(self, board: View, targets: Mask, is_met: bool) -> Disclosure:
        """What the player can learn of hidden cells from its being met, or not."""
        return Disclosure()

    @abstractmethod
    def choose_targets(self, sites: Sites) -> Mask:
        """Its cells on a board that is being dealt; 0 if it needs none or there are none."""

    @abstractmethod
    def can_be_won(self, board: Board, targets: Mask, reachable: Mask) -> bool:
        """Whether digs among the hidden, `reachable` cells can meet it, and landing has not."""

    @abstractmethod
    def aim(self, landing: Mask, targets: Mask) -> Aim:
        """What the scout heads for. Its runs set par, and hints follow it."""

    @abstractmethod
    def wanted_cells(self, grid: Grid, targets: Mask) -> Mask:
        """The cells to open or to reach, mines included. Captains dig toward them."""

    @abstractmethod
    def is_met(self, board: Board, targets: Mask, joined: Mask) -> bool:
        """`joined` is the ground that is joined to the landing."""

    def is_reached(self, targets: Mask, joined: Mask) -> bool:
        """Whether that ground alone meets it, which the view can tell."""
        return False

    @abstractmethod
    def progress(self, standing: Standing) -> str:
        """A few characters on how near it is, while it is not met."""


class AreaGoal(GoalRules):
    """Met when every safe cell among its wanted cells is open."""

    def is_met(self, board: Board, targets: Mask, joined: Mask) -> bool:
        return not self.wanted_cells(board.grid, targets) & board.layout.safe & ~board.opened


class WayGoal(GoalRules):
    """Met when open ground joins the landing to every target, or to any one."""

    needs_way = True

    def aim(self, landing: Mask, targets: Mask) -> Aim:
        return Join(landing, targets, every=self.needs_every_target)

    def wanted_cells(self, grid: Grid, targets: Mask) -> Mask:
        return targets

    def is_met(self, board: Board, targets: Mask, joined: Mask) -> bool:
        return self.is_reached(targets, joined)

    def is_reached(self, targets: Mask, joined: Mask) -> bool:
        return not targets & ~joined if self.needs_every_target else bool(targets & joined)
