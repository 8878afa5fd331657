from dataclasses import replace

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.ashore.departure import departure
from roguesweeper.campaign.pearls import pearls_earned
from roguesweeper.campaign.state import Phase, Status
from roguesweeper.campaign.turn_events import ChestClaimed, GoalMet
from roguesweeper.campaign.voyage import apply
from roguesweeper.engine.actions import Dig, Flag
from roguesweeper.engine.errors import Refused
from roguesweeper.packs.terms import Goal
from tests.voyages import ashore, changed, play

SHORT = "LX ** "


def test_a_chest_is_claimed_only_once_open_ground_joins_it_diagonals_included():
    voyage, _ = play(ashore("L*$*X *.***", coins=0), Dig((0, 2)))
    assert voyage.view.coins == 0
    voyage, events = apply(voyage, Dig((1, 1)))
    assert ChestClaimed((0, 2), 6) in events
    assert voyage.view.coins == 6


def test_a_far_chest_may_hold_a_relic():
    voyage = ashore("L$*X ****")
    chests = (replace(voyage.view.visit.chests[0], relic=True),)
    voyage, _ = play(changed(voyage, visit=replace(voyage.view.visit, chests=chests)), Dig((0, 1)))
    (relic,) = voyage.view.offers[0]
    voyage, _ = apply(voyage, do.Take(relic))
    assert (voyage.view.relics, voyage.view.phase) == ((relic.id,), Phase.ISLAND)


def test_a_salvage_needs_every_cache():
    voyage, _ = play(ashore("XLX ***"), Dig((0, 0)))
    assert not voyage.view.visit.goal_met
    assert GoalMet() in apply(voyage, Dig((0, 2)))[1]


def test_a_crossing_needs_one_cell_of_the_far_shore_joined():
    voyage, _ = play(ashore("L.X **X", Goal.CROSSING), Dig((0, 2)))
    assert not voyage.view.visit.goal_met
    assert GoalMet() in apply(voyage, Dig((0, 1)))[1]


def test_a_hunt_needs_every_safe_cell_around_its_marks():
    voyage, _ = play(ashore("L*.M. *****", Goal.HUNT), Dig((0, 2)))
    assert not voyage.view.visit.goal_met
    assert GoalMet() in apply(voyage, Dig((0, 4)))[1]


def test_flags_do_not_win_a_sweep():
    voyage, _ = play(ashore("L*.", Goal.SWEEP), Flag((0, 1)))
    assert not voyage.view.visit.goal_met
    assert GoalMet() in apply(voyage, Dig((0, 2)))[1]


def test_a_sweep_with_only_trivial_digs_left_offers_to_finish_even_over_a_wrong_flag():
    voyage = ashore("L...... ....... .....*. .......", Goal.SWEEP)
    with pytest.raises(Refused):
        apply(voyage, do.Finish())
    voyage, _ = play(voyage, Flag((3, 6)), Dig((2, 6)))
    assert voyage.view.visit.can_finish
    assert apply(voyage, do.Finish())[0].view.visit.goal_met


def test_sailing_after_the_goal_pays_what_was_shown():
    voyage, _ = play(ashore(SHORT, coins=0), Dig((0, 1)))
    assert [payment.by for payment in departure(voyage.view).payments] == [10, 9]
    view = apply(voyage, do.Sail())[0].view
    assert (view.coins, view.hull, view.phase) == (19, 8, Phase.CHART)


def test_sailing_before_the_goal_pays_nothing_and_costs_three_hull():
    voyage = ashore("LK*X ****", coins=0)
    assert (departure(voyage.view).coins, departure(voyage.view).hull) == (0, 3)
    view = apply(voyage, do.Sail())[0].view
    assert (view.coins, view.hull) == (0, 5)


def test_leaving_a_boss_ends_the_voyage_whatever_the_boat_carries():
    voyage = ashore(SHORT, boss=True, relics=("cork_keel",))
    assert departure(voyage.view).ends_voyage
    assert apply(voyage, do.Sail())[0].view.status is Status.SUNK


def test_beating_the_last_boss_wins_and_earns_pearls():
    view = play(ashore(SHORT, boss=True, rank=1), Dig((0, 1)), do.Sail())[0].view
    assert (view.status, view.offers) == (Status.WON, ())
    assert pearls_earned(view) == 2 + 1 + 3 + 8 + 3
