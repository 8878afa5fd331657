"""Installed away from the checkout, the game finds its content and keeps out of its own folder."""

import json
import os
import subprocess
import sys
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


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_an_installed_copy_plays_with_its_content(source, tmp_path):
    site = tmp_path / "site"
    python("-m", "pip", "install", *OFFLINE, "--target", site, source(tmp_path))
    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}

    summary = python("-m", "roguesweeper", "simulate", "--runs=1", "--short", "--json", **elsewhere)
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
