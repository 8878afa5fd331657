"""Running a command as a script would, but in this process."""

import io
import json
import sys
from typing import NamedTuple

import pytest

from roguesweeper.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


def run(capture, command, stdin=b""):
    """`capture` is pytest's `capsys`, or `capfd` if other processes may write."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        try:
            status = main(command.split() if isinstance(command, str) else command)
        except SystemExit as stop:
            status = stop.code
    return Ran(status, *capture.readouterr())
