"""Which cells one clue proves safe if the player's flags are right."""

from collections.abc import Iterable

from roguesweeper.engine.grid import Cell
from roguesweeper.engine.view import View


def chord_targets(view: View, cell: Cell) -> list[Cell]:
    """The cells a chord on `cell` digs, in reading order. A flag stands for a mine of any kind."""
    clue = view.clue(cell)
    if clue is None:
        return []
    setup, grid = view.setup, view.grid
    pairs = zip(setup.stocks, view.mines_left(), strict=True)
    hidden_kinds = [stock.kind for stock, left in pairs if left]

    as_mine: dict[Cell, set[int]] = {}
    options: dict[Cell, set[int]] = {}
    for other in grid.cells((setup.influences(cell) | grid.grow(grid.bit(cell))) & ~view.opened):
        shown = view.kind_at(other)
        kinds = [shown] if shown else hidden_kinds
        adds = {setup.contribution(kind, other, cell) for kind in kinds}
        if shown or view.flags & grid.bit(other):
            options[other] = adds
        else:
            options[other] = adds | {0}
            as_mine[other] = adds

    def fits(choices: Iterable[set[int]]) -> bool:
        totals = {0}
        for adds in choices:
            totals = {total + add for total in totals for add in adds}
        return any(map(clue.allows, totals))

    if not fits(options.values()):
        return []
    return [
        other for other, adds in as_mine.items() if not fits((options | {other: adds}).values())
    ]
