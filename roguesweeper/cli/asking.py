"""A yes-or-no question on the command line."""

import sys


def can_ask() -> bool:
    """Whether somebody is at a terminal to see a question and answer it."""
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())


def agrees(question: str, *, usually: bool) -> bool:
    print(f"{question} {'[Y/n]' if usually else '[y/N]'} ", end="", file=sys.stderr, flush=True)
    line = sys.stdin.buffer.readline() if sys.stdin else b""
    if not (line and sys.stdin.isatty()):
        print(file=sys.stderr)
    return line.strip().lower() in (b"y", b"yes") or (usually and line.isspace())
