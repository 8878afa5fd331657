"""From a run to the text of its file."""

from functools import lru_cache

from roguesweeper.campaign.score import IslandResult
from roguesweeper.campaign.state import Chart, Stop, VoyageView, Waypoint
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.notation import cell_name
from roguesweeper.packs.models.content import Content
from roguesweeper.storage.bounds import within_bounds
from roguesweeper.storage.documents import ENDING
from roguesweeper.storage.migrations import SAVE_FORMAT
from roguesweeper.storage.snapshot import Snapshot
from roguesweeper.storage.snapshot.boards import board_table, layout_table
from roguesweeper.storage.snapshot.islands import island_table
from roguesweeper.storage.snapshot.models import SavedRecord, SavedRun
from roguesweeper.storage.snapshot.scores import result_table
from roguesweeper.storage.toml_text import Table, dump, escape


def save_text(snapshot: Snapshot, fixed: str | None = None) -> str:
    """`fixed` is the run's `fixed_text`, which is nearly all of the file and of the work."""
    voyage = snapshot.voyage
    layout = [_layout_text(voyage.board.layout)] if voyage.board else []
    changing = within_bounds(SavedRun, _changing_part(snapshot))
    record = voyage.view.record
    past = _past_text(record.trail, record.met, record.islands)
    return "\n".join((dump(changing), past, *layout, fixed or fixed_text(voyage.view)))


def fixed_text(view: VoyageView) -> str:
    """The end of the file, which no action changes but sailing on into the open sea."""
    charts = [_chart_table(chart) for chart in view.charts]
    pool = {"locked": view.locked, "mods": [mod._asdict() for mod in view.mods] or None}
    mode = {name: value for name, value in vars(view.mode).items() if value} or None
    head = dump({"mode": mode, "pool": pool, "charts": charts})
    return f"{head}\n{content_text(view.content)}{ENDING}"


def content_text(content: Content) -> str:
    table = content.model_dump(mode="json", exclude={"lessons"}, exclude_defaults=True)
    return dump({"content": table})


@lru_cache(maxsize=1)
def _layout_text(layout: Layout) -> str:
    return dump({"layout": layout_table(layout)})


@lru_cache(maxsize=1)
def _past_text(
    trail: tuple[Waypoint, ...], met: tuple[str, ...], islands: tuple[IslandResult, ...]
) -> str:
    """The part of the record that grows with the voyage, and seldom changes on an island."""
    table = {
        "trail": [vars(waypoint) for waypoint in trail],
        "met": met,
        "islands": [result_table(result) for result in islands],
    }
    return dump({"record": within_bounds(SavedRecord, table)})


def _changing_part(snapshot: Snapshot) -> Table:
    view, board = snapshot.voyage.view, snapshot.voyage.board
    record, port = view.record, view.port
    return {
        "format": SAVE_FORMAT,
        "id": snapshot.id,
        "saved": snapshot.saved,
        "seed": escape(view.seed),
        "status": view.status.value,
        "ship": view.ship,
        "rank": view.rank,
        "daily": view.daily,
        "actions": view.actions,
        "hull": view.hull,
        "coins": view.coins,
        "sea": view.sea,
        "path": view.path,
        "cursor": snapshot.cursor and cell_name(snapshot.cursor),
        "event": view.event,
        "page": view.page,
        "events_met": view.events_met,
        "deeds": view.deeds,
        "relics": view.relics,
        "arrivals": view.arrivals,
        "lifted": view.lifted,
        "extra_slots": view.extra_slots,
        "extra_hull": view.extra_hull,
        "next_tide": view.next_tide,
        "loot": f"{snapshot.voyage.loot:x}",
        "tools": dict(view.tools),
        "levels": dict(view.levels),
        "studies": dict(view.studies),
        "counters": dict(view.counters),
        "uses": dict(view.uses),
        "offers": [{"items": [".".join(item) for item in pick]} for pick in view.offers] or None,
        "port": port and vars(port) | {"wares": [".".join(ware) for ware in port.wares]},
        "island": board and island_table(view.ashore().visit, board),
        "board": board and board_table(board),
        "altered_chart": view.altered_chart and _chart_table(view.altered_chart),
        "record": {
            "totals": dict(record.totals),
            "fired": dict(record.fired),
            "patterns": dict(record.patterns),
        },
    }


def _chart_table(chart: Chart) -> Table:
    return {"steps": [{"stops": [_stop_table(stop) for stop in step]} for step in chart]}


def _stop_table(stop: Stop) -> Table:
    return {name: value for name, value in vars(stop).items() if value}
