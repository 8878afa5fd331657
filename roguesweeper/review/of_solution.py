"""The dealer's way to stop every foe of an island, as a log that can be stepped through."""

from dataclasses import replace

from roguesweeper.engine.actions import Detonate, Dig
from roguesweeper.engine.board import Board, apply
from roguesweeper.engine.firing import chain_through
from roguesweeper.review.log import BoardLog, LoggedMove, MoveKind, Parting, State
from roguesweeper.review.position import ReviewPosition
from roguesweeper.solver.grading.insights import Insights


def way_to_stop_the_foes(log: BoardLog) -> BoardLog | None:
    """None if the log holds no way, or the foes began otherwise than they were dealt."""
    scene, layout = log.scene, log.start.board.layout
    if not (log.solution and log.start.fleet.harmful and scene.goal and scene.landing):
        return None
    # Gear may have opened a cell that the way digs. Then it is played as a bare boat would.
    shown = scene.goal.rules.shown_mines(scene.targets)
    bare = replace(Board.landed(layout, scene.landing), shown=shown)
    return _played_from(log.start.board, log) or _played_from(bare, log)


def _played_from(board: Board, log: BoardLog) -> BoardLog | None:
    scene, layout = log.scene, board.layout
    state = start = State(board, fleet=log.start.fleet)
    moves: list[LoggedMove] = []
    for cell, mines, _ in log.solution:
        board, fleet, bit = state.board, state.fleet, layout.grid.bit(cell)
        if (mines | bit) & ~(board.hidden | board.view.live) or bit & layout.mines & ~mines:
            return None
        chain = chain_through(layout.grid, bit, mines) if mines else []
        position = ReviewPosition(board, Insights(), fleet=fleet)
        fleet, blows = fleet.struck(position.blasts(chain))
        for action in map(Detonate, chain) if chain else [Dig(cell)]:
            board, _ = apply(board, action)
        fleet, foe_turns = fleet.advanced()
        if any(foe_turn.got_through for foe_turn in foe_turns):
            return None
        state, kind = State(board, fleet=fleet), MoveKind.FIRE if chain else MoveKind.DIG
        sunk = tuple(blow.foe.number for blow in blows if blow.sinks)
        moves.append(
            LoggedMove(kind, state, cell, action=len(moves), chain=tuple(chain), sunk=sunk)
        )
        if not fleet.harmful:
            parting = Parting("A way to stop every foe", could_dig=False)
            return BoardLog(log.name, log.place, scene, start, (*moves,), parting, is_example=True)
    return None
