"""`classic`: plain Minesweeper."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from roguesweeper.classic.game import Game
from roguesweeper.classic.terms import PRESETS, Terms
from roguesweeper.cli import arguments
from roguesweeper.engine.errors import BadInput
from roguesweeper.ui import launch, routes


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "level", nargs="?", choices=list(PRESETS), help="by default, the board played last"
    )
    parser.add_argument("--size", type=arguments.size, metavar="WxH", help="up to 100x100")
    parser.add_argument("--mines", type=arguments.count, metavar="N")
    parser.add_argument(
        "--allow-guessing", action="store_true", help="deal boards that may need a guess"
    )
    parser.add_argument("--seed", metavar="S", help="any text; with the first dig, fixes the board")
    parser.add_argument("--board", metavar="FILE", help="play the board in that file")
    parser.add_argument(
        "--format",
        type=str.lower,
        metavar="NAME",
        help="the file's format, as for `annotate` (default: told by its content)",
    )


def run(args: Namespace) -> int:
    if args.board is not None:
        return launch.run(routes.Classic(given=_given(args)))
    if args.format:
        args.usage_error("--format goes with --board")
    return launch.run(routes.Classic(_terms(args), args.seed))


def _given(args: Namespace) -> Game:
    # The readers and the solver would slow the first frame of every other game.
    from roguesweeper.classic.replays import given
    from roguesweeper.formats.catalogue import NAMES
    from roguesweeper.formats.playable import read_playable

    if args.allow_guessing or {args.level, args.size, args.mines, args.seed} != {None}:
        args.usage_error("--board fixes the board, so it takes no level, size, mines or seed")
    if args.format not in (None, *NAMES):
        args.usage_error(f"--format is one of {', '.join(NAMES)}, not {args.format!r}")
    if args.board == "-":
        raise BadInput("the game needs standard input for its keys; save the board to a file")
    with Path(args.board).open("rb") as stream:
        return given(*read_playable(stream, args.format))


def _terms(args: Namespace) -> Terms | None:
    if (args.size is None) != (args.mines is None):
        args.usage_error("--size and --mines go together")
    if args.size and args.level:
        args.usage_error(f"give either {args.level} or --size and --mines")
    if args.size:
        return Terms(args.size[0], args.size[1], args.mines, not args.allow_guessing)
    if args.level or args.allow_guessing or args.seed is not None:
        return replace(PRESETS[args.level or "beginner"], guess_free=not args.allow_guessing)
    return None
