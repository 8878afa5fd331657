"""Every decision of a captain on one island: dig, use a tool or sail."""

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.ashore.costs import dig_cost, storm_countdown
from roguesweeper.campaign.ashore.departure import departure
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.actions import Dig
from roguesweeper.engine.grid import Mask
from roguesweeper.engine.random import Rng
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import dig_choice, rates, targets
from roguesweeper.simulation.captains.dig_choice import Option
from roguesweeper.simulation.captains.gear_value import GearValue
from roguesweeper.simulation.captains.insights import Insights
from roguesweeper.simulation.captains.island_knowledge import IslandKnowledge
from roguesweeper.simulation.captains.island_value import Prizes
from roguesweeper.simulation.captains.move_value import Gain, MoveValue
from roguesweeper.simulation.captains.tool_choice import ToolChoice
from roguesweeper.solver.geometry import nearest, pick
from roguesweeper.solver.prover import TOP_TIER

_PAIRS = 2
"""The tier of deductions from two clues."""
_WORK_A_MOVE = 20_000
"""How long a captain looks for a deep insight while there are other digs."""
_DIGS_A_CHARGE = 4
_LAST_DIGS, _TIDE_TO_LINGER = 2, 4
"""With so few digs to the goal and so much tide to spare, the goal can safely be put off."""
_DOUBT = 0.15
"""How far the digs to the goal stray from their estimate, as a share of it."""


class IslandPlay:
    def __init__(self, view: VoyageView, gear_value: GearValue, rng: Rng) -> None:
        self._style, self._gear_value, self._rng = gear_value.style, gear_value, rng
        self._known = IslandKnowledge(view)
        self.forced_guesses = 0

    def choose(self, view: VoyageView) -> do.IslandAction:
        if self._style.deserts and not view.at_boss:
            return do.Sail()
        known = self._known
        known.see(view)
        insights = self._think()
        if known.visit.can_finish and not insights.waiting:
            return do.Finish()
        if known.visit.goal_met:
            return self._linger(insights) or do.Sail()
        return self._make_for_goal(insights) if known.visit.has_tide else self._sweep(insights)

    def _think(self) -> Insights:
        known, prover = self._known, self._known.prover
        wanted = not self._style.single_clues
        grader = known.grader
        prover.settle(_PAIRS if wanted else 1)
        if wanted and not prover.safe & ~grader.plain:
            unlimited, prover.most_work = prover.most_work, prover.work + _WORK_A_MOVE
            while not prover.safe & ~grader.plain and prover.step(TOP_TIER):
                prover.settle(1)
            prover.most_work = unlimited
        if known.safe_left:
            prover.find_safe()
        return Insights(known, wanted)

    def _sweep(self, insights: Insights) -> do.IslandAction:
        known = self._known
        moves = MoveValue(known.view, self._gear_value, known.safe_left / 2)
        best = _best(dig_choice.options(known, insights, moves, None, step_rate=0, tide_rate=0))
        return self._dig(best.cell if best else 0)

    def _make_for_goal(self, insights: Insights) -> do.IslandAction:
        known, view = self._known, self._known.view
        way, needed = targets.way_to_goal(known)
        moves = MoveValue(
            view, self._gear_value, min(known.safe_left, max(needed, known.visit.tide))
        )
        # Tide is worth a dig after the goal, or the storm's toll if the goal should outlast it.
        spare = known.visit.tide + storm_countdown(view) - 1 - needed
        is_in_hand = needed <= _LAST_DIGS and not way.cells & known.unproved
        can_wait = is_in_hand and spare >= _TIDE_TO_LINGER and moves.is_poorer_after_goal
        if can_wait and (action := self._linger(insights, kept=way.cells)):
            return action
        short = rates.chance_over(-spare, 0.5 + _DOUBT * needed)
        idle = max(rates.SPARE_TIDE, moves.worth(moves.usual_dig))
        tide_rate = idle + short * rates.storm_dig_rate(view)
        best = _best(
            dig_choice.options(
                known, insights, moves, way, step_rate=tide_rate, tide_rate=tide_rate
            )
        )
        cell = best.cell if best else 0
        barred, costs_hull = not cell & way.cells, self._costs_hull(cell)
        is_insight = best is not None and best.is_insight
        if costs_hull or (not is_insight and (barred or known.visit.tide == 1)):
            urgent = costs_hull or needed <= _DIGS_A_CHARGE * sum(view.tools.values())
            prizes = Prizes(known, self._gear_value, moves)
            if use := ToolChoice(prizes, way, tide_rate).best_use(urgent):
                return use
        if costs_hull and self._should_give_up(needed):
            return do.Sail()
        if barred and not is_insight and self._style.gambles:
            return self._dig(dig_choice.best_guess(known, way) or cell)
        return self._dig(self._wandered(cell, insights))

    def _linger(self, insights: Insights, kept: Mask = 0) -> Dig | do.UseTool | None:
        """Dig on while it pays, but not on cells `kept` for last, and use what would be wasted."""
        known = self._known
        moves = MoveValue(known.view, self._gear_value, min(known.safe_left, known.visit.tide) / 2)
        prizes = Prizes(known, self._gear_value, moves)
        prize = prizes.best() if known.safe_left else None
        way = prize.errand.way(known.terrain()) if prize else None
        step_rate = moves.worth(prize.gain) / max(1, prize.digs) if prize else 0
        tide_rate = max(rates.SPARE_TIDE, moves.worth(moves.usual_dig))
        options = dig_choice.options(
            known, insights, moves, way, step_rate=step_rate, tide_rate=tide_rate
        )
        options = [option for option in options if not option.cell & kept]
        best = _best(options, after_goal=True)
        digs = best is not None and self._can_bear(best.cell)
        digs = digs and (prize is not None or prizes.should_dig_on(_in_sight(options, moves)))
        if not (best and digs and best.is_insight):
            tools = ToolChoice(prizes, way if digs else None, tide_rate)
            if use := tools.best_use(urgent=True):
                return use
        return self._dig(self._wandered(best.cell, insights)) if best and digs else None

    def _wandered(self, cell: Mask, insights: Insights) -> Mask:
        if not self._rng.chance(self._style.wander_percent):
            return cell
        stray = self._any(insights.plain)
        return stray if stray and not self._costs_hull(stray) else cell

    def _can_bear(self, cell: Mask) -> bool:
        known = self._known
        return dig_cost(known.view, known.grid.cells(cell)[0]).hull < known.view.hull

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

    def _should_give_up(self, needed: float) -> bool:
        """Asked when the next dig costs hull: would the storm take more than sailing does?"""
        view = self._known.view
        terms = departure(view)
        if terms.ends_voyage or view.stop is None:
            return False
        waves = 1 + (needed - 1) // value(view, Stat.STORM_INTERVAL)
        island = view.stop.template(view.content)
        forgone = island.coins + self._gear_value.effects(island.prize)
        return waves >= view.hull or waves > terms.hull + forgone / rates.hull_rate(view)


def _best(options: list[Option], after_goal: bool = False) -> Option | None:
    """An insight that is worth its tide comes first: a plain dig keeps, and it may not."""
    paying = (it for it in options if it.is_insight and (it.worth > 0 or after_goal))
    return next(paying, options[0] if options else None)


def _in_sight(options: list[Option], moves: MoveValue) -> list[Gain]:
    """What the next dig brings, and the insight that it may open."""
    best = _best(options, after_goal=True)
    if best is None:
        return []
    chance, (growth, coins, _) = max(0, best.prospect), moves.usual_insight
    return [best.gain, Gain(chance * growth, chance * coins, -chance)]
