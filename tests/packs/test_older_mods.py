"""The later pack wins, and a mod of an older format is migrated as it loads."""

import pytest

from roguesweeper.campaign.ashore.landing import plan_island
from roguesweeper.campaign.state import Stop
from roguesweeper.packs.migrations import PACK_FORMAT
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.reading.pack import Pack
from roguesweeper.storage.mods import create_mod, player_packs
from tests.cli.shell import run
from tests.modding import MINE, RELIC, install, notes, problems, write
from tests.voyages import SMALL_PACK

pytestmark = pytest.mark.usefixtures("small_game")


def loaded(text, format=1):
    install("m", text, format=format)
    assert problems() == []
    return player_packs().content


def test_a_new_mod_is_of_todays_format():
    assert Pack(create_mod("fresh")).format == PACK_FORMAT


@pytest.mark.parametrize("format", [1, PACK_FORMAT])
def test_a_mods_id_takes_the_place_of_the_base_packs(format, capsys):
    content = loaded(RELIC.replace("charm", "tide_glass"), format)
    assert [content.relics[it].name for it in content.ships["cutter"].relics] == ["Charm"]
    status, printed = run(capsys, "mods check m")[:2]
    assert (status, "tide_glass: Note: The base pack has this id too" in printed) == (0, True)


def test_two_mods_may_not_add_one_id():
    for mod in "ab":
        install(mod, RELIC.replace("charm", "tide_glass"))
    (problem,) = problems()
    assert 'b/main.toml:1: relics.tide_glass: This is a duplicate: the pack "a"' in problem


def test_a_mods_mine_keeps_its_symbol_beside_the_base_packs():
    content = loaded(MINE.replace('"Q"', '"K"'))
    plan = plan_island(content, Stop(StopKind.ISLAND, "the_neck", mines=("keg", "squid")))
    assert [it.kind.symbol for it in plan.recipe.specials] == ["a", "K"]
    assert '"keg" has this symbol too' in notes()[0]


def test_a_mods_rank_takes_the_place_of_the_base_packs_at_its_level():
    content = loaded('[ranks.pirate]\nname = "Pirate"\nlevel = 1')
    assert list(content.ranks) == ["deckhand", "pirate"]
    assert "takes the place of the base pack's ranks.bosun" in notes()[0]


def test_retired_words_are_left_out_with_a_note_at_their_lines():
    content = loaded("""
        [patch.mines.keg]
        bounty = 3
        [patch.islands.the_neck]
        strongbox = 5
        coins = 3
        [patch.voyage.stats]
        hint_why_price = 3
        [patch.relics.work_song]
        modifiers = { append = [{ stat = "hoist_cost", add = 1 }, { stat = "tide", add = 1 }] }
    """)
    assert content.islands["the_neck"].coins == 3
    assert [it.stat for it in content.relics["work_song"].modifiers] == ["dig_cost", "tide"]
    assert [note.split(":")[1] for note in notes()] == ["2", "4", "7", "9"]
    assert all("so this is left out" in note for note in notes())


def test_a_mod_of_todays_format_may_not_use_them():
    install("m", "[patch.mines.keg]\nbounty = 3")
    (problem,) = problems()
    assert problem.startswith("m/main.toml:2: mines.keg, bounty: ")


def test_a_modifier_of_bounty_adds_to_the_goals_haul():
    checks = '[{ check = "mine", is = "plain" }, { check = "goal", is = "hunt" }]'
    content = loaded(RELIC + f'modifiers = [{{ stat = "bounty", add = 2, if = {checks} }}]')
    (modifier,) = content.relics["charm"].modifiers
    assert (modifier.stat, modifier.add, len(modifier.conditions)) == ("goal_haul", 2, 1)


def test_a_relic_that_only_answered_a_bounty_is_a_keepsake():
    content = loaded(RELIC + 'reactions = [{ on = "bounty", do = [{ effect = "repair" }] }]', 2)
    assert (content.relics["charm"].reactions, content.relics["charm"].frequency) == ((), 0)
    assert "keepsake" in notes()[-1]


def test_builds_join_the_tags():
    content = loaded(RELIC + 'tags = ["A", "B"]\nbuilds = ["B", "C"]', 2)
    assert content.relics["charm"].tags == ("A", "B", "C")


def test_a_mod_that_switched_scoring_off_takes_no_hull_for_a_quota():
    assert loaded("[patch.voyage]\nscoring = false", 2).voyage.stats["shortfall_hull"] == 0


def test_a_whole_voyage_table_keeps_the_fields_that_came_later():
    text = SMALL_PACK.read_text("utf-8")
    voyage = text[text.index("[voyage]") : text.index("[seas.")].replace("buyback = 50\n", "")
    terms = loaded(voyage.replace("= 160", "= 200").replace("[voyage", "[replace.voyage")).voyage
    assert (terms.stats["slack"], terms.stats["buyback"]) == (200, 50)


def test_a_removal_takes_with_it_the_base_entries_that_need_it():
    assert "cutter" not in loaded("[remove.relics.tide_glass]").ships
    assert "ships.cutter" in notes()[0]


def test_removing_what_was_the_top_rank_takes_those_above_it(small_game):
    write(small_game / "newer.toml", '[ranks.mate]\nname = "Mate"\nlevel = 2')
    assert loaded("[remove.ranks.bosun]").top_rank == 0


def test_removing_a_sea_leaves_the_entries_that_have_another(small_game):
    sea = '[seas.murk]\nname = "Murk"\nsteps = [["island"]]\n'
    write(small_game / "newer.toml", sea + MINE.replace('["shallows"]', '["murk", "shallows"]'))
    assert loaded("[remove.seas.murk]").mines["squid"].seas == ("shallows",)


def test_a_patch_that_no_longer_fits_is_left_out_and_the_rest_loads():
    content = loaded(RELIC + "[patch.islands.keg_lagoon]\nlast_step = 1")
    assert (content.islands["keg_lagoon"].last_step, "charm" in content.relics) == (7, True)
    assert "does not fit today's entry" in notes()[0]


def test_a_mods_own_mistake_is_still_a_problem():
    install("m", "[patch.relics.work_song]\nprice = 0", format=1)
    (problem,) = problems()
    assert problem.startswith("m/main.toml:2: relics.work_song, price: ")
