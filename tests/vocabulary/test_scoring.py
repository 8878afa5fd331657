"""The words for grades, the score, quotas and the rack."""

from collections import Counter

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign import loot, port
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.turn import Turn
from roguesweeper.engine.actions import Dig
from roguesweeper.solver.grading.grades import InsightPattern
from tests.vocabulary.scenes import (
    ISLE,
    PORT,
    after,
    arrived,
    doing,
    game,
    noted,
    noted_by_each,
    noting,
)
from tests.vocabulary.scored import (
    CHEST,
    GOAL,
    HIT,
    LUCKY,
    ONE_ONE,
    ONE_TWO_ONE,
    PLAIN,
    SECOND_ONE_ONE,
    on,
    relic,
    score_after,
    scored,
)
from tests.vocabulary.words import covers, each
from tests.voyages import at_stop, changed

EVERY_GRADE = (ONE_TWO_ONE, PLAIN, LUCKY, GOAL, do.Sail())
THREE = (ONE_ONE, SECOND_ONE_ONE, ONE_TWO_ONE)
SMITHY = (
    relic("anvil", 'tags = ["Smith", "Heavy"]\nimprovements = [{ price = 30 }, { price = 50 }]')
    + relic("hammer", 'tags = ["Smith"]\ncurse = { price = 44 }')
    + relic("crown", 'rarity = "rare"')
)
RACK = {"extra": SMITHY, "relics": ("charm", "anvil", "hammer")}


@each(
    "Trigger",
    ("trigger", "expected"),
    [("insight", [1, 0, 0, 0, 0]), ("plain", [0, 1, 0, 1, 0]), ("lucky", [0, 0, 1, 0, 0])],
)
def test_a_safe_dig_answers_to_its_grade(trigger, expected):
    assert noted_by_each(scored(noting(trigger)), *EVERY_GRADE) == expected


@covers("Trigger", "tally")
def test_the_tally_changes_the_score_on_sailing():
    voyage = scored(on("tally", 'effect = "gain_wind", amount = 4'))
    assert score_after(voyage, ONE_TWO_ONE, GOAL) == (12, 3)
    assert after(voyage, ONE_TWO_ONE, GOAL, do.Sail()).record.score == 12 * 7


@each(
    "Measure",
    ("measure", "trigger", "scene", "actions", "expected"),
    [
        ("tools", "dig", {"tools": {"powder": 1, "sextant": 2}}, [CHEST], 2),
        ("tags", "dig", RACK, [CHEST], 2),
        ("improvements", "dig", RACK | {"levels": {"anvil": 2}}, [CHEST], 2),
        ("curses", "dig", RACK, [CHEST], 1),
        (
            "studies",
            "dig",
            {"studies": {InsightPattern.ONE_ONE: 2, InsightPattern.CHAIN: 1}},
            [CHEST],
            3,
        ),
        ("haul", "dig", {}, [ONE_ONE, CHEST], 8),
        ("wind", "dig", {}, THREE, 5),
        ("quota_percent", "dig", {"quota": 60}, THREE, 25),
        ("insights", "dig", {}, [ONE_ONE, CHEST, ONE_TWO_ONE], 2),
        ("insight_run", "dig", {}, [ONE_TWO_ONE, PLAIN, ONE_ONE, SECOND_ONE_ONE], 2),
        ("patterns", "dig", {}, THREE, 2),
        ("deepest", "dig", {}, [ONE_TWO_ONE, ONE_ONE], 2),
        ("plain_digs", "dig", {}, [CHEST, ONE_TWO_ONE, PLAIN, GOAL], 3),
        ("plain_run", "insight", {}, [CHEST, ONE_TWO_ONE, PLAIN, GOAL, ONE_ONE], 2),
        ("lucky_digs", "dig", {}, [LUCKY, CHEST], 1),
        ("hints", "dig", {"coins": 2}, [do.AskHint(of_insight=True), CHEST], 1),
        ("depth", "insight", {}, THREE, 2),
        ("mines_proved", "insight", {}, THREE, 2),
        ("safe_proved", "insight", {}, THREE, 3),
    ],
)
def test_a_measure_reads_its_number(measure, trigger, scene, actions, expected):
    voyage = scored(noting(trigger, f'{{ per = "{measure}" }}'), **scene)
    assert noted_by_each(voyage, *actions)[-1] == expected


