"""Things to dig for, and how far off they are."""

from typing import NamedTuple

from roguesweeper.campaign import ground
from roguesweeper.engine.grid import Mask
from roguesweeper.packs.terms import Goal
from roguesweeper.simulation.captains.lookout import Lookout
from roguesweeper.simulation.captains.ways import Approach, Road, Terrain, Way


class Errand(NamedTuple):
    targets: Mask
    home: Mask = 0
    """The ground that must be joined to one of the targets. Without it, all must be opened."""

    def way(self, terrain: Terrain) -> Way:
        return (
            Road(terrain, self.home, self.targets) if self.home else Approach(terrain, self.targets)
        )


def goal(lookout: Lookout) -> Errand:
    """That of an island with a tide."""
    visit = lookout.visit
    if visit.goal is Goal.HUNT:
        return Errand(lookout.ring(visit.targets))
    return Errand(visit.targets & ~visit.caches_claimed, ground.joined(lookout.view))


def tide_to_goal(lookout: Lookout) -> float:
    """An estimate, from reaching the targets one after another."""
    errand, terrain, tide = goal(lookout), lookout.terrain(), 0.0
    if not errand.home or lookout.visit.goal is Goal.CROSSING:
        return errand.way(terrain).tide
    while (way := errand.way(terrain)).end:
        tide += way.tide
        terrain = terrain.opening(way.cells)
        errand = errand._replace(targets=errand.targets & ~way.end)
    return tide
