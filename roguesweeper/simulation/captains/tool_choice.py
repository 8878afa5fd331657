"""Where a tool would do most good, and whether that is worth a charge."""

from roguesweeper.campaign import ground, racks
from roguesweeper.campaign.actions import UseTool
from roguesweeper.campaign.ashore import tools
from roguesweeper.campaign.ashore.costs import storm_countdown
from roguesweeper.campaign.powers.conditions import Situation
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.selectors import regions, union
from roguesweeper.campaign.powers.stats import situation, value
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.packs.vocabulary.effects.chests import Haul, Moor
from roguesweeper.packs.vocabulary.effects.gear import Recharge
from roguesweeper.packs.vocabulary.effects.ground import (
    FindMines,
    OpenSafe,
    Pave,
    Sound,
    Survey,
    Uncover,
)
from roguesweeper.packs.vocabulary.effects.supplies import Calm, GainTide
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.selectors import Selector
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import rates
from roguesweeper.simulation.captains.distances import Way
from roguesweeper.simulation.captains.island_value import Prizes
from roguesweeper.simulation.captains.typical import cells_opened, digs_saved
from roguesweeper.solver.geometry import within

_MOST_AIMS = 16
_PATIENCE = 0.7
"""The share of its usual worth that a charge must fetch while a better chance may still come."""
_LEAST_GAIN = 0.2
_OBSTACLE_DIGS = 1.5
"""Saved by learning what lies where the way is barred."""
_REGULAR = (
    Trigger.DIG,
    Trigger.PLAIN,
    Trigger.INSIGHT,
    Trigger.CHEST,
    Trigger.GOAL,
    Trigger.LAND,
    Trigger.SAIL,
)


