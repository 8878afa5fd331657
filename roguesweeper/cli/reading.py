"""The FILE and --format arguments of the commands that take a board."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from roguesweeper.engine.errors import BadInput
from roguesweeper.formats.catalogue import NAMES

_STANDARD_INPUT = "-"


def add_file(parser: ArgumentParser, what: str) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        default=_STANDARD_INPUT,
        metavar="FILE",
        help=f"{what}; standard input if it is left out or is -",
    )
    add_format(parser)


def add_format(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=NAMES,
        type=str.lower,
        metavar="NAME",
        help=f"read the board as one of {', '.join(NAMES)} (default: told by its content)",
    )


@contextmanager
def opened(file: str) -> Iterator[BinaryIO]:
    if file != _STANDARD_INPUT:
        with Path(file).open("rb") as stream:
            yield stream
        return
    if sys.stdin is None:
        raise BadInput("standard input is closed; name a file to read")
    if sys.stdin.isatty():
        end = "ctrl+z, then enter" if sys.platform == "win32" else "ctrl+d"
        print(f"Type or paste the rows, and end with {end}.", file=sys.stderr)
    yield sys.stdin.buffer
