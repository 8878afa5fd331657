"""The moves of any puzzle, each played by the voyage's own `apply`."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import replace

from roguesweeper.campaign.ashore import blasts, tools
from roguesweeper.campaign.planned_move import PlannedMove
from roguesweeper.campaign.score import Score
from roguesweeper.campaign.state import Voyage
from roguesweeper.campaign.voyage import apply
from roguesweeper.engine.board import Board
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.grid import Mask
from roguesweeper.engine.notes import Notes
from roguesweeper.packs.models.entry import Powers
from roguesweeper.puzzles.play import Attempt, Outcome, judged
from roguesweeper.puzzles.puzzle import SetPuzzle
from roguesweeper.puzzles.steps import Budget, Proved, bits, chains, proved

_STEPS_A_MOVE, _CELLS_A_MOVE, _STEPS_AN_AIM = 300, 100, 20


def played(puzzle: SetPuzzle, voyage: Voyage, move: PlannedMove) -> Attempt:
    """Raises `Refused`."""
    assert voyage.board
    board = replace(voyage.board, flags=move.chain & voyage.board.hidden, notes=Notes())
    flagged = replace(voyage, board=board, view=replace(voyage.view, board=board.view))
    after, events = apply(flagged, move.action)
    return Attempt(after, judged(puzzle, after.view, events))


def _looks_back(powers: Powers) -> bool:
    """Whether it may ask what the score is, or by which moves a position was reached."""
    is_fixed = (isinstance(it.add, int) and not it.conditions for it in powers.modifiers)
    return bool(powers.reactions or powers.silences) or not all(is_fixed)


class FullRules:
    def __init__(self, puzzle: SetPuzzle, voyage: Voyage, budget: Budget) -> None:
        self._puzzle, self._budget = puzzle, budget
        self._proved: dict[Board, Proved] = {}
        kit = puzzle.kit
        entries = (*kit.foes.values(), *kit.relics.values(), *kit.tools.values())
        self._looks_back = any(map(_looks_back, entries))
        self.start = Attempt(voyage, Outcome.OPEN)

    def key(self, attempt: Attempt) -> Hashable:
        view, visit = attempt.voyage.view, attempt.voyage.view.ashore().visit
        score = visit.score.haul, visit.score.wind, visit.score.found
        in_storm = visit.score.longest_chain, *visit.score.storm_counts.items()
        past = score, in_storm, *view.counters.items(), *view.uses.items(), view.coins
        if not self._looks_back:
            visit = replace(visit, digs=0, streak=0, last_dig=None, fires=0, best_chain=0)
        rest = tuple(it for it in vars(visit).values() if not isinstance(it, Score))
        board = attempt.voyage.board and replace(attempt.voyage.board, flags=0)
        return board, rest, *view.tools.items(), view.hull, self._looks_back and past

    def moves(self, attempt: Attempt) -> Iterator[tuple[PlannedMove, Attempt]]:
        """Those that do not fail the puzzle."""
        cells = self._puzzle.board.grid.land.bit_count()
        for move in self._tries(attempt.voyage):
            self._budget.spend(_STEPS_A_MOVE * (1 + cells // _CELLS_A_MOVE))
            try:
                after = played(self._puzzle, attempt.voyage, move)
            except Refused:
                continue
            if after.outcome in (Outcome.OPEN, Outcome.SOLVED):
                yield move, after

    def is_solved(self, attempt: Attempt) -> bool:
        return attempt.outcome is Outcome.SOLVED

    def _tries(self, voyage: Voyage) -> Iterator[PlannedMove]:
        assert voyage.board
        view, board, grid = voyage.view, voyage.board, voyage.board.grid
        if board not in self._proved:
            told = self._puzzle.goal.rules.tells(board.view, self._puzzle.targets, False)
            self._proved[board] = proved(board, told.some_safe, self._budget)
        safe, mines, _ = self._proved[board]

        def chain_of(first: Mask, flags: Mask) -> Mask:
            return grid.mask(blasts.chain_at(view, grid.cells(first)[0], flags & board.hidden))

        firsts = mines | blasts.fireable(view) & ~board.hidden
        # A power may answer the cell that is fired, and not only the chain.
        for starts in bits(firsts) if self._looks_back else [firsts]:
            for first, chain in chains(starts, mines, chain_of, self._budget):
                yield PlannedMove(grid.cells(first)[0], chain)
        yield from map(PlannedMove, grid.cells(safe))
        for tool in (tool for tool, charges in view.tools.items() if charges):
            for cell in grid.cells(tools.aimable(view, tool)):
                self._budget.spend(_STEPS_AN_AIM)
                if not tools.obstacle(view, tool, cell):
                    yield PlannedMove(cell, tool=tool)
