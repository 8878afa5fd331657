"""The dealer's bot. Its runs measure par and score, and supply the digs that stop every foe.

It sees only the view, and has no gear.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import or_
from statistics import fmean, median_low
from typing import NamedTuple

from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Mask, indices
from roguesweeper.engine.random import Rng
from roguesweeper.goals.base import GoalRules
from roguesweeper.solver.deduction import steps_of
from roguesweeper.solver.geometry import nearest, pick, within
from roguesweeper.solver.prover import Prover
from roguesweeper.solver.routes import Aim, Everywhere, best_digs

RUNS = 15
ROUTINE_TIER = 2
"""It looks for insights of this tier, and for deeper ones only when nothing else can be dug."""
_NEARBY = 5
_AMPLE_NEWS = 3
"""A clue with more doubtful neighbours than this settles them no sooner."""
_WORK_PER_MOVE, _WORK_UNDER_A_LAW = 10, 2


class Task(NamedTuple):
    """A goal as it lies on one board."""

    goal: GoalRules
    landing: Mask
    targets: Mask


def can_be_won(board: Board, task: Task, chests: Mask) -> bool:
    """Whether the goal and the chests can be won without a tool, and not by landing."""
    to_win = board.grid.flood(board.opened, board.layout.safe) & ~board.opened
    if chests & ~to_win or board.cleared:
        return False
    return task.goal.can_be_won(board, task.targets, to_win)


class Leg(NamedTuple):
    """The scout's position before one dig."""

    prover: Prover
    is_goal_met: bool
    dig: Mask
    """0 in the last leg."""


class Run(NamedTuple):
    legs: list[Leg]
    par: int
    """The digs that the goal took, apart from detours."""
    track: Mask
    """What was open when the goal was met."""
    haul: int
    """From the ground, in the moves that score."""
    wind: int

    @property
    def digs_to_goal(self) -> int:
        return sum(not leg.is_goal_met for leg in self.legs)


class _Insight(NamedTuple):
    depth: int
    safe: Mask
    """0 if it finds only mines, and so is paid for a fire."""


class _Thought(NamedTuple):
    prover: Prover
    cells: Mask
    """Any of them is the next dig; 0 if the move is a fire."""
    wind: int = 0
    is_detour: bool = False
    waiting: tuple[_Insight, ...] = ()
    """The insights that are left. As in the game, taking one spoils no other."""


class Scout:
    """It heads for the goal, and if it `strays`, turns aside for each insight that it sees.

    It counts the depth of its own deductions, as grading each move would take many times as long.
    Runs that reach the same position share the thinking done there.
    """

    def __init__(
        self,
        board: Board,
        task: Task,
        tier: int,
        rng: Rng,
        *,
        moves: int = 0,
        strays: bool = False,
        prover: Prover | None = None,
        lure: Callable[[int], Mask] | None = None,
    ) -> None:
        """It plays until the goal is met and it has made so many `moves`, which alone score.

        `prover` has seen the board already, or an earlier state of it.
        In a battle, `lure` gives the cells whose mines it wants to prove after so many digs.
        """
        self._board, self._task, self._tier, self._rng = board, task, tier, rng
        self._moves, self._strays, self._lure = moves, strays, lure
        self._first = prover or Prover(board.view)
        self._thoughts: dict[tuple[Mask, int, int], _Thought] = {}
        self.runs: list[Run] = []
        self.work = 0
        """In the prover's measure."""

    def par(self, runs: int = RUNS) -> int:
        """The median of that many runs, or of more if it has made them."""
        return median_low(run.par for run in self._at_least(runs))

    def score(self, runs: int, prizes: int) -> float:
        """The mean of that many runs or more, with `prizes` added to each haul."""
        return fmean((run.haul + prizes) * run.wind for run in self._at_least(runs))

    def run(self) -> Run:
        board, thought, allowed = self._board, _Thought(self._first, 0), self._moves
        legs: list[Leg] = []
        moves = par = 0
        wind, scored, track = 1, board.opened, board.opened
        while not (is_met := self._is_won(board)) or (moves < allowed and not board.cleared):
            key = (board.opened, moves, wind)
            if key not in self._thoughts:
                self._thoughts[key] = self._think(thought, board, moves, is_met)
            thought = self._thoughts[key]
            moves, opened = moves + 1, board.opened
            for cell in self._in_turn(thought.cells, legs[-1].dig if legs else 0):
                if not cell & opened:
                    legs.append(Leg(thought.prover, is_met, cell))
                    opened |= board.layout.cascade(cell, opened)
                    par += not (is_met or thought.is_detour)
            board, track = board.with_opened(opened), track if is_met else opened
            if moves <= allowed:
                wind, scored = wind + thought.wind, opened
        prover = thought.prover
        if allowed:
            prover = prover.copy()
            prover.see_more(board.view)
        legs.append(Leg(prover, is_goal_met=True, dig=0))
        self.runs.append(Run(legs, par, track, (scored & ~self._board.opened).bit_count(), wind))
        return self.runs[-1]

    def _at_least(self, runs: int) -> list[Run]:
        while len(self.runs) < runs:
            self.run()
        return self.runs

    def _in_turn(self, cells: Mask, last_dig: Mask) -> list[Mask]:
        """A sweep needs every proved cell, so unless it is scored they are all dug at one look."""
        if self._task.goal.opens_everything and not self._moves:
            return [1 << index for index in self._rng.shuffled(list(indices(cells)))]
        if self._moves and cells.bit_count() > 1:  # It keeps to one front, as a player does.
            cells = cells & within(self._board.grid, last_dig, _NEARBY) or cells
        return [pick(cells, self._rng)] if cells else []

    def _think(self, last: _Thought, board: Board, moves: int, is_met: bool) -> _Thought:
        prover, (goal, landing, targets) = last.prover.copy(), self._task
        before, aim = prover.work, Everywhere() if is_met else goal.aim(landing, targets)
        prover.see_more(board.view)
        prover.settle(1)
        if self._lure:
            thought = _Thought(prover, _most_telling(prover, self._lure(moves), self._tier))
        elif self._strays and (waiting := [*last.waiting, *_insights(prover, self._tier)]):
            thought = _after_an_insight(prover, waiting, aim, self._tier)
        else:
            thought = _Thought(prover, best_digs(prover, board.view, aim, self._tier))
            assert thought.cells, "a proved board always has a safe cell"
        work = prover.work - before + _WORK_PER_MOVE
        self.work += work * _WORK_UNDER_A_LAW if board.layout.setup.laws else work
        return thought

    def _is_won(self, board: Board) -> bool:
        """A goal that no bot plays for takes no digs here: its island states its par."""
        goal, landing, targets = self._task
        if not goal.is_measured:
            return True
        return goal.is_met(board, targets, board.grid.flood(landing, board.opened))


