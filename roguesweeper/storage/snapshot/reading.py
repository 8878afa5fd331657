"""From the bytes of a file to a run that is safe to play."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from roguesweeper.campaign.powers.stats import max_hull
from roguesweeper.campaign.state import (
    Chart,
    Voyage,
    VoyageView,
)
from roguesweeper.engine.board import Board
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.text import decode
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.problems import dotted
from roguesweeper.packs.shapes import references, table_of
from roguesweeper.storage import migrations
from roguesweeper.storage.derived_models import require_keys
from roguesweeper.storage.documents import InvalidField, upgraded, validated
from roguesweeper.storage.snapshot import Snapshot
from roguesweeper.storage.snapshot.boards import read_board, read_layout
from roguesweeper.storage.snapshot.cells import read_place
from roguesweeper.storage.snapshot.checks import check_voyage, require_entry
from roguesweeper.storage.snapshot.islands import check_island, completed
from roguesweeper.storage.snapshot.models import (
    REQUIRED_KEYS,
    RunFile,
    SavedBoard,
    SavedChart,
    SavedLayout,
    SavedRun,
)
from roguesweeper.storage.toml_text import Table, parse_text

_CONTENT = "\n[content."
_ISLAND_PARTS = ("island", "board", "layout")


def read_snapshot(data: bytes) -> Snapshot:
    """Raises `BadInput`, naming the field where one is at fault."""
    text = decode(data)
    table = upgraded(_with_known_content(text) or parse_text(text), migrations.SAVE_MIGRATIONS)
    if not isinstance(table.get("content"), Content):
        table["content"] = _read_content(table.get("content", {}))
    require_keys(table, REQUIRED_KEYS)
    # The board comes first, since the island's cells are read on its grid.
    board = _read_board(table)
    saved = validated(SavedRun, table, grid=board.grid if board else None)
    return _snapshot(saved, board)


def _with_known_content(text: str) -> Table | None:
    """Most runs embed the same content, so a list of them reads it once. None if that cannot be."""
    head, heading, rest = text.partition(_CONTENT)
    with suppress(BadInput):
        table = parse_text(head)
        if table.get("format") == len(migrations.SAVE_MIGRATIONS) + 1:
            tail = _read_tail(heading + rest)
            return None if table.keys() & tail.keys() else table | tail
    return None


@lru_cache(maxsize=4)
def _read_tail(text: str) -> Table:
    table = parse_text(text)
    return table | {"content": _read_content(table.get("content", {}))}


def _read_content(table: Table) -> Content:
    content = validated(Content, table, within=("content",))
    for path, entries, entry in references(table_of(Content), table):
        require_entry(content, entries, entry, dotted(("content", *path)))
    return content


def _read_board(table: Table) -> Board | None:
    missing = [part for part in _ISLAND_PARTS if part not in table]
    if len(missing) == len(_ISLAND_PARTS):
        if table.get("solution"):
            raise InvalidField("solution", "there is no board for it to be on")
        return None
    if missing:
        raise InvalidField(missing[0], "it is missing")
    layout = read_layout(validated(SavedLayout, table["layout"], ("layout",)), table["content"])
    return read_board(validated(SavedBoard, table["board"], ("board",)), layout)


def _snapshot(saved: RunFile, board: Board | None) -> Snapshot:
    view = _view(saved, board)
    if view.visit and board:
        check_island(view.visit, board, view.content)
        view = replace(view, visit=completed(view.visit, board, view.content))
    check_voyage(view)
    if (excess := view.hull - max_hull(view)) > 0:
        # An older save may have had it from a modifier that its migration has left out.
        view = replace(view, extra_hull=view.extra_hull + excess)
    cursor = None
    if saved.cursor is not None:
        if board is None:
            raise InvalidField("cursor", "there is no board for it to be on")
        cursor = read_place(board.grid, saved.cursor, "cursor")
    return Snapshot(saved.id, saved.saved, Voyage(view, saved.loot, board, saved.solution), cursor)


def _view(saved: RunFile, board: Board | None) -> VoyageView:
    return VoyageView(
        **{name: value for name, value in saved if name not in RunFile.model_fields},
        locked=saved.pool.locked,
        mods=saved.pool.mods,
        charts=tuple(map(_chart, saved.charts)),
        altered_chart=_chart(saved.altered_chart) if saved.altered_chart else None,
        offers=tuple(offer.items for offer in saved.offers),
        visit=saved.island,
        board=board.view if board else None,
    )


def _chart(saved: SavedChart) -> Chart:
    return tuple(step.stops for step in saved.steps)
