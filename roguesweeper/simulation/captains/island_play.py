"""Every decision of a captain on one island: dig, fire, use a tool or sail."""

from functools import cached_property
from math import ceil
from operator import attrgetter

from roguesweeper.campaign import actions as do
from roguesweeper.campaign import ground
from roguesweeper.campaign.ashore.blasts import chain_rules
from roguesweeper.campaign.ashore.costs import dig_cost, fire_cost, storm_countdown
from roguesweeper.campaign.ashore.departure import departure
from roguesweeper.campaign.planned_move import PlannedMove
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.visit import Visit
from roguesweeper.engine.actions import Dig, Flag
from roguesweeper.engine.random import Rng
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import dig_choice, rates, targets
from roguesweeper.simulation.captains.dig_choice import Heading, Option
from roguesweeper.simulation.captains.distances import FAR, Road, Way, tide_for
from roguesweeper.simulation.captains.fire_choice import FireChoice
from roguesweeper.simulation.captains.gear_value import GearValue
from roguesweeper.simulation.captains.gunnery import Gunnery
from roguesweeper.simulation.captains.island_knowledge import IslandKnowledge
from roguesweeper.simulation.captains.move_value import Memo, MoveValue
from roguesweeper.simulation.captains.quarry import MOVES_A_PIP, Outlook
from roguesweeper.simulation.captains.timeline import Timeline
from roguesweeper.simulation.captains.tool_choice import ToolChoice
from roguesweeper.solver.geometry import nearest, pick

_HORIZON, _LEAST_IN_BATTLE = 20, 12
"""How many moves of the foes are foreseen."""
_MEMORY = 12
"""For how many moves a rehearsal is trusted."""
_TOOL_BEAT = 3
"""Tools are weighed once in so many moves, and at a last chance."""
_DOUBT = 0.15
"""How far the moves to the goal stray from their estimate, as a share of it."""
_GOAL_STEP, _CHEST_STEP = 1.0, 0.7
"""How much of the worth of a step toward each is counted, beside a dig's own gain."""
_LAST_DIGS, _TIDE_TO_LINGER = 2, 2
"""With so few digs to the goal and so much tide to spare, the goal can safely be put off."""


