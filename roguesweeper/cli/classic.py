"""`classic`: plain Minesweeper."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from roguesweeper.classic.terms import PRESETS, Terms
from roguesweeper.cli import arguments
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


def run(args: Namespace) -> int:
    return launch.run(routes.Classic(_terms(args), args.seed))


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
