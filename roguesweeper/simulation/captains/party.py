"""The landing party: every decision on one island."""

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.ashore.costs import departure, dig_cost
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.actions import Dig
from roguesweeper.engine.grid import Mask, indices
from roguesweeper.engine.random import Rng
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import errands, rates
from roguesweeper.simulation.captains.aiming import Gunner
from roguesweeper.simulation.captains.errands import Errand, Prizes
from roguesweeper.simulation.captains.lookout import Lookout
from roguesweeper.simulation.captains.purser import Purser
from roguesweeper.simulation.captains.styles import Style
from roguesweeper.simulation.captains.ways import PACES_A_TIDE, Way
from roguesweeper.solver.geometry import nearest, pick
from roguesweeper.solver.patterns import need_of

_DETOUR_DIGS = 2.5
"""What it usually takes to prove a way past an unproved cell."""
W = dict(detour=1.0, back=1.0, useless=6.0, tells=1.0, blank=1.0, tier=2, margin=0)


class Party:
    def __init__(self, view: VoyageView, style: Style, build: str | None, rng: Rng) -> None:
        self._style, self._build, self._rng = style, build, rng
        self._lookout = Lookout(view)
        self._purser = Purser(view, style, build)
        self.forced_guesses = 0

    def choose(self, view: VoyageView) -> do.IslandAction:
        lookout = self._lookout
        lookout.see(view)
        if (view.hull, view.relics) != (self._purser.view.hull, self._purser.view.relics):
            self._purser = Purser(view, self._style, self._build)
        visit = lookout.visit
        if self._style.deserts and not view.at_boss:
            return do.Sail()
        if visit.can_finish:
            return do.Finish()
        if not lookout.safe_left:
            return self._leave()
        lookout.prover.find_safe() if self._style.single_clues else lookout.prover.settle(2)
        errand = self._prizes().best() if visit.goal_met else errands.goal(lookout)
        return self._pursue(errand) if errand else self._leave()

    def _prizes(self) -> Prizes:
        return Prizes(self._lookout, self._purser)

    def _leave(self) -> do.IslandAction:
        """Use up what would otherwise go to waste, then sail."""
        return Gunner(self._lookout, self._purser, None, None, 0).best_use(urgent=True) or do.Sail()

    def _pursue(self, errand: Errand) -> do.IslandAction:
        lookout, prover = self._lookout, self._lookout.prover
        if not lookout.visit.has_tide:
            return self._dig(self._any(prover.find_safe()))
        way = errand.way(lookout, lookout.terrain())
        if not prover.safe & (way.cells() if errand.joins else errand.targets):
            before = prover.knowledge.undecided
            if not self._style.single_clues:
                prover.settle(W["tier"])
            prover.find_safe()
            if prover.knowledge.undecided != before:
                return self.choose(lookout.view)
        cell = self._best_dig(errand, way)
        barred = not cell & (way.cells() if errand.joins else errand.targets)
        costs_hull = bool(cell and dig_cost(lookout.view, lookout.grid.cells(cell)[0]).hull)
        if (barred or costs_hull or lookout.visit.tide == 1) and (
            use := self._use_tool(errand, way, costs_hull)
        ):
            return use
        if costs_hull and self._should_give_up():
            return do.Sail()
        if barred and self._style.gambles:
            cell = self._gamble(way) or cell
        elif self._rng.chance(self._style.wander_percent):
            cell = self._any(prover.safe)
        return self._dig(cell)

    def _any(self, cells: Mask) -> Mask:
        return cells and pick(cells, self._rng)

    def _dig(self, cell: Mask) -> Dig:
        lookout, grid = self._lookout, self._lookout.grid
        if not cell:
            self.forced_guesses += 1
            cell = self._any(lookout.unproved)
        elif self._rng.chance(self._style.misread_percent):
            frontier = grid.grow(lookout.board.opened) & lookout.board.hidden
            cell = self._any(nearest(grid, cell, frontier & ~lookout.prover.safe)) or cell
        return Dig(grid.cells(cell)[0])

    def _best_dig(self, errand: Errand, way: Way) -> Mask:
        """The proved cell that does most for the errand at the least cost; 0 if there is none."""
        lookout, grid = self._lookout, self._lookout.grid
        doubts, unproved = way.cells(detour=1) & lookout.unproved, lookout.unproved
        if not errand.joins:
            doubts |= errand.targets & unproved
        mines = lookout.prover.mines | lookout.board.uncovered
        prices = self._prices(lookout.prover.safe)

        def rank(index: int) -> tuple[bool, float]:
            cell, around = 1 << index, grid.grow(1 << index)
            detour = (
                way.detour(cell)
                if errand.joins
                else 0
                if cell & errand.targets
                else way.back.to(cell)
            )
            score = W["detour"] * detour + W["back"] * (way.back.to(cell) if errand.joins else 0)
            score += W["useless"] * (detour > 0 and not around & unproved)
            score -= W["tells"] * bool(around & doubts) + W["blank"] * (not around & mines)
            price = prices.get(index, 1)
            return price > 0, score + 2 * PACES_A_TIDE * price

        return lookout.prover.safe and 1 << min(indices(lookout.prover.safe), key=rank)

    def _prices(self, cells: Mask) -> dict[int, float]:
        """The tide that each dig costs, less what it earns; empty if no power sets them apart."""
        lookout, view = self._lookout, self._lookout.view
        if not lookout.digs_differ:
            return {}
        prizes, prices = self._prizes(), {}
        for index in indices(cells):
            moment = Moment(lookout.grid.cell(index))
            earned = prizes.answers(Trigger.DIG, moment) / self._purser.outlook.tide
            prices[index] = value(view, Stat.DIG_COST, moment=moment) - earned
        return prices

    def _use_tool(self, errand: Errand, way: Way, costs_hull: bool) -> do.UseTool | None:
        lookout, view = self._lookout, self._lookout.view
        if not any(view.tools.values()):
            return None
        needed = (
            way.paces / PACES_A_TIDE if lookout.visit.goal_met else errands.tide_to_goal(lookout)
        )
        short = not lookout.visit.goal_met and needed > lookout.visit.tide + 2
        tide_rate = rates.storm_dig_rate(view) if short or costs_hull else rates.SPARE_TIDE
        urgent = costs_hull or needed <= 3 * sum(view.tools.values())
        return Gunner(lookout, self._purser, errand, way, tide_rate).best_use(urgent)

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

    def _gamble(self, way: Way) -> Mask:
        """An unproved cell on the way, if a hit there would cost less tide than going round."""
        lookout, view = self._lookout, self._lookout.view
        cells = way.outward.nearest(way.cells() & lookout.unproved)
        if view.hull <= 2 or not cells:
            return 0
        needs = [n for c in lookout.prover.clues if (n := need_of(c, lookout.prover.knowledge))]
        density = sum(lookout.board.mines_left()) / lookout.board.hidden.bit_count()

        def risk(index: int) -> float:
            near = (n.mines / n.cells.bit_count() for n in needs if n.cells >> index & 1)
            return max(near, default=density)

        index = min(indices(cells), key=risk)
        lost = 1 + view.content.voyage.stats[Stat.HIT_TIDE]
        return 1 << index if risk(index) * lost < (1 - risk(index)) * _DETOUR_DIGS else 0