class ToolChoice:
    """Judges the tools for one move. `way` is None when there is nothing left to dig for."""

    def __init__(self, prizes: Prizes, way: Way | None, tide_rate: float) -> None:
        self._prizes, self._way, self._tide_rate = prizes, way, tide_rate
        self._known, self._view = prizes.known, prizes.known.view
        self._unproved = self._known.unproved
        self._mines = self._known.prover.mines | self._known.board.uncovered
        self._ahead = way.cells if way else 0
        self._obstacle = way.outward.nearest(self._ahead & self._unproved) if way else 0

    def best_use(self, urgent: bool) -> UseTool | None:
        """`urgent` says that no better chance will come on this island."""
        best, best_gain = None, _LEAST_GAIN
        for tool, charges in self._view.tools.items():
            worths = {cell: self._worth(tool, cell) for cell in self._aims(tool)} if charges else {}
            if not worths:
                continue
            # What relics add wherever it is aimed is no reason to use it now.
            anywhere = 0 if urgent else min(added for _, added in worths.values())
            reserve = self._reserve(tool, urgent) + anywhere
            for cell, worth in worths.items():
                gain = sum(worth) - reserve
                if gain > best_gain and not tools.obstacle(self._view, tool, cell):
                    best, best_gain = UseTool(tool, cell), gain
        return best

    def _reserve(self, tool: str, urgent: bool) -> float:
        """What the charge would fetch if it were kept."""
        view, entry = self._view, self._view.content.tools[tool]
        usual = sum(map(digs_saved, entry.do))
        last_call = view.at_boss and (
            not self._known.visit.goal_met or view.sea + 1 == len(view.charts)
        )
        refilled = {
            "island": True,
            "port": view.at_boss or rates.port_before_boss(view),
            "sea": view.at_boss,
        }.get(entry.refill, False)
        if last_call or refilled or self._recharges_soon(tool):
            return 0 if urgent else _PATIENCE * usual * self._tide_rate
        return usual * rates.boss_tide_rate(view)

    def _recharges_soon(self, tool: str) -> bool:
        """Whether the tool is full, with something aboard that would fill it again."""
        family = self._view.content.tools[tool].family
        return any(
            isinstance(effect, Recharge) and effect.family in (None, family)
            for trigger in _REGULAR
            for answer in self._prizes.moves.rig.answers.get(trigger, ())
            if answer.tool in ("", tool)
            for effect in answer.reaction.do
        ) and not racks.missing_charges(self._view, tool)

    def _aims(self, tool: str) -> list[Cell]:
        """The cells worth a look: by the chests or by the way, as the tool calls for."""
        grid, allowed = self._known.grid, tools.aimable(self._view, tool)
        if any(isinstance(e, Haul | Moor) for e in self._view.content.tools[tool].do):
            near = within(grid, ground.waiting_chests(self._view), 3)
            return grid.cells(allowed & near) if self._known.visit.goal_met else []
        near = within(grid, self._obstacle, 2) | self._ahead
        cells = grid.cells(allowed & near or allowed & grid.grow(self._unproved) or allowed)
        return cells[:: len(cells) // _MOST_AIMS + 1]

    def _worth(self, tool: str, cell: Cell) -> tuple[float, float]:
        """Of what the tool does to the board there, and of all else that follows."""
        seen, moves = situation(self._view, Moment(cell, tool=tool)), self._prizes.moves
        coins, digs, opened, passable, others = 0.0, 0.0, 0.0, 0, []
        for effect in self._view.content.tools[tool].do:
            match effect:
                case Uncover():
                    cells = self._cells(effect.cells, seen)
                    passable |= cells & self._known.board.hidden & ~self._mines
                    digs += self._news(cells)
                case Pave():
                    passable |= self._cells(effect.cells, seen) & self._mines
                case Sound():
                    digs += self._news(self._cells(effect.cells, seen))
                case Survey():
                    cells = self._cells(effect.cells, seen)
                    digs += digs_saved(effect) * bool(cells & self._obstacle)
                case FindMines() | OpenSafe():
                    cells = self._known.grid.grow(self._cells(effect.near, seen))
                    digs += digs_saved(effect) * bool(cells & self._obstacle)
                    opened += min(cells_opened(effect), self._known.safe_left)
                case Haul():
                    coins += self._haul(self._cells(effect.cells, seen))
                case Moor():
                    coins += self._haul(self._moored(cell))
                case GainTide() | Calm() if self._can_wait(effect):
                    pass
                case _:
                    others.append(effect)
        if passable and self._way:
            digs += self._way.saving(passable)
        opened += (passable & self._known.prover.safe).bit_count()
        opened += (passable & self._unproved).bit_count() * (1 - self._known.density)
        coins += opened * moves.worth(moves.usual_cell) + digs * self._tide_rate
        return coins, moves.worth(moves.tool_use(others, seen), self._tide_rate)

    def _cells(self, selector: Selector, seen: Situation) -> Mask:
        reach = selector.reach
        if selector.can_widen:
            reach = value(self._view, Stat.TOOL_REACH, reach, seen.moment)
        return union(regions(selector, self._view, seen.moment, reach))

    def _news(self, cells: Mask) -> float:
        """The digs saved by learning what those cells hold."""
        learnt = cells & self._unproved
        on_the_way = (learnt & self._ahead).bit_count()
        return _OBSTACLE_DIGS * bool(learnt & self._obstacle) + min(4, on_the_way) / 4

    def _moored(self, cell: Cell) -> Mask:
        """The cells that one more dig would join to a landing there."""
        grid, mooring = self._known.grid, self._known.grid.bit(cell)
        return grid.grow(grid.flood(mooring, mooring | self._known.board.opened))

    def _haul(self, cells: Mask) -> float:
        """A chest that could still be dug for is worth only the digs that hauling it saves."""
        worth = 0.0
        for chest in self._known.visit.waiting_chests:
            if cells & self._known.grid.bit(chest.cell):
                pay = self._prizes.in_hand(chest)
                worth += (
                    min(pay, self._prizes.tide_to(chest) * rates.SPARE_TIDE) if self._way else pay
                )
        return worth

    def _can_wait(self, effect: GainTide | Calm) -> bool:
        """Calm is best just before the storm strikes, and a Sweep has no tide to gain."""
        if isinstance(effect, Calm):
            return not self._way or storm_countdown(self._view) > 1
        return not self._known.visit.has_tide
