"""The log of a finished Classic game, from the order of its digs."""

from roguesweeper.classic.game import Game, Status
from roguesweeper.engine.actions import Dig
from roguesweeper.engine.board import Board, apply
from roguesweeper.engine.errors import Refused
from roguesweeper.review.log import BoardLog, LoggedMove, MoveKind, Parting, Scene, State


def log_of(game: Game) -> BoardLog:
    """Raises `Refused` if the game is in play, or has kept no digs."""
    if not game.is_over:
        raise Refused("A game can be reviewed once it is over.")
    if not game.digs:
        raise Refused("This game was begun by a version that kept no record of its digs.")
    layout, steps = game.board.layout, game.digs
    # What no dig accounts for was open from the start, as on a board from a file.
    dug = layout.grid.mask(step.cell for step in steps) & layout.safe
    board = Board(layout, game.board.opened & ~layout.cascade(dug))
    if not board.opened and layout.kind_at(steps[0].cell) is None:
        board, steps = Board.landed(layout, steps[0].cell), steps[1:]
    start, action, moves = State(board), 0, []
    for last, step in zip((None, *steps), steps, strict=False):
        is_same_chord = last and last.by_chord and step == last._replace(cell=step.cell)
        action = action if is_same_chord else action + 1
        board, _ = apply(board, Dig(step.cell))
        moves.append(LoggedMove(MoveKind.DIG, State(board), step.cell, action=action))
    terms = game.terms
    size = f"{terms.width}x{terms.height}, {terms.mines} mines"
    parting = Parting("Won" if game.status is Status.WON else "Lost", could_dig=False)
    return BoardLog("Classic", size, Scene(), start, tuple(moves), parting)
