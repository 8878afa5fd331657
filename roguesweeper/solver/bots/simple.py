"""The bots that look no further than the next dig."""

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Cell, Mask, indices
from roguesweeper.engine.view import View
from roguesweeper.solver.bots.counting import locally_safe, remembered_sweep
from roguesweeper.solver.odds import planes
from roguesweeper.solver.odds.position import Position, first_cell
from roguesweeper.solver.odds.result import odds_of
from roguesweeper.solver.prover import Prover

_NOTHING_TO_DIG = "no hidden cell can be safe, so there is nothing to dig"


def basic(view: View) -> Cell:
    """Uses one clue at a time, and otherwise digs where the nearby clues look lightest."""
    position = Position.of(view).settled(until_safe=True)
    return first_cell(view.grid, position.safe or _lowest_ratio(position))


def patterns(view: View) -> Cell:
    """Like `basic`, but first tries the deductions that the game's hints are made of."""
    position = Position.of(view).settled(until_safe=True)
    if not position.safe:
        prover = Prover(view)
        position = position.knowing(prover.find_safe(), prover.mines)
    return first_cell(view.grid, position.safe or _lowest_ratio(position))


def safest(view: View) -> Cell:
    """Digs the cell with the lowest exact odds."""
    position = Position.of(view).settled(until_safe=True)
    return first_cell(view.grid, position.safe or locally_safe(position) or lowest_odds(position))


def lowest_odds(position: Position) -> Mask:
    """The safest cells; of equals, those with the fewest neighbours that may be mines."""
    odds = odds_of(position, sweeper=remembered_sweep)
    if odds.safe_mask:
        return odds.safe_mask
    if not odds.uncertain:
        raise BadInput(_NOTHING_TO_DIG)
    lowest = min(chance for chance, _ in odds.uncertain)
    cells = sum(cells for chance, cells in odds.uncertain if chance == lowest)
    return _most_sheltered(position.knowing(mines=odds.mine_mask), cells)


def _lowest_ratio(position: Position) -> Mask:
    """A cell's ratio is the worst, among its clues, of mines needed to cells left."""
    grid, unknown, needs = position.grid, position.unknown, position.needs()
    if not unknown:
        raise BadInput(_NOTHING_TO_DIG)
    ratios = [(position.mines_left / unknown.bit_count(), position.far_cells())]
    for clue in indices(position.opened & grid.grow(unknown)):
        cells = grid.grow(1 << clue) & unknown
        ratios.append((planes.number_at(needs, 1 << clue) / cells.bit_count(), cells))
    lightest = unknown
    for _, cells in sorted(ratios, reverse=True):
        if not unknown:
            break
        lightest, unknown = cells & unknown, unknown & ~cells
    return lightest


def _most_sheltered(position: Position, cells: Mask) -> Mask:
    around = planes.count_around(position.unknown, position.grid.stride)
    # A cell with no unknown neighbour can tell nothing, so it comes last.
    return next(
        filter(None, (planes.holding(around, cells, count) for count in range(1, 9))), cells
    )
