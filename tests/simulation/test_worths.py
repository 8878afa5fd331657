"""Every word that a pack may use makes a difference to what a captain thinks a relic is worth."""

from typing import get_args

import pytest

from roguesweeper.campaign.state import Item
from roguesweeper.campaign.voyage import start
from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.gear import Relic
from roguesweeper.packs.vocabulary.amounts import MEASURES, Measure
from roguesweeper.packs.vocabulary.conditions import AnyCondition, Ground, Sequel, State
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.packs.vocabulary.reactions import TRIGGERS, Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import STYLES
from roguesweeper.simulation.captains.gear_value import GearValue
from roguesweeper.simulation.captains.yields import Yields
from roguesweeper.solver.grading.grades import InsightPattern
from tests.voyages import changed

CONTENT = base_content()
TOOL = next(name for name, tool in CONTENT.tools.items() if tool.family == "blast")
MINE = next(iter(CONTENT.mines))
VOYAGE = start(CONTENT, "worths")
PAYS_FOR_TOKENS = {
    "modifiers": [
        {"stat": "start_wind", "add": {"per": "counter", "counter": "token"}},
    ]
}

EFFECT_FIELDS = {
    "count": {"counter": "token"},
    "spend": {"counter": "token"},
    "multiply_haul": {"by": 2.0},
    "multiply_wind": {"by": 2.0},
    "remember": {"deed": "rang"},
    "study": {"pattern": "1-1"},
}
CONDITIONS = {
    "number": [{"of": "hull", "at_least": 3}],
    "cell": [{"is": ground} for ground in Ground],
    "mine": [{"is": "plain"}, {"is": "special"}],
    "kind": [{"kinds": [MINE]}],
    "tool": [{"is": "blast"}],
    "goal": [{"is": "crossing"}],
    "island": [{"is": state} for state in State],
    "aboard": [{"relic": "old"}, {"tool": TOOL}],
    "remembered": [{"deed": "rang"}],
    "any": [{"of": [{"check": "cell", "is": "coast"}, {"check": "nth_dig", "n": 3}]}],
    "not": [{"of": [{"check": "cell", "is": "coast"}]}],
    "nth_dig": [{"n": 3}],
    "pattern": [{"patterns": [pattern]} for pattern in InsightPattern],
    "sequence": [{"is": sequel} for sequel in Sequel],
}


def worth(**powers):
    """To a novice, to whom hits and lucky digs happen too."""
    relics = {
        name: Relic.model_validate({"name": name, "price": 1, **fields})
        for name, fields in (("odd", powers), ("old", PAYS_FOR_TOKENS))
    }
    content = CONTENT.model_copy(update={"relics": CONTENT.relics | relics})
    boat = {"relics": ("old",), "tools": {TOOL: 1}, "counters": {"token": 3}}
    view = changed(VOYAGE, content=content, **boat).view
    style = STYLES["novice"]
    ((gain, _),) = GearValue(view, style, None, Yields(content, style)).trades(
        Item("relics", "odd")
    )
    return gain


def reaction(on, *conditions):
    effect = "gain_haul" if on is Trigger.TALLY else "gain_coins"
    return worth(reactions=[{"on": on, "if": conditions, "do": [{"effect": effect}]}])


def trigger_for(needs):
    wanted = (Trigger.DIG, Trigger.INSIGHT, Trigger.HIT, Trigger.TOOL, Trigger.CHEST)
    return next(on for on in wanted if needs <= TRIGGERS[on].supplies)


def name_of(word, field):
    return get_args(word.model_fields[field].annotation)[0]


@pytest.mark.parametrize("trigger", Trigger)
def test_every_trigger(trigger):
    assert reaction(trigger) > 0


@pytest.mark.parametrize("stat", Stat)
def test_every_stat(stat):
    assert abs(worth(modifiers=[{"stat": stat, "add": 1}])) > 1e-6


@pytest.mark.parametrize("measure", Measure)
def test_every_measure(measure):
    subject = {"counter": "token"} if measure is Measure.COUNTER else {}
    check = {"check": "number", "of": measure, **subject}
    on = trigger_for(MEASURES[measure].needs)
    assert reaction(on, check | {"at_least": 1}) + reaction(on, check | {"at_most": 0}) > 0


@pytest.mark.parametrize("word", get_args(AnyCondition))
def test_every_condition(word):
    name = name_of(word, "check")
    for fields in CONDITIONS[name]:
        condition = {"check": name, **fields}
        on = trigger_for(word.model_validate(condition).needs())
        assert 0 < reaction(on, condition) <= reaction(on)


@pytest.mark.parametrize("word", get_args(AnyEffect))
def test_every_effect_is_a_gain_or_a_loss(word):
    name = name_of(word, "effect")
    effect = {"effect": name, **EFFECT_FIELDS.get(name, {})}
    gain = worth(reactions=[{"on": "chest", "do": [effect]}])
    assert gain < 0 if word.IS_COST or name == "spend" else gain > 0


def test_a_relic_that_strikes_another_dumb_costs_what_that_one_is_worth():
    assert worth(silences=[{"which": "oldest"}]) < 0
