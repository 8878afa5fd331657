from itertools import permutations

import pytest

from roguesweeper.packs.library import BrokenBase
from roguesweeper.packs.merging.order import load_order
from roguesweeper.storage.mods import player_packs, set_enabled
from tests.modding import (
    RELIC,
    content_with,
    install,
    manifest,
    notes,
    problems,
    problems_of,
    shortened,
    write,
)
from tests.voyages import small_content

pytestmark = pytest.mark.usefixtures("small_game")

ONE_OF_EACH = {
    "seas": ("shallows", 'steps = [["island"]]'),
    "mines": ("siren", 'symbol = "S"'),
    "rules": ("fog", 'parts = [{ part = "totals" }]'),
    "islands": ("the_neck", 'goal = "hunt"'),
    "bosses": ("old_claw", 'goal = "hunt"\nseas = ["shallows"]'),
    "relics": ("holystone", "price = 1"),
    "tools": ("grapnel", 'price = 1\ndo = [{ effect = "moor" }]'),
    "events": ("drifting_crate", 'text = ""\nseas = ["shallows"]\nchoices = [{ label = "Go" }]'),
    "ships": ("cutter", ""),
    "ranks": ("bosun", "level = 2"),
}


def test_the_base_pack_alone_is_just_what_its_files_say():
    assert player_packs().content == small_content()


@pytest.mark.parametrize("table", ONE_OF_EACH)
def test_every_type_is_added_replaced_patched_and_removed_in_one_way(table):
    old, fields = ONE_OF_EACH[table]

    def entries():
        assert problems() == []
        return getattr(player_packs().content, table)

    install("a", f'[{table}.new]\nname = "New"\nflavour = "Fresh"\n{fields}')
    assert (entries()["new"].name, entries()[old]) == ("New", getattr(small_content(), table)[old])
    install("b", f'[patch.{table}.new]\nname = "Patched"')
    assert (entries()["new"].name, entries()["new"].flavour) == ("Patched", "Fresh")
    install("c", f'[replace.{table}.new]\nname = "Replaced"\n{fields}')
    assert (entries()["new"].name, entries()["new"].flavour) == ("Replaced", "")
    install("d", f"[remove.{table}.new]")
    assert entries() == getattr(small_content(), table)


def test_a_patch_of_the_voyage_keeps_the_other_stats():
    voyage = content_with("[patch.voyage.stats]\nslack = 200").voyage
    assert voyage.stats == small_content().voyage.stats | {"slack": 200}


def test_a_list_is_replaced_or_edited_and_a_field_is_unset():
    islands = content_with("""
        [patch.islands.sandbar]
        chests = [9]
        unset = ["last_step"]
        [patch.islands.the_neck]
        chests = { append = [20], drop = [3] }
    """).islands
    assert (islands["sandbar"].chests, islands["sandbar"].last_step) == ((9,), 7)
    assert islands["the_neck"].chests == (6, 15, 20)


def test_the_later_of_two_mods_wins_a_field_and_the_note_says_so():
    install("zeta", "[patch.mines.keg]\nshare = 9\nglyph = 'z'")
    install("alpha", "[patch.mines.keg]\nweight = 3\nglyph = 'a'")
    keg = player_packs().content.mines["keg"]
    assert (keg.weight, keg.share, keg.glyph) == (3, 9, "z")
    assert notes() == [
        'zeta/main.toml:3: mines.keg, glyph: "alpha" sets this too, at alpha/main.toml:3. '
        '"zeta" loads later and wins.'
    ]


def test_two_mods_can_append_to_one_list_without_a_clash():
    install("a", '[patch.ships.sloop]\nrelics = { append = ["holystone"] }')
    install("b", '[patch.ships.sloop]\nrelics = { append = ["work_song"] }')
    assert player_packs().content.ships["sloop"].relics == ("holystone", "work_song")
    assert notes() == []


def test_replacing_an_entry_that_another_mod_patched_is_noted():
    install("a", "[patch.relics.holystone]\nprice = 1")
    install("b", '[replace.relics.holystone]\nname = "Stone"\nprice = 2')
    assert ['"b" loads later and wins' in note for note in notes()] == [True]


def test_the_order_is_by_requirement_then_id_however_the_mods_are_found():
    needs = {"a": ["d"], "b": [], "c": ["a", "absent"], "d": []}
    for names in permutations(needs):
        assert load_order({name: needs[name] for name in names}) == ["b", "d", "a", "c"]


def test_a_mod_can_patch_one_that_it_requires():
    install("z", RELIC)
    install("a", "[patch.relics.charm]\nprice = 7", requires=["base", "z"])
    assert player_packs().content.relics["charm"].price == 7


