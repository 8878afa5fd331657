import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.ashore.costs import Cost, dig_cost, hit_cost, storm_countdown
from roguesweeper.campaign.state import Status, Stop
from roguesweeper.campaign.turn_events import StormBegan
from roguesweeper.campaign.voyage import apply
from roguesweeper.engine.actions import Chord, Dig, Flag
from roguesweeper.engine.errors import Refused
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.terms import Goal
from tests.voyages import ashore, at_stop, play, small_content, without_luck

CAUSEWAY = """
    L.......X
    *K*U*****
"""
WELL = """
    ...
    .L.
    *.X
"""


def digs(*columns):
    return [Dig((0, column)) for column in columns]


def test_a_dig_costs_one_tide_and_a_flag_nothing():
    voyage, _ = play(ashore(CAUSEWAY), Dig((0, 1)), Flag((1, 0)))
    assert voyage.view.visit.tide == 9
    assert voyage.view.actions == 2


def test_a_cascade_is_free():
    voyage, _ = play(ashore("L*....*X"), Dig((0, 3)))
    assert voyage.view.board.rows() == ["1?1..1?_"]
    assert voyage.view.visit.tide == 9


def test_a_refused_dig_costs_nothing():
    voyage, _ = play(ashore(CAUSEWAY), Flag((0, 1)))
    for cell in [(0, 0), (0, 1), (-1, 0), (9, 9)]:
        with pytest.raises(Refused):
            apply(voyage, Dig(cell))
    assert voyage.view.visit.tide == 10


def test_the_last_tide_brings_the_storm():
    _, events = play(ashore(CAUSEWAY, tide=1), Dig((0, 1)))
    assert StormBegan() in events


def test_every_fourth_dig_in_the_storm_costs_hull_and_is_counted_down():
    voyage, shown = ashore(CAUSEWAY, tide=0), []
    for dig in digs(1, 2, 3, 4, 5):
        shown.append((storm_countdown(voyage.view), dig_cost(voyage.view, dig.cell).hull))
        voyage, _ = apply(voyage, dig)
    assert shown == [(4, 0), (3, 0), (2, 0), (1, 1), (4, 0)]
    assert voyage.view.hull == 7


@pytest.mark.parametrize(("tide", "countdown"), [(2, 4), (1, 3), (0, 2)])
def test_a_dear_dig_stays_dear_in_the_storm(tide, countdown):
    voyage, _ = play(ashore(CAUSEWAY, tide=tide, boss=True), Dig((0, 1)))
    assert (voyage.view.visit.tide, storm_countdown(voyage.view)) == (0, countdown)


def test_a_seas_modifiers_hold_in_it():
    content = small_content("""
        [seas.shallows]
        name = "The Squall"
        steps = [["island"]]
        modifiers = [{ stat = "storm_interval", add = -1 }]
    """)
    assert storm_countdown(ashore(CAUSEWAY, content=content).view) == 3


def test_a_sweep_has_no_tide_and_no_storm():
    voyage, _ = play(ashore(CAUSEWAY, Goal.SWEEP), *digs(1, 2, 3, 4, 5))
    assert voyage.view.hull == 8
    assert dig_cost(voyage.view, (0, 6)) == Cost()


def test_a_hit_costs_one_hull_and_four_tide_beyond_the_dig():
    before = ashore(CAUSEWAY)
    voyage, _ = play(before, Dig((1, 0)))
    assert hit_cost(before.view, (1, 0), "mine") == Cost(tide=4, hull=1)
    assert (voyage.view.hull, voyage.view.visit.tide) == (7, 5)


def test_a_kind_adds_its_own_cost_to_a_hit():
    assert play(ashore(CAUSEWAY), Dig((1, 1)))[0].view.hull == 6
    assert play(ashore(CAUSEWAY, coins=20), Dig((1, 3)))[0].view.coins == 12


def test_sinking_ends_the_voyage_and_shows_the_mines():
    afloat = ashore(CAUSEWAY, hull=1)
    sunk, _ = play(afloat, Dig((1, 0)))
    assert afloat.revealed() is None
    assert sunk.view.status is Status.SUNK
    assert sum(sunk.revealed()).bit_count() == 9
    with pytest.raises(Refused, match="over"):
        apply(sunk, do.Sail())


def test_a_chord_pays_for_each_dig_but_not_for_what_they_cascade():
    voyage, _ = play(ashore(WELL), Flag((2, 0)), Chord((1, 1)))
    assert voyage.view.visit.goal_met
    assert voyage.view.visit.tide == 9


def test_a_chord_stops_before_a_dig_that_would_cost_hull():
    drawing = "***** *...* *.L.* *.*.* ****X"
    voyage, _ = play(without_luck(ashore(drawing, tide=1)), Flag((3, 2)), Chord((2, 2)))
    assert (voyage.view.visit.digs, voyage.view.hull) == (4, 8)
    with pytest.raises(Refused, match="hull"):
        apply(voyage, Chord((2, 2)))


def test_a_chord_stops_at_a_hit():
    voyage, _ = play(ashore("*.. .L. ..X"), Flag((1, 0)), Chord((1, 1)))
    assert voyage.view.visit.digs == 1


@pytest.mark.parametrize(("rank", "slack"), [(0, 1.6), (1, 1.4)])
def test_tide_is_par_times_the_slack_of_the_rank(rank, slack):
    visit = at_stop(Stop(StopKind.ISLAND, "the_neck"), rank=rank).view.visit
    assert 0 <= visit.tide - visit.par * slack < 1


def test_slack_never_falls_below_120_percent_on_an_ordinary_island():
    content = small_content("""
        [ranks.bosun]
        name = "Cruel"
        level = 1
        modifiers = [{ stat = "slack", add = -150 }]
    """)
    visit = at_stop(Stop(StopKind.ISLAND, "the_neck"), content, rank=1).view.visit
    assert visit.tide >= visit.par * 1.2


def test_tide_owed_waits_through_a_sweep_for_an_island_that_has_one():
    neck = Stop(StopKind.ISLAND, "the_neck")
    assert at_stop(Stop(StopKind.ISLAND, "sandbar"), next_tide=-3).view.next_tide == -3
    assert at_stop(neck, next_tide=-3).view.visit.tide == at_stop(neck).view.visit.tide - 3
    assert at_stop(neck, next_tide=-3).view.next_tide == 0
