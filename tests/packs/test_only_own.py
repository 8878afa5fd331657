"""One line keeps a sea, or the voyage, to a mod's own entries."""

import pytest

from roguesweeper.campaign.chart import pool
from roguesweeper.packs.models.ownership import DRAWN_BY_SEA
from roguesweeper.storage.mods import player_packs
from tests.modding import RELIC, content_with, install, problems, problems_of

pytestmark = pytest.mark.usefixtures("small_game")

HERE = 'seas = ["shallows"]\n'
ROCK = f'[islands.rock]\nname = "Rock"\ngoal = "hunt"\n{HERE}'
GULL = f'[events.gull]\nname = "Gull"\ntext = ""\nchoices = [{{ label = "Go" }}]\n{HERE}'
GAME = ROCK + ROCK.replace("islands", "bosses") + GULL + RELIC
SEA, VOYAGE = "[patch.seas.shallows]\n", '[patch.voyage]\nseas = ["shallows"]\n'


def drawn(content):
    return {it: pool(getattr(content, it), "shallows") for it in DRAWN_BY_SEA}


def wares(content):
    return [name for name, it in (content.relics | content.tools).items() if it.frequency]


def test_a_sea_draws_only_what_the_mod_adds_or_patches():
    before = player_packs().content
    content = content_with(f"{GAME}[patch.mines.keg]\n{SEA}only_own = true")
    own = {"islands": ["rock"], "bosses": ["rock"], "events": ["gull"], "mines": ["keg"]}
    assert drawn(content) == {it: own.get(it, []) for it in DRAWN_BY_SEA}
    assert {*wares(content)} == {*wares(before), "charm"}
    assert content.ships == before.ships


def test_a_voyage_keeps_its_own_gear_too_and_only_the_ship_that_it_names():
    content = content_with(f"{GAME}{VOYAGE}only_own = true")
    assert (wares(content), list(content.ships)) == (["charm"], ["sloop"])
    assert drawn(content)["islands"] == ["rock"]


def test_a_list_keeps_only_those_types():
    before = player_packs().content
    content = content_with(f'{GAME}{VOYAGE}only_own = ["bosses", "relics"]')
    assert (drawn(content)["bosses"], content.tools) == (["rock"], before.tools)
    assert {*drawn(content)["islands"]} == {*drawn(before)["islands"], "rock"}


def test_a_required_mod_counts_as_its_own_and_a_later_one_still_adds():
    for mod in ("a", "b", "z"):
        install(mod, RELIC.replace("charm", mod))
    install("m", '[patch.voyage]\nonly_own = ["relics", "tools"]', requires=["b", "base"])
    assert (problems(), wares(player_packs().content)) == ([], ["b", "z"])


def test_a_sea_that_is_left_without_a_boss_says_so():
    (problem,) = problems_of(f"{ROCK}{GULL}{SEA}only_own = true")
    assert 'The sea "shallows" has no boss.' in problem


@pytest.mark.parametrize("value", ['["relics"]', '"yes"', "[1]", "[[]]"])
def test_a_wrong_value_is_one_problem_on_its_line(value):
    (problem,) = problems_of(f"{SEA}only_own = {value}")
    assert problem.startswith("2: seas.shallows, only_own")
