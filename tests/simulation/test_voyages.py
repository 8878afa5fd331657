from functools import cache

import pytest

from roguesweeper.campaign.state import Phase, Total
from roguesweeper.campaign.voyage import apply, start
from roguesweeper.engine.random import Rng
from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.gear import Relic
from roguesweeper.packs.vocabulary.amounts import Measure
from roguesweeper.packs.vocabulary.conditions import Ground, State
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import STYLES, Captain
from roguesweeper.simulation.captains.appraisal import Outlook
from roguesweeper.simulation.voyages import Orders, simulate
from tests.voyages import changed, small_content

RUNS = 2


@cache
def sailed(captain):
    return simulate(Orders(small_content(), captain), RUNS, "test")


@pytest.mark.parametrize("captain", STYLES)
def test_every_voyage_ends_and_no_guess_is_forced(captain):
    summary = sailed(captain)
    assert summary.wins + summary.sinkings.total() == summary.runs == summary.entered[0] == RUNS
    assert summary.forced_guesses == 0


def test_only_the_novice_and_the_gambler_hit_mines():
    assert [name for name in STYLES if sailed(name).totals[Total.HITS]] == ["novice", "gambler"]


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
    assert simulate(Orders(small_content()), RUNS, "test", jobs=2) == sailed("expert")


@pytest.mark.parametrize("crate", range(6))
def test_captains_act_legally_with_any_of_the_shipped_gear(crate):
    content, rng = base_content(), Rng.of("gear", crate)
    relics, tools = sorted(content.relics)[crate::6], sorted(content.tools)[crate::6]
    voyage = start(content, "gear", rng.choice(sorted(content.ships)), content.top_rank)
    voyage = changed(voyage, relics=tuple(relics), tools=dict.fromkeys(tools, 1), coins=200)
    captain = Captain(STYLES["expert"], "gear")
    while voyage.view.sea == 0 and voyage.view.phase is not Phase.ENDED:
        voyage, _ = apply(voyage, captain.choose(voyage.view))
    assert voyage.view.record.totals[Total.GOALS] >= 3
    assert Total.HITS not in voyage.view.record.totals


def test_captains_can_value_every_word_that_a_mod_may_use():
    def worth(**powers):
        return outlook.entry(Relic.model_validate({"name": "Odd", "price": 1, **powers}))

    def coins(on, *conditions):
        return worth(reactions=[{"on": on, "if": conditions, "do": [{"effect": "gain_coins"}]}])

    outlook = Outlook(start(small_content(), "test").view, STYLES["novice"], ["powder"], boss=True)
    assert all(coins(trigger) > 0 for trigger in Trigger)
    assert all(coins("dig", {"check": "cell", "is": ground}) > 0 for ground in Ground)
    assert all(coins("dig", {"check": "island", "is": state}) >= 0 for state in State)
    for measure in Measure:
        counter = "tally" if measure is Measure.COUNTER else None
        check = {"check": "number", "of": measure, "at_least": 1, "counter": counter}
        assert coins("chest" if measure is Measure.WORTH else "tool", check) > 0
    worths = {stat: worth(modifiers=[{"stat": stat, "add": 1}]) for stat in Stat}
    assert worths[Stat.TIDE] > 0 > worths[Stat.DIG_COST]
