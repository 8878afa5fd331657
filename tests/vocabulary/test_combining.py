"""Conditions that combine or look at the rack, and reactions that leave things to chance."""

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.ashore.departure import departure
from tests.saving import reloaded
from tests.vocabulary.scenes import WALK, after, game, island, noted, noted_by_each, noting
from tests.vocabulary.words import each
from tests.voyages import changed, play

BY_CHEST, COAST = '{ check = "cell", is = "by_chest" }', '{ check = "cell", is = "coast" }'
NEAR = '{ check = "number", of = "distance", at_most = 1 }'
STORM = '{ check = "island", is = "storm" }'
RICH = '{ check = "number", of = "coins", at_least = 20 }'


def combined(check, *conditions):
    return f'{{ check = "{check}", of = [{", ".join(conditions)}] }}'


def text(powers):
    content = game(powers)
    return content.relics["charm"].describe(content)


@each(
    "check",
    ("check", "condition", "fired"),
    [
        ("any", combined("any", NEAR, BY_CHEST), [1, 0, 0, 0, 0, 1]),
        ("not", combined("not", NEAR, BY_CHEST), [0, 1, 1, 1, 1, 0]),
        ("any", combined("any", NEAR, combined("not", COAST)), [1, 0, 0, 0, 0, 0]),
        ("aboard", '{ check = "aboard", relic = "charm" }', [1] * 6),
        ("aboard", '{ check = "aboard", tool = "sextant" }', [0] * 6),
    ],
)
def test_a_condition(check, condition, fired):
    voyage = island(relic=noting("dig", more=f"if = [{condition}]"))
    assert noted_by_each(voyage, *WALK[:6]) == fired


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        (combined("any", COAST, BY_CHEST), "Digs on the coast or next to a chest cost"),
        (combined("not", COAST, BY_CHEST), "Digs neither on the coast nor next to a chest cost"),
        (combined("any", STORM, RICH), "In the storm or with 20 or more coins in hand, digs cost"),
        (combined("not", RICH), "Unless you have 20 or more coins in hand, digs cost"),
        (
            combined("any", COAST, STORM),
            "If it is on the coast or you are in the storm, a dig costs",
        ),
        ('{ check = "aboard", relic = "holystone" }', "With Holystone aboard, digs cost"),
    ],
)
def test_the_rules_text_of_a_condition(condition, words):
    modifier = f'modifiers = [{{ stat = "dig_cost", add = 1, if = [{condition}] }}]'
    assert text(modifier) == f"{words} 1 more tide."


def test_a_combined_condition_needs_what_its_parts_need():
    with pytest.raises(ValueError, match="any needs a cell"):
        game(noting("land", more=f"if = [{combined('any', combined('not', COAST))}]"))


def test_a_chance_comes_up_as_often_as_its_text_says():
    relic = noting("dig", more="chance = 25")
    assert text(relic) == "When you dig a safe cell, 25% of the time, gain 1 note."
    walks = (after(changed(island(relic=relic), seed=str(n)), *WALK) for n in range(60))
    assert 110 <= sum(map(noted, walks)) <= 160


def test_a_chance_falls_the_same_after_reloading():
    voyage = play(island(relic=noting("dig", more="chance = 50")), *WALK[:2])[0]
    falls = noted_by_each(voyage, *WALK[2:])
    assert noted_by_each(reloaded(voyage), *WALK[2:]) == falls
    assert set(falls) == {0, 1}


def test_a_rehearsed_departure_knows_how_a_chance_will_fall():
    relic = 'reactions = [{ on = "sail", chance = 50, do = [{ effect = "gain_coins" }] }]'
    paid = set()
    for seed in "abcdefgh":
        voyage = play(changed(island(relic=relic), seed=seed), *WALK)[0]
        paid.add(coins := departure(voyage.view).coins)
        assert after(voyage, do.Sail()).coins == voyage.view.coins + coins
    assert len(paid) == 2


@pytest.mark.parametrize("effect", ["damage", "gain_relic", "transform_relic"])
def test_no_cost_hangs_on_a_chance(effect):
    with pytest.raises(ValueError, match="chance cannot decide a cost"):
        game(f'reactions = [{{ on = "land", chance = 50, do = [{{ effect = "{effect}" }}] }}]')
