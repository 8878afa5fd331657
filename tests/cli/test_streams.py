"""Redirected output, with Windows imitated."""

import errno
import io
import os
import subprocess
import sys

import pytest

from roguesweeper.cli import main
from roguesweeper.packs.manual.reference import reference_text
from tests.cli.shell import run


class WindowsPipe(io.FileIO):
    """Its reader has gone."""

    is_gone = True

    def write(self, data):
        if self.is_gone:
            raise OSError(errno.EINVAL, "Invalid argument")
        return len(data)


def redirected(*arguments):
    command = (sys.executable, "-m", "roguesweeper", *arguments)
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    return subprocess.run(command, capture_output=True, env=windows)


def test_redirected_output_is_utf_8_where_the_default_is_a_code_page():
    assert redirected("mods", "reference").stdout.decode() == reference_text()
    assert "海é" in redirected("mods", "check", "海é").stderr.decode()


@pytest.mark.parametrize(
    "command", ["mods list", "mods schema", "generate --size 9x9 --mines 9 --json"]
)
def test_a_closed_pipe_on_windows_ends_a_command_quietly(capsys, monkeypatch, command):
    pipe = WindowsPipe(os.devnull, "w")
    with monkeypatch.context() as patch, io.TextIOWrapper(io.BufferedWriter(pipe)) as stream:
        patch.setattr(sys, "stdout", stream)
        status = main(command.split())
        pipe.is_gone = False
    assert (status, capsys.readouterr().err) == (0, "")


def test_the_same_error_from_another_file_is_still_reported(capsys, monkeypatch):
    def refuse(descriptor):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(os, "fsync", refuse)
    ran = run(capsys, "mods new m")
    assert (ran.status, "Invalid argument" in ran.err) == (1, True)
