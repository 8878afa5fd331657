"""Keeps Classic games, best times and statistics, in `classic.toml`."""

import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from roguesweeper.classic.game import Game, Status
from roguesweeper.classic.records import Record, best
from roguesweeper.classic.terms import Terms
from roguesweeper.engine.errors import BadInput
from roguesweeper.storage.classic_format import ClassicFile, from_table, to_table
from roguesweeper.storage.files import remove_drafts, write_atomically
from roguesweeper.storage.home import classic_path
from roguesweeper.storage.locks import InUse, lock_for_update
from roguesweeper.storage.small_files import keep_aside, read_table
from roguesweeper.storage.toml_text import dump
from roguesweeper.storage.writer import Writer

MOST_GAMES = 8
MOST_SEEN = 2000
_MOST_BYTES = 16 << 20
"""Several times what the largest games, with all their digs, take."""
_DELAY = 0.2
"""Seconds. A save waits until the move has been drawn."""

_Change = Callable[[ClassicFile], ClassicFile]


class ClassicStore:
    """Each save rereads the file under a lock and applies this window's changes to it."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        """`tell` gets each notice, from any thread."""
        self._tell = tell
        self._path = classic_path()
        self._writer = Writer(tell)
        self._changes: dict[object, _Change] = {}
        """The changes that have not reached the disk, each under the thing that it changes."""
        self._changing = threading.Lock()
        self.file = ClassicFile()
        try:
            self.file = self._load()
        except (OSError, InUse) as error:
            cause = getattr(error, "strerror", error)
            tell(f"{self._path} can be neither read nor kept aside: {cause}.")

    @property
    def failure(self) -> str | None:
        return self._writer.failure

    def has_seen(self, game: Game, anywhere: bool = True) -> bool:
        """Whether another game has shown these mines, here or, `anywhere`, in another window."""
        files = [self.file]
        if anywhere:
            with suppress(BadInput):  # The next save deals with a damaged file.
                files.append(self._on_disk())
        mark = _checksum(game)
        others = (old for file in files for old in file.games if old.terms != game.terms)
        return any(mark in file.seen for file in files) or mark in map(_checksum, others)

    def game_on(self, terms: Terms, seed: str | None = None) -> Game | None:
        """The latest game left midway on those terms, and with that seed if one is given."""
        games = (game for game in self.file.games if game.terms == terms)
        return next((game for game in games if seed in (None, game.seed)), None)

    def keep(self, game: Game) -> None:
        """Save a game that is in play, or forget one that is not."""
        self._change((game.terms, game.seed), partial(_with_game, game))

    def end(self, game: Game) -> None:
        """Count a game that is over or given up, and forget all of it but that it was seen."""
        self._change((game.terms, game.seed), partial(_without_game, game))
        if not game.practice:
            self._change(_checksum(game), partial(_with_result, game))
        elif not game.terms.given:
            self._change((_checksum(game), "practice"), partial(_with_seen, game))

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
        with self._changing:
            self._changes.pop(subject, None)
            self._changes[subject] = change
        self._writer.submit(self._path, self._write, delay=_DELAY)

    def _write(self) -> None:
        with self._changing:
            written = list(self._changes.values())
        with lock_for_update(self._path):
            file = self._read_or_keep_aside()
            for change in written:
                file = change(file)
            remove_drafts(self._path)
            write_atomically(self._path, dump(to_table(file)))
        with self._changing:
            self._changes = {key: new for key, new in self._changes.items() if new not in written}

    def _on_disk(self) -> ClassicFile:
        table = read_table(self._path, _MOST_BYTES)
        return ClassicFile() if table is None else from_table(table)

    def _load(self) -> ClassicFile:
        with suppress(BadInput):
            return self._on_disk()
        with lock_for_update(self._path):
            return self._read_or_keep_aside()

    def _read_or_keep_aside(self) -> ClassicFile:
        """The caller holds the lock, or the file that is moved could be another window's save."""
        try:
            return self._on_disk()
        except BadInput as error:
            kept = keep_aside(self._path)
            self._tell(f"{self._path.name} could not be used: {error}. It is kept as {kept.name}.")
            return ClassicFile()


def _checksum(game: Game) -> str:
    """Of the size and the seed. A seed lays much the same mines whatever their number."""
    return f"{zlib.crc32(f'{game.terms.size} {game.seed!a}'.encode()):08x}"


def _without_game(game: Game, file: ClassicFile) -> ClassicFile:
    games = (old for old in file.games if (old.terms, old.seed) != (game.terms, game.seed))
    return replace(file, last=file.last if game.terms.given else game.terms, games=tuple(games))


def _with_game(game: Game, file: ClassicFile) -> ClassicFile:
    file = _without_game(game, file)
    games = (game, *file.games) if game.status is Status.PLAYING else file.games
    for dropped in games[MOST_GAMES:]:
        file = _with_seen(dropped, file)
    return replace(file, games=games[:MOST_GAMES])


def _with_seen(game: Game, file: ClassicFile) -> ClassicFile:
    return replace(file, seen=tuple(dict.fromkeys((_checksum(game), *file.seen)))[:MOST_SEEN])


def _with_result(game: Game, file: ClassicFile) -> ClassicFile:
    """A board is counted once, however many windows it ends in."""
    if _checksum(game) in file.seen:
        return file
    others = (each for each in file.statistics if each.terms != game.terms)
    statistics = (file.statistics_of(game.terms).after(game), *others)
    return replace(_with_seen(game, file), statistics=statistics)


def _with_record(record: Record, file: ClassicFile) -> ClassicFile:
    others = [old for old in file.records if old.terms != record.terms]
    return replace(file, records=(*others, *best([*file.records, record], record.terms)))
