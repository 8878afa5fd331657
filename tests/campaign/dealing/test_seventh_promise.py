"""The dealer's moves, played through `apply`, stop every foe. `make bench` plays 1,000 islands."""

from dataclasses import replace

import pytest

from roguesweeper.campaign.state import Stop
from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.terms import Goal
from roguesweeper.ui.island.words import easing_notice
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
GHOST = foe("ghost", 'aim = "coast"\nkeeps_to_water = true\nbody = ["x.x", ".o.", "x.x"]')
"""Its body is too wide for the water round a rectangle."""
SQUARE = 'shape = "rectangle"\n'


def isle(twist="", foes=("raider", "boarder"), extra="", seed="a", **boat):
    stop = Stop(StopKind.ISLAND, "isle", foes=foes)
    return at_stop(stop, small_content(FOES + extra + ISLE + twist), seed=seed, tools={}, **boat)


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


@pytest.mark.parametrize("effect", ['"push", steps = 2', '"hold", moves = 2'])
def test_foes_that_a_power_moves_away_from_the_dealers_shots_still_come(effect):
    do = f'[{{ effect = {effect}, cells = {{ shape = "island" }} }}]'
    for seed in "abc":
        voyage = isle(f'reactions = [{{ on = "dig", every = 3, do = {do} }}]', seed=seed)
        assert len(voyage.view.visit.fleet.foes) == 2
        assert broken_promise(voyage) is None


@pytest.mark.parametrize("effect", ['"hold", moves = 99', '"push", steps = 1'])
def test_foes_that_a_power_holds_back_for_good_still_come(effect):
    twist = f'reactions = [{{ on = "foe_steps", do = [{{ effect = {effect} }}] }}]'
    for seed in "ab":
        visit = isle(twist, seed=seed).view.visit
        assert (len(visit.fleet.foes), visit.foes_away) == (2, ())


def test_a_frail_boat_meets_the_same_foes():
    biter = foe("biter", 'acts = [{ steps = 1, do = [{ effect = "damage", amount = 1 }] }]')
    whole, frail = (isle(foes=("biter",), extra=biter, hull=hull) for hull in (8, 1))
    assert whole.view.visit.fleet.foes
    assert (frail.view.visit.fleet, frail.solution) == (whole.view.visit.fleet, whole.solution)


def test_a_foe_with_too_many_pips_comes_wounded():
    voyage = isle(foes=("titan",), extra=foe("titan", "pips = 20\npace = 1"))
    (titan,) = voyage.view.visit.fleet.foes
    assert 1 <= titan.pips < 20
    assert broken_promise(voyage) is None


def test_a_battle_that_no_foe_can_join_is_a_sweep_and_the_player_is_told():
    battle = ISLE.replace("salvage", "battle") + SQUARE + 'foes = ["ghost"]'
    stop = Stop(StopKind.ISLAND, "isle", foes=("ghost",))
    view = at_stop(stop, small_content(GHOST + battle), tools={}).view
    assert (view.visit.goal, view.visit.goal_met, view.visit.fleet.foes) == (Goal.SWEEP, False, ())
    assert "without the Ghost" in easing_notice(view).plain


def test_a_foe_that_nothing_can_stop_is_left_out():
    voyage = isle(SQUARE, foes=("ghost", "raider"), extra=GHOST)
    assert [it.kind.id for it in voyage.view.visit.fleet.foes] == ["raider"]
    assert broken_promise(voyage) is None


def test_the_referee_notices_a_foe_that_gets_through():
    voyage = isle()
    digs = tuple(move for move in voyage.solution if not move.chain)
    assert broken_promise(replace(voyage, solution=digs))
