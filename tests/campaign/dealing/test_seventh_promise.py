"""The dealer's moves, played through `apply`, stop every foe. `make bench` plays 1,000 islands."""

from dataclasses import replace

import pytest

from roguesweeper.campaign.state import Stop
from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.places import StopKind
from tests.campaign.dealing.referee import broken_promise, landed_without_gear, stops_with_foes
from tests.fighting import FOES, foe
from tests.voyages import at_stop, small_content

ISLE = """
[islands.isle]
name = "Isle"
width = 12
height = 8
goal = "salvage"
mine_percent = 22
par = 9
"""


def isle(twist="", foes=("raider", "boarder"), extra="", seed="a"):
    stop = Stop(StopKind.ISLAND, "isle", foes=foes)
    return at_stop(stop, small_content(FOES + extra + ISLE + twist), seed=seed, tools={})


@pytest.mark.parametrize("number", range(6))
def test_the_dealers_moves_stop_every_foe_of_the_base_pack(number):
    for stop, sea in stops_with_foes(base_content(), "promise")[number::6][::2]:
        voyage = landed_without_gear(base_content(), stop, sea, f"promise-{number}")
        assert broken_promise(voyage) is None, stop


@pytest.mark.parametrize(
    "twist",
    [
        'modifiers = [{ stat = "dig_cost", add = 1 }, { stat = "fire_cost", add = 2 }]',
        'modifiers = [{ stat = "tide", multiply = 0.5 }]',
        'reactions = [{ on = "land", do = [{ effect = "lose_tide", amount = 6 }] }]',
    ],
)
def test_an_island_that_charges_more_brings_the_tide_that_stopping_its_foes_takes(twist):
    for seed in "ab":
        voyage = isle(twist, seed=seed)
        assert len(voyage.view.visit.fleet.foes) == 2
        assert broken_promise(voyage) is None


def test_a_foe_that_nothing_can_stop_is_left_out():
    titan = foe("titan", "pips = 20\npace = 1\nshortest_path = 3\nlongest_path = 3")
    voyage = isle(foes=("titan", "raider"), extra=titan)
    assert [it.kind.id for it in voyage.view.visit.fleet.foes] == ["raider"]
    assert broken_promise(voyage) is None


def test_the_referee_notices_a_foe_that_gets_through():
    voyage = isle()
    digs = tuple(move for move in voyage.solution if not move.chain)
    assert broken_promise(replace(voyage, solution=digs))