def test_relics_are_counted_by_tag_under_either_name():
    voyage = scored(noting("dig", '{ per = "relics", tag = "Smith" }'), **RACK)
    assert noted(after(voyage, CHEST)) == 2


@covers("check", "sequence")
@each(
    "Sequel",
    ("sequel", "expected"),
    [("new", [1, 0, 1]), ("same", [0, 1, 0]), ("different", [0, 0, 1]), ("deeper", [0, 0, 1])],
)
def test_an_insight_is_compared_with_those_before_it(sequel, expected):
    voyage = scored(noting("insight", more=f'if = [{{ check = "sequence", is = "{sequel}" }}]'))
    assert noted_by_each(voyage, *THREE) == expected


@covers("check", "pattern")
@each(
    "InsightPattern",
    ("pattern", "drawing", "before", "cell"),
    [
        ("1-1", "*.X* .... L...", (), (0, 2)),
        ("1-2", "**.*X *.... *.L..", (), (0, 4)),
        ("1-2-1", "X*.*. ..... L....", (), (0, 0)),
        ("1-2-2-1", "X**. .... L...", (), (0, 0)),
        ("overlap", "X*** ...* L...", (), (0, 0)),
        ("chain", ".*.L .... *X*.", (), (2, 1)),
        ("line-total", "*.~X ..~~ L.~*", [do.UseTool("gadget", (0, 0))], (0, 3)),
        ("mine-count", "*.~X ..~. L.~~", (), (0, 3)),
        ("what-if", "X.L... *...*. ...... ..**..", (), (0, 0)),
    ],
)
def test_a_relic_can_wait_for_each_pattern(pattern, drawing, before, cell):
    def noted_for(wanted):
        condition = f'if = [{{ check = "pattern", patterns = ["{wanted}"] }}]'
        tool = doing('{ effect = "survey", cells = { shape = "row" } }')
        voyage = scored(noting("insight", more=condition), drawing=drawing, tool=tool)
        return noted(after(voyage, *before, Dig(cell)))

    assert [other for other in InsightPattern if noted_for(other)] == [pattern]


@each(
    "effect",
    ("effect", "fields", "expected"),
    [
        ("gain_haul", "amount = 7", (10, 5)),
        ("gain_wind", "amount = 7", (3, 12)),
        ("multiply_haul", 'percent = { per = "wind", each = 20 }', (6, 5)),
        ("multiply_wind", "by = 1.5", (3, 7.5)),
    ],
)
def test_an_effect_changes_the_score(effect, fields, expected):
    voyage = scored(on("insight", f'effect = "{effect}", {fields}', "every = 3"))
    assert score_after(voyage, *THREE) == expected


@covers("effect", "study")
def test_a_study_adds_to_later_insights_of_its_pattern():
    voyage = scored(on("insight", 'effect = "study"'))
    assert score_after(voyage, *THREE) == (3, 1 + 1 + 2 + 2)


@each(
    "effect",
    ("effect", "read", "expected"),
    [
        ("improve_relic", lambda view: view.levels, {"anvil": 2}),
        ("lift_curse", lambda view: view.lifted, ("hammer",)),
        ("gain_slot", lambda view: view.extra_slots, 3),
    ],
)
def test_an_effect_refits_the_rack_as_far_as_it_can(effect, read, expected):
    voyage = scored(on("dig", f'effect = "{effect}"'), **RACK)
    assert read(after(voyage, *THREE, PLAIN)) == expected


def playing(*actions, **scene):
    return lambda powers: score_after(scored(powers, **scene), *actions)


def landing(read):
    def measured(powers):
        content = game(powers, isle='score = 200\nbonus = [{ effect = "repair" }]')
        sea = content.seas["shallows"].model_copy(update={"quota": 50})
        content = content.model_copy(update={"seas": {"shallows": sea}})
        return read(at_stop(ISLE, content, relics=("charm",)).view.visit.score)

    return measured


