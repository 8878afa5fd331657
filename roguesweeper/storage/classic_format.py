"""The form of `classic.toml`: games left midway, best times, statistics and boards seen."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import Any, TypeVar

from roguesweeper.classic.game import Game, Status, Step
from roguesweeper.classic.records import Record
from roguesweeper.classic.statistics import LATEST, Pace, Statistics
from roguesweeper.classic.terms import PRESETS, Terms
from roguesweeper.engine import notation
from roguesweeper.engine.board import Board
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.escapes import escape, unescape
from roguesweeper.engine.grid import Cell, Grid, Mask
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.notes import Notes
from roguesweeper.engine.setup import Setup

T = TypeVar("T")

FORMAT = 2
_HIDDEN, _OPEN, _MINE, _FLAGGED_MINE, _FLAGGED_SAFE = ".o*Ff"
_NOTED = _OPEN
_MOST = 10**12
_STEP = re.compile(r"([0-9]{1,3}),([0-9]{1,3})@([0-9]{1,13})(c?)")
_PACE = re.compile(r"([0-9]{1,13})/([0-9]{1,13})/([0-9]{1,13})")


@dataclass(frozen=True)
class ClassicFile:
    last: Terms = PRESETS["beginner"]
    """The board played last."""
    games: tuple[Game, ...] = ()
    """The latest first."""
    records: tuple[Record, ...] = ()
    statistics: tuple[Statistics, ...] = ()
    seen: tuple[str, ...] = ()
    """A checksum of each seed and size that has been played, the latest first."""

    def statistics_of(self, terms: Terms) -> Statistics:
        return next((each for each in self.statistics if each.terms == terms), Statistics(terms))

    def sizes(self, guess_free: bool) -> list[Terms]:
        """The presets, then every other board that there is a game or a result on."""
        known = [replace(terms, guess_free=guess_free) for terms in PRESETS.values()]
        known += [self.last, *(game.terms for game in self.games)]
        known += [record.terms for record in reversed(self.records)]
        known += [each.terms for each in self.statistics]
        return list(dict.fromkeys(t for t in known if t.given or t.guess_free == guess_free))


def to_table(file: ClassicFile) -> dict[str, object]:
    return {
        "format": FORMAT,
        "last": asdict(file.last),
        "games": [_game_table(game) for game in file.games],
        "records": [asdict(record) for record in file.records],
        "statistics": [_statistics_table(each) for each in file.statistics],
        "seen": " ".join(file.seen),
    }


def from_table(table: Mapping[str, Any]) -> ClassicFile:
    """Raises `BadInput` if anything is missing or does not fit."""
    if not 1 <= (version := _field(table, "format", int)) <= FORMAT:
        raise BadInput(f"its format is {version}, and this game reads up to format {FORMAT}")
    if version == 1:
        table = _from_format_1(table)
    if (last := _terms(_field(table, "last", dict))).given:
        raise BadInput("the board played last is not one that can be dealt")
    return ClassicFile(
        last,
        tuple(map(_game, _field(table, "games", list))),
        tuple(map(_record, _field(table, "records", list))),
        tuple(map(_statistics, _field(table, "statistics", list))),
        tuple(_field(table, "seen", str).split()),
    )


def _from_format_1(table: Mapping[str, Any]) -> dict[str, object]:
    """It knew of no practice, statistics or boards from files, and kept no digs."""

    def dealt(owner: object, name: str = "terms") -> dict[str, object]:
        return {name: _field(owner, name, dict) | {"given": False}}

    games, records = (_field(table, name, list) for name in ("games", "records"))
    if not all(isinstance(each, dict) for each in games + records):
        raise BadInput("a game or a record is not a table")
    return {
        **dealt(table, "last"),
        "games": [{**game, **dealt(game), "practice": False, "clicks": 0} for game in games],
        "records": [{**record, **dealt(record)} for record in records],
        "statistics": [],
        "seen": "",
    }


def _game_table(game: Game) -> dict[str, object]:
    board, mines = game.board, game.board.layout.mines
    layers = (
        (_OPEN, board.opened),
        (_MINE, mines),
        (_FLAGGED_SAFE, board.flags),
        (_FLAGGED_MINE, board.flags & mines),
    )
    return {
        "seed": escape(game.seed),
        "milliseconds": game.milliseconds,
        "assisted": game.assisted,
        "practice": game.practice,
        "clicks": game.clicks,
        "start": game.start and list(game.start),
        "digs": None if game.digs is None else " ".join(map(_step_text, game.digs)),
        "rows": notation.draw(board.grid, layers, _HIDDEN),
        "noted_safe": _note_rows(board.grid, board.notes.safe),
        "noted_maybe": _note_rows(board.grid, board.notes.maybe),
        "terms": asdict(game.terms),
    }


def _note_rows(grid: Grid, cells: Mask) -> list[str] | None:
    return notation.draw(grid, [(_NOTED, cells)], _HIDDEN) if cells else None


def _notes(table: dict[str, object], grid: Grid, free: Mask) -> Notes:
    safe, maybe = (
        _cells(grid, _field(table, name, list))[_NOTED] if name in table else 0
        for name in ("noted_safe", "noted_maybe")
    )
    if safe & maybe or (safe | maybe) & ~free:
        raise BadInput("a game has a note on a cell that is open, flagged or noted already")
    return Notes(safe, maybe)


def _step_text(step: Step) -> str:
    return f"{step.cell[0]},{step.cell[1]}@{step.milliseconds}{'c' if step.by_chord else ''}"


def _statistics_table(statistics: Statistics) -> dict[str, object]:
    latest = (f"{pace.three_bv}/{pace.milliseconds}/{pace.clicks}" for pace in statistics.latest)
    return vars(statistics) | {"terms": asdict(statistics.terms), "latest": " ".join(latest)}


def _game(table: dict[str, object]) -> Game:
    terms = _terms(_field(table, "terms", dict))
    setup = Setup.plain(terms.width, terms.height, terms.mines)
    drawn = _cells(setup.grid, _field(table, "rows", list))
    mines, flags = drawn[_MINE] | drawn[_FLAGGED_MINE], drawn[_FLAGGED_MINE] | drawn[_FLAGGED_SAFE]
    notes = _notes(table, setup.grid, drawn[_HIDDEN] | drawn[_MINE])
    game = Game(
        terms,
        unescape(_field(table, "seed", str)),
        Board(Layout(setup, (mines,)), drawn[_OPEN], flags, notes=notes),
        _count(table, "milliseconds"),
        _field(table, "assisted", bool),
        _field(table, "practice", bool),
        _start(table, setup.grid, mines) if "start" in table else None,
        _digs(table, setup.grid, drawn[_OPEN]) if "digs" in table else None,
        _count(table, "clicks"),
    )
    if mines.bit_count() != terms.mines or game.status is not Status.PLAYING:
        raise BadInput(f"a game's rows are not those of a game in play with {terms.mines} mines")
    return game


def _start(table: object, grid: Grid, mines: Mask) -> Cell:
    match _field(table, "start", list):
        case [int(row), int(column)] if (row, column) in grid:
            if not grid.bit((row, column)) & mines:
                return row, column
        case _:
            pass
    raise BadInput("a game's start is not a safe cell")


def _digs(table: object, grid: Grid, opened: Mask) -> tuple[Step, ...]:
    steps = tuple(
        Step((int(word[1]), int(word[2])), int(word[3]), bool(word[4]))
        for word in _words(table, "digs", _STEP)
    )
    if not all(step.cell in grid and grid.bit(step.cell) & opened for step in steps):
        raise BadInput("a game's digs name a cell that is not open")
    return steps


def _statistics(table: object) -> Statistics:
    counts = ("games", "wins", "assisted", "streak", "best_streak")
    latest = [Pace(*map(int, word.groups())) for word in _words(table, "latest", _PACE)]
    return Statistics(
        _terms(_field(table, "terms", dict)),
        latest=tuple(latest[-LATEST:]),
        **{name: _count(table, name) for name in counts},
    )


def _words(table: object, name: str, form: re.Pattern[str]) -> list[re.Match[str]]:
    """Long lists are kept as one text, which is far quicker to read and write."""
    words = _field(table, name, str).split()
    matches = [match for word in words if (match := form.fullmatch(word))]
    if len(matches) != len(words):
        raise BadInput(f"{name} holds a word that the game could not have written")
    return matches


def _cells(grid: Grid, rows: list[object]) -> dict[str, Mask]:
    drawn = dict.fromkeys((_HIDDEN, _OPEN, _MINE, _FLAGGED_MINE, _FLAGGED_SAFE), 0)
    if len(rows) != grid.height:
        raise BadInput(f"a game has {len(rows)} rows, not {grid.height}")
    for number, row in enumerate(rows):
        if not isinstance(row, str) or len(row) != grid.width or not set(row) <= drawn.keys():
            raise BadInput(f"row {number + 1} of a game is not {grid.width} cells")
        for symbol in drawn:
            bits = "".join("01"[cell == symbol] for cell in reversed(row))
            drawn[symbol] |= int(bits, 2) << number * grid.stride
    return drawn


def _terms(table: object) -> Terms:
    width, height, mines = (_count(table, name) for name in ("width", "height", "mines"))
    return Terms(
        width, height, mines, _field(table, "guess_free", bool), _field(table, "given", bool)
    )


def _record(table: object) -> Record:
    terms, day = _terms(_field(table, "terms", dict)), _field(table, "day", date)
    return Record(terms, _count(table, "milliseconds"), _count(table, "three_bv"), day)


def _count(table: object, name: str) -> int:
    if not 0 <= (number := _field(table, name, int)) <= _MOST:
        raise BadInput(f"{name} is out of range")
    return number


def _field(table: object, name: str, kind: type[T]) -> T:
    value = table.get(name) if isinstance(table, dict) else None
    if not isinstance(value, kind) or type(value) is not kind:
        raise BadInput(f"{name} is missing, or of the wrong type")
    return value
