"""What a captain thinks a relic is worth follows from what its words do."""

import pytest

from roguesweeper.campaign.items import Item
from roguesweeper.campaign.voyage import start
from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.gear import Relic
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import STYLES
from roguesweeper.simulation.captains.gear_value import GearValue
from roguesweeper.simulation.captains.yields import Yields
from tests.voyages import changed


def reaction(on, effect, *conditions, **fields):
    return {"reactions": [{"on": on, "if": conditions, "do": [{"effect": effect, **fields}]}]}


GAINS = {
    "coins": reaction("chest", "gain_coins"),
    "hull": reaction("chest", "repair"),
    "tide": reaction("chest", "gain_tide", amount=3),
    "ground": reaction("chest", "open_safe", count=3),
    "tokens": reaction("chest", "count", counter="token"),
    "an offer": reaction("goal", "offer_relic"),
    "a multiple": reaction("foe_sunk", "multiply_wind", by=1.5),
}
LOSSES = {
    "a fee": reaction("chest", "lose_coins"),
    "damage": reaction("chest", "damage"),
    "less tide": reaction("chest", "lose_tide", amount=2),
    "a silence": {"silences": [{"which": "oldest"}]},
}
SELDOM = {
    "on the coast": reaction("dig", "gain_haul", {"check": "cell", "is": "coast"}),
    "at a boss": reaction("dig", "gain_haul", {"check": "island", "is": "boss"}),
    "on a hunt": reaction("dig", "gain_haul", {"check": "goal", "is": "hunt"}),
    "after a deed": reaction("dig", "gain_haul", {"check": "remembered", "deed": "rang"}),
}
POWERS = {
    "old": reaction("tally", "gain_wind", amount={"per": "counter", "counter": "token"}),
    "always": reaction("dig", "gain_haul"),
    **{f"on {it}": reaction(it, "gain_haul" if it == "tally" else "gain_coins") for it in Trigger},
    **{f"more {stat}": {"modifiers": [{"stat": stat, "add": 1}]} for stat in Stat},
    **{
        f"more {it}": {"modifiers": [{"stat": it, "add": 30}]}
        for it in ("slack", "boss_slack", "wind_kept")
    },
    **GAINS,
    **LOSSES,
    **SELDOM,
}


@pytest.fixture(scope="module")
def worth():
    """To a novice, to whom hits and lucky digs happen too."""
    base, style = base_content(), STYLES["novice"]
    relics = {
        name: Relic.model_validate({"name": "Odd", "price": 1, **powers})
        for name, powers in POWERS.items()
    }
    content = base.model_copy(update={"relics": base.relics | relics})
    boat = {"relics": ("old",), "counters": {"token": 3}}
    view = changed(start(base, "worths"), content=content, **boat).view
    gear_value = GearValue(view, style, None, Yields(content, style))
    return lambda name: gear_value.trades(Item("relics", name))[0][0]


@pytest.mark.parametrize("trigger", Trigger)
def test_every_trigger(worth, trigger):
    assert worth(f"on {trigger}") > 0


@pytest.mark.parametrize("stat", Stat)
def test_every_stat(worth, stat):
    """A stat that the stand-in island cannot show needs a line in `solo_play.UNPLAYED`."""
    assert abs(worth(f"more {stat}")) > 1e-6


@pytest.mark.parametrize("name", [*GAINS, *LOSSES])
def test_an_effect_is_a_gain_or_a_loss(worth, name):
    assert worth(name) > 0 if name in GAINS else worth(name) < 0


@pytest.mark.parametrize("name", SELDOM)
def test_a_condition_that_seldom_holds_leaves_a_part_of_the_worth(worth, name):
    assert 0 < worth(name) < worth("always")
