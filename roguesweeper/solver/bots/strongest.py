"""The strongest bot: what it tries, in order, when no cell is safe."""

from contextlib import suppress

from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.view import View
from roguesweeper.solver.bots.coin_flips import forced_flip
from roguesweeper.solver.bots.counting import locally_safe, quick_census
from roguesweeper.solver.bots.endgame import best_in_endgame, best_in_pocket
from roguesweeper.solver.bots.lookahead import most_promising
from roguesweeper.solver.bots.simple import lowest_odds
from roguesweeper.solver.odds.position import Position, first_cell
from roguesweeper.solver.odds.sweep import TooWide


def best(view: View) -> Cell:
    """Takes forced 50/50s early, solves endgames exactly, and otherwise looks a dig ahead."""
    position = Position.of(view).settled(until_safe=True)
    cells = position.safe or locally_safe(position) or _guess(position) or lowest_odds(position)
    return first_cell(view.grid, cells)


def _guess(position: Position) -> Mask:
    """No cell if the position is too wide to study, or offers nothing to choose between."""
    with suppress(TooWide):
        census = quick_census(position)
        if census and census.safe:
            return census.safe
        if census and census.mines != position.mines:
            census = quick_census(position.knowing(mines=census.mines))
        if census and census.position.unknown:
            return (
                best_in_pocket(census)
                or best_in_endgame(census)
                or forced_flip(census)
                or most_promising(census)
            )
    return 0
