"""The facts that a trigger or a stat supplies."""

from dataclasses import dataclass

from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.grid import Cell
from roguesweeper.foes.fleet import Foe
from roguesweeper.solver.grading.grades import Insight


@dataclass(frozen=True)
class Moment:
    """Packs are checked on loading, so a word never reads a fact that was not supplied."""

    cell: Cell = (0, 0)
    """That of a foe may be water, or lie off the board."""
    mine: str = ""
    tool: str = ""
    worth: int = 0
    opened: int = 0
    uncovered: int = 0
    insight: Insight | None = None
    chain: int = 0
    """How many proved mines it set off, or counts as."""
    blast: frozenset[Cell] = frozenset()
    """What the chain covers, or the one mine of it."""
    sunk: int = 0
    """How many foes the chain has sunk."""
    foe: Foe | None = None
    before: VoyageView | None = None
    """The view in which the cell was chosen, if it has been dug since."""
    can_sink: bool = False
