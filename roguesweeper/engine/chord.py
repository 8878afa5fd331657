"""Which cells one clue proves safe if the player's flags are right."""

from collections.abc import Iterable

from roguesweeper.engine.clues import Clue, Display
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.readings import Reading
from roguesweeper.engine.view import View

_AT_ODDS = "The flags round this clue cannot all be right."


def chord_targets(view: View, cell: Cell) -> list[Cell]:
    """The cells a chord on `cell` digs, in reading order. Raises `Refused` if there is none.

    A flag stands for a mine of any kind that may lie there. No law is applied, since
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
        raise Refused(_why_unproved(view, clue, flagged=bool(in_reach & view.flags)))
    return safe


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
    setup, bit = view.setup, view.grid.bit(mine)
    if shown := view.kind_at(mine):
        return {setup.contribution(shown, mine, cell)}
    stocks = zip(setup.stocks, view.mines_left(), strict=True)
    return {setup.contribution(s.kind, mine, cell) for s, left in stocks if left and s.zone & bit}


def _fits(clue: Clue, choices: Iterable[set[int]]) -> bool:
    totals = {0}
    for adds in choices:
        totals = {total + add for total in totals for add in adds}
    return any(map(clue.allows, totals))


def _why_unproved(view: View, clue: Clue, flagged: bool) -> str:
    if clue.display is not Display.EXACT:
        return "This clue is too blurred to prove a cell safe by itself."
    if flagged and not all(stock.kind.is_plain for stock in view.setup.stocks):
        return "A mine here may be of any kind, so this clue alone proves no cell safe."
    return "Flag this clue's mines first; then a chord digs the rest."
