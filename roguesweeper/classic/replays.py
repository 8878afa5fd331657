"""Games whose mines are laid before the first dig. They are practice, and set no record."""

from dataclasses import replace

from roguesweeper.classic.game import Game
from roguesweeper.classic.starts import best_start, reach
from roguesweeper.classic.terms import Terms
from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.random import Rng
from roguesweeper.engine.setup import Setup


def given(layout: Layout, start: Cell | None) -> Game:
    """A game on a board that the player brings. Raises `BadInput` if Classic cannot hold it."""
    grid, mines = layout.grid, layout.mines.bit_count()
    terms = Terms(grid.width, grid.height, mines, given=True)
    layout = Layout(Setup.plain(grid.width, grid.height, mines), (layout.mines,))
    start = start or best_start(layout, layout.safe)
    terms = replace(terms, guess_free=reach(layout, start) == layout.safe)
    # The seed only tells one file's game from another's, so that each can be resumed.
    seed = f"{Rng.of(f'{layout.mines:x} {start}').word():016x}"
    return Game(terms, seed, Board(layout), practice=True, start=start)


def again(game: Game) -> Game:
    """The same mines, from the same first dig."""
    layout = game.board.layout
    start = game.start or best_start(layout, game.board.opened)
    return Game(game.terms, game.seed, Board(layout), practice=True, start=start)
