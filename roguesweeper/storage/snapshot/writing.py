"""From a run to the text of its file.

A save is written after every action, so the parts that seldom change are kept as text.
"""

from functools import lru_cache
from typing import Any

from roguesweeper.campaign.record import Record, Waypoint
from roguesweeper.campaign.score import IslandResult
from roguesweeper.campaign.state import Chart, VoyageView
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.notation import cell_name
from roguesweeper.packs.models.content import NOT_OF_VOYAGES
from roguesweeper.storage.documents import ENDING
from roguesweeper.storage.migrations import SAVE_FORMAT
from roguesweeper.storage.snapshot import Snapshot
from roguesweeper.storage.snapshot.boards import board_table, layout_table
from roguesweeper.storage.snapshot.models import (
    RunFile,
    SavedChart,
    SavedOffer,
    SavedPool,
    SavedRun,
    SavedStep,
)
from roguesweeper.storage.toml_text import Table, dump

_FIXED = {"mode", "pool", "charts", "content"}
_PAST = {"trail", "met", "islands"}
"""The fields of the record that grow with the voyage, and seldom change on an island."""


def save_text(snapshot: Snapshot, fixed: str | None = None) -> str:
    """`fixed` is the run's `fixed_text`, which is nearly all of the file and of the work."""
    voyage = snapshot.voyage
    layout = [_layout_text(voyage.board.layout)] if voyage.board else []
    record = voyage.view.record
    past = _past_text(record.trail, record.met, record.islands)
    changing = dump(_changing_part(snapshot))
    return "\n".join((changing, past, *layout, fixed or fixed_text(voyage.view)))


def fixed_text(view: VoyageView) -> str:
    """The end of the file, which no action changes but sailing on into the open sea."""
    run = _run(
        mode=view.mode,
        pool=SavedPool.model_construct(locked=view.locked, mods=view.mods),
        charts=tuple(map(_chart, view.charts)),
    )
    head = run.model_dump(include=_FIXED, exclude_defaults=True)
    content = view.content.model_dump(mode="json", exclude={*NOT_OF_VOYAGES}, exclude_defaults=True)
    return f"{dump(head)}\n{dump({'content': content})}{ENDING}"


@lru_cache(maxsize=1)
def _layout_text(layout: Layout) -> str:
    return dump({"layout": layout_table(layout)})


@lru_cache(maxsize=1)
def _past_text(
    trail: tuple[Waypoint, ...], met: tuple[str, ...], islands: tuple[IslandResult, ...]
) -> str:
    run = _run(record=Record(trail=trail, met=met, islands=islands))
    return dump(run.model_dump(include={"record": _PAST}))


def _changing_part(snapshot: Snapshot) -> Table:
    view, board = snapshot.voyage.view, snapshot.voyage.board
    own = {
        "id": snapshot.id,
        "saved": snapshot.saved,
        "cursor": snapshot.cursor and cell_name(snapshot.cursor),
        "loot": snapshot.voyage.loot,
        "solution": snapshot.voyage.solution,
        "offers": tuple(SavedOffer.model_construct(items=items) for items in view.offers),
        "island": view.visit,
    }
    elsewhere: Table = dict.fromkeys((*_FIXED, "board", "altered_chart"), True) | {"record": _PAST}
    table = _run(**vars(view) | own).model_dump(exclude=elsewhere, context=board and board.grid)
    altered = view.altered_chart and _chart(view.altered_chart).model_dump(exclude_defaults=True)
    return {
        "format": SAVE_FORMAT,
        **table,
        "board": board and board_table(board),
        "altered_chart": altered,
    }


def _run(**fields: Any) -> RunFile:
    """Unvalidated, since the fields hold the game's values and not yet those of a file."""
    return SavedRun.model_construct(**fields)


def _chart(chart: Chart) -> SavedChart:
    steps = tuple(SavedStep.model_construct(stops=stops) for stops in chart)
    return SavedChart.model_construct(steps=steps)
