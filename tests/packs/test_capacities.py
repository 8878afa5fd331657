"""Hull, slots and charges never fall without warning, and never stand above their maximum."""

import pytest

from roguesweeper.campaign.actions import Choose
from roguesweeper.campaign.powers.stats import max_hull
from roguesweeper.campaign.trial import trial
from roguesweeper.campaign.voyage import start
from roguesweeper.packs.reading.changes import Key
from roguesweeper.storage.mods import player_packs
from tests.modding import RELIC, install, notes, problems, problems_of
from tests.saving import reloaded
from tests.voyages import changed, play

pytestmark = pytest.mark.usefixtures("small_game")

WAVED = '{ check = "remembered", deed = "waved" }'
WAVE = """
[events.e]
name = "E"
text = "Hello."
choices = [{ label = "Wave", do = [{ effect = "remember", deed = "waved" }] }]
"""


def charm(modifier):
    return f"{RELIC}modifiers = [{{ {modifier} }}]\n"


UNSTEADY = [
    charm(f'stat = "max_hull", add = -7, if = [{WAVED}]'),
    charm(f'stat = "max_hull", add = 2, if = [{{ check = "not", of = [{WAVED}] }}]'),
    charm('stat = "max_hull", add = { per = "coins", every = 20 }'),
    charm('stat = "max_hull", add = { per = "sea", each = -1 }'),
    charm('stat = "relic_slots", add = 1, if = [{ check = "number", of = "hull", at_most = 3 }]'),
    charm('stat = "tool_slots", add = 1, if = [{ check = "number", of = "sea", at_most = 1 }]'),
    charm('stat = "tool_charges", add = { per = "counter", counter = "ember" }'),
    '[patch.seas.shallows]\nmodifiers = [{ stat = "max_hull", add = -2 }]',
    '[patch.bosses.old_claw]\nmodifiers = { append = [{ stat = "tool_charges", add = -1 }] }',
]


@pytest.mark.parametrize("text", UNSTEADY)
def test_a_capacity_that_could_fall_unseen_is_refused(text):
    (problem,) = problems_of(text)
    assert "with no warning" in problem
    assert "lose_max_hull" in problem


@pytest.mark.parametrize("text", UNSTEADY)
def test_an_older_mod_loads_without_it(text):
    install("m", text, format=2)
    assert problems() == []
    assert "with no warning, so this is left out" in notes()[0]


@pytest.mark.parametrize("format", [2, 3])
@pytest.mark.parametrize(
    "modifier",
    [
        f'stat = "max_hull", add = 2, if = [{WAVED}]',
        'stat = "max_hull", add = { per = "sea" }',
        'stat = "max_hull", add = { per = "relics", each = -1 }',
        'stat = "tool_charges", add = -1, if = [{ check = "tool", is = "blast" }]',
    ],
)
def test_one_that_follows_the_gear_or_only_rises_stays(modifier, format):
    install("m", charm(modifier), format=format)
    assert (problems(), notes()) == ([], [])


def test_a_choice_that_shows_no_cost_takes_no_hull():
    install("m", UNSTEADY[0] + WAVE, format=2)
    voyage = trial(player_packs().content, [Key("events", "e"), Key("relics", "charm")], "a")
    after = play(voyage, Choose(0))[0].view
    assert (after.hull, max_hull(after)) == (voyage.view.hull, voyage.view.hull)


def test_an_improvement_that_lowers_the_maximum_lowers_the_hull():
    improved = 'improvements = [{ price = 1, modifiers = [{ stat = "max_hull", add = -3 }] }]'
    improving = WAVE.replace('"remember", deed = "waved"', '"improve_relic"')
    install("m", charm('stat = "tide", add = 1') + improved + improving)
    voyage = trial(player_packs().content, [Key("events", "e"), Key("relics", "charm")], "a")
    after = play(voyage, Choose(0))[0].view
    assert after.hull == max_hull(after) == voyage.view.hull - 3


def test_a_save_whose_hull_is_above_its_maximum_keeps_the_hull():
    voyage = start(player_packs().content, "a")
    view = reloaded(changed(voyage, hull=voyage.view.hull + 2)).view
    assert view.hull == max_hull(view) == voyage.view.hull + 2
