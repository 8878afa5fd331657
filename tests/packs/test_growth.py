"""Mods of an older format, over a made-up later version of the small game."""

import shutil

import pytest

from roguesweeper.campaign.profile import Profile
from roguesweeper.campaign.voyage import start
from roguesweeper.packs.reading.pack import Pack
from roguesweeper.packs.shipped import released_folder
from roguesweeper.storage.mods import create_mod, player_packs, set_enabled
from tests.cli.shell import run
from tests.modding import install, manifest, notes, problems, write
from tests.voyages import small_content

NEWER = """
[relics.compass]
name = "Base Compass"
price = 70
pearls = 9

[ships.ketch]
name = "Ketch"
relics = ["compass", "holystone"]

[mines.jelly]
name = "Jelly"
symbol = "J"
weight = 3

[relics.jelly_jar]
name = "Jelly Jar"
price = 40
modifiers = [{ stat = "bounty", add = 1, if = [{ check = "kind", kinds = ["jelly"] }] }]

[relics.siren_song]
name = "Siren Song"
price = 40
modifiers = [{ stat = "bounty", add = 1, if = [{ check = "kind", kinds = ["siren"] }] }]

[ships.galley]
name = "Galley"
relics = ["siren_song"]

[lessons.jellies]
name = "Jellies"
order = 1
goal = "sweep"
mines = ["jelly"]
map = ["@..J"]
before_goal = [{ say = "Dig." }]
after_goal = [{ say = "Sail." }]

[ranks.mate]
name = "Mate"
level = 2
modifiers = [{ stat = "hit_hull", add = 1 }]

[ranks.captain]
name = "Captain"
level = 3
modifiers = [{ stat = "max_hull", add = -2 }]
"""
COMPASS = '[relics.compass]\nname = "Mod Compass"\nprice = 5\npearls = 3\n'
PIRATE = (
    '[ranks.pirate]\nname = "Pirate"\nlevel = 2\nmodifiers = [{ stat = "max_hull", add = -1 }]\n'
)
WORK_SONG = '{ stat = "dig_cost", multiply = 0, if = [{ check = "nth_dig", n = 5 }] }'


@pytest.fixture(autouse=True)
def base(small_game):
    """The small game was released as format 1, and has grown since."""
    shutil.copytree(small_game, released_folder() / "format-1")
    write(small_game / "pack.toml", manifest("base", format=2))
    write(small_game / "newer.toml", NEWER)
    return small_game


def rework(base, old, new):
    text = (base / "game.toml").read_text("utf-8")
    assert text.count(old) == 1
    write(base / "game.toml", text.replace(old, new))


def loaded():
    assert problems() == []
    return player_packs().content


def ladder():
    return sorted((rank.level, rank.name) for rank in loaded().ranks.values())


def test_a_new_mod_is_of_format_2():
    assert Pack(create_mod("fresh")).format == 2


def test_a_mod_keeps_its_id_and_each_pack_reaches_its_own_entry(capsys):
    install("m", COMPASS + '[patch.ships.sloop]\nrelics = { append = ["compass"] }')
    content = loaded()

    def aboard(ship):
        return [content.relics[relic].name for relic in start(content, "a", ship).view.relics]

    assert (aboard("sloop"), aboard("ketch")) == (["Mod Compass"], ["Base Compass", "Holystone"])
    assert notes() == [
        "m/main.toml:1: relics.compass: The base pack now has this id too. This entry keeps it, "
        'and the base pack\'s goes by "base-compass".'
    ]
    status, printed = run(capsys, "mods check m")[:2]
    assert (status, "relics.compass: Note: The base pack now" in printed) == (0, True)


def test_an_id_moves_only_for_its_own_type_and_only_while_the_mod_is_on():
    alone = loaded()
    install("m", '[relics.jelly]\nname = "Jam"\nprice = 5')
    assert (loaded().mines, notes()) == (alone.mines, [])
    install("m", COMPASS)
    set_enabled("m", enabled=False)
    assert loaded() == alone


