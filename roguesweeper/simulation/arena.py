"""Bots on the same random boards."""

import pickle
import random
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, replace
from secrets import token_hex
from time import process_time
from typing import NamedTuple

from roguesweeper.engine.board import Board
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.random import Rng
from roguesweeper.generator.plain import scattered
from roguesweeper.simulation.arena_bots import Fault, check_name, load_bot, wins_game
from roguesweeper.simulation.jobs import WorkerDied, run_in_workers, run_jobs
from roguesweeper.simulation.statistics import win_interval
from roguesweeper.solver.bots import BOTS, Bot

STRONGEST = "best"
_GAMES_PER_BATCH = 20


class Opening(NamedTuple):
    """The first dig, which the arena makes for the bot."""

    cell: Cell
    blank: bool


OPENINGS = {"corner": Opening((0, 0), blank=False), "zero": Opening((3, 3), blank=True)}


@dataclass(frozen=True)
class Score:
    bot: str
    games: int = 0
    wins: int = 0
    cpu_seconds: float = 0.0
    faults: int = 0
    """Games lost because the bot raised, or named a cell that could not be dug."""
    first_fault: str | None = None

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval of the win rate."""
        return win_interval(self.wins, self.games)

    def __add__(self, later: "Score") -> "Score":
        return Score(
            self.bot,
            self.games + later.games,
            self.wins + later.wins,
            self.cpu_seconds + later.cpu_seconds,
            self.faults + later.faults,
            self.first_fault or later.first_fault,
        )


@dataclass(frozen=True)
class Boards:
    """A numbered series of boards, each of which follows from its number alone."""

    width: int
    height: int
    mines: int
    opening: Opening
    seed: str

    def deal(self, game: int) -> Board:
        (start, blank), rng = self.opening, Rng.of(self.seed, "arena", game)
        return Board.landed(
            scattered(self.width, self.height, self.mines, start, rng, blank), start
        )


class _Batch(NamedTuple):
    bot: str | Bot
    boards: Boards
    games: range


def arena(
    *bots: str | Bot,
    width: int,
    height: int,
    mines: int,
    games: int,
    opening: str = "corner",
    seed: str | None = None,
    jobs: int = 1,
    advance: Callable[[int], None] = lambda games: None,
) -> list[Score]:
    """A score for each bot, given as a name, a `module:object` or a callable; by default `best`.

    `jobs` never changes who wins what. `advance` hears how many more games have been played.
    """
    if opening not in OPENINGS:
        raise BadInput(f"the opening must be {' or '.join(OPENINGS)}, not {opening!r}")
    if games < 1 or jobs < 1:
        raise BadInput("there must be at least one game and one job")
    boards = Boards(width, height, mines, OPENINGS[opening], token_hex() if seed is None else seed)
    boards.deal(0)  # Bad terms and bad bots are refused before any game is played.
    for bot in bots:
        _check(bot, boards, jobs)
    return [_play_all(bot, boards, games, jobs, advance) for bot in bots or [STRONGEST]]


def _check(bot: str | Bot, boards: Boards, jobs: int) -> None:
    if isinstance(bot, str):
        if bot not in BOTS:
            check_name(bot)
            list(_results(bot, [_Batch(bot, boards, range(0))], jobs=1))
    elif not callable(bot):
        raise BadInput(f"{bot!r} is neither the name of a bot nor a callable from view to cell")
    elif jobs > 1:
        try:
            pickle.dumps(bot)
        except (pickle.PicklingError, AttributeError, TypeError):
            raise BadInput(
                f"{_name(bot)} cannot be sent to another process; "
                "define it at the top of a module, or use one job"
            ) from None


def _play_all(
    bot: str | Bot, boards: Boards, games: int, jobs: int, advance: Callable[[int], None]
) -> Score:
    firsts = range(0, games, _GAMES_PER_BATCH)
    batches = (_Batch(bot, boards, range(games)[first:][:_GAMES_PER_BATCH]) for first in firsts)
    total = Score(_name(bot))
    for score in _results(bot, batches, min(jobs, len(firsts))):
        total += score
        advance(score.games)
    return total


def _results(bot: str | Bot, batches: Iterable[_Batch], jobs: int) -> Iterator[Score]:
    # An imported bot always gets a worker: if it brings its process down, we can still say so.
    run = run_in_workers if isinstance(bot, str) and bot not in BOTS else run_jobs
    try:
        yield from run(_play_batch, batches, jobs)
    except WorkerDied:
        raise BadInput(f"the process that ran the bot {_name(bot)} crashed or was ended") from None


def _play_batch(batch: _Batch) -> Score:
    score = Score(_name(batch.bot))
    with _sheltered():
        random.seed(batch.games.start)
        bot = load_bot(batch.bot) if isinstance(batch.bot, str) else batch.bot
        started = process_time()
        for game in batch.games:
            random.seed(Rng.of(batch.boards.seed, "bot", game).word())
            try:
                score += Score(score.bot, 1, wins_game(bot, batch.boards.deal(game)))
            except Fault as fault:
                score += Score(score.bot, 1, faults=1, first_fault=f"game {game + 1}: {fault}")
    return replace(score, cpu_seconds=process_time() - started)


@contextmanager
def _sheltered() -> Iterator[None]:
    """Keeps what a bot prints out of the results, and lets a batch seed Python's own `random`.

    We never draw from it, but a person's bot may, and its games must be repeatable too.
    """
    state = random.getstate()
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        random.setstate(state)


def _name(bot: str | Bot) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)
