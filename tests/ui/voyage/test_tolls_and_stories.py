"""What reactions take is on the screen before it is paid, and an event turns its pages."""

from dataclasses import replace

from roguesweeper.campaign.items import Item
from roguesweeper.campaign.state import Phase, Port
from roguesweeper.campaign.trial import find_subject, trial
from roguesweeper.packs.library import base_content
from tests.campaign.test_event_flow import at_gull
from tests.campaign.test_prices import DAMAGE, NOTE, on
from tests.ui.voyage.sailing import aboard, view_of, words
from tests.vocabulary.scenes import PORT, WALK, arrived, doing, island
from tests.voyages import changed, play


def test_a_waves_price_has_what_a_relic_adds():
    voyage, _ = play(island(relic=on("wave", DAMAGE), tide=0), *WALK[:3])
    with aboard(voyage) as player:
        player.press(*["right"] * 4)
        assert "next dig: −4 hull" in words(player)
        assert "dig: 4 hull" in words(player)


def test_the_panel_warns_of_a_chests_toll_and_a_tool_states_its_price():
    tool = doing('{ effect = "lose_tide", amount = 2 }', NOTE)
    with aboard(island(relic=on("chest", DAMAGE), tool=tool)) as player:
        assert "a chest costs 3 hull" in words(player)
        player.press("1")
        assert "use: 1 charge, 2 tide" in words(player)


def test_the_chart_states_what_arriving_takes():
    there = arrived(PORT, on("port", DAMAGE))
    with aboard(changed(there, path=(), port=None, hull=8)) as player:
        assert "3 hull, on arriving" in words(player)


def test_the_port_states_what_buying_takes():
    there = arrived(PORT, on("buy", DAMAGE), coins=99)
    with aboard(changed(there, port=Port((Item("relics", "holystone"),)))) as player:
        assert "It also takes 3 hull" in words(player)


def test_the_terms_of_sailing_state_what_relics_take():
    voyage = island(relic=on("sail", '{ effect = "lose_max_hull" }'))
    with aboard(changed(voyage, visit=replace(voyage.view.visit, goal_met=True))) as player:
        player.press(player.app.keymap.label("sail"))
        assert "take 1 maximum hull and 1 hull" in words(player)


def test_an_event_says_its_words_and_then_turns_the_page():
    with aboard(at_gull()) as player:
        player.press("down", "enter")
        assert "It shuffles." in words(player)
        player.press("enter")
        assert "It is hungry." in words(player)
        player.press("enter", "enter")
        assert (view_of(player).phase, view_of(player).deeds) == (Phase.CHART, ("fed the gull",))


def at_event(event, **changes):
    content = base_content()
    return changed(trial(content, [find_subject(content, f"event:{event}")], "gull"), **changes)


def test_a_deed_stays_open_though_its_reward_would_be_wasted():
    with aboard(at_event("crake_sinking", relics=())) as player:
        assert "No relic aboard can be improved." in words(player)
        player.press("space")
        assert "saved Crake" in view_of(player).deeds


def test_the_cursor_starts_on_an_open_choice():
    with aboard(at_event("crake_ambush", coins=0)) as player:
        assert "▸ Run under her guns" in words(player)
