import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign import port
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.sea_events import obstacle
from roguesweeper.campaign.state import Phase, Stop
from roguesweeper.campaign.turn_events import Answered
from roguesweeper.campaign.voyage import apply
from roguesweeper.engine.errors import Refused
from roguesweeper.packs.models.places import StopKind
from tests.long_game import scored_content
from tests.voyages import at_stop, play, small_content

PORT = Stop(StopKind.PORT, "Saltmarket")
FULL_RACK = ("tide_glass", "last_light", "slow_match", "holystone", "work_song")
TOLL = small_content("""
    [events.toll]
    name = "Toll"
    text = "Pay up."
    choices = [
        { label = "Coins", do = [{ effect = "lose_coins", amount = 20 }] },
        { label = "Timber", do = [{ effect = "damage", amount = 2 }, { effect = "offer_relic" }] },
        { label = "Run", gamble = { percent = 1, lose = [{ effect = "damage", amount = 99 }] } },
    ]
""")


def test_a_port_refills_tools_and_stocks_what_the_boat_lacks_and_has_unlocked():
    locked = ("cork_keel", "chum_bucket")
    view = at_stop(PORT, relics=FULL_RACK, tools={"powder": 0}, locked=locked).view
    assert view.tools == {"powder": 1}
    assert {ware.id for ware in view.port.wares} == {
        *("shore_battery", "field_notes", "letter_of_marque"),
        *("sextant", "grapnel"),
    }


def test_buying_costs_the_shown_price_and_empties_the_shelf():
    voyage = at_stop(PORT, coins=100)
    ware = voyage.view.port.wares[0]
    view = apply(voyage, do.Buy(ware))[0].view
    assert (view.coins, view.relics) == (100 - port.price(voyage.view, ware), (ware.id,))
    assert ware not in view.port.wares


def test_what_cannot_be_paid_for_is_refused():
    voyage = at_stop(PORT, coins=5, hull=3)
    for action in (do.Buy(voyage.view.port.wares[0]), do.Mend(), do.Reroll()):
        with pytest.raises(Refused, match="you have 5"):
            apply(voyage, action)


def test_a_full_rack_must_sell_one_back():
    voyage = at_stop(PORT, coins=100, relics=FULL_RACK)
    ware = voyage.view.port.wares[0]
    with pytest.raises(Refused, match="no room"):
        apply(voyage, do.Buy(ware))
    view = apply(voyage, do.Buy(ware, selling="holystone"))[0].view
    assert view.coins == 100 + 25 - port.price(voyage.view, ware)
    assert "holystone" not in view.relics


def test_a_port_buys_back_at_half():
    view = play(at_stop(PORT, coins=0), do.Sell(Item("tools", "powder")))[0].view
    assert (view.coins, view.tools) == (22, {})


def test_mending_stops_at_a_whole_hull():
    voyage, _ = play(at_stop(PORT, coins=30, hull=7), do.Mend())
    assert (voyage.view.hull, voyage.view.coins) == (8, 20)
    with pytest.raises(Refused, match="whole"):
        apply(voyage, do.Mend())


def test_each_reroll_shows_other_wares_and_costs_more():
    before = at_stop(PORT, coins=30)
    after, _ = apply(before, do.Reroll())
    assert not set(before.view.port.wares) & set(after.view.port.wares)
    assert (after.view.coins, port.reroll_price(after.view)) == (24, 10)


def test_a_choice_that_cannot_be_paid_is_closed():
    voyage = at_stop(Stop(StopKind.EVENT, "toll"), TOLL, coins=19, hull=2)
    closed = [obstacle(voyage.view, choice) for choice in TOLL.events["toll"].choices]
    assert closed == ["It costs 20 coins, and you have 19.", "The hull would not bear it.", None]
    with pytest.raises(Refused, match="costs 20 coins"):
        apply(voyage, do.Choose(0))


def test_a_lost_gamble_cannot_sink_the_boat():
    voyage, events = apply(at_stop(Stop(StopKind.EVENT, "toll"), TOLL), do.Choose(2))
    assert Answered("toll", 2, won=False) in events
    assert (voyage.view.hull, voyage.view.phase) == (1, Phase.CHART)


def test_an_offer_to_a_full_rack_asks_which_to_drop_and_must_be_answered_first():
    voyage, _ = apply(at_stop(Stop(StopKind.EVENT, "toll"), TOLL, relics=FULL_RACK), do.Choose(1))
    (relic,) = voyage.view.offers[0]
    for action in (do.Travel(0), do.Take(relic), do.Take(relic, dropping="nothing")):
        with pytest.raises(Refused):
            apply(voyage, action)
    assert apply(voyage, do.Take(relic, "tide_glass"))[0].view.relics == (*FULL_RACK[1:], relic.id)
    assert apply(voyage, do.Decline())[0].view.relics == FULL_RACK


def test_a_relic_that_is_swapped_away_is_not_offered_back():
    content = small_content("""
        [events.swap]
        name = "Swap"
        text = "Yours for mine."
        choices = [
            { label = "Yes", do = [{ effect = "lose_relic" }, { effect = "offer_relic" }] },
            { label = "No" },
        ]
    """)
    locked = tuple(sorted(set(content.relics) - {"tide_glass"}))
    voyage = at_stop(Stop(StopKind.EVENT, "swap"), content, relics=("tide_glass",), locked=locked)
    assert apply(voyage, do.Choose(0))[0].view.offers == ()


def test_each_further_slot_costs_the_first_ones_price_more():
    voyage, paid = at_stop(PORT, scored_content(), coins=300), []
    for _ in range(3):
        before, quoted = voyage.view.coins, port.services(voyage.view)[do.BuySlot()]
        voyage, _ = apply(voyage, do.BuySlot())
        paid.append((quoted, before - voyage.view.coins))
    assert paid == [(50, 50), (100, 100), (150, 150)]
