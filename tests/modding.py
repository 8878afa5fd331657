"""Packs written into folders for tests, over the small game rather than the shipped one."""

import os
import re
from functools import cache
from pathlib import Path
from textwrap import dedent

from roguesweeper.campaign.chart import island_stop
from roguesweeper.engine.random import Rng
from roguesweeper.packs import library, shipped
from roguesweeper.packs.migrations import PACK_FORMAT
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.reading.pack import Pack
from roguesweeper.storage.home import mods_folder
from roguesweeper.storage.mods import player_packs
from tests.voyages import SMALL_PACK, at_stop

EXAMPLES = Path(__file__).parents[1] / "examples" / "mods"
RELIC = '[relics.charm]\nname = "Charm"\nprice = 5\n'
MINE = '[mines.squid]\nname = "Squid"\nsymbol = "Q"\nseas = ["shallows"]\n'
UNFAIR = """
[islands.speck]
name = "Speck"
width = 8
height = 7
shape = "rectangle"
goal = "sweep"
tier = 1
mine_percent = 30
rule = "soup"

[rules.soup]
name = "Soup"
parts = [{ part = "blur", shows = "range", spread = 3, pattern = "scatter", percent = 100 }]
"""


@cache
def paper_content():
    """The shipped game under the example that has tables, regions and connected mines."""
    return library.load_library([Pack(EXAMPLES / "paper_sea")]).content


def on_paper(island):
    stop = island_stop(paper_content(), "margin", StopKind.ISLAND, island, Rng(0))
    return at_stop(stop, paper_content())


def manifest(pack_id, *requires, format=PACK_FORMAT, version="1", **lists):
    names = f'id = "{pack_id}"\nname = "{pack_id.title()}"'
    more = "".join(f"{key} = {items}\n" for key, items in lists.items())
    return f'format = {format}\n{names}\nversion = "{version}"\nrequires = {list(requires)}\n{more}'


def write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())
    return file


def use_small_game(tmp_path, monkeypatch):
    """Make the small pack the base pack, and return its folder."""
    base = tmp_path / "package" / "content"
    write(base / "pack.toml", manifest("base"))
    write(base / "game.toml", SMALL_PACK.read_bytes())
    monkeypatch.setattr(shipped, "_PACKAGE", base.parent)
    monkeypatch.setattr(library, "_base_library", cache(library.load_library))
    return base


def install(mod_id, text="", requires=(), folder=None, **head):
    """A mod whose entries are in `main.toml`."""
    folder = mods_folder() / (folder or mod_id)
    write(folder / "pack.toml", manifest(mod_id, *requires, **head))
    write(folder / "main.toml", text)
    return folder


def problems():
    """Every pack's problems, with paths from the mods folder."""
    found = (str(problem) for report in player_packs().reports for problem in report.problems)
    return [shortened(problem) for problem in found]


def notes():
    return [shortened(str(note)) for report in player_packs().reports for note in report.notes]


def problems_of(text):
    install("m", text)
    return [problem.removeprefix("m/main.toml:") for problem in problems()]


def content_with(text):
    assert problems_of(text) == []
    return player_packs().content


def shortened(text):
    """Each path in the text from the mods folder, with the same slashes on every system."""
    inside = re.escape(f"{mods_folder()}{os.sep}") + r"(\S*)"
    return re.sub(inside, lambda path: path[1].replace(os.sep, "/"), text)
