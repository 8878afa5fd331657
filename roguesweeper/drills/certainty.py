"""Which cells are safe in every layout that fits a view, with and without what a drill teaches."""

from dataclasses import replace

from roguesweeper.drills.topics import Topic
from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Grid, Mask
from roguesweeper.engine.kinds import PLAIN
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.setup import Setup, Stock
from roguesweeper.engine.view import View
from roguesweeper.generator.necessity import without_rule
from roguesweeper.solver.consistency import Search, any_unsettled_cell, frontier_cell
from roguesweeper.solver.grading.grades import InsightPattern
from roguesweeper.solver.knowledge import SAFE
from roguesweeper.solver.odds import odds
from roguesweeper.solver.prover import Prover

_MOST_GUESSES, _MOST_UNDER_A_LAW = 40, 80
"""The limits of the search. A position that needs more is dropped, and another is dealt."""


def certain(prover: Prover, among: Mask) -> Mask:
    """Those of the hidden cells that are certainly safe. Raises `GaveUp` if that is hard to say."""
    if prover.view.setup.is_plain:
        return odds(prover.view).safe_mask & among
    # Without a law, only the counts bear on cells beyond the clues, and the search reads those.
    search, prover = Search(_MOST_GUESSES, frontier_cell), prover.copy()
    if prover.view.setup.laws:
        search = Search(_MOST_UNDER_A_LAW, any_unsettled_cell)
    while doubted := among & ~prover.safe:
        cell = doubted & -doubted
        if found := search.fit(prover, [(cell, ~SAFE)]):
            among &= found.safe
        else:
            prover.learn([(cell, SAFE)])
            prover.settle(1)
    return among


def certain_untaught(topic: Topic, board: Board, among: Mask) -> Mask:
    """The cells that are still certain without the topic's count, total, zone, law or reading.

    Other topics have no such blind spot: to forget a keg's weight is to be wrong, not unsure.
    """
    match topic.pattern:
        case InsightPattern.MINE_COUNT if topic.special:
            view = _as_plain_mines(board).view
        case InsightPattern.MINE_COUNT:
            view = without_count(board.view)
        case InsightPattern.LINE_TOTAL:
            view = replace(board.view, tallies=())
        case InsightPattern.LAW | InsightPattern.READING:
            view = without_rule(board).view
        case _:
            return 0
    prover = Prover(view)
    prover.settle(1)
    return certain(prover, among)


def _as_plain_mines(board: Board) -> Board:
    grid, mines = board.grid, board.layout.mines
    setup = Setup(grid, (Stock(PLAIN, mines.bit_count(), grid.land),))
    return replace(board, layout=Layout(setup, (mines,)))


def without_count(view: View) -> View:
    """Adds ground beyond a row of water, so large and so mined that any count will do here."""
    grid, hidden = view.grid, view.hidden.bit_count()
    rows = -(-2 * hidden // grid.width)
    beyond = Grid.rectangle(grid.width, rows).land << (grid.height + 1) * grid.stride
    wider = Grid(grid.width, grid.height + 1 + rows, grid.land | beyond)
    return replace(view, setup=Setup(wider, (Stock(PLAIN, view.mines + hidden, wider.land),)))
