"""Where a tool would do most good, and whether that is worth a charge."""

from roguesweeper.campaign import ground, racks
from roguesweeper.campaign.actions import UseTool
from roguesweeper.campaign.ashore import tools
from roguesweeper.campaign.ashore.costs import storm_countdown
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.selectors import regions, union
from roguesweeper.campaign.powers.stats import value
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.packs.vocabulary import effects as words
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.packs.vocabulary.word import Fact
from roguesweeper.simulation.captains import rates
from roguesweeper.simulation.captains.appraisal import digs_saved
from roguesweeper.simulation.captains.errands import Errand, Prizes
from roguesweeper.simulation.captains.lookout import Lookout
from roguesweeper.simulation.captains.purser import Purser
from roguesweeper.simulation.captains.ways import PACES_A_TIDE, Way
from roguesweeper.solver.geometry import within

_MOST_AIMS = 40
_PATIENCE = 0.6
"""The share of its usual worth that a charge must fetch while a better chance may still come."""


class Gunner:
    """Judges the tools for one move. `way` is None when there is nothing left to dig for."""

    def __init__(
        self,
        lookout: Lookout,
        purser: Purser,
        errand: Errand | None,
        way: Way | None,
        tide_rate: float,
    ) -> None:
        self._lookout, self._purser, self._view = lookout, purser, lookout.view
        self._errand, self._way, self._tide_rate = errand, way, tide_rate
        self._prizes = Prizes(lookout, purser)
        self._ahead = way.cells(detour=1) if way else 0
        self._doubts = self._ahead & lookout.unproved
        self._obstacle = way.outward.nearest(self._doubts) if way else 0

    def best_use(self, urgent: bool) -> UseTool | None:
        best, best_gain = None, 0.0
        for tool, charges in self._view.tools.items():
            if charges:
                reserve = self._reserve(tool, urgent) - self._prizes.answers(
                    Trigger.TOOL, Moment(self._lookout.visit.landing, tool=tool)
                )
                for cell in self._aims(tool):
                    gain = self._worth(tool, cell) - max(1, reserve)
                    if gain > best_gain and not tools.obstacle(self._view, tool, cell):
                        best, best_gain = UseTool(tool, cell), gain
        return best

    def _reserve(self, tool: str, urgent: bool) -> float:
        """What the charge would fetch if it were kept."""
        view, entry = self._view, self._view.content.tools[tool]
        usual = sum(
            digs_saved(e)
            for e in entry.do
            if e.needs() and not isinstance(e, words.Haul | words.Moor)
        )
        soon = 0 if urgent else _PATIENCE * usual * self._tide_rate
        if view.at_boss and not self._lookout.visit.goal_met:
            return soon
        refilled = entry.refill == "island" or (entry.refill == "sea" and view.at_boss)
        refilled |= entry.refill == "port" and (view.at_boss or rates.port_before_boss(view))
        if refilled or self._recharges_soon(tool):
            return soon
        return usual * rates.boss_tide_rate(view)

    def _recharges_soon(self, tool: str) -> bool:
        """Whether the tool is full, with something aboard that would fill it again."""
        family = self._view.content.tools[tool].family
        return not racks.missing_charges(self._view, tool) and any(
            isinstance(effect, words.Recharge) and effect.family in (None, family)
            for trigger in (Trigger.DIG, Trigger.CHEST, Trigger.GOAL, Trigger.LAND, Trigger.SAIL)
            for source, reaction in self._lookout.reactions(trigger)
            if source.table != "tools" or source.id == tool
            for effect in reaction.do
        )

    def _aims(self, tool: str) -> list[Cell]:
        grid, allowed = self._lookout.grid, tools.aimable(self._view, tool)
        effects = self._view.content.tools[tool].do
        if not any(Fact.CELL in effect.needs() for effect in effects):
            return grid.cells(allowed)[:1]
        if any(isinstance(effect, words.Haul | words.Moor) for effect in effects):
            return grid.cells(allowed & within(grid, ground.waiting_chests(self._view), 3))
        near = within(grid, self._obstacle, 2) | self._ahead
        cells = grid.cells(allowed & near or allowed & grid.grow(near) or allowed * bool(near))
        return cells[:: len(cells) // _MOST_AIMS + 1]

    def _worth(self, tool: str, cell: Cell) -> float:
        worth, opened = 0.0, 0
        for effect in self._view.content.tools[tool].do:
            cells = self._touched(tool, cell, effect)
            match effect:
                case words.Uncover():
                    opened |= cells & ~self._lookout.prover.mines & ~self._lookout.board.uncovered
                    worth += self._insight(cells) * self._tide_rate
                case words.Pave():
                    opened |= cells & ~self._lookout.unproved | cells & opened
                case words.Sound():
                    worth += (
                        self._insight(cells) + (cells & self._doubts).bit_count() / 4
                    ) * self._tide_rate
                case words.Survey() | words.FindMines() | words.OpenSafe():
                    nearby = (
                        self._lookout.grid.grow(cells)
                        if not isinstance(effect, words.Survey)
                        else cells
                    )
                    worth += digs_saved(effect) * self._tide_rate * bool(nearby & self._obstacle)
                case words.Haul() | words.Moor():
                    worth += self._haul(effect, cells)
                case words.GainTide() | words.Calm():
                    worth += self._respite(effect)
                case _:
                    worth += self._purser.effects([effect])
        return worth + self._shortcut(opened) * self._tide_rate

    def _touched(self, tool: str, cell: Cell, effect: AnyEffect) -> Mask:
        moment = Moment(cell, tool=tool)
        if isinstance(effect, words.Aimed):
            reach = effect.cells.reach
            if effect.cells.can_widen:
                reach = value(self._view, Stat.TOOL_REACH, reach, moment)
            return union(regions(effect.cells, self._view, moment, reach))
        if isinstance(effect, words.FindMines | words.OpenSafe):
            return union(regions(effect.near, self._view, moment, effect.near.reach))
        return self._lookout.grid.bit(cell)

    def _insight(self, cells: Mask) -> float:
        """The digs saved by learning what those cells hold, chiefly where the way is barred."""
        learnt = cells & self._lookout.unproved
        return (
            1.5 * bool(learnt & self._obstacle) + learnt.bit_count() / 20
            if learnt & self._ahead
            else 0
        )

    def _shortcut(self, opened: Mask) -> float:
        """The tide saved if those cells were open ground."""
        if not (opened and self._way and self._errand):
            return 0
        grid = self._lookout.grid
        if not self._errand.joins:
            needed = opened & self._errand.targets
            return needed.bit_count() + self._way.saving(opened) / PACES_A_TIDE
        # Only a connected stretch makes a shortcut.
        first = self._way.outward.nearest(grid.grow(opened))
        return self._way.saving(grid.flood(grid.grow(first), opened)) / PACES_A_TIDE

    def _haul(self, effect: words.Haul | words.Moor, cells: Mask) -> float:
        """Chests wait until the goal is met, when it is clear which are out of reach."""
        lookout = self._lookout
        if not lookout.visit.goal_met:
            return 0
        if isinstance(effect, words.Moor):
            cells = lookout.grid.flood(cells, lookout.board.opened)
        chests = [c for c in lookout.visit.waiting_chests if cells & lookout.grid.bit(c.cell)]
        return sum(map(self._prizes.chest, chests)) if self._way is None else 0

    def _respite(self, effect: words.GainTide | words.Calm) -> float:
        """Tide can wait until it has run out, and calm until the storm is about to strike."""
        lookout = self._lookout
        if self._way is None:
            return (
                self._purser.effects([effect])
                / rates.SPARE_TIDE
                / 2
                * isinstance(effect, words.GainTide)
            )
        if isinstance(effect, words.Calm):
            return (
                rates.hull_rate(self._view)
                * (storm_countdown(self._view) == 1)
                * lookout.visit.storm
            )
        return (
            self._purser.effects([effect])
            / self._purser.outlook.tide
            * self._tide_rate
            * (lookout.visit.tide <= 1)
        )