def in_port(powers):
    content = game(powers, extra=SMITHY)
    stats = content.voyage.stats | {"port_studies": 1, "slot_price": 60}
    studies = dict.fromkeys(InsightPattern, 2)
    terms = content.voyage.model_copy(update={"stats": stats, "studies": studies})
    return at_stop(
        PORT, content.model_copy(update={"voyage": terms}), relics=RACK["relics"], coins=200
    )


def paying(service):
    def measured(powers):
        voyage = in_port(powers)
        action = next(it for it in port.services(voyage.view) if isinstance(it, service))
        paid = 200 - after(voyage, action).coins
        assert paid == port.services(voyage.view)[action]
        return paid

    return measured


def hull_after_sailing_short(powers):
    return after(scored(powers, quota=72), ONE_TWO_ONE, GOAL, do.Sail()).hull


@each(
    "Stat",
    ("stat", "change", "measured", "without", "with_it"),
    [
        ("start_wind", "add = 2", landing(lambda score: score.wind), 1, 3),
        ("insight_wind", "multiply = 3.0", playing(ONE_TWO_ONE), (1, 3), (1, 7)),
        ("wind_kept", "add = 25", playing(HIT, wind=9), (0, 4.5), (0, 6.75)),
        ("ground_haul", "add = 2", playing(ONE_ONE), (1, 2), (3, 2)),
        ("chest_haul", "multiply = 2.0", playing(CHEST), (7, 1), (13, 1)),
        ("goal_haul", "add = 5", playing(GOAL), (11, 3), (16, 3)),
        ("quota", "multiply = 1.37", landing(lambda score: score.quota), 100, 140),
        ("shortfall_hull", "add = 4", hull_after_sailing_short, 6, 4),
        ("bonus_at", "add = -50", landing(lambda score: score.bonus_at), 200, 150),
        ("port_studies", "add = 2", lambda it: len(in_port(it).view.port.studies), 1, 3),
        ("study_price", "add = 5", paying(do.Study), 20, 25),
        ("slot_price", "multiply = 0.5", paying(do.BuySlot), 60, 30),
        ("improve_price", "add = -10", paying(do.Improve), 30, 20),
        ("lift_price", "multiply = 0.25", paying(do.Lift), 44, 11),
    ],
)
def test_a_modifier_changes_its_number(stat, change, measured, without, with_it):
    assert (measured(""), measured(f'modifiers = [{{ stat = "{stat}", {change} }}]')) == (
        without,
        with_it,
    )


@each("Relic.repeats", ("side", "expected"), [("previous", 1 + 2 + 10), ("next", 1 + 2 + 110)])
def test_a_relic_repeats_its_neighbour(side, expected):
    def adding(name, wind):
        return relic(name, f'modifiers = [{{ stat = "insight_wind", add = {wind} }}]')

    extra = adding("small", 5) + adding("large", 55)
    rack = ("small", "charm") if side == "previous" else ("charm", "large")
    voyage = scored(f'repeats = "{side}"', extra=extra, relics=rack)
    assert score_after(voyage, ONE_TWO_ONE)[1] == expected
    assert score_after(changed(voyage, relics=rack[::-1]), ONE_TWO_ONE)[1] == (expected + 3) // 2


@each("Rarity", ("rarity", "in_ten"), [("common", 10), ("uncommon", 6), ("rare", 3)])
def test_a_rarer_relic_is_drawn_less_often(rarity, in_ten):
    voyage = arrived(PORT, extra=relic("usual") + relic("other", f'rarity = "{rarity}"'))
    locked = tuple(set(voyage.view.content.relics) - {"usual", "other"})
    turn = Turn(changed(voyage, locked=locked))
    drawn = Counter(loot.draw(turn, "relics", 1)[0].id for _ in range(2000))
    assert drawn["other"] / drawn["usual"] == pytest.approx(in_ten / 10, rel=0.15)


@pytest.mark.parametrize(
    ("narrowing", "expected"),
    [('rarity = "rare"', {"crown"}), ('tag = "Smith"', {"anvil", "hammer"})],
)
def test_an_offer_can_keep_to_a_rarity_or_a_tag(narrowing, expected):
    voyage = scored(on("dig", f'effect = "offer_relic", choices = 4, {narrowing}'), extra=SMITHY)
    assert set(after(voyage, CHEST).offers[0]) == {Item("relics", name) for name in expected}
