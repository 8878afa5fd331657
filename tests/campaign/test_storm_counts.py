"""No power turns what was done in the storm into score."""

import pytest

from roguesweeper.campaign.actions import Fire
from roguesweeper.campaign.ashore.departure import tally_now
from roguesweeper.engine.actions import Flag
from tests.fighting import CHAIN, KEG, LONE, WAITS, on_the_range
from tests.vocabulary.scenes import after, noted, noting
from tests.vocabulary.scored import CHEST, ONE_ONE, ONE_TWO_ONE, on, scored


def counting(measure, trigger="tally"):
    return on(trigger, f'effect = "gain_haul", amount = {{ per = {measure} }}')


def counted(view):
    return sum(line.haul for line in tally_now(view).closing)


@pytest.mark.parametrize(
    ("measure", "in_calm", "in_storm"),
    [
        ("craters", 4, 1),
        ("longest_chain", 3, 1),
        ("fires", 2, 1),
        ("foes_sunk", 1, 0),
        ("voyage_sunk", 1, 0),
        ("digs", 1, 0),
        ("plain_digs", 1, 0),
        ("streak", 1, 0),
    ],
)
def test_scoring_counts_no_fire_or_dig_of_the_storm(measure, in_calm, in_storm):
    for tide, count in ((20, in_calm), (1, in_storm)):
        voyage = on_the_range(("raider", 3), tide=tide, relic=counting(f'"{measure}"'))
        assert counted(after(voyage, Fire(LONE), *CHAIN, WAITS[0])) == count


@pytest.mark.parametrize(
    "measure", ["insights", "patterns", "insight_run", "chests_claimed", "open_percent"]
)
def test_scoring_counts_no_insight_or_chest_of_the_storm(measure):
    moves = (ONE_ONE, ONE_TWO_ONE) if measure == "insight_run" else (ONE_ONE, CHEST, ONE_TWO_ONE)
    calm, stormy = (scored(counting(f'"{measure}"'), tide=tide) for tide in (20, 1))
    assert counted(after(calm, *moves)) > counted(after(stormy, *moves))
    assert counted(after(stormy, *moves)) == counted(after(stormy, ONE_ONE))


def test_the_storm_meets_no_condition_of_scoring():
    twice = 'if = [{ check = "number", of = "insights", at_least = 2 }]'
    relic = on("tally", 'effect = "gain_haul", amount = 5', twice)
    hauls = [counted(after(scored(relic, tide=tide), ONE_ONE, ONE_TWO_ONE)) for tide in (2, 1)]
    assert hauls == [5, 0]


def test_a_counter_grows_in_the_storm_but_adds_nothing_to_its_island():
    relic = noting("insight") + counting('"counter", counter = "note"')
    view = after(scored(relic, tide=1), ONE_ONE, ONE_TWO_ONE)
    assert (noted(view), counted(view)) == (2, 1)


def test_once_tide_is_won_back_only_the_moves_outside_the_storm_count():
    refill = on("fire", 'effect = "gain_tide", amount = 5')
    per_crater = 'modifiers = [{ stat = "ground_haul", add = { per = "craters" } }]\n'
    relic = per_crater + refill + counting('"longest_chain"')
    moves = WAITS[0], *CHAIN, Flag(KEG), Fire(KEG), WAITS[1]
    view = after(on_the_range(tide=1, relic=relic), *moves)
    assert (view.visit.score.shares["relics.charm"].haul, counted(view)) == (1, 1)
