"""The generated rules text, pinned: a change of wording should be a decision."""

import tomllib

import pytest

from roguesweeper.packs.models.gear import Relic, Tool
from roguesweeper.packs.models.mines import Mine
from roguesweeper.packs.models.rules import Rule
from roguesweeper.packs.models.sea_events import Choice
from roguesweeper.packs.vocabulary.amounts import MEASURES
from roguesweeper.packs.vocabulary.checks import Number
from roguesweeper.packs.vocabulary.modifiers import Modifier
from roguesweeper.packs.vocabulary.stats import STATS
from tests.voyages import small_content

COAST = '{ check = "cell", is = "coast" }'
BLAST = '{ check = "tool", is = "blast" }'
STORM = '{ check = "island", is = "storm" }'
HUNT = '{ check = "goal", is = "hunt" }'
FIFTH = '{ check = "nth_dig", n = 5 }'
TWO_PATTERNS = '{ check = "pattern", patterns = ["1-2", "overlap"] }'
TIDE = 'do = [{ effect = "gain_tide", amount = 2 }]'


def text(model, toml, **fields):
    return model.model_validate(tomllib.loads(toml) | fields).describe(small_content())


def relic_text(toml):
    return text(Relic, toml, name="Charm", price=50)


def number(measure, bounds):
    return f'{{ check = "number", of = "{measure}", {bounds} }}'


@pytest.mark.parametrize(
    ("change", "conditions", "expected"),
    [
        ('"dig_cost", add = 1', COAST, "Digs on the coast cost 1 more tide."),
        ('"dig_cost", multiply = 0', FIFTH, "Every 5th dig in a row without a hit costs nothing."),
        ('"chest_pay", multiply = 2', STORM, "In the storm, chests pay double."),
        (
            '"chest_pay", add = -1',
            number("worth", "at_least = 10"),
            "Chests worth 10 or more coins pay 1 fewer coin.",
        ),
        (
            '"tool_reach", add = 1',
            f"{BLAST}, {COAST}",
            "Blasts aimed on the coast reach 1 more cell.",
        ),
        (
            '"hit_tide", add = 1',
            '{ check = "mine", is = "plain" }',
            "Hitting a plain mine costs 1 more tide.",
        ),
        (
            '"hit_hull", multiply = 0',
            '{ check = "kind", kinds = ["keg"] }',
            "Hitting a Keg mine costs no hull.",
        ),
        (
            '"hit_tide", add = 2',
            FIFTH,
            "If the dig is the 5th, 10th, ... in a row without a hit, "
            "hitting a mine costs 2 more tide.",
        ),
        ('"tide", multiply = 0.5', "", "You land with half the tide."),
        ('"slack", add = -20', "", "Ordinary islands give less tide, by 20% of par."),
        ('"storm_interval", add = -1', "", "The storm takes 1 fewer dig to cost a hull."),
        (
            '"tide", add = { per = "missing_hull", each = 2, most = 12 }',
            "",
            "You land with 2 more tide for each hull you are missing (up to 12).",
        ),
    ],
)
def test_a_modifier_folds_its_conditions_into_its_noun(change, conditions, expected):
    assert relic_text(f"modifiers = [{{ stat = {change}, if = [{conditions}] }}]") == expected


@pytest.mark.parametrize(
    ("modifier", "expected"),
    [
        (
            '"start_wind", add = { base = 4, per = "counter", counter = "carving", every = 4 }',
            "You land with 4 more wind, plus 1 for every 4 carvings.",
        ),
        (
            '"tide", add = { base = -3, per = "relics" }',
            "You land with 3 less tide. You land with 1 more tide for each relic you carry.",
        ),
        (
            f'"insight_wind", add = 4, if = [{number("mines_proved", "at_least = 1")}]',
            "Insights proving a mine add 4 more wind.",
        ),
        (
            f'"insight_wind", add = -1, if = [{number("depth", "at_least = 1, at_most = 1")}]',
            "Insights of depth 1 add 1 less wind.",
        ),
        (
            f'"insight_wind", multiply = 4, if = [{TWO_PATTERNS}]',
            "1-2s and overlaps add quadruple wind.",
        ),
        ('"quota", multiply = 1.3', "Quotas ask 30% more."),
    ],
)
def test_a_modifier_of_the_score_reads_as_one_thought(modifier, expected):
    assert relic_text(f"modifiers = [{{ stat = {modifier} }}]") == expected


@pytest.mark.parametrize(
    ("percent", "expected"),
    [
        ('per = "depth", each = 20, most = 60', "20% for each point of depth (up to 60%)"),
        ('base = 40, per = "mines_proved", each = 5', "40%, plus 5% for each mine proved"),
    ],
)
def test_a_factor_that_grows_is_told_in_percent(percent, expected):
    effect = f'do = [{{ effect = "multiply_wind", percent = {{ {percent} }} }}]'
    reaction = f'[[reactions]]\non = "insight"\nif = [{TWO_PATTERNS}]\n{effect}'
    assert relic_text(reaction) == f"When you find a 1-2 or overlap, raise the wind by {expected}."


def test_modifiers_with_one_setting_share_a_sentence():
    both = f"""modifiers = [
        {{ stat = "tide", add = 6, if = [{HUNT}] }},
        {{ stat = "goal_pay", multiply = 2, if = [{HUNT}] }},
    ]"""
    assert relic_text(both) == "On a Hunt, you land with 6 more tide and the goal pays double."


