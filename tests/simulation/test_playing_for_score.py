from dataclasses import replace

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.score import Score, Share
from roguesweeper.campaign.state import Port, Stop
from roguesweeper.campaign.turn_events import Graded
from roguesweeper.campaign.voyage import apply, start
from roguesweeper.engine.actions import Dig
from roguesweeper.packs.models.gear import Relic
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.terms import Goal
from roguesweeper.simulation.captains import STYLES, Captain
from roguesweeper.simulation.captains.gear_value import GearValue
from roguesweeper.simulation.captains.yields import Yields
from roguesweeper.simulation.statistics import Difference
from roguesweeper.solver.grading.grades import Insight
from roguesweeper.solver.grading.insights import Insights
from tests.long_game import scored_content
from tests.voyages import ashore, changed, small_content


def at_tally(**effect):
    return {"reactions": [{"on": "tally", "do": [effect]}]}


def on_insight(*conditions, **effect):
    return {"reactions": [{"on": "insight", "if": conditions, "do": [effect]}]}


PER_NOTCH = {"stat": "start_wind", "add": {"per": "counter", "counter": "notch"}}
RELICS = {
    "breeze": at_tally(effect="gain_wind", amount=8),
    "gale": at_tally(effect="multiply_wind", by=2.0),
    "net": at_tally(effect="gain_haul", amount=100),
    "gust": at_tally(effect="gain_wind", amount=7),
    "echo": {"repeats": "previous"},
    "stick": on_insight(effect="count", counter="notch") | {"modifiers": [PER_NOTCH]},
    "eye": on_insight(effect="gain_wind", amount=2),
    "hex": at_tally(effect="multiply_wind", by=2.0)
    | {"curse": {"price": 10, "modifiers": [{"stat": "quota", "multiply": 3.0}]}},
    "seed": at_tally(effect="gain_wind", amount=1)
    | {"improvements": [{"price": 10, **at_tally(effect="gain_wind", amount=20)}]},
    "fan": on_insight({"check": "pattern", "patterns": ["1-1"]}, effect="gain_wind", amount=9),
    "beach": {
        "modifiers": [
            {"stat": "ground_haul", "add": 5, "if": [{"check": "island", "is": "before_goal"}]}
        ]
    },
}
MODELS = {
    name: Relic.model_validate({"name": name, "price": 40, **it}) for name, it in RELICS.items()
}
VOYAGE = start(scored_content().model_copy(update={"relics": MODELS}), "s")
BAYS = """
    X*.*.~*..*
    .....~....
    L.........
"""
ONE_TWO_ONE, ONE_ONE = [(0, 2), (0, 0), (0, 4)], [(0, 7), (0, 8)]


def choice(voyage, captain="expert"):
    return Captain(STYLES[captain], "test").choose(voyage.view)


def gain(relic, *aboard, captain="expert"):
    view, style = changed(VOYAGE, relics=aboard).view, STYLES[captain]
    gear_value = GearValue(view, style, None, Yields(view.content, style))
    return gear_value.trades(Item("relics", relic))[0][0]


def scored(drawing, quota=0, shown=False, relics=(), tide=10, hull=8, **visit):
    content = small_content()
    terms = VOYAGE.view.content.voyage.model_copy(update={"seas": content.voyage.seas})
    content = content.model_copy(update={"voyage": terms, "relics": content.relics | MODELS})
    voyage = ashore(drawing, Goal.CROSSING, tide, content, tools={}, relics=relics, hull=hull)
    if shown:
        layout = voyage.board.layout
        board = replace(voyage.board, shown=layout.mines, sounded=layout.safe)
        voyage = changed(replace(voyage, board=board), board=board.view)
    shares = {"landing": Share(haul=10, wind=2)}
    score = Score(quota, 0, shares, insights=Insights.of(voyage.view.board))
    return changed(voyage, visit=replace(voyage.view.visit, score=score, **visit))


def digs(voyage, name="expert"):
    """Each with whether it was an insight, and whether the goal was met before it."""
    captain, made = Captain(STYLES[name], "test"), []
    while (action := captain.choose(voyage.view)) != do.Sail():
        goal_met = voyage.view.visit.goal_met
        voyage, events = apply(voyage, action)
        grades = [event.grade for event in events if isinstance(event, Graded)]
        assert all(isinstance(grade, Insight) for grade in grades)
        made += [(action.cell, bool(grades), goal_met)] if isinstance(action, Dig) else []
    return made


