"""A game of plain Minesweeper, and the one way to change it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from roguesweeper.classic.terms import Terms
from roguesweeper.engine import board as boards
from roguesweeper.engine.actions import Chord, Dig, Jotting
from roguesweeper.engine.board import Board
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.events import Event, Hit, Opened
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.notes import Notes
from roguesweeper.engine.random import Rng
from roguesweeper.engine.setup import Setup
from roguesweeper.engine.view import View
from roguesweeper.generator.plain import guess_free, scattered


class Status(Enum):
    READY = auto()
    """Nothing has been dug, so there are no mines yet, unless the board is a known one."""
    PLAYING = auto()
    WON = auto()
    LOST = auto()


@dataclass(frozen=True)
class Wait:
    """Time passes. It counts only between the first dig and the end."""

    milliseconds: int


@dataclass(frozen=True)
class Assist:
    """The player takes help, such as the odds or the bot, and with it gives up the record."""


@dataclass(frozen=True)
class TakeHint:
    """Like `Assist`, but free before the first dig, when there is nothing to give away."""


@dataclass(frozen=True)
class Undo:
    """Take back the dig that lost the game, and go on as practice."""


@dataclass(frozen=True)
class WastedClick:
    """A dig, flag or chord that was refused. It counts against efficiency."""


Action = Dig | Jotting | Chord | Wait | Assist | TakeHint | Undo | WastedClick


class Step(NamedTuple):
    """One cell that was dug. A chord makes a step for each."""

    cell: Cell
    milliseconds: int
    by_chord: bool = False


@dataclass(frozen=True)
class Game:
    terms: Terms
    seed: str
    board: Board
    milliseconds: int = 0
    assisted: bool = False
    practice: bool = False
    """Whether the player may have seen the mines. Such a game counts for nothing."""
    start: Cell | None = None
    """The first dig that the mines were laid for, if it is known."""
    digs: tuple[Step, ...] | None = ()
    """Each dig in order, less any that was undone. None for a game saved in format 1."""
    clicks: int = 0
    """Digs, flags and chords, those that did nothing included."""

    @classmethod
    def new(cls, terms: Terms, seed: str) -> Game:
        setup = Setup.plain(terms.width, terms.height, terms.mines)
        return cls(terms, seed, Board(Layout(setup, (0,))))

    @property
    def view(self) -> View:
        return self.board.view

    @property
    def status(self) -> Status:
        if self.board.hit:
            return Status.LOST
        if not self.board.opened:
            return Status.READY
        return Status.WON if self.board.cleared else Status.PLAYING

    @property
    def is_over(self) -> bool:
        return self.status in (Status.WON, Status.LOST)

    @property
    def is_dealt(self) -> bool:
        return self.terms.given or bool(self.board.layout.mines)

    @property
    def unflagged_mines(self) -> int:
        """The mines less the flags, right or wrong."""
        return self.terms.mines - self.board.flags.bit_count()

    def following(self) -> Game:
        """A new game on the same terms. One seed always leads to the same next one."""
        return Game.new(self.terms, f"{Rng.of(self.seed, 'next').word():016x}")


def apply(game: Game, action: Action) -> tuple[Game, list[Event]]:
    """The game after the action, and what happened. Raises `Refused` if it is not allowed.

    A first dig raises `BadInput` if no guess-free board can be found on the game's terms.
    """
    if isinstance(action, Wait):
        passed = action.milliseconds if game.status is Status.PLAYING else 0
        return replace(game, milliseconds=game.milliseconds + passed), []
    if isinstance(action, Undo):
        return _undo(game), []
    if game.is_over:
        raise Refused("This game is over.")
    if isinstance(action, WastedClick):
        return replace(game, clicks=game.clicks + (game.status is Status.PLAYING)), []
    if isinstance(action, TakeHint) and game.status is Status.READY:
        return game, []
    if isinstance(action, Assist | TakeHint):
        return replace(game, assisted=True), []
    board = game.board
    if not game.is_dealt and isinstance(action, Dig):
        boards.apply(board, action)  # Refuse a flagged cell before any mine is laid.
        board = replace(board, layout=_deal(game, action.cell))
        game = replace(game, start=action.cell)
    board, events = boards.apply(board, action)
    if board.cleared:
        board = replace(board, flags=board.layout.mines, notes=Notes())
    by_chord = isinstance(action, Chord)
    steps = [Step(cell, game.milliseconds, by_chord) for cell in _dug(board, events)]
    digs = None if game.digs is None else (*game.digs, *steps)
    return replace(game, board=board, digs=digs, clicks=game.clicks + 1), events


def _dug(board: Board, events: list[Event]) -> list[Cell]:
    opened = [board.grid.cells(event.origin)[0] for event in events if isinstance(event, Opened)]
    return opened + [event.cell for event in events if isinstance(event, Hit)]


def _undo(game: Game) -> Game:
    if game.status is not Status.LOST:
        raise Refused("Only a dig that lost the game can be undone.")
    board = replace(game.board, shown=0, hit=0)
    return replace(game, board=board, practice=True, digs=game.digs and game.digs[:-1])


def _deal(game: Game, start: Cell) -> Layout:
    terms = game.terms
    lay = guess_free if terms.guess_free else scattered
    return lay(terms.width, terms.height, terms.mines, start, Rng.of(game.seed, "classic"))
