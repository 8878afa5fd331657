"""The Salvage: dig a way from the landing to every cache."""

from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Mask
from roguesweeper.goals.base import Standing, Targets, WayGoal
from roguesweeper.goals.sites import Sites


class Salvage(WayGoal):
    targets = Targets.SAFE_CELLS
    usual_share = 0.3

    sign = "⌂"
    instruction = f"Dig a way from the boat to each cache {sign}."
    target_name = "a cache"
    marks_noun = "cache(s)"

    def choose_targets(self, sites: Sites) -> Mask:
        # A blank cache would open the ground round itself for one dig.
        return sites.scatter(sites.layers, avoiding=sites.layout.grid.grow(sites.layout.blanks))

    def can_be_won(self, board: Board, targets: Mask, reachable: Mask) -> bool:
        return bool(targets) and not targets & ~reachable

    def claims(self, targets: Mask, joined: Mask) -> Mask:
        return targets & joined

    def progress(self, standing: Standing) -> str:
        return f"{self.sign} {standing.claimed.bit_count()}/{standing.targets.bit_count()}"
