"""Whether conditions hold, and what amounts come to."""

from collections.abc import Iterable
from dataclasses import dataclass

from roguesweeper.campaign import ground
from roguesweeper.campaign.powers.measures import StatReader, measure, steps_between
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.storm_counts import scoring_counter, scoring_measure
from roguesweeper.campaign.score import Found
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.grid import Mask
from roguesweeper.packs.models.mines import KNIGHTS_MOVES
from roguesweeper.packs.vocabulary import checks
from roguesweeper.packs.vocabulary.amounts import Measure, Scaled
from roguesweeper.packs.vocabulary.checks import Ground, Sequel, State
from roguesweeper.packs.vocabulary.conditions import AnyCondition, AnyOf, NoneOf


@dataclass(frozen=True)
class Situation:
    """The view at a moment, as the vocabulary reads it."""

    view: VoyageView
    moment: Moment
    stat: StatReader
    for_score: bool = False
    """If so, it counts nothing that was done in the storm."""

    def amount(self, amount: int | Scaled) -> int:
        if isinstance(amount, int):
            return amount
        return amount.given(self.measure(amount.per, amount.counter, amount.tag))

    def holds(self, conditions: Iterable[AnyCondition]) -> bool:
        return all(map(self._holds, conditions))

    def measure(self, what: Measure, counter: str | None, tag: str | None) -> int:
        if tag is not None:
            return sum(tag in self.view.content.relics[it].tags for it in self.view.relics)
        if self.for_score:
            if counter is not None:
                return scoring_counter(counter, self.view)
            return scoring_measure(what, self.view, self.moment, self.stat)
        if counter is not None:
            return self.view.counters.get(counter, 0)
        return measure(what, self.view, self.moment, self.stat)

    def _holds(self, condition: AnyCondition) -> bool:
        view, moment = self.view, self.moment
        chosen_in = moment.before or view
        match condition:
            case checks.Number():
                number = self.measure(condition.of, condition.counter, condition.tag)
                return condition.admits(number)
            case checks.CellIs():
                bit = view.ashore().board.grid.land_among([moment.cell])
                return bool(_cells(condition.ground, chosen_in) & bit)
            case checks.MineIs():
                plain = moment.mine == view.content.voyage.plain_mine
                return plain == (condition.sort == "plain")
            case checks.KindIs():
                return moment.mine in condition.kinds
            case checks.FoeIs():
                return moment.foe is not None and moment.foe.kind.id in condition.kinds
            case checks.NearFoe():
                return any(
                    steps_between(cell, moment.cell) <= condition.within
                    for foe in chosen_in.ashore().visit.fleet.foes
                    if foe.kind.id in condition.kinds or not (condition.kinds or foe.kind.is_friend)
                    for cell in foe.cells
                )
            case checks.ToolIs():
                return view.content.tools[moment.tool].family == condition.family
            case checks.GoalIs():
                return view.ashore().visit.goal is condition.goal
            case checks.IslandIs():
                return _in_state(condition.state, chosen_in)
            case checks.NthDig():
                return (chosen_in.ashore().visit.streak + 1) % condition.n == 0
            case checks.PatternIs():
                return moment.insight is not None and moment.insight.pattern in condition.patterns
            case checks.SequenceIs():
                return _follows(condition.sequel, view.ashore().visit.score.found)
            case checks.Aboard():
                return condition.relic in view.relics or condition.tool in view.tools
            case checks.Remembered():
                return condition.deed in view.deeds
            case AnyOf():
                return any(map(self._holds, condition.of))
            case NoneOf():
                return not any(map(self._holds, condition.of))


def _follows(sequel: Sequel, found: tuple[Found, ...]) -> bool:
    """Whether the latest insight stands so to those before it."""
    *earlier, latest = found
    match sequel:
        case Sequel.NEW:
            return all(other.pattern is not latest.pattern for other in earlier)
        case Sequel.SAME | Sequel.DIFFERENT:
            is_wanted = sequel is Sequel.SAME
            return bool(earlier) and (earlier[-1].pattern is latest.pattern) == is_wanted
        case Sequel.DEEPER:
            return bool(earlier) and latest.depth > earlier[-1].depth


def _cells(sort: Ground, view: VoyageView) -> Mask:
    visit, board = view.ashore()
    grid = board.grid
    match sort:
        case Ground.COAST:
            return grid.coast
        case Ground.INLAND:
            return grid.land & ~grid.coast
        case Ground.MARKED:
            return ground.marked(view)
        case Ground.JOINED:
            return grid.grow(ground.joined(view))
        case Ground.APART:
            return grid.land & ~grid.grow(ground.joined(view))
        case Ground.BY_CHEST:
            chests = grid.mask(chest.cell for chest in visit.chests)
            return grid.grow(chests) & ~chests
        case Ground.BY_MINE:
            return grid.grow(board.uncovered)
        case Ground.IN_LINE:
            row, column = visit.last_dig or visit.landing
            return grid.row(row) | grid.column(column)
        case Ground.KNIGHTS_MOVE:
            return grid.spread(grid.bit(visit.last_dig or visit.landing), KNIGHTS_MOVES)
        case Ground.KNOWN_SAFE:
            return board.known_safe
        case Ground.BY_CRATER:
            return grid.grow(board.craters)
        case Ground.ON_PATH:
            ahead = (cell for foe in visit.fleet.harmful for cell in foe.path_ahead)
            return grid.land_among(ahead)


def _in_state(state: State, view: VoyageView) -> bool:
    visit = view.ashore().visit
    match state:
        case State.BEFORE_GOAL | State.AFTER_GOAL:
            return visit.goal_met == (state is State.AFTER_GOAL)
        case State.STORM | State.CALM:
            return visit.storm == (state is State.STORM)
        case State.BOSS | State.ORDINARY:
            return view.at_boss == (state is State.BOSS)
        case State.RULED:
            return bool(view.stop and view.stop.rule) and not visit.rule_dropped
