"""The command line. Each command is a module with `configure(parser)` and `run(args) -> int`."""

import argparse
import gc
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from roguesweeper import __version__
from roguesweeper.cli.streams import configure_streams, escaped, ignoring_broken_pipe, print_message
from roguesweeper.engine.errors import BadInput
from roguesweeper.storage.home import check_player_folder

COMMANDS = {
    "play": "start a voyage",
    "resume": "continue the latest run, or a named one",
    "classic": "play plain Minesweeper",
    "review": "look back at the digs of the latest voyage, or of a named one",
    "drill": "practise a pattern, a mine or a rule, on endless positions",
    "puzzle": "play, list or prove set puzzles",
    "saves": "list, show and delete saved runs",
    "annotate": "write the counts around the mines of a board",
    "solve": "find what is certain in a position, and the odds of the rest",
    "generate": "make boards that need no guess",
    "arena": "compare bots on the same boards",
    "simulate": "have a captain play whole voyages",
    "mods": "list, create, check, try and share mods",
}
INTERRUPTED = 130
_SCREEN_COMMANDS = ("play", "resume", "classic")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # argparse quotes some arguments as they were typed, escape characters included.
        super().error(escaped(message))


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    if not arguments or arguments[0] in _SCREEN_COMMANDS:
        gc.disable()  # Start-up makes next to no garbage. The first frame turns this on again.
    try:
        return _run(arguments)
    finally:
        gc.enable()


def _run(arguments: list[str]) -> int:
    configure_streams()
    args = _parser(arguments[0] if arguments else None).parse_args(arguments)
    try:
        check_player_folder()
        with ignoring_broken_pipe():
            status: int = import_module(f"{__name__}.{args.command or 'title'}").run(args)
            sys.stdout.flush()
            return status
    except BadInput as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(
            escaped(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        )
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="roguesweeper",
        description="Minesweeper as a boat voyage. With no command, opens the title screen.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name in [chosen] if chosen in COMMANDS else COMMANDS:
        summary = COMMANDS[name]
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        # Only the chosen command is imported, so that none pays for another's libraries.
        if name == chosen:
            command.set_defaults(usage_error=command.error)
            import_module(f"{__name__}.{name}").configure(command)
    return parser


def _fail(message: str) -> int:
    print_message(message)
    return 1
