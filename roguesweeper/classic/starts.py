"""Where to begin on a board whose mines are laid, and how far logic goes from there."""

from dataclasses import replace

from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.layout import Layout
from roguesweeper.generator.proof import Proof
from roguesweeper.solver.odds import odds
from roguesweeper.solver.prover import TOP_TIER

_MOST_TRIED = 8


def reach(layout: Layout, start: Cell) -> Mask:
    """All that can be opened from the start without a guess."""
    board = Board.landed(layout, start)
    while not (proof := Proof(board, TOP_TIER)).finish():
        # Counting every layout finds what no short argument does.
        board = proof.board
        if not (safe := layout.grid.mask(odds(board.view).safe) & board.hidden):
            return board.opened
        board = replace(board, opened=board.opened | layout.cascade(safe, board.opened))
    return layout.safe


def best_start(layout: Layout, among: Mask) -> Cell:
    """Of those safe cells, one from which logic goes far. The largest openings are tried."""
    grid, openings = layout.grid, []
    blanks = layout.blanks & among
    while blanks:
        openings.append(grid.flood(blanks & -blanks, blanks))
        blanks &= ~openings[-1]
    openings.sort(key=int.bit_count, reverse=True)
    best, furthest = grid.cells(among)[0], 0
    for opening in openings[:_MOST_TRIED]:
        if not opening & furthest:
            cells = grid.cells(opening)
            start = cells[len(cells) // 2]
            if (reached := reach(layout, start)).bit_count() > furthest.bit_count():
                best, furthest = start, reached
    return best
