"""Bonuses at each step over the quota, and elite stops."""

from dataclasses import replace

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign import quotas
from roguesweeper.campaign.ashore.departure import departure
from roguesweeper.campaign.chart import draw_charts
from roguesweeper.campaign.voyage import start
from roguesweeper.packs.library import base_content
from roguesweeper.packs.migrations import OldEntry, migrate_entry
from roguesweeper.packs.models.places import Sea, StopKind
from tests.vocabulary.scenes import after, game
from tests.vocabulary.scored import GOAL, scored
from tests.voyages import changed, play, small_content


def coins(amount):
    return f'[{{ effect = "gain_coins", amount = {amount} }}]'


def bay(terms=""):
    return (
        f'[islands.wreckers_bay]\nname = "Bay"\ngoal = "crossing"\nbonus = {coins(100)}\n{terms}\n'
    )


HIGHER = f"""[voyage]
higher_bonuses = [{{ at = 500, do = {coins(200)} }}, {{ at = 2000, do = {coins(400)} }}]
"""


def at_goal(quota, extra, *, elite=False, **scene):
    """With a score of 33, and 19 coins to come before any reward."""
    voyage, _ = play(scored(quota=quota, bonus_at=2 * quota, **scene), GOAL)
    (first,), *rest = voyage.view.chart
    charts = (((replace(first, elite=elite),), *rest),) * len(voyage.view.charts)
    return changed(voyage, content=small_content(HIGHER + extra), charts=charts)


def rewarded(voyage):
    stated = departure(voyage.view).coins
    assert stated == after(voyage, do.Sail()).coins - voyage.view.coins
    return stated - 19


@pytest.mark.parametrize(
    ("quota", "paid"), [(17, 0), (16, 100), (7, 100), (6, 300), (2, 300), (1, 700), (0, 0)]
)
def test_every_step_that_is_reached_is_paid(quota, paid):
    assert rewarded(at_goal(quota, bay())) == paid


@pytest.mark.parametrize(
    ("own", "paid"), [("[]", 100), (f"[{{ at = 300, do = {coins(7)} }}]", 107)]
)
def test_an_island_replaces_the_higher_steps(own, paid):
    assert rewarded(at_goal(1, bay(f"higher_bonuses = {own}"))) == paid


def test_the_last_boss_has_no_higher_steps():
    view = at_goal(1, "", boss=True).view
    assert [reward.score for reward in quotas.rewards_here(view)] == [5, 20]
    assert quotas.rewards_here(replace(view, sea=1)) == []


SEA = f"""[seas.shallows]
name = "Sea"
quota = 100
steps = [["elite", "island"]]
elite = {{ demand = 150, prize = {coins(50)} }}
"""


@pytest.mark.parametrize(
    ("quota", "elite", "paid"), [(33, True, 50), (34, True, 0), (33, False, 0)]
)
def test_an_elite_pays_its_prize_for_its_quota(quota, elite, paid):
    assert rewarded(at_goal(quota, bay() + SEA, elite=elite)) == paid


def test_an_elite_asks_more():
    view = start(game(extra=SEA, isle="score = 200"), "seed").view
    isle = replace(view.chart[0][0], entry="isle")
    chart = ((replace(isle, elite=False), replace(isle, elite=True)), view.chart[1])
    view = replace(view, charts=(chart, chart), altered_chart=None)
    assert [quotas.quota_of(view, 0, lane) for lane in (0, 1)] == [200, 300]
    assert [reward.score for reward in quotas.rewards_at(view, 0, 1)] == [300]


def test_an_elite_stop_needs_its_terms():
    with pytest.raises(ValueError, match="needs the table elite"):
        Sea(name="Sea", steps=(("port",),), other_steps=((("elite",),),))


def test_the_base_charts_vary_and_each_has_an_elite_with_a_way_round():
    content, shapes = base_content(), set()
    for seed in range(30):
        for sea, chart in enumerate(draw_charts(content, str(seed))):
            shapes.add((sea, tuple(map(len, chart))))
            elites = [(stop, step) for step in chart for stop in step if stop.elite]
            assert elites
            for stop, step in elites:
                island = stop.template(content)
                assert not all(other.elite for other in step)
                assert len(stop.foes) > len(island.foes) + island.extra_foes or len(stop.foes) == 5
                assert not content.foes[stop.foes[-1]].friend
            for step in chart:
                islands = [stop.entry for stop in step if stop.kind is StopKind.ISLAND]
                assert len(set(islands)) == len(islands)
    assert len(shapes) == sum(len(sea.shapes) for sea in content.seas.values())


def test_an_older_mod_s_steps_are_the_only_shape():
    patch = {"steps": [["port"]]}
    migrate_entry(OldEntry("seas", patch, is_patch=True), 3)
    assert patch == {"steps": [["port"]], "other_steps": []}
