"""The log of one board as a file of gzipped TOML, and back. A move holds only what it changed."""

import gzip
import zlib
from dataclasses import asdict
from io import BytesIO
from typing import Annotated, NamedTuple

from pydantic import Field, StrictBool, StrictInt, StrictStr

from roguesweeper.campaign.planned_move import PlannedMove
from roguesweeper.campaign.saved_types import (
    MAX_AMOUNT,
    Amount,
    AnyText,
    BigAmount,
    Points,
    points_text,
)
from roguesweeper.engine.board import Board
from roguesweeper.engine.cell_names import cells_text
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.escapes import escape
from roguesweeper.engine.grid import Grid
from roguesweeper.engine.kinds import MineKind
from roguesweeper.engine.notation import cell_name
from roguesweeper.foes.kinds import FoeKind
from roguesweeper.packs.fields import Colour, Glyph, Id, Line
from roguesweeper.packs.terms import Goal
from roguesweeper.review.log import (
    BoardLog,
    FoeCard,
    LoggedMove,
    MoveKind,
    Parting,
    Scene,
    State,
    Treasure,
)
from roguesweeper.storage.derived_models import SavedModel
from roguesweeper.storage.documents import ENDING, InvalidField, upgraded, validated
from roguesweeper.storage.migrations import REVIEW_FORMAT, REVIEW_MIGRATIONS
from roguesweeper.storage.review_states import SavedChange, change_table, changed
from roguesweeper.storage.snapshot.boards import layout_of, layout_table
from roguesweeper.storage.snapshot.cells import read_cell, read_cells
from roguesweeper.storage.snapshot.models import SavedLayout
from roguesweeper.storage.toml_text import Table, dump, parse

_MOST_BYTES = 2 << 20
"""Once unpacked. Ample for the largest board, dug cell by cell."""


class Filed(NamedTuple):
    run: str
    """Its name, which is kept for when its save has gone."""
    seed: str
    log: BoardLog


class SavedMove(SavedChange):
    n: BigAmount
    deed: MoveKind = MoveKind.DIG
    cell: StrictStr | None = None
    tool: Line = ""
    chain: tuple[StrictStr, ...] = ()
    sunk: tuple[Amount, ...] = ()
    arrived: tuple[Amount, ...] = ()


class SavedKind(SavedModel):
    name: Line
    weight: Annotated[StrictInt, Field(ge=-3, le=9)]
    glyph: Glyph | None = None
    colour: Colour | None = None


class SavedFoe(SavedModel):
    kind: FoeKind
    name: Line
    symbol: Annotated[StrictStr, Field(pattern=r"^[!-~]$")]
    glyph: Glyph | None = None
    colour: Colour | None = None


class SavedDealtMove(SavedModel):
    cell: StrictStr
    chain: StrictStr = ""


class SavedTreasure(SavedModel):
    cell: StrictStr
    worth: Amount
    relic: StrictBool


class SavedParting(SavedModel):
    words: Line
    could_dig: StrictBool
    score: Points
    quota: Points


class SavedLog(SavedModel):
    run: AnyText
    seed: AnyText
    name: Line
    place: Line
    landing: StrictStr
    water: Colour | None = None
    land: Colour | None = None
    goal: Goal
    targets: StrictStr
    chests: tuple[SavedTreasure, ...]
    kinds: dict[Id, SavedKind]
    foes: tuple[SavedFoe, ...] = ()
    solution: tuple[SavedDealtMove, ...] = ()
    layout: SavedLayout
    start: SavedChange
    moves: tuple[SavedMove, ...]
    parting: SavedParting | None = None


def log_bytes(filed: Filed) -> bytes:
    run, seed, log = filed
    scene, layout, parting = log.scene, log.start.board.layout, log.parting
    kinds = {}
    for kind in (stock.kind for stock in layout.setup.stocks):
        glyph, colour = scene.mines[kind.id]
        kinds[kind.id] = {
            "name": kind.name,
            "weight": kind.weight,
            "glyph": glyph,
            "colour": colour,
        }
    table = {
        "format": REVIEW_FORMAT,
        "run": escape(run),
        "seed": escape(seed),
        "name": log.name,
        "place": log.place,
        "landing": scene.landing and cell_name(scene.landing),
        "water": scene.water,
        "land": scene.land,
        "goal": scene.goal,
        "targets": cells_text(layout.grid, scene.targets),
        "chests": [
            {"cell": cell_name(cell), "worth": min(worth, MAX_AMOUNT), "relic": relic}
            for cell, worth, relic in scene.chests
        ],
        "kinds": kinds,
        "foes": [card._asdict() | {"kind": asdict(card.kind)} for card in scene.foes.values()],
        "solution": [
            {"cell": cell_name(cell), "chain": cells_text(layout.grid, chain) or None}
            for cell, chain, _ in log.solution
        ],
        "layout": layout_table(layout),
        "start": change_table(State(Board(layout)), log.start),
        "moves": [_move_table(*step) for step in log.steps()],
        "parting": parting
        and parting._asdict()
        | {"score": points_text(parting.score), "quota": points_text(parting.quota)},
    }
    return gzip.compress((dump(table) + ENDING).encode(), mtime=0)