def test_a_broken_mod_moves_nothing():
    alone = loaded()
    install("m", f'{COMPASS}prise = 1\n{PIRATE}[mines.jam]\nname = "Jam"\nsymbol = "J"')
    assert len(problems()) == 1
    assert player_packs().content == alone


def test_a_spare_id_is_one_that_nobody_has():
    install("a", COMPASS + COMPASS.replace("compass", "base-compass"))
    install("b", COMPASS.replace("compass", "base2-compass"))
    content = loaded()
    assert content.relics[content.ships["ketch"].relics[0]].name == "Base Compass"
    assert sum(relic.name == "Mod Compass" for relic in content.relics.values()) == 3


@pytest.mark.parametrize(
    ("taken", "format"), [("holystone", 1), ("holystone", 2), ("compass", 2), ("charm", 1)]
)
def test_an_id_that_the_author_could_know_is_still_an_error(taken, format):
    install("a", COMPASS.replace("compass", "charm"))
    install("b", COMPASS.replace("compass", taken), format=format)
    (problem,) = problems()
    assert problem.startswith(f"b/main.toml:1: relics.{taken}: This is a duplicate")


def test_two_mods_that_take_one_newer_id_clash_as_they_did():
    install("a", COMPASS)
    install("b", COMPASS)
    (problem,) = problems()
    assert 'b/main.toml:1: relics.compass: This is a duplicate: the pack "a"' in problem


@pytest.mark.parametrize(
    ("name", "format", "requires", "reaches"),
    [
        ("z", 1, ["m"], "Mod Compass"),
        ("z", 1, [], "Mod Compass"),
        ("z", 2, ["m"], "Mod Compass"),
        ("z", 2, ["middle"], "Mod Compass"),
        ("z", 2, [], "Base Compass"),
        ("a", 2, [], "Base Compass"),
    ],
)
def test_which_entry_another_mod_means(name, format, requires, reaches):
    install("m", COMPASS)
    install("middle", requires=["m"])
    patches = """
        [patch.relics.compass]
        price = 999
        [patch.ships.sloop]
        relics = { append = ["compass"] }
    """
    install(name, patches, requires, format=format)
    content = loaded()
    assert [relic.name for relic in content.relics.values() if relic.price == 999] == [reaches]
    assert [content.relics[relic].name for relic in content.ships["sloop"].relics] == [reaches]


def test_an_unlock_that_was_bought_with_the_mod_still_opens_the_mods_entry():
    install("m", COMPASS)
    content = loaded()
    locked = Profile(unlocked=("relics.compass",)).locked(content, "relics")
    assert [content.relics[relic].name for relic in locked] == ["Cork Keel", "Base Compass"]


@pytest.mark.parametrize(("mine", "jelly"), [("jam", "jelly"), ("jelly", "base-jelly")])
def test_a_mod_keeps_its_symbol_and_the_base_packs_mine_takes_a_spare_letter(mine, jelly):
    install("m", f'[mines.{mine}]\nname = "Jam"\nsymbol = "J"')
    content = loaded()
    assert (content.mines[mine].symbol, content.mines[jelly].symbol) == ("J", "j")
    lesson = content.lessons["jellies"]
    assert (lesson.mines, lesson.map) == ((jelly,), ("@..j",))
    assert content.relics["jelly_jar"].modifiers[0].conditions[0].kinds == (jelly,)
    assert [note for note in notes() if ", symbol: " in note] == [
        f'm/main.toml:3: mines.{mine}, symbol: The base pack now has this symbol too, for "{jelly}"'
        ". This mine keeps it, and that one takes a spare letter."
    ]


def test_a_symbol_that_the_author_could_know_does_not_move():
    install("m", '[mines.kelp]\nname = "Kelp"\nsymbol = "K"')
    assert loaded().mines["keg"].symbol == "K"


