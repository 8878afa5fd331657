"""The FILE argument of the board commands."""

import sys
from argparse import ArgumentParser
from pathlib import Path

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.text import decode

MAX_MEGABYTES = 64
_STANDARD_INPUT = "-"


def add_file(parser: ArgumentParser, what: str) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        default=_STANDARD_INPUT,
        metavar="FILE",
        help=f"{what}; standard input if it is left out or is -",
    )


def read_lines(file: str) -> list[str]:
    """The lines of the file, however its editor encoded them and ended them."""
    data = _read(file, MAX_MEGABYTES * 2**20 + 1)
    if len(data) > MAX_MEGABYTES * 2**20:
        raise BadInput(f"the input is over the limit of {MAX_MEGABYTES} MB")
    text = decode(data)
    return text.removesuffix("\n").split("\n") if text else []


def _read(file: str, most: int) -> bytes:
    if file != _STANDARD_INPUT:
        with Path(file).open("rb") as stream:
            return stream.read(most)
    if sys.stdin is None:
        raise BadInput("standard input is closed; name a file to read")
    if sys.stdin.isatty():
        end = "ctrl+z, then enter" if sys.platform == "win32" else "ctrl+d"
        print(f"Type or paste the rows, and end with {end}.", file=sys.stderr)
    return sys.stdin.buffer.read(most)
