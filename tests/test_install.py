"""Installed away from the checkout, the game finds its content and keeps out of its own folder."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[1]
OFFLINE = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation")


def python(*arguments, **options):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def built_wheel(folder):
    python("-m", "pip", "wheel", *OFFLINE, "--wheel-dir", folder, PROJECT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (PROJECT / ".git").exists():
        pytest.skip("the project is not in a git repository")
    return f"git+{PROJECT.as_uri()}"


def test_an_sdist_made_after_playing_holds_nothing_of_the_player_s(tmp_path):
    """The checkout has no .gitignore, as if that had missed a file."""
    shipped = ["pyproject.toml", "README.md", "LICENSE", "content/pack.toml"]
    shipped += ["roguesweeper/__init__.py"]  # It has the version.
    played = ["reviews/a/001-0.toml.gz", "saves/a.toml", "mods/content/pack.toml", "profile.toml"]
    for name in (*shipped, *played):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(PROJECT / (name if name in shipped else "LICENSE"), tmp_path / name)
    python("-m", "hatchling", "build", "--target", "sdist", cwd=tmp_path)
    with tarfile.open(next(tmp_path.glob("dist/*.tar.gz"))) as sdist:
        assert {name.partition("/")[2] for name in sdist.getnames()} == {*shipped, "PKG-INFO"}


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_an_installed_copy_plays_with_its_content(source, tmp_path):
    site = tmp_path / "site"
    python("-m", "pip", "install", *OFFLINE, "--target", site, source(tmp_path))
    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}

    voyage = ("simulate", "--runs=1", "--short", "--captain=deserter", "--seed=s", "--json")
    summary = python("-m", "roguesweeper", *voyage, **elsewhere)
    assert json.loads(summary)["islands"] > 0

    del elsewhere["env"]["ROGUESWEEPER_HOME"]
    where = """
from roguesweeper.packs.shipped import base_folder
from roguesweeper.storage.home import player_folder
print(base_folder(), player_folder(), sep="\\n")
"""
    content, player = map(Path, python("-c", where, **elsewhere).splitlines())
    assert content.is_relative_to(site.resolve())
    assert not player.is_relative_to(site.resolve())
    assert player != PROJECT
