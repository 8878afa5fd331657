import re
import shutil
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from roguesweeper.campaign.actions import Choose, Travel
from roguesweeper.campaign.ashore.costs import dig_cost
from roguesweeper.campaign.chart import draw_charts
from roguesweeper.campaign.state import Phase, Status
from roguesweeper.campaign.trial import trial
from roguesweeper.campaign.voyage import start
from roguesweeper.packs.fields import MAX_LIST
from roguesweeper.packs.manual.reference import reference_text
from roguesweeper.packs.manual.schema import file_schema
from roguesweeper.packs.problems import MAX_PROBLEMS
from roguesweeper.packs.reading import folders, syntax
from roguesweeper.packs.reading.changes import Key
from roguesweeper.packs.reading.pack import Pack
from roguesweeper.packs.shipped import base_folder
from roguesweeper.packs.vocabulary.reactions import MAX_CHAIN
from roguesweeper.storage.home import mods_folder
from roguesweeper.storage.mod_archives import MAX_SHARED_BYTES
from roguesweeper.storage.mods import create_mod, player_packs
from roguesweeper.ui import launch
from roguesweeper.ui.app import screen_of
from tests.cli.shell import run
from tests.modding import EXAMPLES, MINE, install, problems, shortened, write
from tests.rules import written
from tests.voyages import changed, play, play_until

DOCS = Path(__file__).parents[2] / "docs"
GUIDE, CONTENT, PACKS = (
    (DOCS / f"modding{page}.md").read_text("utf-8") for page in ("", "-content", "-packs")
)
TUTORIAL, OWN_GAME = GUIDE.split("## A game of one's own")
BLOCK = re.compile(r"```(\w+)\n(.*?)```", re.DOTALL)


@cache
def accepts():
    return Draft202012Validator(file_schema()).is_valid


def test_the_reference_is_current():
    stale = "run: roguesweeper mods reference > docs/modding-reference.md"
    assert (DOCS / "modding-reference.md").read_text("utf-8") == reference_text(), stale


def test_the_tutorial_works_as_it_is_written(home, capsys, monkeypatch):
    landed = []
    monkeypatch.chdir(home.parent)
    monkeypatch.setattr(launch, "run", lambda route: landed.append(screen_of(route).view) or 0)
    for language, block in BLOCK.findall(TUTORIAL):
        if language == "toml":
            write(home / block.split()[1], block)
        elif language == "console":
            assert run(capsys, block.removeprefix("$ roguesweeper")).status == 0
        else:
            sound = (home / "mods/harbour/anchor.toml").read_text("utf-8")
            mine = write(home / "mods/harbour/anchor.toml", sound.replace("damage", "damge"))
            assert f"mods/{shortened(run(capsys, 'mods check harbour').out)}" == block
            write(mine, sound)

    with_mine, with_foe, puzzle, with_relic = landed
    assert [[it.kind.id for it in view.visit.fleet.foes] for view in (with_foe, puzzle)] == [
        ["tug"],
        ["tug"],
    ]
    assert "anchor" in with_mine.stop.mines
    assert "anchor_chain" in with_relic.relics
    boat = start(player_packs().content, "tutorial").view
    assert (boat.hull, boat.relics[-1]) == (10, "anchor_chain")
    assert run(capsys, "puzzle --check tow_away --json").objects[0]["moves"] == 2

    for number, (_, block) in enumerate(BLOCK.findall(CONTENT)):
        if not block.startswith("[[relics.anchor_chain"):
            write(home / f"mods/harbour/more_{number}.toml", block)
        else:
            relic = home / "mods/harbour/chain.toml"
            write(relic, relic.read_text("utf-8") + block)
    assert problems() == []
    assert "hook" in player_packs().content.islands


def test_the_guides_own_game_is_that_of_the_example():
    ((_, block),) = BLOCK.findall(OWN_GAME)
    example = tomllib.loads((EXAMPLES / "paper_sea" / "game.toml").read_text("utf-8"))
    assert tomllib.loads(block)["patch"]["voyage"].items() <= example["patch"]["voyage"].items()


def test_every_rule_in_the_guides_table_is_valid():
    parts = re.findall(r"\| `(\{ part = .*?\})`", CONTENT)
    assert len(parts) > 10
    assert all(written(tomllib.loads(f"it = {part}")["it"]) for part in parts)


@pytest.mark.parametrize(
    "stated",
    [
        f"One file | {folders.MAX_FILE_BYTES >> 20} MB",
        f"{folders.MAX_PACK_BYTES >> 20} MB of TOML, in {folders.MAX_FILES} files",
        f"{folders.MAX_FOLDER_DEPTH} levels of folders",
        f"or installed | {MAX_SHARED_BYTES >> 20} MB",
        f"dotted keys | {syntax.MAX_NESTING}",
        f"any list | {syntax.MAX_ITEMS}",
        f"in a list | {MAX_LIST}",
        f"sets off | {MAX_CHAIN}",
        f"one pack | {MAX_PROBLEMS}",
    ],
)
def test_the_guide_states_the_limits_that_hold(stated):
    assert stated in PACKS


