"""The screens between the islands of a voyage that keeps a score."""

from dataclasses import replace
from functools import cache

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.record import Record, Total, Waypoint
from roguesweeper.campaign.result_text import share_text
from roguesweeper.campaign.score import IslandResult
from roguesweeper.campaign.state import Status, Stop
from roguesweeper.campaign.stop_terms import terms_of
from roguesweeper.campaign.voyage import start
from roguesweeper.packs.models.places import StopKind
from roguesweeper.solver.grading.grades import InsightPattern as Pattern
from roguesweeper.ui.look.themes import Depth
from roguesweeper.ui.run.status import pattern_worth
from tests.ui.snapshots import assert_snapshot
from tests.ui.voyage.sailing import aboard, view_of, words
from tests.vocabulary import scored as bays
from tests.voyages import at_stop, changed, play, small_content

PACK = """
[voyage]
seas = ["shallows", "squall"]
studies = { 1-2 = 2, 1-2-1 = 4 }

[seas.shallows]
name = "The Shallows"
steps = [["island", "island"], ["port"]]
quota = 75

[seas.squall]
name = "The Squall"
steps = [["island"]]
modifiers = [{ stat = "repair_price", add = 5 }]

[islands.reef]
name = "The Reef"
width = 11
height = 8
goal = "crossing"
par = 10
score = 400
coins = 12
bonus = [{ effect = "gain_coins", amount = 7 }]
modifiers = [{ stat = "tide", add = 3 }, { stat = "shortfall_hull", add = 1 }]

[relics.bellows]
name = "Bellows"
price = 40
tags = ["Gale"]
reactions = [{ on = "tally", do = [{ effect = "gain_wind", amount = 4 }] }]
[[relics.bellows.improvements]]
price = 30
reactions = [{ on = "tally", do = [{ effect = "gain_wind", amount = 9 }] }]

[relics.spinnaker]
name = "Spinnaker"
price = 70
rarity = "rare"
reactions = [{ on = "tally", do = [{ effect = "multiply_wind", by = 2.0 }] }]
curse = { price = 25, modifiers = [{ stat = "hit_hull", add = 1 }] }

[relics.parrot]
name = "Parrot"
price = 60
repeats = "previous"

[relics.hearth]
name = "Hearth"
price = 50
reactions = [{ on = "land", do = [{ effect = "count", counter = "ember" }] }]
"""
STATS = {"port_studies": 2, "study_price": 20, "slot_price": 60, "shortfall_hull": 4}
EIGHT = ("parrot", "spinnaker", "bellows", "hearth", "tide_glass", "last_light", "work_song",
         "cork_keel")  # fmt: skip
REEF, BOSS = Stop(StopKind.ISLAND, "reef", (0,)), Stop(StopKind.BOSS, "old_claw")
CHARTS = (((REEF,), (BOSS,)), ((REEF,), (BOSS,)))


@cache
def content():
    base = small_content().voyage.stats | STATS | {"bonus_at": 200}
    stats = ", ".join(f"{stat} = {number}" for stat, number in base.items())
    return small_content(PACK.replace("[voyage]", f"[voyage]\nstats = {{ {stats} }}"))


def on_chart(**fields):
    return changed(start(content(), "test", charts=CHARTS), **fields)


def in_port(**fields):
    rack = {"relics": EIGHT, "extra_slots": 3, "coins": 300, "counters": {"ember": 6}}
    return at_stop(Stop(StopKind.PORT, "Saltmarket"), content(), **rack | fields)


def sunk(best=45_678):
    islands = (
        IslandResult(0, "The Reef", False, True, best, 300, 18, 6, 0, 0),
        IslandResult(0, "Old Claw", True, False, 120, 900, 9, 1, 1, 8),
    )
    record = Record(
        trail=(Waypoint(0, 0, 8, 30), Waypoint(0, 0, 0, 30)),
        totals={Total.ISLANDS: 2, Total.GOALS: 1, Total.INSIGHTS: 7},
        islands=islands,
        patterns={Pattern.ONE_TWO_ONE: 2, Pattern.ONE_ONE: 5},
    )
    return on_chart(status=Status.SUNK, hull=0, path=(0, 0), record=record)


SCENES = {"chart": lambda: on_chart(relics=EIGHT[:4]), "port": in_port, "sunk": sunk}


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@pytest.mark.parametrize("name", SCENES)
def test_each_scored_screen_looks_as_it_did(name, size, snapshot):
    with aboard(SCENES[name](), size=size) as player:
        assert_snapshot(player, snapshot)


def test_the_rack_needs_neither_colour_nor_unicode(snapshot):
    with aboard(in_port(), depth=Depth.NONE, ascii=True) as player:
        player.press("r", "enter", "down")
        assert player.text().isascii()
        assert_snapshot(player, snapshot)