class IslandPlay:
    """What a captain keeps in mind from one move to the next."""

    def __init__(self, view: VoyageView, gear_value: GearValue, rng: Rng) -> None:
        self._style, self._gear_value, self._rng = gear_value.style, gear_value, rng
        self._known: IslandKnowledge | None = None
        self._timeline = Timeline()
        self._memos: dict[int, Memo] = {}
        self._intended: tuple[Visit, PlannedMove] | None = None
        """A move for which the flags are still being set."""
        self.forced_guesses = 0

    def choose(self, view: VoyageView) -> do.IslandAction:
        if self._style.deserts and not view.at_boss:
            return do.Sail()
        visit, board = view.ashore()
        if not (self._intended and self._intended[0] == visit):
            known = self._known = IslandKnowledge(view, self._style, self._known)
            memo = self._memos.setdefault((visit.digs + visit.fires) // _MEMORY, {})
            choice = _Position(known, self._gear_value, self._timeline, memo, self._rng).best()
            if not isinstance(choice, PlannedMove | None):
                return choice
            self._intended = visit, self._as_made(known, choice)
        cell, chain, _ = self._intended[1]
        wanted = chain & board.hidden if chain else board.flags & ~board.grid.bit(cell)
        if wrong := board.grid.cells(board.flags ^ wanted):
            return Flag(wrong[0])
        return do.Fire(cell) if chain else Dig(cell)

    def _as_made(self, known: IslandKnowledge, move: PlannedMove | None) -> PlannedMove:
        """The move, unless it is misread; with no move, a guess."""
        grid = known.grid
        if move is None:
            self.forced_guesses += 1
            return PlannedMove(grid.cells(pick(known.unproved, self._rng))[0])
        if self._rng.chance(self._style.misread_percent):
            proved = known.mines if move.chain else known.prover.safe
            frontier = grid.grow(known.board.opened) & known.board.hidden & ~proved
            if cells := nearest(grid, grid.bit(move.cell), frontier):
                cell = pick(cells, self._rng)
                return PlannedMove(grid.cells(cell)[0], cell if move.chain else 0)
        return move


class _Position:
    """Judges for one move."""

    def __init__(
        self,
        known: IslandKnowledge,
        gear_value: GearValue,
        timeline: Timeline,
        memo: Memo,
        rng: Rng,
    ) -> None:
        self._known, self._view, self._visit = known, known.view, known.visit
        self._gear_value, self._style, self._rng = gear_value, gear_value.style, rng
        visit = self._visit
        self._way, self._needed = targets.way_to_goal(known)
        self._left = visit.tide if visit.has_tide else known.safe_left * 2 // 3 + 1
        self._moves = MoveValue(known.view, gear_value, min(self._left, known.safe_left), memo)
        self._idle_rate = self._tide_rate = 0.0
        if visit.has_tide:
            self._idle_rate = max(self._spare_pay, self._moves.usual_dig / self._moves.usual_tide)
            # Tide is worth a dig after the goal, or the storm's toll if the goal should outlast it.
            spare = visit.tide - self._needed
            short = rates.chance_over(-spare, 0.5 + _DOUBT * self._needed) * (not visit.goal_met)
            self._tide_rate = self._idle_rate + short * self._storm_rate
        self._gunnery = self._planned(timeline, known.view)

    def best(self) -> PlannedMove | do.UseTool | do.Finish | do.Sail | None:
        """None if it must guess."""
        known, visit = self._known, self._visit
        if visit.can_finish and not known.leads and not visit.fleet.foes:
            return do.Finish()
        fires = FireChoice(known, self._moves, self._gunnery, self._style.timing)
        shot = fires.at_a_foe()
        if shot and not (visit.goal_met and (visit.storm or self._hull_cost(shot))):
            return shot
        headings = self._headings()
        options = dig_choice.digs(known, self._moves, headings, self._gunnery.heat, self._tide_rate)
        options += fires.others(headings, self._left - self._needed)
        if self._way and self._can_put_off_the_goal(self._way):
            last = self._way.cells
            options = [it for it in options if not known.grid.bit(it.move.cell) & last] or options
        best = max(options, key=attrgetter("worth"), default=None)
        leaves = self._should_sail(best, headings)
        if use := self._tool_use(best, is_last_chance=leaves or visit.tide == 1):
            return use
        if leaves:
            return do.Sail()
        if (
            not known.safe
            and known.safe_left
            and not visit.goal_met
            and not (best and best.worth > 0)
        ):
            return None
        return best and self._in_its_style(best)

    def _planned(self, timeline: Timeline, view: VoyageView) -> Gunnery:
        visit = self._visit
        is_battle = visit.goal.rules.sinks_foes and not visit.goal_met
        moves = max(1, self._left, ceil(self._needed), _LEAST_IN_BATTLE * is_battle)
        outlook = Outlook(
            moves=min(moves, _HORIZON),
            scoring=self._left,
            tide_rate=self._idle_rate if is_battle else self._tide_rate,
            storm_rate=self._storm_rate,
            pip_rate=is_battle * MOVES_A_PIP * self._tide_rate,
        )
        timeline.follow(view.ashore().visit.fleet, outlook.moves)
        return Gunnery(self._known, self._moves, timeline, outlook, chain_rules(view))

    def _can_put_off_the_goal(self, way: Way) -> bool:
        is_in_hand = self._needed <= _LAST_DIGS and not way.cells & self._known.unproved
        has_time = self._visit.tide - self._needed >= _TIDE_TO_LINGER
        return is_in_hand and has_time and self._moves.is_poorer_after_goal

    def _headings(self) -> list[Heading]:
        """The way to the goal, and that to the chest which pays most for each dig."""
        known, moves = self._known, self._moves
        headings = [Heading(self._way, _GOAL_STEP * self._tide_rate)] if self._way else []
        if not (self._visit.waiting_chests and self._visit.has_tide):
            return headings
        home = ground.joined(self._view, moorings=True)
        outward, best, best_rate = known.terrain.field(home), 0, 0.0
        free_moves = storm_countdown(self._view) - 1 if self._visit.goal_met else 0
        for chest in self._visit.waiting_chests:
            cell, gain = known.grid.bit(chest.cell), moves.chest(chest)
            if (paces := outward.to(cell)) < FAR:
                digs = max(1, tide_for(paces))
                over = digs / (1 if self._visit.goal_met else 2) + self._needed - self._left
                worth = moves.worth(gain._replace(haul=0, wind=0) if over > 0 else gain)
                worth -= max(0, over - free_moves) * self._storm_rate
                if over - free_moves < self._view.hull and worth / digs > best_rate:
                    best, best_rate = cell, worth / digs
        if best:
            headings.append(Heading(Road(known.terrain, home, best), _CHEST_STEP * best_rate))
        return headings

    def _should_sail(self, best: Option | None, headings: list[Heading]) -> bool:
        visit, moves = self._visit, self._moves
        if best is None:
            return visit.goal_met or not self._known.safe_left
        hull = self._hull_cost(best.move)
        if not visit.goal_met:
            return hull > 0 and self._should_give_up()
        errand = max((heading.step_rate / _CHEST_STEP for heading in headings), default=0)
        toll = sum(it.stakes[0] - sum(it.stakes[1:2]) for it in self._gunnery.quarries)
        if visit.storm or hull:
            return hull >= self._view.hull or errand <= max(0, toll) + (hull and self._storm_rate)
        left = min(self._left, self._known.safe_left)
        at_once = max(best.worth + self._tide_rate, errand, moves.usual_dig * bool(left))
        if at_once - self._spare_pay > max(0, toll):
            return False
        in_all = moves.worth_of_staying(left) / 2 + errand + self._gunnery.worth
        return in_all <= left * self._spare_pay

    def _should_give_up(self) -> bool:
        """Asked when the next move costs hull: would the storm take more than sailing does?"""
        view = self._view
        terms = departure(view)
        if terms.ends_voyage or view.stop is None:
            return False
        waves = 1 + (self._needed - 1) // value(view, Stat.STORM_INTERVAL)
        island = view.stop.template(view.content)
        forgone = island.coins + self._gear_value.effects(island.prize)
        forgone += self._moves.worth_of_staying(2)
        return waves >= view.hull or waves > terms.hull + forgone / rates.hull_rate(view)

    def _tool_use(self, best: Option | None, *, is_last_chance: bool) -> do.UseTool | None:
        visit = self._visit
        if not any(self._view.tools.values()):
            return None
        is_last_chance |= visit.storm or (not visit.has_tide and self._known.safe_left < _HORIZON)
        is_due = (visit.digs + visit.fires) % _TOOL_BEAT == 0 and not (best and best.is_insight)
        if not (is_last_chance or is_due):
            return None
        choice = ToolChoice(
            self._known,
            self._moves,
            self._gunnery,
            self._way,
            self._tide_rate or self._moves.usual_dig,
            lambda view: self._planned(Timeline(), view).worth,
        )
        return choice.best_use(0 if is_last_chance else min(1, self._left / _HORIZON))

    def _in_its_style(self, best: Option) -> PlannedMove:
        known, grid, way = self._known, self._known.grid, self._way
        if best.is_insight or best.move.chain:
            return best.move
        is_barred = way and not grid.bit(best.move.cell) & way.cells
        if (
            self._style.gambles
            and way
            and is_barred
            and (guess := dig_choice.best_guess(known, way))
        ):
            return PlannedMove(grid.cells(guess)[0])
        if self._rng.chance(self._style.wander_percent):
            strays = map(PlannedMove, self._rng.shuffled(grid.cells(known.plain)))
            return next((it for it in strays if not self._hull_cost(it)), best.move)
        return best.move

    def _hull_cost(self, move: PlannedMove) -> int:
        return (fire_cost if move.chain else dig_cost)(self._view, move.cell).hull

    @cached_property
    def _storm_rate(self) -> float:
        return rates.storm_dig_rate(self._view) if self._visit.has_tide else 0

    @cached_property
    def _spare_pay(self) -> float:
        """What sailing now would bring for each tide that is left."""
        view, tide = self._view, self._visit.tide
        if not tide:
            return 0
        if (stage := view.next_stage) and stage.template(view.content).goal.rules.has_tide:
            return self._moves.usual_dig + self._storm_rate / 4
        return value(view, Stat.SPARE_TIDE_PAY, tide) / tide * self._gear_value.coin_rate
