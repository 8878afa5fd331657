"""The moves of a puzzle in which no power is at work. It leaves out the score, and so is quick."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from roguesweeper.campaign.planned_move import PlannedMove
from roguesweeper.campaign.state import Voyage
from roguesweeper.engine.firing import blast_of
from roguesweeper.engine.grid import Mask
from roguesweeper.foes.fleet import Fleet
from roguesweeper.packs.models.entry import Powers
from roguesweeper.puzzles.puzzle import SetPuzzle
from roguesweeper.puzzles.steps import Budget, Proved, bits, chains, proved

_STEPS_A_FOE = 8


class Position(NamedTuple):
    opened: Mask
    fired: Mask
    learned: Mask
    """The craters that may have told a mine's kind."""
    fleet: int
    """Its place among the fleets that have been met, which is far quicker to compare."""


def is_bare(puzzle: SetPuzzle) -> bool:
    """A harmful foe's arrival ends a puzzle that has a limit, whatever it would then do."""
    foes = puzzle.kit.foes.values()
    return not (puzzle.relics or puzzle.tools) and not any(
        any(getattr(foe, field) for field in Powers.model_fields)
        or foe.on_sunk
        or any(act.do for act in foe.acts)
        or (foe.on_arrival and (foe.friend or puzzle.limit is None))
        for foe in foes
    )


class BareRules:
    def __init__(
        self, puzzle: SetPuzzle, voyage: Voyage, budget: Budget, *, guesses: bool = False
    ) -> None:
        """With `guesses`, every move that turns out right is allowed."""
        assert voyage.board
        self._puzzle, self._board, self._budget = puzzle, voyage.board, budget
        self._grid, self._goal, self._guesses = voyage.board.grid, puzzle.goal.rules, guesses
        self._live = voyage.board.view.live
        self._craters = voyage.board.craters
        self._fleets: list[Fleet] = []
        self._places: dict[Fleet, int] = {}
        self.proved, self._chains = cache(self._proved), cache(self._chains_among)
        self._shots, self._after = cache(self._useful_shots), cache(self._fleet_after)
        layout = voyage.board.layout
        self._blasts = {
            self._grid.bit(cell): blast_of(layout.setup, kind, cell)
            for cell in self._grid.cells(layout.mines)
            if (kind := layout.kind_at(cell))
        }
        self._is_won = list[bool]()
        fleet = self._place(voyage.view.ashore().visit.fleet)
        self.start = Position(voyage.board.opened, 0, 0, fleet)

    def fleet(self, position: Position) -> Fleet:
        return self._fleets[position.fleet]

    def key(self, position: Position) -> Position:
        return position

    def moves(self, position: Position) -> Iterator[tuple[PlannedMove, Position]]:
        """Those that do not fail the puzzle."""
        opened, fired, learned, fleet = position
        safe, mines, unnamed = self.proved(opened, learned)
        unnamed &= ~fired
        shots = self._shots(fleet, (mines | self._live) & ~fired, unnamed)
        self._budget.spend(len(shots) + 3 * safe.bit_count())
        for move, after in shots:
            chain = move.chain
            yield move, Position(opened, fired | chain, learned | chain & unnamed, after)
        if (waited := self._after(fleet, 0)) is not None:
            for cell in self._grid.cells(safe):
                more = self._board.layout.cascade(self._grid.bit(cell), opened)
                yield PlannedMove(cell), Position(opened | more, fired, learned, waited)

    def is_solved(self, position: Position) -> bool:
        goal, puzzle = self._goal, self._puzzle
        if goal.sinks_foes and (self._is_won[position.fleet] or puzzle.limit):
            return self._is_won[position.fleet]
        self._budget.spend(3)
        ground = position.opened | position.fired | self._craters
        if position.opened == self._board.layout.safe and not self.fleet(position).foes:
            ground = self._grid.land  # Clearing an island sets off the mines that are left.
        joined = self._grid.flood(self._grid.bit(puzzle.landing), ground) if goal.needs_way else 0
        return goal.is_met(self._board.with_opened(position.opened), puzzle.targets, joined)

    def _proved(self, opened: Mask, learned: Mask) -> Proved:
        board = replace(self._board, opened=opened, shown=self._board.shown | learned)
        if self._guesses:
            return Proved(board.hidden & board.layout.safe, board.hidden & board.layout.mines, 0)
        some_safe = self._goal.tells(board.view, self._puzzle.targets, False).some_safe
        return proved(board, some_safe, self._budget)

    def _chains_among(self, mines: Mask) -> list[PlannedMove]:
        """The shortest first."""
        grid, live = self._grid, self._live & mines

        def chain_of(first: Mask, flags: Mask) -> Mask:
            return grid.flood(first, first | flags | live)

        found = chains(mines, mines & ~live, chain_of, self._budget)
        moves = (PlannedMove(grid.cells(first)[0], chain) for first, chain in found)
        return sorted(moves, key=lambda move: move.chain.bit_count())

    def _useful_shots(
        self, fleet: int, mines: Mask, unnamed: Mask
    ) -> list[tuple[PlannedMove, int]]:
        """A chain is needless if a part of it does as much, and its craters are of no use."""
        useful = mines if self._goal.needs_way or self._live else unnamed
        kept: dict[tuple[int, Mask], list[Mask]] = {}
        shots, moves = [], self._chains(mines)
        self._budget.spend(len(moves))
        for move in moves:
            if (after := self._after(fleet, move.chain)) is not None:
                shorter = kept.setdefault((after, move.chain & useful), [])
                if all(other & ~move.chain for other in shorter):
                    shorter.append(move.chain)
                    shots.append((move, after))
        return shots

    def _fleet_after(self, place: int, chain: Mask) -> int | None:
        """None if a foe arrives or a friend sinks, where that fails the puzzle."""
        fleet = self._fleets[place]
        self._budget.spend(_STEPS_A_FOE * (1 + len(fleet.foes)))
        fleet, blows = fleet.struck([self._blasts[it] for it in bits(chain)])
        if chain and not blows:
            return self._after(place, 0)
        fleet, foe_turns = fleet.advanced()
        is_lost = any(it.sinks and it.foe.kind.is_friend for it in blows) or any(
            it.got_through for it in foe_turns
        )
        return None if is_lost and self._puzzle.limit else self._place(fleet)

    def _place(self, fleet: Fleet) -> int:
        if (place := self._places.setdefault(fleet, len(self._fleets))) == len(self._fleets):
            self._fleets.append(fleet)
            self._is_won.append(not fleet.harmful)
        return place
