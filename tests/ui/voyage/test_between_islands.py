from threading import Event, current_thread, main_thread

import pytest
from textual import events

from roguesweeper.campaign.ashore import landing
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.state import Phase, Stop
from roguesweeper.campaign.voyage import start
from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.places import StopKind
from roguesweeper.ui.voyage.chart.screen import ChartScreen
from tests.saved_runs import voyage_in
from tests.ui.driving import mouse
from tests.ui.voyage.sailing import aboard, view_of, words
from tests.voyages import at_stop, changed, small_content

FULL_RACK = ("tide_glass", "last_light", "slow_match", "shore_battery", "field_notes")
SALTMARKET = Stop(StopKind.PORT, "Saltmarket")


def test_the_boss_can_be_previewed_from_the_start_but_not_sailed_to():
    with aboard(voyage_in("chart")) as player:
        player.press("end")
        for fact in ("Boss: Old Claw", "Salvage 3 caches", "20x14", "two clues", "Keg", "Twist"):
            assert fact in player.text()
        player.press("enter")
        assert view_of(player).phase is Phase.CHART


def test_a_seas_handicaps_are_stated_on_entering_it():
    content = small_content("""
        [seas.shallows]
        name = "The Squall"
        steps = [["island"]]
        modifiers = [{ stat = "repair_price", add = 5 }]
    """)
    with aboard(start(content, "gull")) as player:
        assert "Repairs cost 5 more coins." in words(player)
        player.press("enter")
        assert isinstance(player.screen, ChartScreen)


def test_the_mouse_previews_a_stop_and_a_click_sails_there():
    with aboard(voyage_in("chart")) as player:
        chart = player.screen.query_one("ChartMap")
        x, y = chart.chart(chart.size, player.app.look).centres[0, 1] + chart.region.offset
        player.send(mouse(events.MouseMove, x, y))
        assert player.screen.chosen == (0, 1)
        player.click(x, y)
        assert view_of(player).path == (1,)


@pytest.mark.deals_ahead
def test_islands_are_dealt_off_the_screens_thread_and_no_key_is_lost_meanwhile(monkeypatch):
    dealers, typed, deal = set(), Event(), landing.deal_ahead

    def slow_deal(view, lane):
        dealers.add(current_thread())
        typed.wait(30)
        return deal(view, lane)

    charts = (((Stop(StopKind.ISLAND, "sandbar", (0,)),), (Stop(StopKind.BOSS, "old_claw"),)),)
    with aboard(start(small_content(), "slow", charts=charts)) as player:
        monkeypatch.setattr(landing, "deal_ahead", slow_deal)
        player.screen.session._foreseen.clear()  # As if the key came before the deal.
        player.do(player.screen.set_timer, 0.05, typed.set)
        player.press("enter", "t", "y", "t")  # Only an insight is left to hint at.
        assert view_of(player).visit.advice.kind == "why"
    assert dealers
    assert main_thread() not in dealers


def test_a_port_sells_mends_and_rerolls():
    with aboard(at_stop(SALTMARKET, coins=200, hull=7)) as player:
        wares = view_of(player).port.wares
        player.press("enter", "enter")
        assert view_of(player).relics == (wares[0].id,)
        assert "sold" in player.text()
        player.click_text("Mend 1 hull")
        player.click_text("See other wares")
        view = view_of(player)
        assert (view.hull, view.coins) == (8, 200 - wares[0].entry(view.content).price - 10 - 6)
        assert view.port.wares[0].entry(view.content).name in player.text()


def test_a_port_says_what_is_too_dear():
    with aboard(at_stop(SALTMARKET, coins=3)) as player:
        player.press("enter")
        assert "and you have 3." in player.text()


def test_a_port_buys_back():
    with aboard(at_stop(SALTMARKET, coins=0)) as player:
        player.click_text("Sell back…")
        player.click_text("sells for 22 coins")
        assert (view_of(player).coins, view_of(player).tools) == (22, {})


def test_buying_with_a_full_rack_asks_what_to_sell():
    with aboard(at_stop(SALTMARKET, coins=200, relics=FULL_RACK)) as player:
        wanted = view_of(player).port.wares[0].id
        player.press("enter", "enter")
        assert view_of(player).relics == FULL_RACK
        player.press("enter", "pageup", "enter")
        assert view_of(player).relics == (*FULL_RACK[1:], wanted)


def test_taking_an_offer_with_a_full_rack_asks_what_to_drop():
    offer = (Item("relics", "holystone"), Item("relics", "work_song"))
    with aboard(changed(voyage_in("chart"), relics=FULL_RACK, offers=(offer,))) as player:
        player.click_text("Work Song")
        player.click_text("Tide Glass")
        assert view_of(player).relics == (*FULL_RACK[1:], "work_song")
        assert isinstance(player.screen, ChartScreen)
        assert "Work Song comes aboard." in player.text()


def test_a_relic_warns_when_no_tool_of_its_family_is_aboard():
    offer = (Item("relics", "field_notes"), Item("relics", "slow_match"))
    with aboard(changed(voyage_in("chart"), offers=(offer,))) as player:
        assert "You carry no instrument." in player.text()
        assert "You carry no blast." not in player.text()


def test_an_event_states_its_odds_and_then_its_outcome():
    with aboard(voyage_in("event")) as player:
        assert "60%:" in player.text()
        assert "40%: lose 1 hull." in player.text()
        player.press("enter")
        won = bool(view_of(player).offers)
        assert ("Luck is with you." if won else "Luck is against you.") in player.text()
        player.press("enter")
        assert isinstance(player.app.screen_stack[1], ChartScreen)


def test_a_choice_that_cannot_be_paid_for_is_closed_and_says_why():
    toll = """
        [events.toll]
        name = "Toll"
        text = "A chain."
        choices = [
            { label = "Pay", do = [{ effect = "lose_coins", amount = 99 }] },
            { label = "Go" },
        ]
    """
    with aboard(at_stop(Stop(StopKind.EVENT, "toll"), small_content(toll))) as player:
        player.press("up", "enter")
        assert "Pay It costs 99 coins, and you have 15." in words(player)
        assert view_of(player).phase is Phase.EVENT


def test_an_offer_explains_its_tags_and_ticks_those_aboard():
    voyage, relics = start(base_content(), "gull"), base_content().relics
    held, offered, *_ = (name for name, relic in relics.items() if relic.tags == ("Chain",))
    offers = ((Item("relics", offered),),)
    with aboard(changed(voyage, relics=(), offers=offers)) as player:
        assert "Gear that shares a tag, such as Chain, works well together." in words(player)
        assert "✓" not in words(player)
    with aboard(changed(voyage, relics=(held,), offers=offers)) as player:
        assert "Chain ✓" in words(player)
        assert "✓ is a tag aboard." in words(player)