def test_a_mods_rank_has_no_handicap_that_its_author_did_not_know():
    install("m", PIRATE)
    assert ladder()[2:] == [(2, "Pirate"), (3, "Mate"), (4, "Captain")]
    assert [start(loaded(), "a", rank=rank).view.hull for rank in (1, 2, 4)] == [8, 7, 5]
    assert notes() == [
        "m/main.toml:3: ranks.pirate, level: The base pack now has ranks from level 2 on. "
        "They follow this mod's ranks, from level 3, as far as level 20."
    ]


def test_a_rank_may_take_a_newer_id_and_a_newer_level_at_once():
    install("m", PIRATE.replace("ranks.pirate", "ranks.captain"))
    assert ladder()[2:] == [(2, "Pirate"), (3, "Mate"), (4, "Captain")]


def test_older_mods_share_a_level_and_build_on_one_another_as_they_did():
    install("a", PIRATE)
    install("b", PIRATE.replace("irate", "ilot"))
    install("c", '[ranks.king]\nname = "King"\nlevel = 3', requires=["a"])
    assert ladder()[2:] == [(2, "Pilot"), (2, "Pirate"), (3, "King"), (4, "Mate"), (5, "Captain")]


@pytest.mark.parametrize("name", ["a", "z"])
def test_a_newer_mods_rank_stays_above_the_base_packs(name):
    install("m", PIRATE)
    install(name, '[ranks.king]\nname = "King"\nlevel = 4', format=2)
    assert ladder()[2:] == [(2, "Pirate"), (3, "Mate"), (4, "Captain"), (5, "King")]


def test_newer_ranks_close_up_when_the_old_top_is_removed():
    install("m", "[remove.ranks.bosun]")
    assert ladder() == [(0, "Deckhand"), (1, "Mate"), (2, "Captain")]


def test_a_gap_below_the_old_top_is_still_an_error():
    install("m", "[remove.ranks.deckhand]")
    (problem,) = problems()
    assert "No rank has level 0" in problem


def test_newer_ranks_that_no_level_is_left_for_are_left_out():
    install("m", "".join(f'[ranks.r{n}]\nname = "R"\nlevel = {n}\n' for n in range(2, 20)))
    assert ladder()[-2:] == [(19, "R"), (20, "Mate")]


def test_a_patch_that_fits_applies_to_the_reworked_entry(base):
    rework(base, "n = 5", "n = 3")
    added = '{ append = [{ stat = "tide", add = 1 }] }'
    install("m", f"[patch.relics.work_song]\nprice = 9\nmodifiers = {added}")
    relic = loaded().relics["work_song"]
    assert (relic.price, relic.modifiers[0].conditions[0].n, len(relic.modifiers)) == (9, 3, 2)
    assert notes() == []


@pytest.mark.parametrize(
    "patch", ["modifiers = []", 'unset = ["modifiers"]', f"modifiers = {{ drop = [{WORK_SONG}] }}"]
)
def test_a_patch_that_takes_a_power_away_gets_none_back_from_the_rework(base, patch):
    reaction = 'reactions = [{ on = "dig", do = [{ effect = "gain_tide" }] }]'
    rework(base, f"modifiers = [{WORK_SONG}]", reaction)
    install("a", "[patch.relics.work_song]\nprice = 9")
    install("m", f"[patch.relics.work_song]\n{patch}")
    relic = loaded().relics["work_song"]
    assert (relic.modifiers, relic.reactions, relic.price) == ((), (), 9)
    assert notes() == [
        "m/main.toml:1: relics.work_song: This does not fit what the base pack has reworked, so it "
        "keeps relics.work_song as in the format that this mod is written for."
    ]


