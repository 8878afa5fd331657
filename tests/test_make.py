"""`make play` and `make test` mend their own .venv, on systems that are imitated here."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.platforms import posix_only

pytestmark = [posix_only, pytest.mark.skipif(not shutil.which("make"), reason="needs make")]

# Its venvs get a pip that installs a stand-in for pytest, and only where python3-venv is there.
PYTHON = f"""#!/bin/sh
[ "$2" = venv ] || exec "{sys.executable}" "$@"
echo made >> venvs
"{sys.executable}" -m venv --without-pip .venv
[ -e python3-venv ] || exit 1
cp pip.txt "$(echo .venv/lib/*/site-packages)/pip.py"
"""
PIP = """
from pathlib import Path
if __name__ == "__main__":
    Path(__file__).with_name("pytest.py").write_text("print('running')")
"""


@pytest.fixture
def clone(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "Makefile", tmp_path)
    (tmp_path / "pyproject.toml").touch()
    (tmp_path / "roguesweeper.py").write_text("import pytest")
    (tmp_path / "pip.txt").write_text(PIP)
    (tmp_path / "python3").write_text(PYTHON)
    (tmp_path / "python3").chmod(0o755)
    (tmp_path / "python3-venv").touch()
    return tmp_path


def make(clone, target, python="./python3"):
    command, plain = ["make", target, f"PYTHON={python}"], {"PATH": os.environ["PATH"]}
    return subprocess.run(command, cwd=clone, env=plain, capture_output=True, text=True)


def runs(clone, target):
    return make(clone, target).stdout.endswith("running\n")


def half_made(venv):
    """As a failure, or ctrl+c, leaves it."""
    shutil.rmtree(venv)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)


def without_its_python(venv):
    for link in (venv / "bin").glob("python*"):
        link.unlink()
        link.symlink_to(venv / "gone")


def under_a_newer_python(venv):
    """The link still leads to a Python, which looks for its packages under another number."""
    next((venv / "lib").iterdir()).rename(venv / "lib" / "python3.0")


@pytest.mark.parametrize("target", ["play", "test"])
@pytest.mark.parametrize("spoil", [half_made, without_its_python, under_a_newer_python])
def test_a_sound_venv_is_kept_and_a_spoilt_one_is_made_anew(clone, target, spoil):
    assert runs(clone, target)
    assert runs(clone, target)
    spoil(clone / ".venv")
    assert runs(clone, target)
    assert (clone / "venvs").read_text().split() == ["made", "made"]


def test_without_python3_venv_it_says_what_to_install_and_then_works(clone):
    (clone / "python3-venv").unlink()
    failed = make(clone, "play")
    assert failed.returncode
    assert "sudo apt install python3-venv" in failed.stderr
    assert not (clone / ".venv").exists()
    (clone / "python3-venv").touch()
    assert runs(clone, "play")


def test_without_python_it_says_which_is_needed(clone):
    assert "needs Python 3.11 or later" in make(clone, "play", python="./absent").stderr
