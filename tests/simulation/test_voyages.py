from dataclasses import replace
from functools import cache

import pytest

from roguesweeper.campaign.record import Total
from roguesweeper.campaign.state import Stop
from roguesweeper.campaign.voyage import apply, start
from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.places import StopKind
from roguesweeper.simulation.captains import STYLES, Captain
from roguesweeper.simulation.voyages import Orders, simulate
from tests.fighting import FOES
from tests.voyages import changed, small_content

RUNS = 2
CRATES = 16
SHORT_SEA = """
[seas.shallows]
name = "The Shallows"
quota = 50
ports = ["Saltmarket"]
steps = [["island", "island"], ["event"], ["island", "island"], ["port"]]

[bosses.old_claw]
name = "Old Claw"
seas = ["shallows"]
width = 12
height = 9
goal = "salvage"
mines = ["keg"]
foes = ["raider", "boarder"]
prize = [{ effect = "offer_relic", choices = 3 }]
"""
CONTENT = small_content(FOES + SHORT_SEA)


@cache
def sailed(captain):
    return simulate(Orders(CONTENT, captain), RUNS, "test")


@pytest.mark.parametrize("captain", STYLES)
def test_every_voyage_ends_and_no_guess_is_forced(captain):
    summary = sailed(captain)
    assert summary.wins + summary.sinkings.total() == summary.runs == summary.entered[0] == RUNS
    assert summary.forced_guesses == 0


def test_only_those_who_misread_or_gamble_hit_mines():
    hitters = {name for name in STYLES if sailed(name).totals[Total.HITS]}
    assert {"novice", "gambler"} <= hitters <= {"novice", "gambler", "casual"}


def test_the_expert_wins_with_gear_and_the_miser_has_none():
    expert = sailed("expert")
    assert expert.wins == RUNS
    assert expert.fired.total()
    assert expert.totals[Total.TOOL_USES]
    assert expert.held_and_won == expert.held
    assert not sailed("miser").held


def test_the_coins_of_each_sea_add_up_to_those_of_the_logbook():
    summary = sailed("expert")
    assert summary.earned.total() == summary.totals[Total.COINS] > summary.spent.total() > 0


def test_the_number_of_jobs_changes_nothing():
    assert simulate(Orders(CONTENT), RUNS, "test", jobs=2) == sailed("expert")


@pytest.mark.parametrize("crate", range(CRATES))
def test_captains_act_legally_with_any_of_the_shipped_gear(crate):
    """Through an island and a port. One seed and one ship, so that the island is dealt once."""
    content = base_content()
    relics, tools = sorted(content.relics)[crate::CRATES], sorted(content.tools)[crate::CRATES]
    first, *_, boss = start(content, "gear").view.chart
    steps = ((replace(first[0], onward=(0,)),), (Stop(StopKind.PORT, "Port", (0,)),), boss)
    voyage = start(content, "gear", charts=(steps,))
    voyage = changed(voyage, relics=tuple(relics), tools=dict.fromkeys(tools, 1), coins=80)
    captain = Captain(STYLES["expert"], "gear")
    while len(voyage.view.record.trail) < 2:
        voyage, _ = apply(voyage, captain.choose(voyage.view))
    totals = voyage.view.record.totals
    assert totals[Total.GOALS] == 1
    assert not {Total.HITS, Total.LUCKY} & totals.keys()
