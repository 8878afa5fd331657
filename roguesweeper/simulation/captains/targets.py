"""The cells that a captain digs toward, and the tide that reaching the goal should take."""

from typing import NamedTuple

from roguesweeper.campaign import ground
from roguesweeper.engine.grid import Mask
from roguesweeper.goals.base import Targets
from roguesweeper.simulation.captains.distances import Approach, Road, Terrain, Way
from roguesweeper.simulation.captains.island_knowledge import IslandKnowledge
from roguesweeper.simulation.captains.quarry import MOVES_A_PIP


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


def way_to_goal(known: IslandKnowledge) -> tuple[Way | None, float]:
    """The way to its nearest target, if it has any, and the tide that the whole goal will take."""
    visit, rules = known.visit, known.visit.goal.rules
    if visit.goal_met:
        return None, 0
    if rules.sinks_foes:
        return None, MOVES_A_PIP * sum(foe.pips for foe in visit.fleet.harmful)
    if rules.targets is Targets.NONE:
        return None, max(1, visit.par - visit.digs - visit.fires) if rules.has_tide else 0
    errand, terrain = goal(known), known.terrain
    first = way = errand.way(terrain)
    if not errand.home or not known.visit.goal.rules.needs_every_target:
        return first, first.tide
    tide = way.tide
    while way.end and errand.targets & ~way.end:
        terrain = terrain.opening(way.cells)
        errand = errand._replace(targets=errand.targets & ~way.end)
        way = errand.way(terrain)
        tide += way.tide if way.end else 0
    return first, tide
