"""The Crossing: dig a way from the landing to any cell of the far shore."""

from roguesweeper.engine.board import Board
from roguesweeper.engine.english import counted
from roguesweeper.engine.grid import Mask
from roguesweeper.generator.shapes import outer_coast
from roguesweeper.goals.base import Standing, Targets, WayGoal
from roguesweeper.goals.sites import Sites, farthest
from roguesweeper.solver.geometry import pick, ripples, within


class Crossing(WayGoal):
    targets = Targets.ANY_LAND
    needs_every_target = False
    usual_share = 0.25

    sign = "☼"
    instruction = f"Dig a way from the boat to the far shore {sign}, which may be mined."
    target_name = "the far shore"

    def choose_targets(self, sites: Sites) -> Mask:
        grid = sites.layout.grid
        rings = list(ripples(grid, sites.landing))
        far_coast = farthest(rings, outer_coast(grid), len(rings) // 4 + 1) & ~sites.opened
        if headlands := farthest(sites.within_reach(sites.layers, far_coast), far_coast, 3):
            headland = pick(headlands, sites.rng)
            return grid.flood(headland, far_coast & within(grid, headland, 2))
        return 0

    def can_be_won(self, board: Board, targets: Mask, reachable: Mask) -> bool:
        return bool(targets & reachable) and not targets & board.opened

    def progress(self, standing: Standing) -> str:
        return f"{self.sign} {counted(_cells_left(standing), 'cell(s)')}"


def _cells_left(standing: Standing) -> int:
    """The fewest hidden cells between the joined ground and the far shore, mines or not."""
    grid, reached, cells = standing.board.grid, standing.joined, 0
    while not reached & standing.targets and cells < grid.width * grid.height:
        reached = grid.grow(reached)
        reached, cells = grid.flood(reached, standing.passable | reached), cells + 1
    return cells
