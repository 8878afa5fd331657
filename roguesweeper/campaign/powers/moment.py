"""The facts that a trigger or a stat supplies."""

from dataclasses import dataclass

from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.grid import Cell
from roguesweeper.solver.grading.grades import Insight


@dataclass(frozen=True)
class Moment:
    """Packs are checked on loading, so a word never reads a fact that was not supplied."""

    cell: Cell = (0, 0)
    mine: str = ""
    tool: str = ""
    worth: int = 0
    opened: int = 0
    uncovered: int = 0
    insight: Insight | None = None
    before: VoyageView | None = None
    """The view in which the cell was chosen, if it has been dug since."""
    can_sink: bool = False
