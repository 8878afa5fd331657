"""Effects that lower or set the haul and the wind. They are costs, and so are shown first."""

import pytest
from pydantic import ValidationError

from roguesweeper.campaign.actions import Fire, UseTool
from roguesweeper.campaign.ashore.costs import tool_toll
from roguesweeper.campaign.ashore.departure import tally_now
from roguesweeper.campaign.ashore.foes import threats
from roguesweeper.campaign.powers.tolls import in_words
from roguesweeper.engine.errors import Refused
from tests.fighting import LONE, WAITS, foe, on_the_range
from tests.saving import reloaded
from tests.vocabulary.scenes import after, aim, doing, game, island
from tests.vocabulary.words import each
from tests.voyages import play

FILL = """
[tools.fill]
name = "Fill"
price = 9
aim = "any"
do = [{ effect = "gain_haul", amount = 20 }, { effect = "gain_wind", amount = 9 }]
"""


def scored(*effects, **scene):
    """With 20 haul and 10 wind, and a tool that has those effects."""
    voyage = island(tool=doing(*effects), extra=FILL, tools={"gadget": 2, "fill": 1}, **scene)
    return play(voyage, UseTool("fill", (0, 0)))[0]


@each(
    "effect",
    ("effect", "fields", "factors", "toll", "words"),
    [
        ("lose_haul", "amount = 5", (15, 10), "5 haul", "lose 5 haul"),
        ("lose_wind", "amount = 30, up_to = true", (20, 1), "30 wind", "lose up to 30 wind"),
        ("set_haul", "amount = 50", (50, 10), "", "set the haul to 50"),
        ("set_wind", "amount = 0", (20, 1), "9 wind", "set the wind to 0"),
        (
            "set_wind",
            'amount = { base = 1, per = "tools" }',
            (20, 3),
            "7 wind",
            "set the wind to 1, plus 1 for each tool you carry",
        ),
        ("multiply_haul", "by = 0.25", (5, 10), "15 haul", "multiply the haul by 0.25"),
    ],
)
def test_an_effect_lowers_or_sets_a_factor(effect, fields, factors, toll, words):
    voyage = scored(f'{{ effect = "{effect}", {fields} }}', '{ effect = "gain_coins" }')
    content = voyage.view.content
    assert in_words(tool_toll(voyage.view, "gadget", (0, 0))) == toll
    score = reloaded(play(voyage, aim((0, 0)))[0]).view.visit.score
    assert (score.haul, score.wind) == factors
    assert content.tools["gadget"].do[0].describe(content) == words


def test_wind_that_the_boat_lacks_buys_nothing():
    with pytest.raises(Refused, match="It costs 10 wind, and you have 9 to spare"):
        play(
            scored('{ effect = "lose_wind", amount = 10 }', '{ effect = "gain_coins" }'),
            aim((0, 0)),
        )


def test_a_trade_of_one_factor_for_the_other_shows_in_the_score_for_sailing():
    trade = '{ effect = "multiply_haul", by = 0.5 }, { effect = "multiply_wind", by = 3 }'
    voyage = scored(
        '{ effect = "moor" }', relic=f'reactions = [{{ on = "tally", do = [{trade}] }}]'
    )
    assert tally_now(voyage.view).score.total == 10 * 30


@pytest.mark.parametrize("theft", ['"set_haul", amount = 0', '"multiply_haul", by = 0'])
def test_a_foe_takes_no_more_than_was_shown(theft):
    thief = foe("thief", f"on_arrival = [{{ effect = {theft} }}]")
    voyage = play(on_the_range(("thief", 10), ("raider", 1), extra=thief), WAITS[5])[0]
    assert in_words(threats(voyage.view)[0].toll) == "1 haul"
    assert after(voyage, Fire(LONE)).visit.score.haul == 1 + 10


@pytest.mark.parametrize(
    "cost", ['"lose_wind"', '"set_wind", amount = 1', '"multiply_wind", by = 0.5']
)
def test_no_loss_of_score_may_follow_from_a_dig(cost):
    with pytest.raises(ValidationError, match='charge for it with on = "tally"'):
        game(f'reactions = [{{ on = "plain", do = [{{ effect = {cost} }}] }}]')
