"""Redirected output, with Windows imitated."""

import errno
import io
import os
import re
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
    printed = redirected("mods", "reference").stdout.decode()
    assert printed.replace(os.linesep, "\n") == reference_text()
    assert "海é" in redirected("mods", "check", "海é").stderr.decode()


@pytest.mark.parametrize(
    "command", ["mods list", "mods schema", "generate --size 9x9 --mines 9 --json"]
)
def test_a_closed_pipe_on_windows_ends_a_command_quietly(capsys, monkeypatch, tmp_path, command):
    pipe = WindowsPipe(tmp_path / "pipe", "w")
    with monkeypatch.context() as patch, io.TextIOWrapper(io.BufferedWriter(pipe)) as stream:
        patch.setattr(sys, "stdout", stream)
        status = main(command.split())
        pipe.is_gone = False
    assert (status, capsys.readouterr().err) == (0, "")


@pytest.mark.parametrize(
    "command",
    [
        "{}",
        "solve {}",
        "solve a {}",
        "annotate {}",
        "classic --board {}",
        "generate --size 4x4 --mines 1 --seed {}",
        "generate --size 4x4 --mines 1 --output missing/{}",
        "arena --bot basic --size 4x4 --mines 1 --games 1 --jobs 1 --seed {}",
        "saves show {}",
        "mods install {}",
    ],
)
def test_an_escape_character_in_an_argument_is_shown_and_not_obeyed(capsys, command):
    ran = run(capsys, command.format("\x1b[31m"))
    assert "\x1b" not in ran.out + ran.err
    assert re.search(r"\\(x1b|u001B)\[31m", ran.out + ran.err)


@pytest.mark.parametrize("text", ["?\x1b[31m", "?,\x1b[31m", "Width: \x1b\nBoard:\n0", "2x2:\x1b"])
def test_an_escape_character_in_a_board_is_shown_and_not_obeyed(capsys, text):
    error = run(capsys, "solve --mines 1", text).err
    assert ("\x1b" in error, "\\x1b" in error) == (False, True)


def test_the_same_error_from_another_file_is_still_reported(capsys, monkeypatch):
    def refuse(descriptor):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(os, "fsync", refuse)
    ran = run(capsys, "mods new m")
    assert (ran.status, "Invalid argument" in ran.err) == (1, True)
