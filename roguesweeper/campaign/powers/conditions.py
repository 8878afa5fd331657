"""Whether conditions hold, and what amounts come to."""

from collections.abc import Iterable
from dataclasses import dataclass

from roguesweeper.campaign import ground
from roguesweeper.campaign.powers.measures import StatReader, measure
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.grid import Mask
from roguesweeper.packs.models.mines import KNIGHTS_MOVES
from roguesweeper.packs.vocabulary import conditions as words
from roguesweeper.packs.vocabulary.amounts import Measure, Scaled
from roguesweeper.packs.vocabulary.conditions import AnyCondition, Ground, State


@dataclass(frozen=True, slots=True)
class Reading:
    """The view at a moment, as the vocabulary reads it."""

    view: VoyageView
    moment: Moment
    stat: StatReader

    def amount(self, amount: int | Scaled) -> int:
        if isinstance(amount, int):
            return amount
        return amount.given(self._measure(amount.per, amount.counter))

    def holds(self, conditions: Iterable[AnyCondition]) -> bool:
        return all(map(self._holds, conditions))

    def _measure(self, what: Measure, counter: str | None) -> int:
        if counter is not None:
            return self.view.counters.get(counter, 0)
        return measure(what, self.view, self.moment, self.stat)

    def _holds(self, condition: AnyCondition) -> bool:
        view, moment = self.view, self.moment
        chosen_in = moment.before or view
        match condition:
            case words.Number():
                return condition.admits(self._measure(condition.of, condition.counter))
            case words.CellIs():
                bit = view.ashore().board.grid.bit(moment.cell)
                return bool(_cells(condition.ground, chosen_in) & bit)
            case words.MineIs():
                plain = moment.mine == view.content.voyage.plain_mine
                return plain == (condition.sort == "plain")
            case words.KindIs():
                return moment.mine in condition.kinds
            case words.ToolIs():
                return view.content.tools[moment.tool].family == condition.family
            case words.GoalIs():
                return view.ashore().visit.goal is condition.goal
            case words.IslandIs():
                return _in_state(condition.state, chosen_in)
            case words.NthDig():
                return (chosen_in.ashore().visit.streak + 1) % condition.n == 0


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
