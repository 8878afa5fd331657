"""Arguments that several commands share."""

import re
from argparse import ArgumentParser, ArgumentTypeError


def size(text: str) -> tuple[int, int]:
    """`WIDTHxHEIGHT` as (width, height)."""
    match = re.fullmatch(r"([0-9]{1,9})[xX×]([0-9]{1,9})", text.strip())
    if not match:
        raise ArgumentTypeError(f"{text!r} is not a size; write WIDTHxHEIGHT, such as 30x16")
    return int(match[1]), int(match[2])


def count(text: str) -> int:
    """A whole number from 0."""
    return _whole_number(text, least=0)


def positive(text: str) -> int:
    """A whole number from 1."""
    return _whole_number(text, least=1)


def add_jobs(parser: ArgumentParser, default: int) -> None:
    parser.add_argument(
        "--jobs",
        type=positive,
        default=default,
        metavar="N",
        help="how many processes play (default: one a core); never changes a result",
    )


def _whole_number(text: str, least: int) -> int:
    if not re.fullmatch(r"[0-9]{1,12}", text.strip()) or int(text) < least:
        raise ArgumentTypeError(f"{text!r} is not a whole number of {least} or more")
    return int(text)
