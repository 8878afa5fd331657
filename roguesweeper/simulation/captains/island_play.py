"""Every decision of a captain on one island: dig, use a tool, hoist or sail."""

from statistics import fmean

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.ashore.costs import dig_cost
from roguesweeper.campaign.ashore.departure import departure
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.actions import Dig
from roguesweeper.engine.grid import Mask
from roguesweeper.engine.random import Rng
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import dig_choice, rates, targets
from roguesweeper.simulation.captains.distances import Way
from roguesweeper.simulation.captains.gear_value import GearValue
from roguesweeper.simulation.captains.island_knowledge import IslandKnowledge
from roguesweeper.simulation.captains.island_value import Prizes
from roguesweeper.simulation.captains.styles import Style
from roguesweeper.simulation.captains.targets import Errand
from roguesweeper.simulation.captains.tool_choice import ToolChoice
from roguesweeper.solver.geometry import nearest, pick

_ROUTINE_TIER = 2
"""Deeper deductions are made only when there is no other. They shorten ways by under 1%."""
_STORM_DIGS_SPARED = 2
_DIGS_A_CHARGE = 4


class IslandPlay:
    def __init__(self, view: VoyageView, style: Style, build: str | None, rng: Rng) -> None:
        self._style, self._build, self._rng = style, build, rng
        self._known = IslandKnowledge(view)
        self._gear_value = GearValue(view, style, build)
        self.forced_guesses = 0

    def choose(self, view: VoyageView) -> do.IslandAction:
        if self._style.deserts and not view.at_boss:
            return do.Sail()
        known = self._known
        known.see(view)
        if _standing(view) != _standing(self._gear_value.view):
            self._gear_value = GearValue(view, self._style, self._build)
        if known.visit.can_finish:
            return do.Finish()
        prizes = Prizes(known, self._gear_value)
        if not known.safe_left:
            return self._leave(prizes)

        known.prover.settle(1 if self._style.single_clues else _ROUTINE_TIER)
        safe = known.prover.find_safe()
        if not known.visit.has_tide:
            return self._dig(self._any(safe))
        prices = prizes.dig_prices(safe)
        if errand := prizes.best(thrift=min(1, max(0.25, fmean(prices.values() or [1])))):
            return self._pursue(errand, prizes, prices)
        if not known.visit.goal_met:
            return self._pursue(targets.goal(known), prizes, prices)
        if free := [index for index, price in prices.items() if price <= 0]:
            cell = 1 << min(free, key=prices.__getitem__)
            if not self._costs_hull(cell):
                return self._dig(cell)
        return self._leave(prizes)

    def _leave(self, prizes: Prizes) -> do.IslandAction:
        """Use up what would otherwise go to waste, hoist what pays, then sail."""
        use = ToolChoice(prizes, None, rates.SPARE_TIDE).best_use(urgent=True)
        return use or (do.Hoist() if prizes.should_hoist() else do.Sail())

    def _pursue(self, errand: Errand, prizes: Prizes, prices: dict[int, float]) -> do.IslandAction:
        known = self._known
        way = errand.way(known.terrain())
        cell = dig_choice.best_dig(known, way, prices)
        barred, costs_hull = not cell & way.cells, self._costs_hull(cell)
        pressed = barred or costs_hull or known.visit.tide == 1
        if pressed and (use := self._use_tool(prizes, way, costs_hull)):
            return use
        if costs_hull and self._should_give_up():
            return do.Sail()
        if barred and self._style.gambles:
            cell = dig_choice.best_guess(known, way) or cell
        elif self._rng.chance(self._style.wander_percent):
            stray = self._any(known.prover.safe)
            cell = cell if self._costs_hull(stray) else stray
        return self._dig(cell)

    def _any(self, cells: Mask) -> Mask:
        return cells and pick(cells, self._rng)

    def _costs_hull(self, cell: Mask) -> bool:
        known = self._known
        return bool(cell) and dig_cost(known.view, known.grid.cells(cell)[0]).hull > 0

    def _dig(self, cell: Mask) -> Dig:
        """Dig the cell, unless it is misread; with no cell, guess."""
        known, grid = self._known, self._known.grid
        if not cell:
            self.forced_guesses += 1
            cell = self._any(known.unproved)
        elif self._rng.chance(self._style.misread_percent):
            frontier = grid.grow(known.board.opened) & known.board.hidden
            cell = self._any(nearest(grid, cell, frontier & ~known.prover.safe)) or cell
        return Dig(grid.cells(cell)[0])

    def _use_tool(self, prizes: Prizes, way: Way, costs_hull: bool) -> do.UseTool | None:
        view, visit = self._known.view, self._known.visit
        if not (charges := sum(view.tools.values())):
            return None
        needed = way.tide if visit.goal_met else targets.tide_to_goal(self._known)
        short = costs_hull or needed > visit.tide + _STORM_DIGS_SPARED
        tide_rate = rates.storm_dig_rate(view) if short else rates.SPARE_TIDE
        urgent = costs_hull or needed <= _DIGS_A_CHARGE * charges
        return ToolChoice(prizes, way, tide_rate).best_use(urgent)

    def _should_give_up(self) -> bool:
        """Asked when the next dig costs hull: would the storm take more than sailing does?"""
        known, view = self._known, self._known.view
        if known.visit.goal_met:
            return view.hull == 1
        terms = departure(view)
        if terms.ends_voyage or view.stop is None:
            return False
        waves = 1 + (targets.tide_to_goal(known) - 1) // value(view, Stat.STORM_INTERVAL)
        island = view.stop.template(view.content)
        forgone = island.coins + self._gear_value.effects(island.prize)
        return waves >= view.hull or waves > terms.hull + forgone / rates.hull_rate(view)


def _standing(view: VoyageView) -> tuple[object, ...]:
    """What the worth of things depends on."""
    return view.hull, view.relics, view.tools, view.ashore().visit.goal_met