@pytest.mark.parametrize(
    ("trigger", "conditions", "cause"),
    [
        ("dig", COAST, "you dig a safe cell on the coast"),
        ("dig", number("cells_opened", "at_least = 6"), "a dig opens 6 or more cells"),
        (
            "dig",
            f"{COAST}, {number('clue', 'at_most = 0')}, {STORM}",
            "a dig on the coast shows at most 0 in the storm",
        ),
        ("tool", '{ check = "tool", is = "instrument" }', "you use an instrument"),
        ("chest", STORM, "you claim a chest in the storm"),
        ("hit", '{ check = "mine", is = "special" }', "you hit a special mine"),
        ("goal", number("tide", "at_most = 3"), "you meet the goal with at most 3 tide left"),
        ("goal", number("hits", "at_most = 0"), "you meet the goal with no hits on the island"),
        (
            "goal",
            number("open_percent", "at_least = 70"),
            "you meet the goal with 70% or more of the safe ground open",
        ),
    ],
)
def test_a_reaction_folds_its_conditions_into_its_trigger(trigger, conditions, cause):
    reaction = f'[[reactions]]\non = "{trigger}"\nif = [{conditions}]\n{TIDE}'
    assert relic_text(reaction) == f"When {cause}, gain 2 tide."


def test_the_tool_in_use_is_it_and_any_other_is_named():
    recharge = 'do = [{ effect = "recharge", tools = "this" }]'
    three = number("mines_uncovered", "at_least = 3")
    assert (
        relic_text(f'[[reactions]]\non = "tool"\nif = [{BLAST}, {three}]\n{recharge}')
        == "When a blast uncovers 3 or more mines, restore 1 charge to it."
    )
    own = f'do = [{{ effect = "uncover" }}]\n[[reactions]]\non = "chest"\n{recharge}'
    assert "claim a chest, restore 1 charge to the tool." in text(Tool, own, name="Pick", price=9)


def test_a_reaction_states_its_rhythm_and_its_limit():
    reaction = f'[[reactions]]\non = "chest"\nevery = 3\nlimit = {{ times = 2 }}\n{TIDE}'
    expected = "Every 3rd time you claim a chest, gain 2 tide (up to twice per island)."
    assert relic_text(reaction) == expected


@pytest.mark.parametrize(
    ("paved", "expected"),
    [
        ("{}", "make that cell passable"),
        ('{ shape = "square" }', "make any uncovered mine there passable"),
        ('{ shape = "row" }', "make any uncovered mine in its row passable"),
    ],
)
def test_there_means_only_the_cells_just_named(paved, expected):
    tool = f"""do = [
        {{ effect = "uncover", cells = {{ shape = "square" }} }},
        {{ effect = "pave", cells = {paved} }},
    ]"""
    assert text(Tool, tool, name="Powder", price=9) == (
        f"Aim at a hidden cell: uncover the 3x3 square around it without harm and {expected}. "
        "Refills at each port."
    )


def test_a_mine_states_its_weight_area_placement_and_costs():
    crab = """
        area = ["x.x", "xox", "x.x"]
        placement = "coast"
        on_hit = [{ effect = "lose_tide", amount = 2 }, { effect = "lose_coins", amount = 5 }]
    """
    assert text(Mine, crab, name="Crab", symbol="C") == (
        "Counts as 1, on every neighbour but the ones straight above and below. "
        "It lies only on the coast: "
        "cells with water or the edge on one of their four sides. "
        "If you hit it, also lose 2 tide and 5 coins."
    )


def test_the_parts_of_a_rule_say_whose_cells_are_whose():
    parts = """parts = [
        { part = "boost", pattern = "coast" },
        { part = "blur", shows = "parity", pattern = "inland" },
    ]"""
    assert text(Rule, parts, name="Coral") == (
        "Mines on marked coastal cells count double. "
        "Marked inland cells show only whether their sum is odd or even."
    )


def test_a_choice_states_its_condition_its_cost_and_both_sides_of_its_gamble():
    choice = f"""
        if = [{number("hull", "at_most = 3")}]
        do = [{{ effect = "lose_coins", amount = 25 }}]
        gamble = {{ percent = 55, win = [{{ effect = "recharge", tools = "all", amount = 9 }}] }}
    """
    assert text(Choice, choice, label="Bet") == (
        "Only with at most 3 hull. Lose 25 coins. 55%: refill each tool. 45%: nothing."
    )


def test_studies_share_their_verb():
    studies = 'do = [{ effect = "study", pattern = "1-1" }, { effect = "study", pattern = "1-2" }]'
    assert text(Choice, studies, label="Read") == "Study the 1-1 and the 1-2."


def test_no_stat_or_measure_leaves_a_placeholder_in_its_text():
    words = [Modifier(stat=stat, add=add) for stat in STATS for add in (1, -2)]
    words += [Modifier(stat=stat, multiply=2) for stat, info in STATS.items() if info.scales]
    words += [
        Number(check="number", of=of, at_least=2, counter="ember" if of == "counter" else None)
        for of in MEASURES
    ]
    for word in words:
        words_alone = word.describe(small_content()).partition(" (to at ")[0]
        assert not set(words_alone) & set("{}()<>"), word
