"""Proves a puzzle: the fewest moves that solve it, none of them a guess."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import suppress
from typing import NamedTuple, Protocol, TypeVar

from roguesweeper.campaign.planned_move import PlannedMove
from roguesweeper.campaign.state import Voyage
from roguesweeper.engine.english import counted
from roguesweeper.engine.errors import BadInput
from roguesweeper.foes.shots import Arsenal
from roguesweeper.generator.proof import Proof
from roguesweeper.puzzles.bare_rules import BareRules, is_bare
from roguesweeper.puzzles.full_rules import FullRules, played
from roguesweeper.puzzles.play import Attempt, Outcome, begin
from roguesweeper.puzzles.puzzle import SetPuzzle
from roguesweeper.puzzles.steps import MOST_STEPS, Budget, TooManySteps, proved
from roguesweeper.solver.prover import TOP_TIER, Prover
from roguesweeper.solver.routes import best_digs

P = TypeVar("P")

_STEPS_FOR_A_POSITION = MOST_STEPS // 10
_MOST_PROVER_WORK = 200_000


class Rules(Protocol[P]):
    start: P

    def key(self, position: P, /) -> Hashable: ...
    def moves(self, position: P, /) -> Iterator[tuple[PlannedMove, P]]: ...
    def is_solved(self, position: P, /) -> bool: ...


class Solution(NamedTuple):
    moves: tuple[PlannedMove, ...]
    is_fewest: bool = True
    """False only for a position from a review that is too large to be searched."""


def prove(puzzle: SetPuzzle) -> Solution:
    """Raises `BadInput`, naming the cause, unless it is solved within its limit with no guess."""
    start = begin(puzzle)
    if start.outcome is not Outcome.OPEN and puzzle.limit:
        raise BadInput("it is over before the first move")
    if solution := solved_from(puzzle, start):
        return solution
    if puzzle.limit is None or _is_solved_by_guessing(puzzle, start.voyage, puzzle.limit):
        raise BadInput("it needs a guess")
    raise BadInput(f"it cannot be solved within its limit of {counted(puzzle.limit, 'move(s)')}")


def solved_from(puzzle: SetPuzzle, attempt: Attempt) -> Solution | None:
    """The rest of the way, if there is one. Raises `TooManySteps`."""
    if attempt.outcome is not Outcome.OPEN:
        return Solution(()) if attempt.outcome is Outcome.SOLVED else None
    if puzzle.limit:
        return _fewest(puzzle, attempt.voyage, puzzle.limit - attempt.moves, Budget())
    with suppress(TooManySteps):
        cells = puzzle.board.grid.land.bit_count()
        return _fewest(puzzle, attempt.voyage, cells, Budget(_STEPS_FOR_A_POSITION))
    return _any_way(puzzle, attempt)


def shortest(rules: Rules[P], limit: int) -> tuple[PlannedMove, ...] | None:
    """Breadth first, so the first solution has the fewest moves."""
    seen: set[Hashable] = set()
    layer: list[tuple[tuple[PlannedMove, ...], P]] = [((), rules.start)]
    for moves_left in reversed(range(limit)):
        earlier, layer = layer, []
        for moves, position in earlier:
            for move, after in rules.moves(position):
                if rules.is_solved(after):
                    return (*moves, move)
                if moves_left and (key := rules.key(after)) not in seen:
                    seen.add(key)
                    layer.append(((*moves, move), after))
    return None


def _fewest(puzzle: SetPuzzle, voyage: Voyage, limit: int, budget: Budget) -> Solution | None:
    if is_bare(puzzle):
        moves = shortest(BareRules(puzzle, voyage, budget), limit)
        if moves is None or _solves(puzzle, voyage, moves):
            return Solution(moves) if moves else None
    moves = shortest(FullRules(puzzle, voyage, budget), limit)
    return Solution(moves) if moves else None


def _solves(puzzle: SetPuzzle, voyage: Voyage, moves: tuple[PlannedMove, ...]) -> bool:
    attempt = Attempt(voyage, Outcome.OPEN)
    for move in moves:
        if attempt.outcome is not Outcome.OPEN:
            return False
        attempt = played(puzzle, attempt.voyage, move)
    return attempt.outcome is Outcome.SOLVED


def _is_solved_by_guessing(puzzle: SetPuzzle, voyage: Voyage, limit: int) -> bool:
    """Only names the cause of a failure. Where that is slow, any unproved cell will do."""
    with suppress(TooManySteps):
        if is_bare(puzzle):
            rules = BareRules(puzzle, voyage, Budget(_STEPS_FOR_A_POSITION), guesses=True)
            return shortest(rules, limit) is not None
    return not is_clearable(puzzle)


def is_clearable(puzzle: SetPuzzle) -> bool:
    """Whether every safe cell can be proved in the end. Raises `TooManySteps`."""
    proof, budget = Proof(puzzle.board, TOP_TIER), Budget()
    proof.finish(_MOST_PROVER_WORK)
    board = proof.board
    while not board.cleared and (safe := proved(board, 0, budget).safe):
        board = board.with_opened(board.opened | board.layout.cascade(safe, board.opened))
    return board.cleared


def _any_way(puzzle: SetPuzzle, attempt: Attempt) -> Solution | None:
    """A bot's way to the goal: it fires in a battle when it can, and otherwise digs onward."""
    goal, grid, moves = puzzle.goal.rules, puzzle.board.grid, list[PlannedMove]()
    aim, budget = goal.aim(grid.bit(puzzle.landing), puzzle.targets), Budget()
    prover = Prover(attempt.voyage.view.ashore().board)
    prover.most_work = _MOST_PROVER_WORK
    while attempt.outcome is Outcome.OPEN:
        assert attempt.voyage.board
        visit, view = attempt.voyage.view.ashore()
        budget.spend(grid.land.bit_count() * 10)
        safe = (
            best_digs(prover, view, aim, TOP_TIER) or proved(attempt.voyage.board, 0, budget).safe
        )
        if goal.sinks_foes and (shot := Arsenal.of(prover).thriftiest_shot(visit.fleet)):
            moves.append(PlannedMove(shot.chain[0], grid.mask(shot.chain)))
        elif safe:
            moves.append(PlannedMove(grid.cells(safe)[0]))
        elif mines := grid.cells(prover.mines | view.live):
            moves.append(PlannedMove(mines[0], grid.bit(mines[0])))
        else:
            return None
        attempt = played(puzzle, attempt.voyage, moves[-1])
    return Solution(tuple(moves), is_fewest=False) if attempt.outcome is Outcome.SOLVED else None