def read_log(data: bytes) -> Filed:
    """Raises `BadInput` for anything that a review could not show truly."""
    saved = validated(SavedLog, upgraded(parse(_unpacked(data)), REVIEW_MIGRATIONS))
    kinds = {
        name: MineKind(name, "", kind.weight, name=kind.name) for name, kind in saved.kinds.items()
    }
    layout = layout_of(saved.layout, kinds)
    grid, scene = layout.grid, _read_scene(saved, layout.grid)
    foes = {name: card.kind for name, card in scene.foes.items()}
    start = state = changed(State(Board(layout)), saved.start, foes, "start")
    moves = []
    for number, move in enumerate(saved.moves, 1):
        moves.append(_read_move(state, move, foes, f"moves[{number}]"))
        state = moves[-1].after
    parting = None
    if left := saved.parting:
        parting = Parting(left.words, left.could_dig, left.score, left.quota)
    solution = tuple(
        PlannedMove(read_cell(grid, it.cell, "solution"), read_cells(grid, it.chain, "solution"))
        for it in saved.solution
    )
    log = BoardLog(saved.name, saved.place, scene, start, tuple(moves), parting, solution)
    return Filed(saved.run, saved.seed, log)


def _unpacked(data: bytes) -> bytes:
    try:
        text = gzip.GzipFile(fileobj=BytesIO(data)).read(_MOST_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise BadInput("it is cut short, or is not a gzip file") from None
    if len(text) > _MOST_BYTES:
        raise BadInput("the file is too large")
    return text


def _move_table(before: State, move: LoggedMove) -> Table:
    return {
        "n": move.action,
        "deed": None if move.kind is MoveKind.DIG else move.kind,
        "cell": move.cell and cell_name(move.cell),
        "tool": move.tool or None,
        "chain": [*map(cell_name, move.chain)] or None,
        "sunk": move.sunk or None,
        "arrived": move.arrived or None,
    } | change_table(before, move.after)


def _read_move(before: State, saved: SavedMove, foes: dict[str, FoeKind], field: str) -> LoggedMove:
    board, grid = before.board, before.board.grid
    cell = None if saved.cell is None else read_cell(grid, saved.cell, f"{field}.cell")
    if saved.deed is MoveKind.DIG and not (cell and board.hidden & grid.bit(cell)):
        raise InvalidField(f"{field}.cell", "a dig must be on a hidden cell")
    chain = tuple(read_cell(grid, name, f"{field}.chain") for name in saved.chain)
    if saved.deed is MoveKind.FIRE and (chain[:1] != (cell,) or grid.mask(chain) & board.opened):
        raise InvalidField(f"{field}.chain", "it must run from the cell, through no open one")
    after = changed(before, saved, foes, field)
    return LoggedMove(
        saved.deed, after, cell, saved.tool, saved.n, chain, saved.sunk, saved.arrived
    )


def _check_foe(kind: FoeKind, named: set[str]) -> None:
    if kind.id not in named or not (kind.acts and kind.body and kind.pace > 0 and kind.pips > 0):
        raise InvalidField("foes", f"{kind.id!r} is no foe that an island can have")
    for other in (*kind.splits_into, *filter(None, (act.sends for act in kind.acts))):
        _check_foe(other, named)


def _read_scene(saved: SavedLog, grid: Grid) -> Scene:
    for foe in saved.foes:
        _check_foe(foe.kind, {it.kind.id for it in saved.foes})
    return Scene(
        read_cell(grid, saved.landing, "landing"),
        saved.water,
        saved.land,
        saved.goal,
        read_cells(grid, saved.targets, "targets"),
        tuple(
            Treasure(read_cell(grid, it.cell, "chests"), it.worth, it.relic) for it in saved.chests
        ),
        {name: (kind.glyph, kind.colour) for name, kind in saved.kinds.items()},
        {foe.kind.id: FoeCard(**dict(foe)) for foe in saved.foes},
    )
