"""One move of a solution, be it the dealer's or a puzzle's."""

from typing import NamedTuple

from roguesweeper.campaign.actions import Fire, UseTool
from roguesweeper.engine.actions import Dig, Flag
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.view import View


class PlannedMove(NamedTuple):
    """A dig; with a `chain`, a fire of the cell while just those are flagged; or a tool's use."""

    cell: Cell
    chain: Mask = 0
    tool: str = ""

    @property
    def action(self) -> Dig | Fire | UseTool:
        if self.tool:
            return UseTool(self.tool, self.cell)
        return Fire(self.cell) if self.chain else Dig(self.cell)

    def flags_to_change(self, view: View) -> list[Flag]:
        """Those to plant or lift first."""
        return [*map(Flag, view.grid.cells(view.flags ^ self.chain & view.hidden))]

    def actions(self, view: View) -> list[Flag | Dig | Fire | UseTool]:
        return [*self.flags_to_change(view), self.action]