def test_the_schema_accepts_every_shipped_file():
    roots = (base_folder(), EXAMPLES, create_mod("starter"))
    files = [file for root in roots for file in root.rglob("*.toml")]
    assert len(files) > 20
    assert [file for file in files if not accepts()(tomllib.loads(file.read_text("utf-8")))] == []


@pytest.mark.parametrize(
    ("text", "is_valid"),
    [
        ('[patch.mines.keg]\nweight = 3\nseas = { drop = ["a"] }\nunset = ["glyph"]', True),
        ("[patch.voyage.pearls]\nwin = 3\n[patch.voyage.stats]\nslack = 130", True),
        ("[remove.relics.a]\n" + MINE.replace("[mines", "[replace.mines"), True),
        (MINE + "damge = 1", False),
        (MINE + 'on_hit = [{ effect = "damge" }]', False),
        (MINE.replace("squid", "Squid"), False),
        ("[mines.keg]\nweight = 3", False),
        ("[patch.mines.keg]\nweight = 30", False),
        ("[remove.relics.a]\nprice = 1", False),
    ],
)
def test_the_schema_knows_patches_and_removals_and_refuses_mistakes(text, is_valid):
    assert accepts()(tomllib.loads(text)) == is_valid


def test_the_starter_mine_turns_up_on_charts_and_its_patch_works_once_uncommented():
    folder = create_mod("first")
    patches = folder / "patches.toml"
    write(patches, re.sub(r"(?m)^# (?=\[|\w+ = )", "", patches.read_text("utf-8")))
    content = player_packs().content
    assert "first_penny" in start(content, "a").view.relics
    charts = [chart for seed in range(40) for chart in draw_charts(content, str(seed))]
    assert any("first_zipper" in stop.mines for chart in charts for step in chart for stop in step)
    for file in folder.iterdir():
        assert (folder / file.read_text("utf-8").split()[1]).is_file()


def test_the_examples_load_together_and_pass_the_checker(capsys):
    shutil.copytree(EXAMPLES, mods_folder())
    assert problems() == []
    # A whole other game leaves the others nothing to add to, and so has its own test.
    shutil.rmtree(mods_folder() / "paper_sea")
    assert run(capsys, ["mods", "check", str(mods_folder())])[:2] == (0, "")


FORGIVING = "[patch.voyage.stats]\nstorm_interval = 20\nshortfall_hull = 0"


def test_a_kindness_to_the_hatchling_brings_each_turtle_in_turn_and_calms_the_boss():
    shutil.copytree(EXAMPLES / "turtle_isles", mods_folder() / "turtle_isles")
    steps = '[patch.seas.shallows]\nsteps = [["event"], ["event"], ["event"]]\n'
    near = (f'[patch.events.{it}]\nseas = ["shallows"]\n' for it in ("yearling", "turtle_tow"))
    install("near", steps + "".join(near), ["turtle_isles"], format=2)
    content = player_packs().content
    voyage = changed(start(content, "shell"), coins=8)
    for choices in ((0, 0), (0,), (0,)):
        voyage, _ = play(voyage, Travel(0), *map(Choose, choices))
    assert voyage.view.events_met == ("hatchling", "yearling", "turtle_tow")

    boss = trial(content, [Key("bosses", "grandmother")], "shell", stage=2).view
    forgiven = replace(boss, deeds=voyage.view.deeds)
    assert dig_cost(boss, (0, 4)).tide == dig_cost(forgiven, (0, 4)).tide + 1


def test_the_frozen_sea_can_be_sailed_to_its_end():
    shutil.copytree(EXAMPLES / "frozen_sea", mods_folder() / "frozen_sea")
    write(mods_folder() / "frozen_sea" / "zz.toml", FORGIVING)
    content = player_packs().content
    assert content.voyage.seas[1] == "floes"
    alone = content.model_copy(
        update={"voyage": content.voyage.model_copy(update={"seas": ("floes",)})}
    )
    view = play_until(start(alone, "ice"), Phase.ENDED).view
    assert (view.status, view.stop.entry) == (Status.WON, "old_berg")


def test_the_paper_sea_is_a_game_of_its_own_from_the_title_to_the_end(capsys):
    mod = shutil.copytree(EXAMPLES / "paper_sea", mods_folder() / "paper_sea")
    assert run(capsys, "mods check paper_sea")[:2] == (0, "")
    install("sturdy", FORGIVING + "\n[patch.ships.paper_boat]\nhull = 30", ["paper_sea"])
    content, own = player_packs().content, {str(it.key) for it in Pack(mod).body.changes}
    assert (content.title.name, [*content.ships]) == ("The Paper Sea", ["paper_boat"])
    view = play_until(start(content, "sums"), Phase.ENDED).view
    assert (view.status, view.stop.entry) == (Status.WON, "marking")
    assert len(view.record.met) > 10
    assert {*view.record.met} - own <= {"mines.mine"}
