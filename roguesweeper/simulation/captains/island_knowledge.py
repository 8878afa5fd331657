"""What a captain knows of the current island, worked out from the view."""

from collections import defaultdict
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from roguesweeper.campaign.ashore.blasts import chain_rules
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.clues import Display
from roguesweeper.engine.grid import Mask, indices
from roguesweeper.engine.random import Rng
from roguesweeper.foes.fleet import NO_FOES
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import rehearsal
from roguesweeper.simulation.captains.distances import Terrain
from roguesweeper.simulation.captains.styles import Style
from roguesweeper.solver.geometry import ripples
from roguesweeper.solver.grading.credit import as_narrowing
from roguesweeper.solver.grading.grades import Lead
from roguesweeper.solver.prover import Prover


class Need(NamedTuple):
    """About how many of a clue's unproved neighbours are mines. It guides, and proves nothing."""

    mines: int
    cells: Mask


class IslandKnowledge:
    """As of one move. `earlier` is that of a previous move on the same board."""

    def __init__(self, view: VoyageView, style: Style, earlier: "IslandKnowledge | None") -> None:
        self.view = view
        self.visit, self.board = view.ashore()
        self.grid = self.board.grid
        self._tolls: dict[int, Mask] = earlier._tolls if earlier else _tolls(view)
        self._plain: Prover = earlier._plain if earlier else Prover(self.board)
        insights = self.visit.score.insights
        self._plain.see(self.board)
        self._plain.learn(as_narrowing(insights.credit))
        self._plain.settle(1)
        self.plain = self._plain.safe & ~insights.cells
        """The cells whose digs would be plain."""
        self.leads = [it for it in insights.waiting if not self.plain or self._notices(it, style)]
        self.prover = self._plain.copy()
        for lead in self.leads:
            self.prover.learn(as_narrowing(lead.insight.credit))
        self.prover.settle(1)
        if self.safe_left:
            self.prover.find_safe()
        self.unproved = self.prover.knowledge.undecided & self.board.hidden
        self.mines = self.prover.mines | self.board.live | chain_rules(view).loaded
        """Those that are proved, and can still be fired."""
        led = sum(lead.cells for lead in self.leads)
        self.safe = (self.plain | led) & self.prover.safe or self.prover.safe
        """The cells that it would dig."""

    def _notices(self, lead: Lead, style: Style) -> bool:
        if style.noticed_percent in (0, 100):
            return bool(style.noticed_percent)
        rng = Rng.of(self.view.seed, "notice", self.visit.landing[0], lead.insight.clues)
        return lead.insight.depth == 1 and rng.chance(style.noticed_percent)

    @property
    def safe_left(self) -> int:
        return self.board.hidden.bit_count() - sum(self.board.mines_left())

    @cached_property
    def density(self) -> float:
        """The share of the unproved cells that are mines."""
        unplaced = sum(self.board.mines_left()) - self.prover.mines.bit_count()
        return min(0.9, max(0.1, unplaced / max(1, self.unproved.bit_count())))

    @cached_property
    def needs(self) -> list[Need]:
        """As if every mine were plain."""
        grid, found = self.grid, []
        edge, mines = grid.grow(self.unproved), self.mines | self.board.uncovered
        for clue, cells in self.board.clues.items():
            for index in indices(cells & edge) if clue.display is Display.EXACT else ():
                around = grid.grow(1 << index)
                if (size := (around & self.unproved).bit_count()) > 1:
                    left = clue.value - (around & mines).bit_count()
                    found.append(Need(max(1, min(size - 1, left)), around & self.unproved))
        return list(dict.fromkeys(found))

    @cached_property
    def risks(self) -> dict[int, float]:
        """About how likely each unproved cell is to be a mine, by its index."""
        risks = dict.fromkeys(indices(self.unproved), self.density)
        for mines, cells in [(it.mines, list(indices(it.cells))) for it in self.needs] * 2:
            scale = mines / sum([risks[index] for index in cells])
            for index in cells:
                risks[index] = min(0.95, risks[index] * scale)
        return risks

    @cached_property
    def rings(self) -> list[Mask]:
        """The unproved cells within one step of proved safe ground, within two, and so on."""
        reached, rings = self.board.opened | self.safe, []
        for ring in islice(ripples(self.grid, reached), 1, None):
            reached |= ring
            rings.append(reached & self.unproved)
        return rings or [0]

    @cached_property
    def terrain(self) -> Terrain:
        free = self.board.opened | self.board.craters | self.visit.paved
        unsure = (self.unproved | self.mines) & ~free
        return Terrain.of(self.grid, free, self.prover.safe, unsure, self._tolls)

    def undug(self, cells: Mask) -> Mask:
        """Those of the cells that may still have to be dug."""
        return cells & self.board.hidden & ~self.prover.mines


def _tolls(view: VoyageView) -> dict[int, Mask]:
    """The land, by what a dig costs there. A way is planned by the costs as they are on landing."""
    grid = view.ashore().board.grid
    calm = rehearsal.rehearsed(view, lambda turn: turn.update_visit(fleet=NO_FOES))
    if Stat.DIG_COST not in rehearsal.modified_stats(calm):
        return {value(calm, Stat.DIG_COST): grid.land}
    tolls: defaultdict[int, Mask] = defaultdict(int)
    for cell in grid.cells(grid.land):
        tolls[value(calm, Stat.DIG_COST, moment=Moment(cell))] |= grid.bit(cell)
    return tolls
