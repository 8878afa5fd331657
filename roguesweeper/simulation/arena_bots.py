"""Finding a bot by its name, and playing one game with a bot that cannot be trusted."""

import sys
import traceback
from numbers import Integral
from pathlib import Path
from pkgutil import resolve_name
from reprlib import repr as brief

from roguesweeper.engine.actions import Dig
from roguesweeper.engine.board import Board, apply
from roguesweeper.engine.errors import BadInput, Refused
from roguesweeper.engine.grid import Cell
from roguesweeper.solver.bots import BOTS, Bot


class Fault(Exception):
    """The bot broke the rules, and loses the game."""


def check_name(name: str) -> None:
    """Refuse what does not have the form `module:object`."""
    module, _, attribute = name.rpartition(":")
    if not module or not attribute:
        choices = f"{', '.join(BOTS)}, or your own as module:object"
        raise BadInput(f"there is no bot called {name!r}; choose {choices}")
    if module.endswith(".py") or Path(module).name != module:
        example = f"{Path(module).stem}:{attribute}"
        raise BadInput(f"name a module rather than a file: {example}, run from its folder")


def load_bot(name: str) -> Bot:
    """A built-in bot, or a `module:object`.

    The module is run afresh, so that nothing it remembers depends on which process played what.
    """
    if name in BOTS:
        return BOTS[name]
    sys.modules.pop(name.partition(":")[0], None)
    try:
        bot: Bot = resolve_name(name)
    except (Exception, SystemExit) as error:
        raise BadInput(f"cannot load the bot {name}: {_describe(error)}") from None
    if not callable(bot):
        raise BadInput(f"the bot {name} is {brief(bot)}, not a callable from view to cell")
    return bot


def wins_game(bot: Bot, board: Board) -> bool:
    """Play to the end. Raises `Fault` if the bot raises, or names a cell that cannot be dug."""
    while not (board.cleared or board.hit):
        try:
            answer = bot(board.view)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise Fault(f"it raised {_describe(error)}") from None
        cell = _as_cell(answer)
        try:
            board, _ = apply(board, Dig(cell))
        except Refused as refusal:
            raise Fault(f"it returned the illegal cell {brief(cell)}. {refusal}") from None
    return not board.hit


def _as_cell(answer: object) -> Cell:
    match answer:
        case (bool(), _) | (_, bool()):
            pass
        case (Integral() as row, Integral() as column):
            return int(row), int(column)
        case _:
            pass
    raise Fault(f"it returned {brief(answer)}, which is not a cell: (row, column)")


def _describe(error: BaseException) -> str:
    summary = traceback.format_exception_only(error)[-1].strip()
    if isinstance(error, SyntaxError):
        return f"{summary} ({error.filename}:{error.lineno})"
    frame = traceback.extract_tb(error.__traceback__)[-1]
    ours = frame.filename == __file__ or frame.name == "resolve_name" or "<frozen" in frame.filename
    return summary if ours else f"{summary} ({frame.filename}:{frame.lineno})"
