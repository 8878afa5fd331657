"""The form of `classic.toml`: games left midway, and best times."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any, TypeVar

from roguesweeper.classic.game import Game, Status
from roguesweeper.classic.records import Record
from roguesweeper.classic.terms import PRESETS, Terms
from roguesweeper.engine import notation
from roguesweeper.engine.board import Board
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Grid, Mask
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.setup import Setup
from roguesweeper.storage.toml_text import escape, unescape

T = TypeVar("T")

FORMAT = 1
_HIDDEN, _OPEN, _MINE, _FLAGGED_MINE, _FLAGGED_SAFE = ".o*Ff"
_MOST = 10**12


@dataclass(frozen=True)
class ClassicFile:
    last: Terms = PRESETS["beginner"]
    """The board played last."""
    games: tuple[Game, ...] = ()
    """The latest first."""
    records: tuple[Record, ...] = ()


def to_table(file: ClassicFile) -> dict[str, object]:
    return {
        "format": FORMAT,
        "last": asdict(file.last),
        "games": [_game_table(game) for game in file.games],
        "records": [asdict(record) for record in file.records],
    }


def from_table(table: Mapping[str, Any]) -> ClassicFile:
    """Raises `BadInput` if anything is missing or does not fit."""
    if (version := _field(table, "format", int)) != FORMAT:
        raise BadInput(f"its format is {version}, and this game reads format {FORMAT}")
    return ClassicFile(
        _terms(_field(table, "last", dict)),
        tuple(map(_game, _field(table, "games", list))),
        tuple(map(_record, _field(table, "records", list))),
    )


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
        "rows": notation.draw(board.grid, layers, _HIDDEN),
        "terms": asdict(game.terms),
    }


def _game(table: object) -> Game:
    terms = _terms(_field(table, "terms", dict))
    setup = Setup.plain(terms.width, terms.height, terms.mines)
    drawn = _cells(setup.grid, _field(table, "rows", list))
    mines, flags = drawn[_MINE] | drawn[_FLAGGED_MINE], drawn[_FLAGGED_MINE] | drawn[_FLAGGED_SAFE]
    game = Game(
        terms,
        unescape(_field(table, "seed", str)),
        Board(Layout(setup, (mines,)), drawn[_OPEN], flags),
        _count(table, "milliseconds"),
        _field(table, "assisted", bool),
    )
    if mines.bit_count() != terms.mines or game.status is not Status.PLAYING:
        raise BadInput(f"a game's rows are not those of a game in play with {terms.mines} mines")
    return game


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
    return Terms(width, height, mines, _field(table, "guess_free", bool))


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