def in_port(*wares, **fields):
    step = (Stop(StopKind.PORT, "Port", (0,)),)
    charts = ((step, *VOYAGE.view.chart[-1:]), *VOYAGE.view.charts[1:])
    return changed(VOYAGE, charts=charts, path=(0,), port=Port(wares), **fields)


def test_the_expert_takes_an_insight_first_and_the_plodder_last():
    voyage = scored("X*.*.~$* .....~~~ L.......")
    assert digs(voyage)[0][1]
    assert digs(voyage, "plodder")[0][:2] == ((0, 6), False)
    assert digs(voyage, "plodder")[1][1]


@pytest.mark.parametrize(("relics", "wanted"), [((), ONE_TWO_ONE), (("fan",), ONE_ONE)])
def test_the_last_dig_goes_to_the_insight_that_the_relics_pay_most(relics, wanted):
    assert choice(scored(BAYS, relics=relics, tide=1, goal_met=True)).cell in wanted


CORRIDOR = "..********** L..........X ..**********"


@pytest.mark.parametrize(("tide", "stays"), [(1, True), (0, False)])
def test_no_move_is_made_for_the_quota_in_the_storm(tide, stays):
    voyage = scored(CORRIDOR, quota=34, shown=True, tide=tide, goal_met=True)
    assert (choice(voyage) != do.Sail()) == stays


def test_the_goal_is_put_off_while_digs_before_it_pay_more():
    drawing = "..****** L.X..... ..******"

    def before_goal(*relics):
        voyage = scored(drawing, shown=True, relics=relics)
        return sum(not goal_met for *_, goal_met in digs(voyage))

    assert before_goal() == 1 < before_goal("beach")


def test_haul_and_wind_are_seen_to_multiply_each_other():
    assert gain("net", "breeze") > gain("gust", "breeze")
    assert gain("gust", "net") > gain("gust", "breeze")


def test_a_relic_that_repeats_is_worth_what_it_can_repeat():
    assert gain("echo", "gale") > gain("echo", "seed") > gain("echo") == pytest.approx(0)


def test_growth_counts_for_the_islands_ahead():
    last_island = changed(VOYAGE, sea=2, path=(0,) * (len(VOYAGE.view.charts[2]) - 1))
    offer = ((Item("relics", "stick"), Item("relics", "gust")),)
    assert choice(changed(VOYAGE, offers=offer)).item.id == "stick"
    assert choice(changed(last_island, offers=offer)).item.id == "gust"


def test_a_curse_counts_against_its_relic():
    assert gain("hex") < gain("gale")


def test_the_plodder_values_relics_by_how_it_plays():
    def leaning(captain):
        return gain("eye", captain=captain) / gain("breeze", captain=captain)

    assert leaning("plodder") < leaning("expert")


def test_the_rack_is_ordered_to_add_before_it_multiplies():
    voyage = changed(VOYAGE, relics=("gale", "breeze"))
    voyage, _ = apply(voyage, choice(voyage))
    assert voyage.view.relics == ("breeze", "gale")
    assert isinstance(choice(voyage), do.Travel)


@pytest.mark.parametrize(("relic", "order"), [("seed", do.Improve), ("hex", do.Lift)])
def test_a_port_improves_relics_and_lifts_curses(relic, order):
    assert choice(in_port(relics=(relic,), coins=10)) == order(relic)


def test_a_slot_is_bought_when_every_relic_is_too_good_to_sell():
    rack = ("breeze", "eye", "fan", "net", "beach")
    voyage = in_port(Item("relics", "gale"), relics=rack, coins=100)
    voyage, _ = apply(voyage, choice(voyage))
    assert voyage.view.extra_slots == 1
    assert choice(voyage) == do.Buy(Item("relics", "gale"))


@pytest.mark.parametrize(
    ("better", "worse", "chance"), [(0, 0, 1), (5, 5, 1), (6, 0, 1 / 32), (2, 8, 112 / 1024)]
)
def test_the_sign_test(better, worse, chance):
    pairs = [(2, 1)] * better + [(1, 2)] * worse + [(3, 3)]
    assert Difference.of(pairs).chance == chance
