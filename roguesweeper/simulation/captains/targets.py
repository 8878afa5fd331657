"""The cells that a captain digs toward, and the tide that reaching the goal should take."""

from typing import NamedTuple

from roguesweeper.campaign import ground
from roguesweeper.engine.grid import Mask
from roguesweeper.simulation.captains.distances import Approach, Road, Terrain, Way
from roguesweeper.simulation.captains.island_knowledge import IslandKnowledge


class Errand(NamedTuple):
    targets: Mask
    home: Mask = 0
    """The ground that must be joined to one of the targets. Without it, all must be opened."""

    def way(self, terrain: Terrain) -> Way:
        return (
            Road(terrain, self.home, self.targets) if self.home else Approach(terrain, self.targets)
        )


def goal(known: IslandKnowledge) -> Errand:
    """That of an island with a tide."""
    rules = known.visit.goal.rules
    wanted = rules.wanted_cells(known.grid, known.visit.targets_left)
    if rules.needs_way:
        return Errand(wanted, ground.joined(known.view))
    return Errand(known.undug(wanted))


def tide_to_goal(known: IslandKnowledge) -> float:
    """An estimate, from reaching the targets one after another."""
    errand, terrain, tide = goal(known), known.terrain(), 0.0
    if not errand.home or not known.visit.goal.rules.needs_every_target:
        return errand.way(terrain).tide
    while (way := errand.way(terrain)).end:
        tide += way.tide
        terrain = terrain.opening(way.cells)
        errand = errand._replace(targets=errand.targets & ~way.end)
    return tide
