"""Which cells one clue proves safe, or mined, if the player's flags are right."""

from collections.abc import Iterable

from roguesweeper.engine.clues import BLANK, Clue, Display
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.readings import Reading
from roguesweeper.engine.view import View

_NOTES_AT_ODDS = "The notes round this clue cannot all be right."
_AT_ODDS = "The flags round this clue cannot all be right."


def chord_targets(view: View, cell: Cell) -> list[Cell]:
    """The cells a chord on `cell` digs, in reading order. Raises `Refused` if there is none.

    A flag that names no kind stands for any that may lie there. No law is applied, since
    comparing a clue with one is an insight, which is left to the player.
    """
    clue = view.clue(cell)
    if clue is None:
        raise Refused("Only an open clue can be chorded.")
    grid = view.grid
    in_reach = (view.bearing_on(cell) | grid.grow(grid.bit(cell))) & ~view.opened
    unflagged = grid.cells(in_reach & view.hidden & ~view.flags)
    if not unflagged:
        raise Refused("This clue has no cell left to dig.")
    if clue.display is Display.READING and (reading := view.setup.reading_at(cell)):
        return _by_reading(view, cell, reading, clue.value)

    as_mine = {other: _contributions(view, other, cell) for other in grid.cells(in_reach)}
    options = as_mine | {other: as_mine[other] | {0} for other in unflagged}
    if not _fits(clue, options.values()):
        raise Refused(_AT_ODDS)
    safe = [c for c in unflagged if not _fits(clue, (options | {c: as_mine[c]}).values())]
    if not safe:
        raise Refused(
            _why_unproved(view, clue, flagged=bool(in_reach & view.flags & ~sum(view.notes.kinds)))
        )
    return safe


def forced_flags(view: View, cell: Cell) -> dict[Cell, int | None]:
    """The flags that are news round a clue, each with its stock if the clue leaves only one.

    Raises `Refused` if there is none.
    """
    clue, grid = view.clue(cell), view.grid
    if clue is None or clue == BLANK:
        raise Refused("Only a clue can have its mines flagged.")
    safe = view.opened | (view.known_safe | view.notes.safe) & ~view.flags
    if clue.display is Display.READING and (reading := view.setup.reading_at(cell)):
        forced = dict.fromkeys(grid.cells(_mined_by_reading(view, cell, reading, clue.value, safe)))
    else:
        forced = _mined_by_sum(view, cell, clue, safe)
    news = {
        mine: view.notes.stock_at(grid.bit(mine)) if stock is None else stock
        for mine, stock in forced.items()
        if not grid.bit(mine) & (view.flags if stock is None else view.flags_of(stock))
    }
    if not news:
        raise Refused("This clue alone leaves nothing more to flag.")
    return news


def _mined_by_sum(view: View, cell: Cell, clue: Clue, safe: Mask) -> dict[Cell, int | None]:
    grid, setup, mines = view.grid, view.setup, view.flags | view.uncovered
    in_reach = (view.bearing_on(cell) | grid.grow(grid.bit(cell))) & ~safe
    # The clue is not blank, so a last cell in its reach is a mine whatever the sum.
    certain = mines if in_reach.bit_count() > 1 else in_reach
    options = {
        other: _contributions(view, other, cell) | (set() if grid.bit(other) & certain else {0})
        for other in grid.cells(in_reach)
    }

    def allows(other: Cell, adds: int) -> bool:
        return _fits(clue, (options | {other: {adds}}).values())

    if not (in_reach and _fits(clue, options.values())):
        raise Refused(_NOTES_AT_ODDS)
    forced: dict[Cell, int | None] = {}
    for other in grid.cells(in_reach & view.hidden):
        if grid.bit(other) & certain or not allows(other, 0):
            kinds = ((stock, setup.stocks[stock].kind) for stock in _stocks(view, other))
            fitting = [
                n for n, kind in kinds if allows(other, setup.contribution(kind, other, cell))
            ]
            forced[other] = fitting[0] if len(fitting) == 1 < len(setup.stocks) else None
    return forced


def _mined_by_reading(view: View, cell: Cell, reading: Reading, value: int, safe: Mask) -> Mask:
    known, beside = (view.flags | view.uncovered, safe), view.setup.sure_to_touch(cell)
    ways = reading.ways(view.grid, view.grid.index(cell), value, known, beside)
    if not ways:
        raise Refused(_NOTES_AT_ODDS)
    mines = view.hidden
    for mined, _ in ways:
        mines &= mined
    return mines


def _by_reading(view: View, cell: Cell, reading: Reading, value: int) -> list[Cell]:
    grid, mines = view.grid, view.flags | view.uncovered
    known, beside = (mines, view.opened), view.setup.sure_to_touch(cell)
    ways = reading.ways(grid, grid.index(cell), value, known, beside)
    if not ways:
        raise Refused(_AT_ODDS)
    safe = view.hidden
    for _, cleared in ways:
        safe &= cleared
    if not safe:
        raise Refused(f"With the flags as they are, this {reading.name} proves no cell safe.")
    return grid.cells(safe)


def _contributions(view: View, mine: Cell, cell: Cell) -> set[int]:
    """What a mine at `mine` could add to the sum of `cell`."""
    setup = view.setup
    if shown := view.kind_at(mine):
        return {setup.contribution(shown, mine, cell)}
    return {setup.contribution(setup.stocks[n].kind, mine, cell) for n in _stocks(view, mine)}


def _stocks(view: View, mine: Cell) -> list[int]:
    named = view.notes.stock_at(view.flags & view.grid.bit(mine))
    return [stock for stock in view.stocks_at(mine) if named in (None, stock)]


def _fits(clue: Clue, choices: Iterable[set[int]]) -> bool:
    totals = {0}
    for adds in choices:
        totals = {total + add for total in totals for add in adds}
    return any(map(clue.allows, totals))


def _why_unproved(view: View, clue: Clue, flagged: bool) -> str:
    if clue.display is not Display.EXACT:
        return "This clue is too blurred to prove a cell safe by itself."
    if flagged and not all(stock.kind.is_plain for stock in view.setup.stocks):
        return "A flag here may be of any kind, so this clue alone proves no cell safe."
    return "Flag this clue's mines first; then a chord digs the rest."
