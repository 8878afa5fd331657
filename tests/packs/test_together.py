"""Mods beside one another: versions, order, conflicts, shared lists and cancelled changes."""

import pytest

from roguesweeper.storage.mods import player_packs, set_enabled
from tests.modding import RELIC, install, notes, problems, shortened

pytestmark = pytest.mark.usefixtures("small_game")


def in_play():
    return [report.pack.id for report in player_packs().reports[1:] if report.loaded]


def cancelled():
    reports = player_packs().reports
    return [shortened(str(lost.note)) for report in reports for lost in report.cancelled]


@pytest.mark.parametrize(
    ("wanted", "version", "fits"),
    [
        ("lib", "spring", True),
        ("lib >= 1.2, < 2", "1.10", True),
        ("lib>=1.2,<2", "2.0", False),
        ("lib == 1.*", "v1.4.2", True),
        ("lib ~= 1.2", "1.1", False),
        ("lib > 1", "2.0.0-beta.1", True),
        ("lib >= 1", "spring", False),
    ],
)
def test_a_requirement_may_hold_a_range_of_versions(wanted, version, fits):
    install("lib", version=version)
    install("app", requires=[wanted])
    assert in_play() == (["lib", "app"] if fits else ["lib"])
    cause = (
        '"spring" is not a version' if version == "spring" else f"version {version} is installed"
    )
    assert all(f"but {cause}" in problem for problem in problems())


@pytest.mark.parametrize("wanted", ["lib ^1.2", "lib = 1", "lib 1.2", "lib >= 1.x", "Lib"])
def test_a_range_that_cannot_be_read_is_shown_how_to_be_written(wanted):
    install("app", requires=[wanted])
    (problem,) = problems()
    assert problem.startswith("app/pack.toml:5: requires[1]: ")
    assert ">= 1.2, < 2" in problem


def test_after_orders_mods_without_needing_them():
    install("a", after=["z", "absent", "y >= 2"])
    install("y")
    install("z")
    assert in_play() == ["y", "z", "a"]
    install("z", "[oops")
    assert in_play() == ["y", "a"]
    set_enabled("z", enabled=False)
    assert in_play() == ["a", "y"]


def test_after_gives_way_where_it_would_close_a_cycle():
    install("a", after=["b"])
    install("b", requires=["a"])
    assert in_play() == ["a", "b"]
    assert ['a/pack.toml:6: after: It loads before "b"' in note for note in notes()] == [True]


@pytest.mark.parametrize(
    ("first", "second", "stays"),
    [
        ({"conflicts": ["b"]}, {}, ["b"]),
        ({}, {"conflicts": ["a"]}, ["a"]),
        ({"conflicts": ["b"]}, {"conflicts": ["a"]}, ["a"]),
        ({"conflicts": ["b"]}, {"after": ["a"]}, ["a"]),
        ({"conflicts": ["b < 1"]}, {}, ["a", "b"]),
    ],
)
def test_two_mods_that_conflict_are_never_both_in_play(first, second, stays):
    install("a", **first)
    install("b", **second)
    assert in_play() == stays
    assert ["conflicts with" in problem for problem in problems()] == [True] * (2 - len(stays))
    set_enabled("b", enabled=False)
    assert in_play() == ["a"]


@pytest.mark.parametrize("versions", [("1.9", "1.10"), ("1.10", "1.9"), ("old", "1.10")])
def test_of_two_folders_with_one_id_the_higher_version_is_played(versions):
    for folder, version in zip("xy", versions, strict=True):
        install("gull", f'{RELIC}flavour = "{version}"', folder=folder, version=version)
    library = player_packs()
    assert library.content.relics["charm"].flavour == "1.10"
    (notice,) = library.notices
    assert notice.startswith('The mod "gull" is installed twice')
    assert "version 1.10, is in play" in notice


KEG = "[patch.mines.keg]\n"
SLOOP = "[patch.ships.sloop]\n"


@pytest.mark.parametrize(
    ("first", "second", "lost"),
    [
        (KEG + "weight = 3\nshare = 5", KEG + "weight = 4", "2: mines.keg, weight"),
        (KEG + "weight = 3", KEG + 'unset = ["weight"]', "2: mines.keg, weight"),
        (KEG + 'unset = ["weight"]', KEG + "weight = 4", "2: mines.keg, unset[1]"),
        ("[patch.voyage.stats]\nslack = 130", "[patch.voyage.stats]\nslack = 140", "stats.slack"),
        (SLOOP + 'tools = { append = ["grapnel"] }', SLOOP + "tools = []", "tools.append"),
        (
            SLOOP + 'tools = { drop = ["powder"] }',
            SLOOP + 'tools = { append = ["powder"] }',
            "tools.drop",
        ),
        (RELIC, "[remove.relics.charm]", "1: relics.charm"),
        (RELIC, RELIC.replace("[r", "[replace.r").replace("5", "6"), "1: relics.charm"),
        ("[remove.relics.holystone]", RELIC.replace("charm", "holystone"), "1: relics.holystone"),
    ],
)
def test_a_change_that_a_later_mod_undoes_is_told_to_both(first, second, lost):
    install("a", first)
    install("b", second)
    (note,) = cancelled()
    assert note.startswith("a/main.toml:")
    assert f'{lost}: This is cancelled: "b" loads later' in note
    assert ['"b" loads later and wins' in note for note in notes()] == [True]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (KEG + "weight = 3", KEG + "weight = 3"),
        (KEG + "weight = 3", KEG + "weight = 4\noops = 1"),
        (RELIC, "[patch.relics.charm]\nprice = 6"),
        (SLOOP + 'tools = ["powder"]', SLOOP + 'tools = { append = ["grapnel"] }'),
    ],
)
def test_a_change_that_still_holds_or_is_built_on_is_not_cancelled(first, second):
    install("a", first)
    install("b", second)
    assert cancelled() == []


@pytest.mark.parametrize("format", [1, 2])
def test_an_id_that_two_mods_append_is_there_once_and_other_items_repeat(format):
    patch = '[patch.islands.sandbar]\nmines = { append = ["keg"] }\nchests = { append = [9] }'
    for name in "ab":
        install(name, patch, format=format)
    sandbar = player_packs().content.islands["sandbar"]
    assert (in_play(), sandbar.mines, sandbar.chests[-2:]) == (["a", "b"], ("keg",), (9, 9))


def test_appending_a_sea_that_is_there_adds_nothing():
    for name in "ab":
        install(name, '[patch.voyage]\nseas = { append = ["shallows"] }')
    assert player_packs().content.voyage.seas == ("shallows",)
    first, second = notes()
    assert ("adds nothing" in first, "adds nothing" in second) == (True, True)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("chests = { append = [1, 2, 3] }", "chests = { append = [4, 5, 6] }"),
        ("extra_kinds = 3", 'mines = { append = ["keg"] }'),
    ],
)
def test_a_limit_that_two_mods_pass_together_names_both(first, second):
    install("a", f"[patch.islands.sandbar]\n{first}")
    install("b", f"[patch.islands.sandbar]\n{second}")
    (problem,) = problems()
    assert problem.endswith('"b" changes this together with "a" (at a/main.toml:2).')
