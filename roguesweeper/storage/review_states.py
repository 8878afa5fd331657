"""How a review's log holds one state: as what has changed since the last."""

from dataclasses import replace
from functools import cache
from itertools import zip_longest
from typing import Annotated, Any

from pydantic import Field, StrictBool, StrictStr, TypeAdapter

from roguesweeper.campaign.saved_foes import SavedFleet
from roguesweeper.campaign.saved_insights import Depth
from roguesweeper.campaign.saved_types import Amount, Factor, exact_text
from roguesweeper.engine.cell_names import cells_text
from roguesweeper.engine.grid import Grid, Mask
from roguesweeper.engine.layout import Layout
from roguesweeper.foes.fleet import Fleet
from roguesweeper.foes.kinds import FoeKind
from roguesweeper.packs.fields import Line
from roguesweeper.review.log import State
from roguesweeper.solver.grading.credit import Credit, joined
from roguesweeper.solver.grading.grades import Insight, InsightPattern, Lead
from roguesweeper.storage.derived_models import SavedModel
from roguesweeper.storage.documents import InvalidField
from roguesweeper.storage.snapshot.cells import read_cells, require_within
from roguesweeper.storage.toml_text import Table


class SavedLead(SavedModel):
    cells: StrictStr
    pattern: InsightPattern
    depth: Depth
    clues: StrictStr
    safe: StrictStr
    mines: StrictStr
    credit: tuple[StrictStr, ...]
    name: Line


class SavedChange(SavedModel):
    open: StrictStr = ""
    shown: StrictStr = ""
    hit: StrictStr = ""
    craters: StrictStr = ""
    sounded: StrictStr = ""
    surveyed: tuple[StrictStr, ...] = ()
    credit: tuple[StrictStr, ...] = ()
    waiting: Annotated[tuple[SavedLead, ...], Field(max_length=999)] | None = None
    fleet: SavedFleet | None = None
    haul: Factor | None = None
    wind: Factor | None = None
    tide: Amount | None = None
    goal_met: StrictBool = False
    lost_chests: StrictStr = ""


def change_table(before: State, after: State) -> Table:
    was, now = before.board, after.board
    grid = now.grid
    credit = [new & ~old for new, old in zip_longest(after.credit, before.credit, fillvalue=0)]
    table: Table = {
        "open": cells_text(grid, now.opened & ~was.opened),
        "shown": cells_text(grid, now.shown & ~was.shown),
        "sounded": cells_text(grid, now.sounded & ~was.sounded),
        "surveyed": [cells_text(grid, cells) for cells in now.surveyed[len(was.surveyed) :]],
        "credit": after.credit != before.credit and [cells_text(grid, cells) for cells in credit],
        "haul": after.haul != before.haul and exact_text(after.haul),
        "wind": after.wind != before.wind and exact_text(after.wind),
        "hit": cells_text(grid, now.hit & ~was.hit),
        "craters": cells_text(grid, now.craters & ~was.craters),
        "goal_met": after.is_goal_met and not before.is_goal_met,
        "lost_chests": cells_text(grid, grid.mask({*after.lost_chests} - {*before.lost_chests})),
        "fleet": after.fleet != before.fleet and _fleets().dump_python(after.fleet),
    }
    table = {key: value for key, value in table.items() if value}
    if after.tide != before.tide:
        table["tide"] = after.tide
    if after.waiting is not None and after.waiting != before.waiting:
        table["waiting"] = [_lead_table(grid, lead) for lead in after.waiting]
    return table


def changed(before: State, saved: SavedChange, kinds: dict[str, FoeKind], field: str) -> State:
    was, layout = before.board, before.board.layout
    grid = layout.grid

    def within(text: str, allowed: Mask, key: str) -> Mask:
        return _cells_within(grid, text, allowed, f"{field}.{key}")

    shown = was.shown | within(saved.shown, layout.mines, "shown")
    board = replace(
        was,
        opened=was.opened | within(saved.open, layout.safe, "open"),
        shown=shown,
        hit=was.hit | within(saved.hit, shown, "hit"),
        craters=was.craters | within(saved.craters, shown, "craters"),
        sounded=was.sounded | within(saved.sounded, layout.safe, "sounded"),
        surveyed=(*was.surveyed, *(within(it, grid.land, "surveyed") for it in saved.surveyed)),
    )
    beside_blanks = grid.grow(board.opened & layout.blanks)
    require_within(grid, beside_blanks, board.opened, f"{field}.open", "is hidden beside a blank")
    waiting = before.waiting
    if saved.waiting is not None:
        waiting = tuple(_read_lead(layout, it, f"{field}.waiting") for it in saved.waiting)
    for lead in waiting or ():
        require_within(grid, lead.cells, board.hidden, f"{field}.waiting", "is not hidden")
    lost = grid.mask(before.lost_chests) | within(saved.lost_chests, grid.land, "lost_chests")
    return State(
        board,
        joined(before.credit, _read_credit(layout, saved.credit, f"{field}.credit")),
        before.haul if saved.haul is None else saved.haul,
        before.wind if saved.wind is None else saved.wind,
        waiting,
        before.fleet if saved.fleet is None else _with_kinds(saved.fleet, kinds, f"{field}.fleet"),
        before.tide if saved.tide is None else saved.tide,
        before.is_goal_met or saved.goal_met,
        tuple(grid.cells(lost)),
    )


@cache
def _fleets() -> TypeAdapter[Any]:
    return TypeAdapter(SavedFleet)


def _with_kinds(fleet: Fleet, kinds: dict[str, FoeKind], field: str) -> Fleet:
    for foe in fleet.foes:
        if foe.kind.id not in kinds:
            raise InvalidField(field, f"there is no such foe as {foe.kind.id!r}")
        if foe.steps_left < 1:
            raise InvalidField(field, "a foe must be short of the end of its course")
    return replace(fleet, foes=tuple(replace(it, kind=kinds[it.kind.id]) for it in fleet.foes))


def _lead_table(grid: Grid, lead: Lead) -> Table:
    insight = lead.insight
    masks = {"clues": insight.clues, "safe": insight.safe, "mines": insight.mines}
    texts = {key: cells_text(grid, cells) for key, cells in (masks | {"cells": lead.cells}).items()}
    return vars(insight) | texts | {"credit": [cells_text(grid, it) for it in insight.credit]}


def _read_lead(layout: Layout, saved: SavedLead, field: str) -> Lead:
    grid = layout.grid
    if not (cells := read_cells(grid, saved.cells, field)):
        raise InvalidField(field, "an insight must have a cell")
    clues, safe, mines = (
        _cells_within(grid, saved.clues, grid.land, field),
        _cells_within(grid, saved.safe, layout.safe, field),
        _cells_within(grid, saved.mines, layout.mines, field),
    )
    credit = _read_credit(layout, saved.credit, field)
    return Lead(Insight(saved.pattern, saved.depth, clues, safe, mines, credit, saved.name), cells)


def _read_credit(layout: Layout, texts: tuple[str, ...], field: str) -> Credit:
    truths = zip(texts, (layout.safe, *layout.placed), strict=False)
    return tuple(_cells_within(layout.grid, text, ~cells, field) for text, cells in truths)


def _cells_within(grid: Grid, text: str, allowed: Mask, field: str) -> Mask:
    cells = read_cells(grid, text, field)
    require_within(grid, cells, allowed, field, "is not what it is said to be")
    return cells
