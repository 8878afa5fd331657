from operator import attrgetter

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.ashore.preview import preview
from roguesweeper.campaign.ashore.prospects import prospect
from roguesweeper.campaign.items import Item
from roguesweeper.engine.actions import Dig
from tests.vocabulary.scenes import HIT, LANE, WALK, after, aim, doing, island, used
from tests.vocabulary.words import covers, each
from tests.voyages import play


@each(
    "effect",
    ("effect", "amount", "reads", "expected"),
    [
        ("gain_coins", 3, "coins", 23),
        ("lose_coins", 3, "coins", 17),
        ("lose_coins", 30, "coins", 0),
        ("repair", 2, "hull", 7),
        ("repair", 9, "hull", 8),
        ("damage", 2, "hull", 3),
        ("damage", 9, "hull", 1),
        ("gain_max_hull", 2, "hull extra_hull", (7, 2)),
        ("lose_max_hull", 2, "hull extra_hull", (5, -2)),
        ("lose_max_hull", 9, "hull extra_hull", (1, -7)),
        ("gain_tide", 3, "visit.tide", 13),
        ("lose_tide", 3, "visit.tide", 7),
        ("lose_tide", 30, "visit.tide", 0),
        ("gain_next_tide", 3, "visit.tide next_tide", (10, 3)),
        ("lose_next_tide", 3, "visit.tide next_tide", (10, -3)),
    ],
)
def test_an_effect_on_a_number(effect, amount, reads, expected):
    # A tool that only costs is refused, so each comes with a survey.
    clamped = ", up_to = true" if amount >= 9 and effect != "repair" else ""
    tool = doing(f'{{ effect = "{effect}", amount = {amount}{clamped} }}', '{ effect = "survey" }')
    view = after(island(tool=tool, coins=20, hull=5), aim((0, 1)))
    assert attrgetter(*reads.split())(view) == expected


def on_dig(effect, **fields):
    relic = f'reactions = [{{ on = "dig", do = [{effect}] }}]'
    return after(island(relic=relic, **fields), WALK[0])


def on_hit(effect, drawing=LANE, **fields):
    relic = f'reactions = [{{ on = "hit", do = [{effect}] }}]'
    return after(island(drawing, relic=relic, **fields), HIT)


def test_damage_sinks_the_boat_only_as_part_of_a_hit():
    assert on_hit('{ effect = "damage", amount = 9 }').hull == 0


@covers("effect", "calm")
def test_calm_restarts_the_count_to_the_next_wave():
    calmed = island(tool=doing('{ effect = "calm" }'), tide=0)
    assert after(calmed, *WALK[:4]).hull == 7
    assert after(calmed, *WALK[:3], aim((0, 0)), *WALK[3:6]).hull == 8
    assert after(calmed, *WALK[:3], aim((0, 0)), *WALK[3:7]).hull == 7


@covers("effect", "recharge")
@each(
    "Recharge.tools",
    ("which", "family", "expected"),
    [
        ("emptiest", "", [1, 1, 1]),
        ("emptiest", ', family = "instrument"', [1, 2, 0]),
        ("all", "", [2, 2, 1]),
        ("this", "", [2, 1, 0]),
    ],
)
def test_recharge(which, family, expected):
    effect = f'{{ effect = "recharge", tools = "{which}"{family} }}'
    view = used(effect, tools={"gadget": 2, "sextant": 1, "powder": 0})
    assert list(view.tools.values()) == expected


@covers("effect", "drain")
def test_drain_takes_from_the_fullest_tool():
    view = on_hit('{ effect = "drain" }', tools={"powder": 1, "sextant": 2})
    assert view.tools == {"powder": 1, "sextant": 1}


@each(
    "effect",
    ("effect", "amount", "expected"),
    [("count", ", amount = 2", 7), ("spend", ", amount = 2", 3), ("spend", "", 0)],
)
def test_an_effect_on_a_counter(effect, amount, expected):
    view = used(f'{{ effect = "{effect}", counter = "ember"{amount} }}', counters={"ember": 5})
    assert view.counters == {"ember": expected}


@each(
    "effect",
    ("effect", "fields", "expected"),
    [
        ("uncover", 'cells = { shape = "square" }', "1?2*2??_"),
        ("sound", 'cells = { shape = "square" }', "1?_*_??_"),
        ("find_mines", "count = 2", "1*_*_??_"),
        ("open_safe", "count = 3", "1*2*2*1_"),
    ],
)
def test_an_effect_that_shows_cells(effect, fields, expected):
    view = used(f'{{ effect = "{effect}", {fields} }}', "L*.*.*.X", at=(0, 3))
    assert (view.board.rows(), view.hull, view.visit.tide) == ([expected], 8, 10)


