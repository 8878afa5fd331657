"""A price that cannot be paid buys nothing, and no cost is paid that was not shown first."""

from dataclasses import replace

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.ashore import costs, tools
from roguesweeper.campaign.forecast import toll_of_action
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.powers.tolls import Loss, in_words
from roguesweeper.campaign.state import Port
from roguesweeper.engine.actions import Chord, Flag
from roguesweeper.engine.errors import Refused
from roguesweeper.packs.terms import Goal
from tests.fighting import foe
from tests.vocabulary.scenes import (
    EVENT,
    HIT,
    ISLE,
    PORT,
    WALK,
    after,
    aim,
    arrived,
    doing,
    game,
    island,
    noted,
    noting,
)
from tests.voyages import changed, play, without_luck

NOTE = '{ effect = "count", counter = "note" }'
DAMAGE = '{ effect = "damage", amount = 3 }'


def on(trigger, *effects, more=""):
    return f'[[relics.charm.reactions]]\non = "{trigger}"\ndo = [{", ".join(effects)}]\n{more}\n'


PRICES = [
    ('"lose_coins", amount = 5', {"coins": 4}, {"coins": 5}),
    ('"lose_tide", amount = 9', {"tide": 8}, {"tide": 19}),
    ('"damage", amount = 3', {"hull": 3}, {"hull": 4}),
    ('"lose_max_hull", amount = 8', {}, {"extra_hull": 1}),
    ('"spend", counter = "ember", amount = 3', {}, {"counters": {"ember": 3}}),
    ('"drain", amount = 2', {}, {"tools": {"gadget": 2, "powder": 2}}),
    ('"lose_relic", tag = "Wood"', {}, None),
]


@pytest.mark.parametrize(("price", "poor", "rich"), PRICES)
def test_a_tool_is_refused_and_keeps_its_charge_unless_its_price_is_paid(price, poor, rich):
    tool = doing(f"{{ effect = {price} }}", NOTE)
    with pytest.raises(Refused):
        after(island(tool=tool, **poor), aim((0, 0)))
    if rich:
        assert noted(after(island(tool=tool, **rich), aim((0, 0)))) == 1


@pytest.mark.parametrize(("price", "poor", "rich"), PRICES)
def test_a_reaction_fires_only_if_its_price_is_paid(price, poor, rich):
    scene = {"relic": on("tool", f"{{ effect = {price} }}", NOTE)}
    scene["tool"] = doing('{ effect = "gain_haul" }')
    assert noted(after(island(**scene, **poor), aim((0, 0)))) == 0
    if rich:
        assert noted(after(island(**scene, **rich), aim((0, 0)))) == 1


def test_a_refusal_names_the_price():
    view = island(tool=doing('{ effect = "lose_coins", amount = 500 }', NOTE), coins=20).view
    assert tools.obstacle(view, "gadget", (0, 0)) == "It costs 500 coins, and you have 20."


def test_a_loss_that_buys_nothing_or_says_up_to_takes_what_there_is():
    loss = '{ effect = "lose_coins", amount = 500 }'
    assert arrived(PORT, on("port", loss), coins=20).view.coins == 0
    view = arrived(PORT, on("port", loss.replace("500", "500, up_to = true"), NOTE), coins=20).view
    assert (view.coins, noted(view)) == (0, 1)
    assert "lose up to 500 coins" in view.content.relics["charm"].describe(view.content)


def test_a_prize_with_a_price_is_not_given_for_nothing():
    isle = f'prize = [{{ effect = "lose_coins", amount = 500 }}, {NOTE}]'
    voyage = arrived(ISLE, isle=isle)
    won = changed(voyage, visit=replace(voyage.view.visit, goal_met=True))
    assert noted(after(won, do.Sail())) == 0


AFTER_DIGGING = 'if = [{ check = "number", of = "open_percent", at_least = 45 }]'
PER_DIG = '{ effect = "damage", amount = { per = "digs" } }'


@pytest.mark.parametrize(
    ("relic", "tide", "hulls"),
    [
        (on("wave", DAMAGE), 0, [0, 0, 0, 4, 0, 0, 0, 4]),
        (on("storm", DAMAGE), 2, [0, 3, 0, 0, 0, 1, 0, 0]),
        (on("wave", DAMAGE, more="every = 2"), 0, [0, 0, 0, 1, 0, 0, 0, 4]),
        (on("wave", DAMAGE, more="limit = {}"), 0, [0, 0, 0, 4, 0, 0, 0, 1]),
        (on("wave", DAMAGE, more=AFTER_DIGGING), 0, [0, 0, 0, 1, 0, 0, 0, 4]),
        (on("wave", PER_DIG), 0, [0, 0, 0, 4, 0, 0, 0, 8]),
    ],
)
def test_a_dig_costs_the_hull_that_was_shown(relic, tide, hulls):
    voyage, shown, lost = island(relic=relic, tide=tide, hull=20, extra_hull=12), [], []
    for dig in WALK[:8]:
        shown.append(costs.dig_cost(voyage.view, dig.cell).hull)
        before, voyage = voyage, play(voyage, dig)[0]
        lost.append(before.view.hull - voyage.view.hull)
    assert shown == lost == hulls


