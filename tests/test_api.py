import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

import roguesweeper
from tests.cli.shell import run

DOCS = Path(__file__).parents[1] / "docs"
SESSION = re.compile(r"```console\n\$ (?:printf '(.*?)' \| )?roguesweeper (.*?)\n(.*?)```", re.S)


def test_the_examples_of_the_api_page_run():
    flags = doctest.NORMALIZE_WHITESPACE
    result = doctest.testfile(str(DOCS / "api.md"), False, optionflags=flags, encoding="utf-8")
    assert result.attempted > 20
    assert not result.failed


def test_the_examples_of_the_boards_page_run(capsys):
    sessions = SESSION.findall((DOCS / "boards.md").read_text("utf-8"))
    assert len(sessions) == 3
    for typed, command, shown in sessions:
        ran = run(capsys, command, typed.replace(r"\n", "\n"))
        assert ran.err + ran.out == shown


@pytest.mark.parametrize("name", roguesweeper.__all__)
def test_every_public_name_exists_and_is_described(name):
    assert getattr(roguesweeper, name).__doc__
    assert f"`{name}`" in (DOCS / "api.md").read_text("utf-8")


def test_importing_the_package_imports_none_of_its_parts():
    script = "import roguesweeper, sys; sys.exit('roguesweeper.engine' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
