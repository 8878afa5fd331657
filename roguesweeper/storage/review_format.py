"""The log of one board as a file of gzipped TOML, and back. A move holds only what it changed."""

import gzip
import zlib
from dataclasses import replace
from io import BytesIO
from itertools import zip_longest
from typing import Annotated, NamedTuple

from pydantic import Field, StrictBool, StrictInt, StrictStr

from roguesweeper.campaign.saved_types import (
    MAX_AMOUNT,
    Amount,
    AnyText,
    BigAmount,
    Factor,
    Points,
    exact_text,
    points_text,
)
from roguesweeper.engine.board import Board
from roguesweeper.engine.cell_names import cells_text
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.escapes import escape
from roguesweeper.engine.grid import Grid
from roguesweeper.engine.kinds import MineKind
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.notation import cell_name
from roguesweeper.packs.fields import Colour, Glyph, Id, Line
from roguesweeper.packs.terms import Goal
from roguesweeper.review.log import BoardLog, Deed, Move, Parting, Scene, State, Treasure
from roguesweeper.solver.grading.credit import joined
from roguesweeper.storage.derived_models import SavedModel
from roguesweeper.storage.documents import ENDING, InvalidField, upgraded, validated
from roguesweeper.storage.migrations import REVIEW_FORMAT, REVIEW_MIGRATIONS
from roguesweeper.storage.snapshot.boards import layout_of, layout_table
from roguesweeper.storage.snapshot.cells import read_cell, read_cells, require_within
from roguesweeper.storage.snapshot.models import SavedLayout
from roguesweeper.storage.toml_text import Table, dump, parse

_MOST_BYTES = 2 << 20
"""Once unpacked. Ample for the largest board, dug cell by cell."""


class Filed(NamedTuple):
    run: str
    """Its name, which is kept for when its save has gone."""
    seed: str
    log: BoardLog


class SavedChange(SavedModel):
    open: StrictStr = ""
    shown: StrictStr = ""
    hit: StrictStr = ""
    sounded: StrictStr = ""
    surveyed: tuple[StrictStr, ...] = ()
    credit: tuple[StrictStr, ...] = ()
    haul: Factor | None = None
    wind: Factor | None = None


class SavedMove(SavedChange):
    n: BigAmount
    deed: Deed = Deed.DIG
    cell: StrictStr | None = None
    tool: Line = ""


class SavedKind(SavedModel):
    name: Line
    weight: Annotated[StrictInt, Field(ge=-3, le=9)]
    glyph: Glyph | None = None
    colour: Colour | None = None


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
        "layout": layout_table(layout),
        "start": _change_table(State(Board(layout)), log.start),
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
    start = state = _changed(State(Board(layout)), saved.start, "start")
    moves = []
    for number, move in enumerate(saved.moves, 1):
        moves.append(_read_move(state, move, f"moves[{number}]"))
        state = moves[-1].after
    parting = None
    if left := saved.parting:
        parting = Parting(left.words, left.could_dig, left.score, left.quota)
    scene = _read_scene(saved, layout.grid)
    log = BoardLog(saved.name, saved.place, scene, start, tuple(moves), parting)
    return Filed(saved.run, saved.seed, log)


def _unpacked(data: bytes) -> bytes:
    try:
        text = gzip.GzipFile(fileobj=BytesIO(data)).read(_MOST_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise BadInput("it is cut short, or is not a gzip file") from None
    if len(text) > _MOST_BYTES:
        raise BadInput("the file is too large")
    return text


def _move_table(before: State, move: Move) -> Table:
    return {
        "n": move.action,
        "deed": None if move.deed is Deed.DIG else move.deed,
        "cell": move.cell and cell_name(move.cell),
        "tool": move.tool or None,
    } | _change_table(before, move.after)


def _change_table(before: State, after: State) -> Table:
    was, now = before.board, after.board
    grid = now.grid
    credit = [new & ~old for new, old in zip_longest(after.credit, before.credit, fillvalue=0)]
    table = {
        "open": cells_text(grid, now.opened & ~was.opened),
        "shown": cells_text(grid, now.shown & ~was.shown),
        "sounded": cells_text(grid, now.sounded & ~was.sounded),
        "surveyed": [cells_text(grid, cells) for cells in now.surveyed[len(was.surveyed) :]],
        "credit": after.credit != before.credit and [cells_text(grid, cells) for cells in credit],
        "haul": after.haul != before.haul and exact_text(after.haul),
        "wind": after.wind != before.wind and exact_text(after.wind),
        "hit": cells_text(grid, now.hit & ~was.hit),
    }
    return {key: value for key, value in table.items() if value}


def _read_move(before: State, saved: SavedMove, field: str) -> Move:
    grid = before.board.grid
    cell = None if saved.cell is None else read_cell(grid, saved.cell, f"{field}.cell")
    if saved.deed is Deed.DIG and not (cell and before.board.hidden & grid.bit(cell)):
        raise InvalidField(f"{field}.cell", "a dig must be on a hidden cell")
    return Move(saved.deed, _changed(before, saved, field), cell, saved.tool, saved.n)


def _changed(before: State, saved: SavedChange, field: str) -> State:
    was, layout = before.board, before.board.layout
    grid = layout.grid

    def within(text: str, allowed: int, key: str) -> int:
        cells = read_cells(grid, text, f"{field}.{key}")
        require_within(grid, cells, allowed, f"{field}.{key}", "is not what it is said to be")
        return cells

    shown = was.shown | within(saved.shown, layout.mines, "shown")
    board = replace(
        was,
        opened=was.opened | within(saved.open, layout.safe, "open"),
        shown=shown,
        hit=was.hit | within(saved.hit, shown, "hit"),
        sounded=was.sounded | within(saved.sounded, layout.safe, "sounded"),
        surveyed=(*was.surveyed, *(within(it, grid.land, "surveyed") for it in saved.surveyed)),
    )
    beside_blanks = grid.grow(board.opened & layout.blanks)
    require_within(grid, beside_blanks, board.opened, f"{field}.open", "is hidden beside a blank")
    truths = zip(saved.credit, _truth(layout), strict=False)
    credit = tuple(within(text, ~cells, "credit") for text, cells in truths)
    haul = before.haul if saved.haul is None else saved.haul
    wind = before.wind if saved.wind is None else saved.wind
    return State(board, joined(before.credit, credit), haul, wind)


def _truth(layout: Layout) -> tuple[int, ...]:
    return layout.safe, *layout.placed


def _read_scene(saved: SavedLog, grid: Grid) -> Scene:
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
    )
