"""From the bytes of a file to a run that is safe to play."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import cast

from roguesweeper.campaign.mode import Mode, PlayedMod
from roguesweeper.campaign.state import (
    Chart,
    Item,
    Port,
    Rack,
    Record,
    Stop,
    Visit,
    Voyage,
    VoyageView,
    Waypoint,
)
from roguesweeper.engine.board import Board
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.text import decode
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.problems import dotted
from roguesweeper.packs.shapes import references, table_of
from roguesweeper.storage import migrations
from roguesweeper.storage.documents import InvalidField, upgraded, validated
from roguesweeper.storage.snapshot import Snapshot
from roguesweeper.storage.snapshot.boards import read_board, read_layout
from roguesweeper.storage.snapshot.cells import read_place
from roguesweeper.storage.snapshot.checks import check_voyage, require_entry, require_named
from roguesweeper.storage.snapshot.islands import read_island
from roguesweeper.storage.snapshot.models import SavedChart, SavedRun
from roguesweeper.storage.snapshot.scores import read_result
from roguesweeper.storage.toml_text import Table, parse_text

_CONTENT = "\n[content."


def read_snapshot(data: bytes) -> Snapshot:
    """Raises `BadInput`, naming the field where one is at fault."""
    text = decode(data)
    table = upgraded(_with_known_content(text) or parse_text(text), migrations.SAVE_MIGRATIONS)
    if isinstance(table.get("content"), dict):
        table["content"] = _read_content(table["content"])
    return _snapshot(validated(SavedRun, table))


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


def _snapshot(saved: SavedRun) -> Snapshot:
    visit, board = _ashore(saved)
    view = _view(saved, visit, board)
    check_voyage(view)
    cursor = None
    if saved.cursor is not None:
        if board is None:
            raise InvalidField("cursor", "there is no board for it to be on")
        cursor = read_place(board.grid, saved.cursor, "cursor")
    return Snapshot(saved.id, saved.saved, Voyage(view, int(saved.loot, 16), board), cursor)


def _ashore(saved: SavedRun) -> tuple[Visit, Board] | tuple[None, None]:
    if saved.island and saved.board and saved.layout:
        board = read_board(saved.board, read_layout(saved.layout, saved.content))
        return read_island(saved.island, board, saved.content), board
    parts = ("island", "board", "layout")
    missing = [part for part in parts if getattr(saved, part) is None]
    if len(missing) < len(parts):
        raise InvalidField(missing[0], "it is missing")
    return None, None


def _view(saved: SavedRun, visit: Visit | None, board: Board | None) -> VoyageView:
    content, record, port = saved.content, saved.record, saved.port
    return VoyageView(
        content=content,
        seed=saved.seed,
        ship=saved.ship,
        rank=saved.rank,
        daily=saved.daily,
        mode=Mode(**dict(saved.mode)),
        locked=saved.pool.locked,
        mods=tuple(PlayedMod(**dict(mod)) for mod in saved.pool.mods),
        charts=tuple(map(_chart, saved.charts)),
        altered_chart=_chart(saved.altered_chart) if saved.altered_chart else None,
        hull=saved.hull,
        coins=saved.coins,
        status=saved.status,
        sea=saved.sea,
        path=saved.path,
        relics=saved.relics,
        arrivals=saved.arrivals,
        levels=saved.levels,
        lifted=saved.lifted,
        studies=saved.studies,
        extra_slots=saved.extra_slots,
        tools=saved.tools,
        extra_hull=saved.extra_hull,
        next_tide=saved.next_tide,
        counters=saved.counters,
        uses=saved.uses,
        visit=visit,
        board=board.view if board else None,
        hit=board.hit if board else 0,
        port=Port(_items(content, port.wares, "port.wares"), port.rerolls, port.studies)
        if port
        else None,
        event=saved.event,
        page=saved.page,
        events_met=saved.events_met,
        deeds=saved.deeds,
        offers=tuple(
            _items(content, offer.items, f"offers[{number}].items")
            for number, offer in enumerate(saved.offers, 1)
        ),
        record=Record(
            trail=tuple(Waypoint(**dict(waypoint)) for waypoint in record.trail),
            totals=record.totals,
            met=record.met,
            fired=record.fired,
            islands=tuple(map(read_result, record.islands)),
            patterns=record.patterns,
        ),
        actions=saved.actions,
    )


def _chart(saved: SavedChart) -> Chart:
    return tuple(tuple(Stop(**dict(stop)) for stop in step.stops) for step in saved.steps)


def _items(content: Content, names: Iterable[str], field: str) -> tuple[Item, ...]:
    items = []
    for name in names:
        require_named(content, ("relics", "tools"), name, field)
        rack, _, entry = name.partition(".")
        items.append(Item(cast(Rack, rack), entry))
    if len(set(items)) < len(items):
        raise InvalidField(field, "one of them is named twice")
    return tuple(items)