def test_a_broken_mod_is_left_out_whole_and_the_others_load():
    install("bad", "[patch.mines.keg]\nweight = 3\n[relics.x]\nprice = 1")
    install("good", RELIC)
    library = player_packs()
    assert library.content == small_content(RELIC)
    assert [shortened(notice) for notice in library.notices] == [
        'The mod "bad" is left out, with 1 problem: bad/main.toml:3: relics.x, name: '
        "This is missing. Add it, as text in quotes."
    ]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda: set_enabled("lib", enabled=False), "which is disabled"),
        (lambda: install("lib", "[oops"), "which is left out"),
        (lambda: install("libs", RELIC, folder="lib"), 'not installed. Did you mean "libs"?'),
        (lambda: install("lib", RELIC, requires=["top"]), "a cycle: top -> lib -> top"),
    ],
)
def test_a_mod_is_left_out_with_the_reason_if_what_it_requires_is_not_there(spoil, reason):
    install("lib", RELIC)
    install("top", "[patch.relics.charm]\nprice = 7", requires=["lib"])
    spoil()
    (own,) = [problem for problem in problems() if problem.startswith("top/")]
    assert own.startswith("top/pack.toml:5: requires: ")
    assert reason in own


@pytest.mark.parametrize("taken", ["twin", "base"])
def test_of_two_packs_with_one_id_the_second_is_left_out(taken):
    install("twin", RELIC)
    install(taken, "[patch.mines.keg]\nweight = 3", folder="zz")
    (problem,) = problems()
    assert problem.startswith(f'zz/pack.toml:2: id: "{taken}" is a duplicate')
    assert player_packs().content == small_content(RELIC)


def test_an_entry_in_two_files_names_both():
    write(install("m", RELIC) / "more.toml", f"# Again\n{RELIC}")
    (problem,) = problems()
    assert problem.startswith("m/more.toml:2: relics.charm: This is a duplicate")
    assert "m/main.toml:1" in problem


def test_entries_may_follow_the_manifest_in_its_own_file(home):
    write(home / "mods" / "m" / "pack.toml", manifest("m") + RELIC)
    assert "charm" in player_packs().content.relics


def test_patching_what_another_mod_removed_names_that_mod():
    install("a", "[remove.relics.holystone]")
    install("b", "[patch.relics.holystone]\nprice = 1")
    install("c", "[remove.relics.holystone]")
    assert problems() == [
        "b/main.toml:1: relics.holystone: There is nothing to patch. "
        '"a" removes relics.holystone, at a/main.toml:1.'
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[remove.bosses.old_claw]", '1: bosses.old_claw: The sea "shallows" has no boss.'),
        ("[patch.events.drifting_crate]\nseas = []", "2: events.drifting_crate, seas: The sea"),
        (
            "[remove.islands.keg_lagoon]\n[remove.islands.the_neck]\n[remove.islands.wreckers_bay]",
            "no island for step 2 and 4",
        ),
        ("[remove.ranks.deckhand]", "1: ranks.deckhand: No rank has level 0."),
        ('[ranks.top]\nname = "Top"\nlevel = 3', "3: ranks.top, level: No rank has level 2."),
        ("[remove.ships.sloop]", "1: ships.sloop: This is still used by voyage."),
        ("[remove.mines.keg]", "used by islands.keg_lagoon and bosses.old_claw"),
        ('[patch.mines.mine]\nsymbol = "M"', "2: mines.mine, symbol: The plain mine's symbol"),
        ('[patch.mines.keg]\nsymbol = "*"', "2: mines.keg, symbol: Only the plain mine"),
        ('[patch.islands.sandbar]\nmines = ["mine"]', "2: islands.sandbar, mines: Every island"),
        ("[remove.voyage]", "1: voyage: There is no game without it."),
    ],
)
def test_a_mod_cannot_take_away_what_a_voyage_needs(text, expected):
    (problem,) = problems_of(text)
    assert expected in problem


def test_a_new_sea_is_blamed_for_its_own_empty_pools():
    found = problems_of("""
        [seas.ice]
        name = "Ice"
        steps = [["island", "event"]]
        [patch.voyage]
        seas = { append = ["ice"] }
    """)
    assert len(found) == 3
    assert all(problem.startswith('3: seas.ice, steps: The sea "ice" has no') for problem in found)


def test_a_mistake_in_the_base_pack_names_its_file_and_field(small_game):
    write(small_game / "more.toml", f"{RELIC}prise = 3\n")
    with pytest.raises(BrokenBase, match=r"more\.toml:4: relics\.charm, prise: .*\"price\""):
        player_packs()


def test_a_base_pack_without_a_voyage_says_so(small_game):
    write(small_game / "game.toml", RELIC)
    with pytest.raises(BrokenBase, match=r"pack\.toml:1: No file has the \[voyage\] table"):
        player_packs()


def test_a_mine_with_the_symbol_of_another_loads_with_a_note():
    install("m", '[mines.kelp]\nname = "Kelp"\nsymbol = "K"\n')
    assert notes() == [
        'm/main.toml:3: mines.kelp, symbol: "keg" has this symbol too. '
        "Where both lie, the later keeps it."
    ]


def test_a_stat_cannot_start_outside_its_bounds():
    (problem,) = problems_of("[patch.voyage.stats]\nslack = 100\n")
    assert "lack must be from 120 to 999" in problem
