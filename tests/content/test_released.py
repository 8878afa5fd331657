"""Mods of every released format, over the real base pack as it is today."""

from pathlib import Path

import pytest

from roguesweeper import __version__
from roguesweeper.campaign.voyage import start
from roguesweeper.packs.library import base_content, load_library
from roguesweeper.packs.reading.changes import Change, Key, Verb
from roguesweeper.packs.reading.pack import Pack
from roguesweeper.packs.shapes import entry_types, references
from roguesweeper.packs.shipped import base_folder
from tests.cli.shell import run
from tests.modding import manifest, write
from tests.released import FORMATS, released_content

EXAMPLES = sorted((Path(__file__).parents[1] / "fixtures" / "mods").glob("format-*/*"))


@pytest.fixture(params=FORMATS)
def version(request):
    return request.param


@pytest.fixture
def then(version):
    """The entries of that version's base pack."""
    tables = released_content(version)
    voyage = {Key("voyage"): tables.pop("voyage")}
    return voyage | {Key(name, it): tables[name][it] for name in tables for it in tables[name]}


@pytest.fixture
def problems_of(version, tmp_path):
    """Loads a mod of that version's format, given as (verb, key, data)."""
    folder = write(tmp_path / "m" / "pack.toml", manifest("m", format=FORMATS[version])).parent

    def loaded(changes):
        mod = Pack(folder)
        mod.body.changes += [Change("m", *change, mod.place) for change in changes]
        return [*map(str, load_library([mod]).reports[-1].problems)]

    return loaded


def entry(content, key):
    return getattr(content, key.type).get(key.id)


def test_the_command_the_package_and_the_base_pack_have_one_version(capsys):
    assert run(capsys, "--version").out == f"roguesweeper {__version__}\n"
    assert Pack(base_folder()).version == __version__


def test_no_released_id_has_gone(then):
    assert len(then) > 140
    assert [str(key) for key in then if key.id and not entry(base_content(), key)] == []


@pytest.mark.parametrize("folder", EXAMPLES, ids=lambda folder: folder.name)
def test_the_examples_load_as_they_were_released(folder):
    mod = Pack(folder)
    library = load_library([mod])
    assert library.notices == ()
    for change in mod.body.changes:
        if change.verb is Verb.ADD:
            assert entry(library.content, change.key).name == change.data["name"]
    assert start(library.content, "seed").view.charts


@pytest.mark.parametrize("verb", [Verb.REPLACE, Verb.PATCH])
def test_a_mod_may_restate_every_released_entry(then, problems_of, verb):
    assert problems_of([(verb, key, data) for key, data in then.items()]) == []


@pytest.mark.parametrize("entry_type", ["relics", "tools"])
def test_a_mod_may_remove_whatever_nothing_named_on_release(then, problems_of, entry_type):
    named = {
        Key(*reference[1:])
        for key, data in then.items()
        for reference in references(entry_types()[key.type], data)
    }
    free = [key for key in then if key.type == entry_type and key not in named]
    assert free
    assert problems_of([(Verb.REMOVE, key, {}) for key in free]) == []
