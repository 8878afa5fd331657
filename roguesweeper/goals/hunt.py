"""The Hunt: open every safe cell round each marked mine."""

from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Grid, Mask
from roguesweeper.engine.view import View
from roguesweeper.goals.base import AreaGoal, Disclosure, Standing, Targets
from roguesweeper.goals.sites import Sites
from roguesweeper.solver.geometry import within
from roguesweeper.solver.routes import Aim, Surround


class Hunt(AreaGoal):
    targets = Targets.MINES
    usual_share = 0.18

    sign = "◉"
    instruction = f"Open every safe cell round each {sign} mine."
    target_name = "a hunted mine"
    marks_noun = "mine(s)"

    def choose_targets(self, sites: Sites) -> Mask:
        grid = sites.layout.grid
        mines = [grid.grow(layer) & sites.layout.mines for layer in sites.layers]
        return sites.scatter(mines, avoiding=within(grid, sites.opened, 2))

    def can_be_won(self, board: Board, targets: Mask, reachable: Mask) -> bool:
        return board.shown == targets and bool(self.wanted_cells(board.grid, targets) & reachable)

    def aim(self, landing: Mask, targets: Mask) -> Aim:
        return Surround(targets)

    def wanted_cells(self, grid: Grid, targets: Mask) -> Mask:
        return grid.grow(targets)

    def tells(self, board: View, targets: Mask, is_met: bool) -> Disclosure:
        undug = self.wanted_cells(board.grid, targets) & board.hidden
        return Disclosure(mines=undug) if is_met else Disclosure(some_safe=undug)

    def progress(self, standing: Standing) -> str:
        # Counting only the safe ones would tell how many mines there are. Flags are the player's
        # own, right or wrong, so leaving them out tells nothing. But "1 not dug" would point at a
        # cell as the safe one, and "0" at a flag as wrong.
        board = standing.board
        undug = self.wanted_cells(board.grid, standing.targets) & board.hidden & ~board.flags
        count = undug.bit_count()
        return f"{self.sign} {count} not dug" if count > 1 else f"{self.sign} not yet"
