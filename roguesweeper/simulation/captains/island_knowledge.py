"""What a captain knows of the current island, worked out from the view."""

from collections import defaultdict
from collections.abc import Iterable
from math import floor

from roguesweeper.campaign.powers.conditions import Situation
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.sources import in_play
from roguesweeper.campaign.powers.stats import situation
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.grid import Mask
from roguesweeper.packs.vocabulary.amounts import Measure
from roguesweeper.packs.vocabulary.conditions import AnyCondition, CellIs, GoalIs, Ground, Number
from roguesweeper.packs.vocabulary.modifiers import Modifier
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains.distances import Terrain
from roguesweeper.solver.grading.grader import Grader
from roguesweeper.solver.patterns import Need, need_of
from roguesweeper.solver.prover import Prover

_FIXED_GROUND = (Ground.COAST, Ground.INLAND, Ground.MARKED, Ground.BY_CHEST)


class IslandKnowledge:
    def __init__(self, view: VoyageView) -> None:
        self.view = view
        self.visit, self.board = view.ashore()
        self.grid = self.board.grid
        self.prover = Prover(self.board)
        self.grader = Grader(self.board, self.visit.score.insights.credit)
        self._take_stock()

    def see(self, view: VoyageView) -> None:
        earlier, self.view = self.view, view
        self.visit, self.board = view.ashore()
        self.prover.see(self.board)
        self.grader.see(self.board)
        if self.visit.score.insights.credit != earlier.ashore().visit.score.insights.credit:
            self.grader.credit(self.visit.score.insights.credit)
        if view.relics != earlier.relics or view.tools.keys() != earlier.tools.keys():
            self._take_stock()

    @property
    def unproved(self) -> Mask:
        return self.prover.knowledge.undecided & self.board.hidden

    @property
    def safe_left(self) -> int:
        return self.board.hidden.bit_count() - sum(self.board.mines_left())

    def needs(self) -> list[Need]:
        """The clues that ask for a plain number of mines among unproved cells."""
        prover = self.prover
        return [need for clue in prover.clues if (need := need_of(clue, prover.knowledge))]

    @property
    def density(self) -> float:
        """The share of the unproved cells that are mines."""
        unplaced = sum(self.board.mines_left()) - self.prover.mines.bit_count()
        return unplaced / max(1, self.unproved.bit_count())

    def terrain(self) -> Terrain:
        free = self.board.opened | self.board.craters | self.visit.paved
        return Terrain.of(self.grid, free, self.prover.safe, self.unproved, self._tolls)

    def undug(self, cells: Mask) -> Mask:
        """Those of the cells that may still have to be dug."""
        return cells & self.board.hidden & ~self.prover.mines

    def _take_stock(self) -> None:
        """A way is planned by the costs that depend on the place and not on the moment."""
        fixed = [
            modifier
            for _, entry in in_play(self.view)
            for modifier in entry.modifiers
            if modifier.stat is Stat.DIG_COST and all(map(_is_fixed, modifier.conditions))
        ]
        self._tolls: defaultdict[int, Mask] = defaultdict(int)
        for cell in self.grid.cells(self.board.hidden):
            self._tolls[_dig_tide(situation(self.view, Moment(cell)), fixed)] |= self.grid.bit(cell)


def _dig_tide(seen: Situation, modifiers: Iterable[Modifier]) -> int:
    """The cost of a dig under those modifiers alone."""
    added, factor = seen.view.content.voyage.start_of(Stat.DIG_COST), 1.0
    for modifier in modifiers:
        if seen.holds(modifier.conditions):
            added, factor = added + seen.amount(modifier.add), factor * modifier.multiply
    return max(0, floor(added * factor + 0.5))


def _is_fixed(condition: AnyCondition) -> bool:
    match condition:
        case CellIs():
            return condition.ground in _FIXED_GROUND
        case Number():
            return condition.of is Measure.DISTANCE
        case _:
            return isinstance(condition, GoalIs)
