"""What a captain knows of the current island, worked out from the view."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import floor

from roguesweeper.campaign.events import Source
from roguesweeper.campaign.powers.conditions import Reading
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.reactions import uses_left
from roguesweeper.campaign.powers.sources import in_play
from roguesweeper.campaign.powers.stats import reading
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.grid import Mask
from roguesweeper.packs.vocabulary.amounts import Measure
from roguesweeper.packs.vocabulary.conditions import AnyCondition, CellIs, GoalIs, Ground, Number
from roguesweeper.packs.vocabulary.modifiers import Modifier
from roguesweeper.packs.vocabulary.reactions import Reaction, Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains.distances import Terrain
from roguesweeper.solver.prover import Prover

_FIXED_GROUND = (Ground.COAST, Ground.INLAND, Ground.MARKED, Ground.BY_CHEST)


class IslandKnowledge:
    def __init__(self, view: VoyageView) -> None:
        self.view = view
        self.visit, self.board = view.ashore()
        self.grid = self.board.grid
        self.prover = Prover(self.board)
        self._take_stock()

    def see(self, view: VoyageView) -> None:
        earlier, self.view = self.view, view
        self.visit, self.board = view.ashore()
        self.prover.see(self.board)
        if view.relics != earlier.relics or view.tools.keys() != earlier.tools.keys():
            self._take_stock()

    @property
    def unproved(self) -> Mask:
        return self.prover.knowledge.undecided & self.board.hidden

    @property
    def safe_left(self) -> int:
        return self.board.hidden.bit_count() - sum(self.board.mines_left())

    def terrain(self) -> Terrain:
        free = self.board.opened | self.visit.paved
        return Terrain.of(self.grid, free, self.prover.safe, self.unproved, self._tolls)

    def undug(self, cells: Mask) -> Mask:
        """Those of the cells that may still have to be dug."""
        return cells & self.board.hidden & ~self.prover.mines

    def reactions(self, trigger: Trigger) -> Iterator[tuple[Source, Reaction]]:
        """Those in play that answer the trigger and are not used up."""
        for source, number, reaction in self._reactions[trigger]:
            if uses_left(self.view, source, number, reaction) != 0:
                yield source, reaction

    def dig_tide(self, seen: Reading, modifiers: Iterable[Modifier]) -> int:
        """The cost of a dig under those modifiers alone."""
        added, factor = self.view.content.voyage.stats[Stat.DIG_COST], 1.0
        for modifier in modifiers:
            if seen.holds(modifier.conditions):
                added, factor = added + seen.amount(modifier.add), factor * modifier.multiply
        return max(0, floor(added * factor + 0.5))

    def _take_stock(self) -> None:
        self._reactions: defaultdict[Trigger, list[tuple[Source, int, Reaction]]] = defaultdict(
            list
        )
        self.dig_modifiers: list[Modifier] = []
        for source, entry in in_play(self.view):
            self.dig_modifiers += (m for m in entry.modifiers if m.stat is Stat.DIG_COST)
            for number, reaction in enumerate(entry.reactions):
                self._reactions[reaction.on].append((source, number, reaction))
        # A way is planned by the costs that depend on the place and not on the moment.
        fixed = [m for m in self.dig_modifiers if all(map(_is_fixed, m.conditions))]
        self._tolls: defaultdict[int, Mask] = defaultdict(int)
        for cell in self.grid.cells(self.board.hidden):
            self._tolls[self.dig_tide(reading(self.view, Moment(cell)), fixed)] |= self.grid.bit(
                cell
            )


def _is_fixed(condition: AnyCondition) -> bool:
    match condition:
        case CellIs():
            return condition.ground in _FIXED_GROUND
        case Number():
            return condition.of is Measure.DISTANCE
        case _:
            return isinstance(condition, GoalIs)