def test_the_chart_states_the_terms_that_the_island_then_has():
    voyage = on_chart()
    score = play(voyage, do.Travel(0))[0].view.visit.score
    assert (score.quota, score.bonus_at) == (300, 600)
    with aboard(voyage) as player:
        for fact in (
            "300 $12",
            "Quota score 300, or lose up to 5 hull",
            "expect 400",
            "at 600: 7 coins",
        ):
            assert fact in words(player).replace("\N{NO-BREAK SPACE}", " ")


def test_the_tide_on_the_chart_follows_par_the_twist_and_what_was_won():
    view = on_chart(next_tide=2).view
    assert terms_of(view, 0, 0).tide == 10 * content().voyage.stats["slack"] // 100 + 3 + 2


def test_a_relic_is_carried_through_the_rack_by_keys_and_the_advice_follows():
    with aboard(on_chart(relics=("spinnaker", "bellows", "parrot"))) as player:
        player.press("r")
        assert "Spinnaker multiplies the wind before Bellows adds to it" in player.text()
        player.press("enter", "down", "enter", "down")
        assert view_of(player).relics == ("bellows", "spinnaker", "parrot")
        assert "before Bellows" not in player.text()
        assert "It repeats Spinnaker" in player.text()


def test_the_rack_is_reached_from_the_ships_page_and_ordered_by_mouse():
    with aboard(in_port()) as player:
        player.press("v")
        player.click_text("order relics")
        assert "Parrot repeats nothing" in player.text()
        player.click_text("1 ◊ Parrot")
        player.click_text("3 ◊ Bellows")
        player.click_text("Done")
        assert view_of(player).relics[:4] == ("spinnaker", "bellows", "parrot", "hearth")


def test_the_port_shows_an_improvement_before_it_is_paid_for():
    with aboard(in_port()) as player:
        player.click_text("Improve a relic")
        assert "gain 4 wind" in player.text()
        assert "gain 9 wind" in player.text()
        player.press("enter")
        assert (view_of(player).level("bellows"), view_of(player).coins) == (1, 270)
        player.press("enter")
        assert view_of(player).coins == 270
        player.press("v")
        player.click_text("Bellows+")
        assert "gain 9 wind" in player.text()
        assert "Level 2 of 2" in player.text()


def test_the_port_lifts_a_curse_teaches_a_study_and_sells_a_slot():
    with aboard(in_port(extra_slots=0, relics=EIGHT[:3])) as player:
        player.click_text("Lift a curse")
        player.press("enter")
        player.click_text("Study the 1-2-1")
        player.click_text("Another relic slot")
        view = view_of(player)
        assert (view.lifted, view.extra_slots, view.coins) == (("spinnaker",), 1, 195)
        player.press("v")
        player.click_text("Patterns")
        assert "1-2-1 +6 wind studied ×1" in " ".join(player.text().split())


@pytest.mark.parametrize("dig", [bays.ONE_ONE, bays.ONE_TWO_ONE])
def test_a_pattern_adds_the_wind_that_it_is_said_to_be_worth(dig):
    voyage = changed(bays.scored(), studies={Pattern.ONE_TWO_ONE: 2})
    score = play(voyage, dig)[0].view.visit.score
    assert score.wind - 1 == pattern_worth(voyage.view, score.found[0].pattern)


def test_a_growing_relic_shows_its_count():
    with aboard(in_port()) as player:
        player.press("v")
        player.click_text("Hearth")
        assert "You hold 6 embers." in player.text()


def test_rules_too_long_for_the_port_can_be_read_to_their_end():
    wordy = content().relics["bellows"]
    wordy = wordy.model_copy(update={"reactions": wordy.reactions * 24})
    voyage = in_port(relics=())
    voyage = changed(
        voyage,
        content=content().model_copy(update={"relics": content().relics | {"bellows": wordy}}),
        port=replace(voyage.view.port, wares=(Item("relics", "bellows"),)),
    )
    with aboard(voyage) as player:
        player.click_text("reads on")
        player.press("right", "pagedown")
        assert "Goes well with Gale relics." in player.text()


@pytest.mark.parametrize("keys", ["enter", "escape enter enter"])
def test_a_bosss_reward_comes_before_the_next_seas_introduction(keys):
    with aboard(on_chart(path=(0, 0), offers=((Item("relics", "spinnaker"),),))) as player:
        assert "rare" in words(player)
        assert "Repairs cost" not in player.text()
        player.press(*keys.split())
        assert "Repairs cost 5 more coins." in words(player)
        assert view_of(player).relics == ("spinnaker",)


def test_the_ending_counts_islands_one_way_and_marks_the_sinking():
    with aboard(sunk()) as player:
        for fact in ("Islands 2", "2 islands", "Score 45,798", "best island 45,678", "1-1 ×5"):
            assert fact in words(player)
        assert "✗" in next(line for line in player.lines()[1:] if " hull " in line)
        assert "Bounties" not in player.text()


@pytest.mark.parametrize(("best", "written"), [(10**13, "10,000,000,000,120"), (10**40, "1.00e40")])
def test_a_large_score_is_exact_while_there_is_room(best, written):
    assert f"Score {written}" in share_text(sunk(best).view)
    with aboard(sunk(best)) as player:
        assert f"Score {written}" in player.text()
