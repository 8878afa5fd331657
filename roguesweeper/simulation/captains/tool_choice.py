"""Where a tool would do most good, and whether that is worth a charge."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import combinations

from roguesweeper.campaign import ground
from roguesweeper.campaign.actions import UseTool
from roguesweeper.campaign.ashore import tools
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.selectors import regions, union
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.grid import Cell, Mask, indices
from roguesweeper.foes.fleet import Fleet
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.packs.vocabulary.effects import ground as words
from roguesweeper.simulation.captains import clue_chances, rates, rehearsal
from roguesweeper.simulation.captains.distances import Way
from roguesweeper.simulation.captains.gunnery import Gunnery
from roguesweeper.simulation.captains.island_knowledge import IslandKnowledge
from roguesweeper.simulation.captains.move_value import MoveValue
from roguesweeper.solver.geometry import nearest, within

_TELLS: dict[type[AnyEffect], tuple[float, bool]] = {
    words.Uncover: (1, True),
    words.Sound: (1, False),
    words.Survey: (0.15, False),
    words.FindMines: (1, False),
    words.OpenSafe: (0.5, True),
}
"""A rehearsal skips the effects that need the truth. For each: how much it tells of its cells,
and whether it opens them."""
_MOST_AIMS = 10
_DIGS_A_CELL = 0.3
"""Saved by learning what lies in one unproved cell beside the open ground."""
_LEAST_GAIN = 0.05


class ToolChoice:
    """Judges the tools for one move. `replan` gives the worth of the foes in another view."""

    def __init__(
        self,
        known: IslandKnowledge,
        moves: MoveValue,
        gunnery: Gunnery,
        way: Way | None,
        tide_rate: float,
        replan: Callable[[VoyageView], float],
    ) -> None:
        self._known, self._view, self._moves, self._gunnery = known, known.view, moves, gunnery
        self._way, self._tide_rate, self._replan = way, tide_rate, replan
        self._fights: dict[tuple[Fleet, Mask], float] = {}

    def best_use(self, patience: float) -> UseTool | None:
        """`patience` is 1 while the whole island lies ahead, and 0 at the last chance."""
        best, best_gain = None, _LEAST_GAIN
        for tool, charges in self._view.tools.items():
            aims = self._aims(tool) if charges else []
            worths = {cell: self._by_the_truth(tool, cell) for cell in aims}
            aims.sort(key=worths.__getitem__, reverse=True)
            aims = [cell for cell in aims if not tools.obstacle(self._view, tool, cell)]
            for cell in aims[:1] if any(worths.values()) else aims:
                gain = worths[cell] + self._rehearsed(tool, cell) - self._reserve(tool, patience)
                if gain > best_gain:
                    best, best_gain = UseTool(tool, cell), gain
        return best

    def _reserve(self, tool: str, patience: float) -> float:
        """What the charge would fetch if it were kept."""
        view, refill = self._view, self._view.content.tools[tool].refill
        is_last_call = view.at_boss and (refill != "never" or view.sea + 1 == len(view.charts))
        if (
            is_last_call
            or refill == "island"
            or (refill == "port" and rates.port_before_boss(view))
        ):
            return patience * rates.DIGS_A_CHARGE * self._tide_rate / view.tools[tool]
        return rates.DIGS_A_CHARGE * rates.boss_tide_rate(view)

    def _aims(self, tool: str) -> list[Cell]:
        """The cells worth a look: by the foes and the chests, on the way, and at the hottest."""
        known, grid = self._known, self._known.grid
        allowed, heat = tools.aimable(self._view, tool), self._gunnery.heat
        hottest = sorted(heat, key=lambda index: -heat[index] * known.risks[index])[:3]
        foes = [foe.cell for foe in known.visit.fleet.on_board]
        sights = [grid.mask([it] if it in grid else known.board.neighbours(it)) for it in foes]
        sights += [1 << index for index in (*indices(ground.waiting_chests(self._view)), *hottest)]
        if self._way:
            barred = self._way.outward.nearest(self._way.cells & known.unproved)
            sights += [barred, self._way.cells & within(grid, barred, 1) & ~barred]
        chains = sorted(self._gunnery.chains, key=int.bit_count)[-3:]
        sights += [grid.grow(one) & grid.grow(other) for one, other in combinations(chains, 2)]
        sights.append(known.rings[0] or allowed)
        cells = [
            it[len(it) // 2]
            for sight in sights
            if (it := grid.cells(nearest(grid, sight, allowed)))
        ]
        return list(dict.fromkeys(reversed(cells)))[:_MOST_AIMS]

    def _rehearsed(self, tool: str, cell: Cell) -> float:
        known, moves = self._known, self._moves
        after = moves.rehearsed(partial(rehearsal.use_tool, tool=tool, cell=cell))
        gain, visit = moves.gain_to(replace(after, tools=self._view.tools)), after.ashore().visit
        if known.visit.storm:
            gain = gain._replace(haul=0, wind=0)
        worth = moves.worth(gain, self._tide_rate)
        if (fight := (visit.fleet, visit.fuses)) != (known.visit.fleet, known.visit.fuses):
            if fight not in self._fights:
                self._fights[fight] = self._replan(after) - self._gunnery.worth
            worth += self._fights[fight]
        if moored := visit.moorings & ~known.visit.moorings:
            reached = known.grid.grow(known.grid.flood(moored, moored | known.board.opened))
            chests = (it for it in visit.waiting_chests if known.grid.bit(it.cell) & reached)
            worth += sum(moves.worth(moves.chest(chest)) for chest in chests) * bool(visit.tide) / 2
        return worth

    def _by_the_truth(self, tool: str, cell: Cell) -> float:
        """What the effects that a rehearsal skips should be worth there."""
        known, moves, heat, worth = self._known, self._moves, self._gunnery.heat, 0.0
        for effect in self._view.content.tools[tool].do:
            if type(effect) not in _TELLS:
                continue
            (told, opens), cells = _TELLS[type(effect)], self._cells(tool, cell, effect)
            learnt = cells & known.unproved
            worth += told * sum(heat.get(it, 0) * known.risks[it] for it in indices(learnt)) / 2
            worth += told * (learnt & known.rings[0]).bit_count() * _DIGS_A_CELL * self._tide_rate
            worth -= told * clue_chances.spoiled(known, cells) * moves.insight_rate
            if opens and (cells := cells & known.board.hidden & ~known.mines):
                safe = cells.bit_count() - learnt.bit_count() * known.density
                worth += safe * moves.cell_rate * (not known.visit.storm)
                worth += self._way.saving(cells) * self._tide_rate if self._way else 0
        return worth

    def _cells(self, tool: str, cell: Cell, effect: AnyEffect) -> Mask:
        known, grid = self._known, self._known.grid
        if not isinstance(effect, words.FindMines | words.OpenSafe):
            return tools.footprint(self._view, tool, cell)
        near = union(regions(effect.near, self._view, Moment(cell, tool=tool), effect.near.reach))
        return grid.mask(grid.cells(within(grid, near, 1) & known.board.hidden)[: effect.count + 1])
