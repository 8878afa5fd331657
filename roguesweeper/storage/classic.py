"""Keeps Classic games and best times, in `classic.toml`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from roguesweeper.classic.game import Game, Status
from roguesweeper.classic.records import Record, best
from roguesweeper.classic.terms import Terms
from roguesweeper.engine.errors import BadInput
from roguesweeper.storage.classic_format import ClassicFile, from_table, to_table
from roguesweeper.storage.files import write_atomically
from roguesweeper.storage.home import player_folder
from roguesweeper.storage.small_files import keep_aside, read_table
from roguesweeper.storage.toml_text import dump
from roguesweeper.storage.writer import Writer

MOST_GAMES = 8
_DELAY = 0.2
"""Seconds. A save waits until the move has been drawn."""

_Change = Callable[[ClassicFile], ClassicFile]


def classic_path() -> Path:
    return player_folder() / "classic.toml"


class ClassicStore:
    """Each save makes this store's changes to the file as it then is, so two windows can play."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        """`tell` gets each notice, from any thread."""
        self._tell = tell
        self._path = classic_path()
        self._writer = Writer(tell)
        self._changes: dict[object, _Change] = {}
        try:
            self.file = self._read()
        except OSError as error:
            tell(f"{self._path} can be neither read nor kept aside: {error.strerror}.")
            self.file = ClassicFile()

    def game_on(self, terms: Terms, seed: str | None = None) -> Game | None:
        """The latest game left midway on those terms, and with that seed if one is given."""
        games = (game for game in self.file.games if game.terms == terms)
        return next((game for game in games if seed in (None, game.seed)), None)

    def keep(self, game: Game) -> None:
        """Save a game that is in play, or forget one that is not."""
        self._change((game.terms, game.seed), partial(_with_game, game))

    def forget(self, game: Game) -> None:
        self.keep(Game.new(game.terms, game.seed))

    def add(self, record: Record) -> int | None:
        """The record's place among the best times, from 1, if it has one."""
        self._change(record, partial(_with_record, record))
        times = best(self.file.records, record.terms)
        return times.index(record) + 1 if record in times else None

    def flush(self) -> None:
        self._writer.flush()

    def close(self) -> None:
        self._writer.close()

    def _change(self, subject: object, change: _Change) -> None:
        self.file = change(self.file)
        self._changes = {key: old for key, old in self._changes.items() if key != subject}
        self._changes[subject] = change
        self._writer.submit(self._path, partial(self._write, dict(self._changes)), delay=_DELAY)

    def _write(self, changes: dict[object, _Change]) -> None:
        file = self._read()
        for change in changes.values():
            file = change(file)
        write_atomically(self._path, dump(to_table(file)))

    def _read(self) -> ClassicFile:
        try:
            table = read_table(self._path)
            return ClassicFile() if table is None else from_table(table)
        except BadInput as error:
            kept = keep_aside(self._path)
            self._tell(f"{self._path.name} could not be used: {error}. It is kept as {kept.name}.")
            return ClassicFile()


def _with_game(game: Game, file: ClassicFile) -> ClassicFile:
    games = [old for old in file.games if (old.terms, old.seed) != (game.terms, game.seed)]
    if game.status is Status.PLAYING:
        games.insert(0, game)
    return replace(file, last=game.terms, games=tuple(games[:MOST_GAMES]))


def _with_record(record: Record, file: ClassicFile) -> ClassicFile:
    others = [old for old in file.records if old.terms != record.terms]
    return replace(file, records=(*others, *best([*file.records, record], record.terms)))