def _insights(prover: Prover, tier: int) -> Iterator[_Insight]:
    """All that two clues give; or, if nothing can be dug even then, what more clues give."""
    for deepest in range(ROUTINE_TIER, max(ROUTINE_TIER, tier) + 1):
        while deepest == ROUTINE_TIER or not prover.safe:
            plain = prover.safe
            if not (depth := _deduce(prover, deepest)):
                break
            yield _Insight(depth, prover.safe & ~plain)


def _deduce(prover: Prover, tier: int) -> int:
    """Goes on until one more cell is settled. Returns the depth of that, or 0 if none can be."""
    depth = 0
    for step in steps_of(prover, tier):
        depth += max(1, len(step.team) - 1) if step.tier > 1 else 0
        if step.safe or step.mines:
            prover.settle(1)
            return max(1, depth)
    return 0


def _after_an_insight(prover: Prover, waiting: Sequence[_Insight], aim: Aim, tier: int) -> _Thought:
    """Takes the one nearest its way. Any that the last cascade swept up are paid with it."""
    hidden = prover.view.hidden
    left = [it for it in waiting if not it.safe or it.safe & hidden]
    swept = sum(it.depth for it in waiting) - sum(it.depth for it in left)
    if not left:
        return _Thought(prover, best_digs(prover, prover.view, aim, tier), swept)
    best = _nearest(prover.safe, aim, prover)
    offered = reduce(or_, (it.safe for it in left)) & hidden
    cells = offered & best or _nearest(offered, aim, prover)
    taken = left.pop(next((place for place, it in enumerate(left) if it.safe & cells), 0))
    cells &= taken.safe
    return _Thought(prover, cells, swept + taken.depth, not cells & best, tuple(left))


def _most_telling(prover: Prover, wanted: Mask, tier: int) -> Mask:
    """The safe cells whose clues would bear on the most of the wanted ones that are in doubt."""
    prover.settle(min(tier, ROUTINE_TIER))
    grid, safe = prover.view.grid, prover.find_safe(tier)
    doubtful = prover.knowledge.undecided
    wanted, by_news = wanted & doubtful or doubtful, defaultdict[int, Mask](int)
    for cell in (1 << index for index in indices(safe & grid.grow(wanted))):
        by_news[min(_AMPLE_NEWS, (grid.grow(cell) & wanted).bit_count())] |= cell
    return by_news[max(by_news)] if by_news else nearest(grid, wanted, safe) or safe


def _nearest(cells: Mask, aim: Aim, prover: Prover) -> Mask:
    if cells.bit_count() <= 1:
        return cells
    return next(
        (ring & cells for ring in aim.rings(prover.view, prover.mines) if ring & cells), cells
    )
