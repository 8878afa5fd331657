"""The landing party: every decision on one island."""

from statistics import fmean

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.ashore.costs import departure, dig_cost
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.actions import Dig
from roguesweeper.engine.grid import Mask
from roguesweeper.engine.random import Rng
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import errands, rates, spade
from roguesweeper.simulation.captains.errands import Errand
from roguesweeper.simulation.captains.gunner import Gunner
from roguesweeper.simulation.captains.lookout import Lookout
from roguesweeper.simulation.captains.prizes import Prizes
from roguesweeper.simulation.captains.purser import Purser
from roguesweeper.simulation.captains.styles import Style
from roguesweeper.simulation.captains.ways import Way
from roguesweeper.solver.geometry import nearest, pick

_ROUTINE_TIER = 2
"""Deeper deductions are made only when there is no other. They shorten ways by under 1%."""
_STORM_DIGS_SPARED = 2
_DIGS_A_CHARGE = 4


class Party:
    def __init__(self, view: VoyageView, style: Style, build: str | None, rng: Rng) -> None:
        self._style, self._build, self._rng = style, build, rng
        self._lookout = Lookout(view)
        self._purser = Purser(view, style, build)
        self.forced_guesses = 0

    def choose(self, view: VoyageView) -> do.IslandAction:
        if self._style.deserts and not view.at_boss:
            return do.Sail()
        lookout = self._lookout
        lookout.see(view)
        if _standing(view) != _standing(self._purser.view):
            self._purser = Purser(view, self._style, self._build)
        if lookout.visit.can_finish:
            return do.Finish()
        prizes = Prizes(lookout, self._purser)
        if not lookout.safe_left:
            return self._leave(prizes)

        lookout.prover.settle(1 if self._style.single_clues else _ROUTINE_TIER)
        safe = lookout.prover.find_safe()
        if not lookout.visit.has_tide:
            return self._dig(self._any(safe))
        prices = prizes.dig_prices(safe)
        if errand := prizes.best(thrift=min(1, max(0.25, fmean(prices.values() or [1])))):
            return self._pursue(errand, prizes, prices)
        if not lookout.visit.goal_met:
            return self._pursue(errands.goal(lookout), prizes, prices)
        if free := [index for index, price in prices.items() if price <= 0]:
            cell = 1 << min(free, key=prices.__getitem__)
            if not self._costs_hull(cell):
                return self._dig(cell)
        return self._leave(prizes)

    def _leave(self, prizes: Prizes) -> do.IslandAction:
        """Use up what would otherwise go to waste, hoist what pays, then sail."""
        use = Gunner(prizes, None, rates.SPARE_TIDE).best_use(urgent=True)
        return use or (do.Hoist() if prizes.should_hoist() else do.Sail())

    def _pursue(self, errand: Errand, prizes: Prizes, prices: dict[int, float]) -> do.IslandAction:
        lookout = self._lookout
        way = errand.way(lookout.terrain())
        cell = spade.best_dig(lookout, way, prices)
        barred, costs_hull = not cell & way.cells, self._costs_hull(cell)
        pressed = barred or costs_hull or lookout.visit.tide == 1
        if pressed and (use := self._use_tool(prizes, way, costs_hull)):
            return use
        if costs_hull and self._should_give_up():
            return do.Sail()
        if barred and self._style.gambles:
            cell = spade.best_guess(lookout, way) or cell
        elif self._rng.chance(self._style.wander_percent):
            stray = self._any(lookout.prover.safe)
            cell = cell if self._costs_hull(stray) else stray
        return self._dig(cell)

    def _any(self, cells: Mask) -> Mask:
        return cells and pick(cells, self._rng)

    def _costs_hull(self, cell: Mask) -> bool:
        lookout = self._lookout
        return bool(cell) and dig_cost(lookout.view, lookout.grid.cells(cell)[0]).hull > 0

    def _dig(self, cell: Mask) -> Dig:
        """Dig the cell, unless it is misread; with no cell, guess."""
        lookout, grid = self._lookout, self._lookout.grid
        if not cell:
            self.forced_guesses += 1
            cell = self._any(lookout.unproved)
        elif self._rng.chance(self._style.misread_percent):
            frontier = grid.grow(lookout.board.opened) & lookout.board.hidden
            cell = self._any(nearest(grid, cell, frontier & ~lookout.prover.safe)) or cell
        return Dig(grid.cells(cell)[0])

    def _use_tool(self, prizes: Prizes, way: Way, costs_hull: bool) -> do.UseTool | None:
        view, visit = self._lookout.view, self._lookout.visit
        if not (charges := sum(view.tools.values())):
            return None
        needed = way.tide if visit.goal_met else errands.tide_to_goal(self._lookout)
        short = costs_hull or needed > visit.tide + _STORM_DIGS_SPARED
        tide_rate = rates.storm_dig_rate(view) if short else rates.SPARE_TIDE
        urgent = costs_hull or needed <= _DIGS_A_CHARGE * charges
        return Gunner(prizes, way, tide_rate).best_use(urgent)

    def _should_give_up(self) -> bool:
        """Asked when the next dig costs hull: would the storm take more than sailing does?"""
        lookout, view = self._lookout, self._lookout.view
        if lookout.visit.goal_met:
            return view.hull == 1
        terms = departure(view)
        if terms.ends_voyage or view.stop is None:
            return False
        waves = 1 + (errands.tide_to_goal(lookout) - 1) // value(view, Stat.STORM_INTERVAL)
        island = view.stop.template(view.content)
        forgone = island.coins + self._purser.effects(island.prize)
        return waves >= view.hull or waves > terms.hull + forgone / rates.hull_rate(view)


def _standing(view: VoyageView) -> tuple[object, ...]:
    """What the worth of things depends on."""
    return view.hull, view.relics, view.tools, view.ashore()[0].goal_met