@pytest.mark.parametrize(
    ("reworked", "patch", "field", "expected"),
    [
        ('mines = ["jelly", "keg"]', 'mines = { append = ["siren"] }', "mines", ("siren",)),
        ("strongbox = 5", 'goal = "sweep"', "strongbox", 0),
        ("first_step = 4", "last_step = 2", "first_step", 1),
    ],
)
def test_a_patch_that_no_longer_fits_applies_to_the_released_entry(
    base, reworked, patch, field, expected
):
    rework(base, 'shape = "neck"', f'shape = "neck"\n{reworked}')
    install("m", f"[patch.islands.the_neck]\n{patch}")
    assert getattr(loaded().islands["the_neck"], field) == expected
    assert len(notes()) == 1


@pytest.mark.parametrize("relic", ["work_song", "compass"])
def test_a_mods_own_mistake_is_still_its_only_problem(base, relic):
    rework(base, "n = 5", "n = 3")
    install("m", f"[patch.relics.{relic}]\nprice = 0")
    (problem,) = problems()
    assert problem.startswith(f"m/main.toml:2: relics.{relic}, price: ")


def test_a_removal_takes_with_it_the_newer_entries_that_lean_on_it(base):
    rework(base, 'shape = "neck"', 'shape = "neck"\nmines = ["siren"]')
    install("m", "[remove.mines.siren]")
    content = loaded()
    assert content.islands["the_neck"] == small_content().islands["the_neck"]
    assert set(content.ships) == {"sloop", "cutter", "ketch"}
    assert sorted(notes()) == [
        "m/main.toml:1: mines.siren: This does not fit what the base pack has added, so it leaves "
        "out relics.siren_song and ships.galley.",
        "m/main.toml:1: mines.siren: This does not fit what the base pack has reworked, so it "
        "keeps islands.the_neck as in the format that this mod is written for.",
    ]


@pytest.mark.parametrize(("removed", "format"), [("keg", 1), ("siren", 2)])
def test_removing_what_the_author_could_see_in_use_is_still_an_error(removed, format):
    install("m", f"[remove.mines.{removed}]", format=format)
    (problem,) = problems()
    assert "This is still used by" in problem


def test_a_sea_that_would_be_left_without_islands_keeps_the_released_ones(base):
    rework(base, 'shape = "neck"', 'shape = "neck"\nlast_step = 2')
    install("m", "[remove.islands.wreckers_bay]\n[remove.islands.keg_lagoon]")
    assert loaded().islands["the_neck"].last_step == 7


def test_a_whole_voyage_table_gets_the_fields_and_stats_that_came_later():
    released = released_folder() / "format-1" / "game.toml"
    text = released.read_text("utf-8").replace("buyback = 50\n", "")
    write(released, text := text.replace("reroll_rise = 4\n", ""))
    voyage = text[text.index("[voyage]") : text.index("[seas.")].replace("= 160", "= 200")
    install("m", voyage.replace("[voyage", "[replace.voyage"))
    terms = loaded().voyage
    assert (terms.stats["slack"], terms.stats["buyback"], terms.reroll_rise) == (200, 50, 4)


def test_the_same_holds_for_format_2_once_the_base_pack_has_grown_again(base):
    shutil.copytree(base, released_folder() / "format-2")
    latest = '[relics.oar]\nname = "Base Oar"\nprice = 1\n[ranks.lord]\nname = "Lord"\nlevel = 4'
    write(base / "latest.toml", latest)
    install("a", COMPASS + PIRATE)
    mod = '[relics.oar]\nname = "Oar"\nprice = 1\n[ranks.king]\nname = "King"\nlevel = 4'
    install("b", mod, format=2)
    install("c", COMPASS.replace("compass", "jelly_jar"), format=2)
    (problem,) = problems()
    assert problem.startswith("c/main.toml:1: relics.jelly_jar: This is a duplicate")
    set_enabled("c", enabled=False)
    assert [loaded().relics[oar].name for oar in ("oar", "base-oar")] == ["Oar", "Base Oar"]
    assert [name for _, name in ladder()[2:]] == ["Pirate", "Mate", "Captain", "King", "Lord"]
    assert [level for level, _ in ladder()] == list(range(7))
