"""A game of plain Minesweeper, and the one way to change it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum, auto

from roguesweeper.classic.terms import Terms
from roguesweeper.engine import board as boards
from roguesweeper.engine.actions import Chord, Dig, Flag
from roguesweeper.engine.board import Board
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.events import Event
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.random import Rng
from roguesweeper.engine.setup import Setup
from roguesweeper.engine.view import View
from roguesweeper.generator.plain import guess_free, scattered


class Status(Enum):
    READY = auto()
    """Nothing has been dug, so there are no mines yet."""
    PLAYING = auto()
    WON = auto()
    LOST = auto()


@dataclass(frozen=True, slots=True)
class Wait:
    """Time passes. It counts only between the first dig and the end."""

    milliseconds: int


@dataclass(frozen=True, slots=True)
class Assist:
    """The player takes help, such as the odds or the bot, and with it gives up the record."""


@dataclass(frozen=True, slots=True)
class TakeHint:
    """Like `Assist`, but free before the first dig, when there is nothing to give away."""


Action = Dig | Flag | Chord | Wait | Assist | TakeHint


@dataclass(frozen=True)
class Game:
    terms: Terms
    seed: str
    board: Board
    milliseconds: int = 0
    assisted: bool = False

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
    if game.is_over:
        raise Refused("This game is over.")
    if isinstance(action, TakeHint) and game.status is Status.READY:
        return game, []
    if isinstance(action, Assist | TakeHint):
        return replace(game, assisted=True), []
    board = game.board
    if game.status is Status.READY and isinstance(action, Dig):
        boards.apply(board, action)  # Refuse a flagged cell before any mine is laid.
        board = replace(board, layout=_deal(game, action.cell))
    board, events = boards.apply(board, action)
    if board.cleared:
        board = replace(board, flags=board.layout.mines)
    return replace(game, board=board), events


def _deal(game: Game, start: Cell) -> Layout:
    terms = game.terms
    lay = guess_free if terms.guess_free else scattered
    return lay(terms.width, terms.height, terms.mines, start, Rng.of(game.seed, "classic"))