def test_a_cell_passed_on_the_way_to_the_nearest_mine_is_no_lucky_dig():
    voyage = island("L*...*.*X", tool=doing('{ effect = "find_mines" }'))
    view = after(voyage, aim((0, 3)), Dig((0, 4)))
    assert (view.visit.score.plain_digs, view.visit.score.lucky_digs) == (1, 0)


@pytest.mark.parametrize("effect", ["find_mines", "open_safe"])
def test_a_search_tells_nothing_before_it_is_made(effect):
    does = f'do = [{{ effect = "{effect}" }}, {{ effect = "gain_haul", amount = 2 }}]'
    relic = f'reactions = [{{ on = "fire", {does} }}, {{ on = "dig", {does} }}]'
    one, other = (island(it, relic).view for it in ("L*.*..X", "L*..*.X"))
    assert preview(one, (0, 1)) == preview(other, (0, 1))
    assert prospect(one, (0, 2)) == prospect(other, (0, 2))
    assert prospect(one, (0, 2)).plain.haul == 2


@covers("effect", "survey")
def test_a_survey_gives_each_anchor_a_total():
    survey = '{ effect = "survey", cells = { shape = "square", at = "chests" } }'
    view = used(survey, "L*$*.$*X")
    assert [tally.mines for tally in view.board.tallies] == [2, 1]


@covers("effect", "pave")
def test_a_paved_mine_joins_the_ground_beyond_it():
    voyage = island("L*$*X", tool=doing('{ effect = "uncover" }', '{ effect = "pave" }'))
    assert after(voyage, WALK[1]).coins == 0
    assert after(voyage, WALK[1], aim((0, 1))).coins == 6


@covers("effect", "moor")
def test_a_mooring_claims_chests_but_not_the_goal():
    view = used('{ effect = "moor" }', "L*$X. *****", at=(0, 3), first=WALK[1:3])
    assert (view.coins, view.visit.goal_met) == (6, False)


def fates(view):
    return [chest.fate for chest in view.visit.chests]


@covers("effect", "haul")
def test_haul_claims_the_chests_there_though_they_are_not_joined():
    view = used('{ effect = "haul", cells = { shape = "square" } }', "L*$*$*$*X", at=(0, 3))
    assert (fates(view), view.coins) == (["claimed", "claimed", "waiting"], 12)


@covers("effect", "destroy_chest")
def test_destroy_chest_takes_one_of_those_there():
    view = on_hit('{ effect = "destroy_chest", cells = { shape = "row" } }', "L*$*X **$*$")
    assert fates(view) == ["waiting", "destroyed", "waiting"]


@covers("effect", "raise_chests")
def test_raise_chests_adds_to_those_that_wait():
    view = used('{ effect = "raise_chests", amount = 4 }', "L$*$X *****", first=WALK[:1])
    assert [chest.worth for chest in view.visit.chests] == [6, 10]


@each(
    "effect",
    ("effect", "rack", "named"),
    [("offer_relic", "relics", "holystone"), ("offer_tool", "tools", "sextant")],
)
def test_an_offer_is_of_the_named_item_or_of_a_pick(effect, rack, named):
    relic = f'[[relics.charm.reactions]]\non = "dig"\ndo = [{{ effect = "{effect}", %s }}]'
    voyage, _ = play(island(relic=relic % f'{rack[:-1]} = "{named}"'), WALK[0])
    assert voyage.view.offers == ((Item(rack, named),),)
    assert after(voyage, do.Take(Item(rack, named))).held(rack)[-1] == named
    (pick,) = on_dig(f'{{ effect = "{effect}", choices = 3 }}').offers
    assert [item.rack for item in set(pick)] == [rack, rack, rack]


@covers("effect", "lose_relic")
@each(
    "Which",
    ("which", "left"),
    [
        ("oldest", ("charm", "cork_keel")),
        ("this", ("holystone", "cork_keel")),
        ("newest", ("holystone", "charm")),
    ],
)
def test_lose_relic(which, left):
    effect = f'{{ effect = "lose_relic", which = "{which}" }}'
    assert on_hit(effect, relics=("holystone", "charm", "cork_keel")).relics == left
