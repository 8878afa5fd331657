"""What a captain knows of the island underfoot, worked out from the view."""

from collections import defaultdict
from collections.abc import Iterator

from roguesweeper.campaign import ground
from roguesweeper.campaign.events import Source
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.reactions import uses_left
from roguesweeper.campaign.powers.sources import in_play
from roguesweeper.campaign.powers.stats import reading
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.grid import Mask
from roguesweeper.packs.vocabulary.amounts import Measure
from roguesweeper.packs.vocabulary.conditions import AnyCondition, CellIs, GoalIs, Ground, Number
from roguesweeper.packs.vocabulary.reactions import Reaction, Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.packs.vocabulary.word import Fact
from roguesweeper.simulation.captains.ways import Terrain
from roguesweeper.solver.prover import Prover

_FIXED_GROUND = (Ground.COAST, Ground.INLAND, Ground.MARKED, Ground.BY_CHEST)


class Lookout:
    def __init__(self, view: VoyageView) -> None:
        self.view = view
        self.visit, self.board = view.ashore()
        self.grid = self.board.grid
        self.prover = Prover(self.board)
        self._tolls = _tolls(view)

    def see(self, view: VoyageView) -> None:
        self.view = view
        self.visit, self.board = view.ashore()
        self.prover.see(self.board)

    @property
    def unproved(self) -> Mask:
        return self.prover.knowledge.undecided & self.board.hidden

    @property
    def safe_left(self) -> int:
        return self.board.hidden.bit_count() - sum(self.board.mines_left())

    @property
    def digs_differ(self) -> bool:
        """Whether some power in play cares which cell is dug."""
        return any(
            Fact.CELL in word.needs() and Fact.OUTCOME not in word.needs()
            for _, entry in in_play(self.view)
            for power in (
                *(m for m in entry.modifiers if m.stat is Stat.DIG_COST),
                *(r for r in entry.reactions if r.on is Trigger.DIG),
            )
            for word in power.conditions
        )

    def terrain(self) -> Terrain:
        free = self.board.opened | self.visit.paved
        return Terrain.of(self.grid, free, self.prover.safe, self.unproved, self._tolls)

    def home(self, *, moorings: bool) -> Mask:
        return ground.joined(self.view, moorings=moorings)

    def ring(self, mines: Mask) -> Mask:
        """The cells round the mines that may still have to be dug."""
        return self.grid.grow(mines) & self.board.hidden & ~self.prover.mines

    def reactions(self, trigger: Trigger) -> Iterator[tuple[Source, Reaction]]:
        """Those in play that answer the trigger and are not used up."""
        for source, entry in in_play(self.view):
            for number, reaction in enumerate(entry.reactions):
                if reaction.on is trigger and uses_left(self.view, source, number, reaction) != 0:
                    yield source, reaction


def _tolls(view: VoyageView) -> dict[int, Mask]:
    """The land by the cost of a dig, as far as that depends on the place and not on the moment."""
    grid = view.ashore()[1].grid
    usual = view.content.voyage.stats[Stat.DIG_COST]
    fixed = [
        modifier
        for _, entry in in_play(view)
        for modifier in entry.modifiers
        if modifier.stat is Stat.DIG_COST and all(map(_is_fixed, modifier.conditions))
    ]
    if not fixed:
        return {usual: grid.land}
    tolls: defaultdict[int, Mask] = defaultdict(int)
    for cell in grid.cells(grid.land):
        seen, added, factor = reading(view, Moment(cell)), usual, 1.0
        for modifier in fixed:
            if seen.holds(modifier.conditions):
                added, factor = added + seen.amount(modifier.add), factor * modifier.multiply
        tolls[max(0, min(9, round(added * factor)))] |= grid.bit(cell)
    return tolls


def _is_fixed(condition: AnyCondition) -> bool:
    match condition:
        case CellIs():
            return condition.ground in _FIXED_GROUND
        case Number():
            return condition.of is Measure.DISTANCE
        case _:
            return isinstance(condition, GoalIs)
