"""The Sweep: open every safe cell, with no tide."""

from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Grid, Mask
from roguesweeper.goals.base import AreaGoal, Standing, Targets
from roguesweeper.goals.sites import Sites
from roguesweeper.solver.routes import Aim, Everywhere


class Sweep(AreaGoal):
    targets = Targets.NONE
    has_tide = False
    opens_everything = True
    usual_share = 0.09

    sign = "✦"
    instruction = "Open every safe cell. There is no tide."

    def choose_targets(self, sites: Sites) -> Mask:
        return 0

    def can_be_won(self, board: Board, targets: Mask, reachable: Mask) -> bool:
        return not board.cleared

    def aim(self, landing: Mask, targets: Mask) -> Aim:
        return Everywhere()

    def wanted_cells(self, grid: Grid, targets: Mask) -> Mask:
        return grid.land

    def progress(self, standing: Standing) -> str:
        board = standing.board
        return f"{board.opened.bit_count()}/{board.grid.land.bit_count() - board.mines} open"