def test_a_chord_stops_at_a_dig_that_costs_more_than_tide():
    relic = on("storm", '{ effect = "lose_coins", amount = 5 }')
    voyage, _ = play(island("L..X *...", relic, tide=1), Flag((1, 0)))
    assert costs.dig_cost(voyage.view, (0, 1)).besides == {Loss.COINS: 5}
    with pytest.raises(Refused, match="costs 5 coins"):
        play(voyage, Chord((0, 0)))


def test_a_hit_shows_what_reactions_add():
    voyage = island(relic=on("hit", DAMAGE, '{ effect = "lose_coins", amount = 2 }'), coins=9)
    assert costs.hit_cost(voyage.view, HIT.cell, "mine") == costs.Cost(
        4, 4, besides={Loss.COINS: 2}
    )
    assert (after(voyage, HIT).hull, after(voyage, HIT).coins) == (4, 7)


def test_a_tool_shows_its_own_price_and_what_reactions_add():
    voyage = island(relic=on("tool", DAMAGE), tool=doing('{ effect = "lose_tide" }', NOTE))
    assert in_words(costs.tool_toll(voyage.view, "gadget", (0, 0))) == "1 tide and 3 hull"


@pytest.mark.parametrize(
    ("trigger", "digs"),
    [("chest", 7), ("goal", 9), ("clear", 9)],
)
def test_what_a_dig_may_bring_without_warning_is_shown_throughout(trigger, digs):
    voyage, _ = play(island(relic=on(trigger, PER_DIG), hull=20, extra_hull=12), *WALK[: digs - 1])
    assert costs.standing_tolls(voyage.view) == {trigger: {Loss.HULL: digs - 1}}
    assert after(voyage, WALK[digs - 1]).hull == 20 - (digs - 1)


def test_a_cost_cannot_wait_on_what_the_dig_itself_finds():
    secret = 'if = [{ check = "number", of = "coins", at_least = 1 }]'
    voyage, _ = play(island(relic=on("chest", DAMAGE, more=secret)), *WALK[:6])
    assert costs.standing_tolls(voyage.view) == {}
    assert after(voyage, WALK[6]).hull == 8


@pytest.mark.parametrize(("trigger", "stop"), [("land", ISLE), ("port", PORT), ("event", EVENT)])
def test_the_chart_can_show_what_arriving_takes(trigger, stop):
    there = arrived(stop, on(trigger, DAMAGE))
    view = replace(there.view, path=(), visit=None, board=None, port=None, event=None, hull=8)
    assert in_words(toll_of_action(view, do.Travel(0))) == "3 hull"
    assert there.view.hull == 5


def test_the_chart_can_show_what_a_foe_takes_on_landing():
    takes = '{ effect = "damage", amount = 3 }, { effect = "silence_relic", which = "first" }'
    bully = foe("bully", f'reactions = [{{ on = "land", do = [{takes}] }}]')
    there = arrived(replace(ISLE, foes=("bully",)), extra=bully, relics=("charm",))
    view = replace(there.view, path=(), visit=None, board=None, hull=8)
    assert in_words(toll_of_action(view, do.Travel(0))) == "3 hull and 1 relic silenced"
    assert (there.view.hull, there.view.visit.silenced) == (5, ("charm",))


def test_a_port_can_show_what_buying_takes_beside_the_price():
    ware = Item("relics", "holystone")
    relic = on("buy", DAMAGE, '{ effect = "lose_relic", which = "this" }')
    voyage = changed(arrived(PORT, relic, coins=99), port=Port((ware,)))
    assert in_words(toll_of_action(voyage.view, do.Buy(ware))) == "3 hull and 1 relic"


def test_sailing_can_show_all_that_it_takes():
    voyage, _ = play(island(relic=on("sail", '{ effect = "lose_next_tide", amount = 2 }')), *WALK)
    assert in_words(toll_of_action(voyage.view, do.Sail())) == "2 tide on the next island"


@pytest.mark.parametrize("effect", ["gain_relic", "transform_relic"])
def test_no_dig_can_change_the_rack_for_the_worse(effect):
    with pytest.raises(ValueError, match="a cost must be known before it is paid"):
        game(on("dig", f'{{ effect = "{effect}" }}'))


@pytest.mark.parametrize(
    ("effect", "advice"), [("lose_tide", "modifier of dig_cost"), ("lose_relic", 'on = "sail"')]
)
def test_a_cost_on_a_dig_is_shown_another_way_to_charge_it(effect, advice):
    with pytest.raises(ValueError, match=f"{effect} cannot follow .* {advice}"):
        game(on("insight", f'{{ effect = "{effect}" }}'))


def test_a_large_rack_loses_no_firing_in_a_sweeps_finish():
    voyage = without_luck(island(f"L{'.' * 29} {'M' * 30}", noting("dig") * 12, goal=Goal.SWEEP))
    ready = changed(voyage, visit=replace(voyage.view.visit, can_finish=True))
    assert noted(after(ready, do.Finish())) == 29 * 12
