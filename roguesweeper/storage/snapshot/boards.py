"""A board in a save: one picture of where its mines lie, and one of what the player has done."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from roguesweeper.engine.board import Board
from roguesweeper.engine.cell_names import cells_text
from roguesweeper.engine.clues import LEGIBLE_SUMS, Display, Mark
from roguesweeper.engine.grid import Grid, Mask
from roguesweeper.engine.kinds import MineKind
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.notation import FLAG, HIDDEN, SAFE, WATER, draw, layout_rows
from roguesweeper.engine.notes import Notes
from roguesweeper.engine.readings import Reading
from roguesweeper.engine.setup import Setup, Stock
from roguesweeper.engine.tables import SumTable
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.vocabulary.pictures import area_of, picture_of
from roguesweeper.storage.documents import InvalidField
from roguesweeper.storage.snapshot.cells import read_cells, require_within
from roguesweeper.storage.snapshot.checks import require_entry
from roguesweeper.storage.snapshot.models import SavedBoard, SavedLayout, SavedStock
from roguesweeper.storage.snapshot.rules import part_table
from roguesweeper.storage.toml_text import Table

OPEN, SHOWN, HIT, CRATER = ".", "*", "X", "O"


def layout_table(layout: Layout) -> Table:
    grid, setup = layout.grid, layout.setup
    tables = (
        {**mark.table._asdict(), "cells": cells_text(grid, cells)}
        for mark, cells in setup.marks
        if mark.table
    )
    return {
        "mines": layout_rows(layout),
        "salt": f"{layout.salt:x}",
        "safe": cells_text(grid, setup.safe),
        "boosted": cells_text(grid, setup.boosted),
        "boost": setup.boost,
        "tallied": [cells_text(grid, cells) for cells in setup.tallied],
        "stocks": [_stock_table(stock, grid) for stock in setup.stocks],
        "marks": [
            {"shows": mark.display.value, "spread": mark.spread, "cells": cells_text(grid, cells)}
            for mark, cells in setup.marks
            if not mark.table
        ],
        "table": next(tables, None),
        "readings": [
            {"cells": cells_text(grid, cells), "shows": part_table(reading)}
            for reading, cells in setup.readings
        ]
        or None,
        "laws": [part_table(law) for law in setup.laws] or None,
        "clearing": cells_text(grid, setup.clearing) or None,
    }


def board_table(board: Board) -> Table:
    layers = ((OPEN, board.opened), (FLAG, board.flags), (SHOWN, board.shown), (HIT, board.hit))
    return {
        "ground": draw(board.grid, (*layers, (CRATER, board.craters)), HIDDEN),
        "sounded": cells_text(board.grid, board.sounded),
        "surveyed": [cells_text(board.grid, cells) for cells in board.surveyed],
        "noted_safe": cells_text(board.grid, board.notes.safe) or None,
        "noted_maybe": cells_text(board.grid, board.notes.maybe) or None,
        "noted_kinds": [cells_text(board.grid, cells) for cells in board.notes.kinds] or None,
    }


def read_layout(saved: SavedLayout, content: Content) -> Layout:
    for number, stock in enumerate(saved.stocks, 1):
        require_entry(content, "mines", stock.mine, f"layout.stocks[{number}].mine")
    return layout_of(saved, {name: mine.kind(name) for name, mine in content.mines.items()})


def layout_of(saved: SavedLayout, kinds: Mapping[str, MineKind]) -> Layout:
    """`kinds` give the weights and the names."""
    for key in ("mine", "symbol"):
        if len({getattr(stock, key) for stock in saved.stocks}) < len(saved.stocks):
            raise InvalidField("layout.stocks", f"two of them have the same {key}")
    symbols = "".join(stock.symbol for stock in saved.stocks)
    grid, drawn = _read_picture(saved.mines, "layout.mines", SAFE + symbols)
    marks = _read_marks(saved, grid)
    setup = Setup(
        grid,
        tuple(
            _read_stock(stock, grid, drawn[stock.symbol], kinds, f"layout.stocks[{number}]")
            for number, stock in enumerate(saved.stocks, 1)
        ),
        marks,
        read_cells(grid, saved.boosted, "layout.boosted"),
        saved.boost,
        _read_regions(grid, saved.tallied, "layout.tallied"),
        read_cells(grid, saved.safe, "layout.safe"),
        _read_readings(saved, grid, sum(cells for _, cells in marks)),
        tuple(law.for_recipe() for law in saved.laws),
        read_cells(grid, saved.clearing, "layout.clearing"),
    )
    layout = Layout(setup, tuple(drawn[symbol] for symbol in symbols), saved.salt)
    require_within(grid, setup.safe, layout.safe, "layout.safe", "holds a mine")
    require_within(grid, setup.clearing, layout.safe, "layout.clearing", "holds a mine")
    for law in setup.laws:
        broken = f"breaks the law that {law.words}"
        require_within(grid, layout.breaches(law), 0, "layout.mines", broken)
    legible = sum(cells for total, cells in layout.sums.items() if total in LEGIBLE_SUMS)
    require_within(grid, layout.safe, legible, "layout.mines", "has a sum too long to show")
    return layout


def read_board(saved: SavedBoard, layout: Layout) -> Board:
    grid = layout.grid
    frame, drawn = _read_picture(
        saved.ground, "board.ground", OPEN + HIDDEN + FLAG + SHOWN + HIT + CRATER
    )
    if frame != grid:
        raise InvalidField("board.ground", "its size and its coast must be those of layout.mines")
    shown = drawn[SHOWN] | drawn[HIT] | drawn[CRATER]
    sounded = read_cells(grid, saved.sounded, "board.sounded")
    require_within(grid, drawn[OPEN], layout.safe, "board.ground", "is open, but holds a mine")
    require_within(grid, shown, layout.mines, "board.ground", "shows a mine, but holds none")
    require_within(grid, sounded, layout.safe, "board.sounded", "holds a mine")
    beside_blanks = grid.grow(drawn[OPEN] & layout.blanks)
    require_within(grid, beside_blanks, drawn[OPEN], "board.ground", "is hidden beside a blank")
    surveyed = _read_regions(grid, saved.surveyed, "board.surveyed")
    notes = _read_notes(saved, layout, drawn[HIDDEN], drawn[FLAG])
    return Board(
        layout, drawn[OPEN], drawn[FLAG], shown, drawn[HIT], sounded, surveyed, notes, drawn[CRATER]
    )


def _read_notes(saved: SavedBoard, layout: Layout, unflagged: Mask, flags: Mask) -> Notes:
    def read(text: str, field: str, allowed: Mask) -> Mask:
        cells = read_cells(layout.grid, text, f"board.{field}")
        require_within(layout.grid, cells, allowed, f"board.{field}", "cannot bear such a note")
        return cells

    if len(saved.noted_kinds) > len(layout.placed):
        raise InvalidField("board.noted_kinds", "it has more sets of cells than there are kinds")
    safe = read(saved.noted_safe, "noted_safe", unflagged)
    maybe = read(saved.noted_maybe, "noted_maybe", unflagged & ~safe)
    kinds: list[Mask] = []
    for text in saved.noted_kinds:
        kinds.append(read(text, "noted_kinds", (flags | maybe) & ~sum(kinds)))
    return Notes(safe, maybe, tuple(kinds))


def _stock_table(stock: Stock, grid: Grid) -> Table:
    kind = stock.kind
    return {
        "mine": kind.id,
        "symbol": kind.symbol,
        "count": stock.count,
        "area": picture_of(kind.area),
        "zone": None if stock.zone == grid.land else cells_text(grid, stock.zone),
    }


def _read_stock(
    saved: SavedStock, grid: Grid, placed: Mask, kinds: Mapping[str, MineKind], field: str
) -> Stock:
    if saved.mine not in kinds:
        raise InvalidField(f"{field}.mine", "there is no such kind")
    kind = replace(kinds[saved.mine], symbol=saved.symbol, area=area_of(saved.area))
    if placed.bit_count() != saved.count:
        cause = f"it is {saved.count}, but layout.mines holds {placed.bit_count()}"
        raise InvalidField(f"{field}.count", cause)
    zone = grid.land if saved.zone is None else read_cells(grid, saved.zone, f"{field}.zone")
    require_within(grid, placed, zone, f"{field}.zone", "holds such a mine, but is not in it")
    return Stock(kind, saved.count, zone)


def _read_marks(saved: SavedLayout, grid: Grid) -> tuple[tuple[Mark, Mask], ...]:
    marks, taken = [], 0
    for number, mark in enumerate(saved.marks, 1):
        field = f"layout.marks[{number}].cells"
        cells = read_cells(grid, mark.cells, field)
        require_within(grid, cells, ~taken, field, "has another mark too")
        marks.append((Mark(Display(mark.shows), mark.spread), cells))
        taken |= cells
    if saved.table:
        cells = read_cells(grid, saved.table.cells, "layout.table.cells")
        require_within(grid, cells, ~taken, "layout.table.cells", "has another mark too")
        table = SumTable(saved.table.name, saved.table.figures, saved.table.repeats)
        marks.append((Mark(Display.TABLE, table=table), cells))
    return tuple(marks)


def _read_readings(saved: SavedLayout, grid: Grid, taken: Mask) -> tuple[tuple[Reading, Mask], ...]:
    readings = []
    for number, marked in enumerate(saved.readings, 1):
        field = f"layout.readings[{number}].cells"
        cells = read_cells(grid, marked.cells, field)
        require_within(grid, cells, ~taken, field, "has another mark too")
        readings.append((marked.shows.reading(), cells))
        taken |= cells
    return tuple(readings)


def _read_regions(grid: Grid, texts: Sequence[str], field: str) -> tuple[Mask, ...]:
    regions = tuple(read_cells(grid, text, f"{field}[{n}]") for n, text in enumerate(texts, 1))
    if 0 in regions:
        raise InvalidField(f"{field}[{regions.index(0) + 1}]", "it names no cell")
    return regions


def _read_picture(rows: Sequence[str], field: str, signs: str) -> tuple[Grid, dict[str, Mask]]:
    frame = Grid.rectangle(len(rows[0]), len(rows))
    drawn: dict[str, Mask] = defaultdict(int)
    for row, text in enumerate(rows):
        if len(text) != frame.width:
            cause = f"row {row + 1} has {len(text)} cells, but row 1 has {frame.width}"
            raise InvalidField(field, cause)
        for column, sign in enumerate(text):
            if sign not in signs + WATER:
                cause = f"row {row + 1} holds {sign!r}, which is none of {' '.join(signs + WATER)}"
                raise InvalidField(field, cause)
            drawn[sign] |= frame.bit((row, column))
    return replace(frame, land=frame.land & ~drawn[WATER]), drawn
