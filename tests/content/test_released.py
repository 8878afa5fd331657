"""Mods of every released format, over the real base pack as it is today."""

import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from roguesweeper.campaign.voyage import start
from roguesweeper.packs.growth.releases import release_of
from roguesweeper.packs.growth.stacking import Stacker
from roguesweeper.packs.library import base_content, load_library
from roguesweeper.packs.merging.layers import Layer, Stack
from roguesweeper.packs.merging.needs import VOYAGE
from roguesweeper.packs.reading.changes import Change, Key, Verb
from roguesweeper.packs.reading.pack import Pack
from roguesweeper.packs.shapes import entry_types, references
from roguesweeper.packs.shipped import base_folder, released_folder
from tests.cli.shell import run
from tests.modding import manifest, write

RELEASED = [Pack(folder) for folder in sorted(released_folder().iterdir())]
EXAMPLES = sorted((Path(__file__).parents[1] / "fixtures" / "mods").glob("format-*/*"))


@cache
def today():
    base = Pack(base_folder())
    return Layer.whole(Stack(), base, base.body.changes).stack


@pytest.fixture(params=RELEASED, ids=lambda pack: pack.folder.name)
def released(request):
    return request.param


@pytest.fixture
def then(released):
    return release_of(released_folder(), released.format).entries


@pytest.fixture
def lay(released, tmp_path):
    """Lays a mod of the released format, given as (verb, key, data), over a base pack."""
    folder = write(tmp_path / "m" / "pack.toml", manifest("m", format=released.format)).parent

    def laid(changes, base=None):
        mod, stacker = Pack(folder), Stacker(base or today(), released_folder())
        mod.body.changes += [Change("m", *change, mod.place) for change in changes]
        layer = stacker.add(mod, (), blind=False)
        return stacker.content(), [*map(str, layer.problems)], [*map(str, layer.notes)]

    return laid


def entry(content, key):
    return getattr(content, key.type)[key.id]


def named_by(key, data):
    return {Key(*named[1:]) for named in references(entry_types()[key.type], data)}


def test_each_version_of_the_base_pack_has_a_format_and_a_copy_of_its_own():
    base = Pack(base_folder())
    advice = f"on a release: cp -r content roguesweeper/packs/released/format-{base.format}"
    assert base.version == RELEASED[-1].version, advice
    assert [pack.folder.name for pack in RELEASED] == [f"format-{p.format}" for p in RELEASED]
    assert [pack.format for pack in RELEASED] == list(range(1, len(RELEASED) + 1))


def test_the_command_the_package_and_the_base_pack_have_one_version(capsys, pytestconfig):
    project = tomllib.loads((pytestconfig.rootpath / "pyproject.toml").read_text("utf-8"))
    version = project["project"]["version"]
    assert run(capsys, "--version").out == f"roguesweeper {version}\n"
    assert Pack(base_folder()).version == version


def test_no_released_id_has_gone(then):
    assert len(then) > 150
    assert [str(key) for key in then if key not in today().drafts] == []


@pytest.mark.parametrize("folder", EXAMPLES, ids=lambda folder: folder.name)
def test_the_examples_load_as_they_were_released(folder):
    mod = Pack(folder)
    library = load_library([mod])
    assert library.notices == ()
    for change in mod.body.changes:
        if change.verb is Verb.ADD:
            assert entry(library.content, change.key).name == change.data["name"]
    assert start(library.content, "seed").view.charts


def test_a_mod_may_take_any_newer_id(then, lay):
    samples = {key.type: change.data for key, change in then.items() if key.id}
    for key in today().drafts:
        if key not in then and key.type in samples:
            content, problems, notes = lay([(Verb.ADD, key, samples[key.type] | {"name": "Mine"})])
            assert (problems, entry(content, key).name) == ([], "Mine")
            moved = Key(key.type, f"base-{key.id}")
            assert entry(content, moved).name == entry(base_content(), key).name
            assert any("now has this id too" in note for note in notes)


def test_a_mod_may_take_any_newer_symbol(then, lay):
    known = {change.data["symbol"] for key, change in then.items() if key.type == "mines"}
    for symbol in sorted({mine.symbol for mine in base_content().mines.values()} - known):
        mine = {"name": "Mine", "symbol": symbol}
        content, problems, notes = lay([(Verb.ADD, Key("mines", "mods_own"), mine)])
        owners = [name for name, mine in content.mines.items() if mine.symbol == symbol]
        assert (problems, owners, len(notes)) == ([], ["mods_own"], 1)


def test_a_mod_may_take_any_newer_level(then, lay):
    top = max(change.data["level"] for key, change in then.items() if key.type == "ranks")
    for highest in range(top + 1, base_content().top_rank + 1):
        own = {f"own{level}": level for level in range(top + 1, highest + 1)}
        ranks = [(Key("ranks", name), {"name": "Own", "level": n}) for name, n in own.items()]
        content, problems, notes = lay([(Verb.ADD, *rank) for rank in ranks])
        levels = {name: r.level for name, r in content.ranks.items() if top < r.level <= highest}
        assert (problems, levels, len(notes)) == ([], own, 1)


@pytest.mark.parametrize("verb", [Verb.REPLACE, Verb.PATCH])
def test_a_mod_may_restate_every_released_entry(then, lay, verb):
    assert lay([(verb, key, change.data) for key, change in then.items()])[1] == []


def test_a_mod_may_remove_whatever_it_could_on_release(then, lay, released):
    # Today's models ask for the fields and stats that came later.
    now, terms = today().drafts[VOYAGE].data, then[VOYAGE].data
    voyage = replace(then[VOYAGE], data=now | terms | {"stats": now["stats"] | terms["stats"]})
    old = Layer.whole(Stack(), released, {**then, VOYAGE: voyage}.values())
    assert old.problems == []
    named = {key: named_by(key, change.data) for key, change in then.items()}
    for key in then:
        gone = {key}
        while users := {user for user in then if named[user] & gone} - gone:
            gone |= users
        removals = [(Verb.REMOVE, other, {}) for other in sorted(gone)]
        if VOYAGE not in gone and (problems := lay(removals)[1]):
            assert lay(removals, old.stack)[1], problems
