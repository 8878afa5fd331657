from dataclasses import replace

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.explanation import explanation_of
from roguesweeper.campaign.state import Phase, Status
from roguesweeper.campaign.turn_events import Met, Source
from roguesweeper.packs.terms import Goal
from roguesweeper.session import Session
from roguesweeper.ui.island.screen import IslandScreen
from roguesweeper.ui.kit.dialogs import Notice
from roguesweeper.ui.look.themes import Depth
from roguesweeper.ui.voyage.chart.screen import ChartScreen
from roguesweeper.ui.voyage.ending import EndingScreen
from roguesweeper.ui.voyage.opening import screen_for
from tests.ui.driving import RIGHT, playing
from tests.ui.voyage.sailing import aboard, dig, is_lit, keys_to, view_of, words
from tests.voyages import ashore, changed, play, small_content

COVE = """
    L..*....
    ...*..K.
    ......$.
    *..*...X
"""
MINE, SAFE, CHEST, CACHE = (0, 3), (2, 3), (2, 6), (3, 7)
TO_THE_CACHE = (SAFE, (2, 4), (2, 5), CHEST, CACHE)


def visiting(voyage, **fields):
    return changed(voyage, visit=replace(voyage.view.visit, **fields))


def test_the_line_under_the_board_prices_the_dig_before_it_is_made():
    with aboard(ashore(COVE)) as player:
        player.press(*keys_to(player, CHEST))
        assert "G3: safe; a chest of 6 dig: 1 tide" in words(player)
        player.press("space")
        assert "tide 9" in player.text()


@pytest.mark.parametrize(("prize", "names"), [(CHEST, "G3"), (CACHE, "G3 and H4")])
def test_a_prize_dug_from_afar_says_what_it_still_needs(prize, names):
    with aboard(ashore(COVE)) as player:
        dig(player, prize)
        assert f"Open ground must still join {names} to the boat." in words(player)
        assert "not yet joined" in words(player)


def test_a_refused_dig_says_why_and_costs_nothing():
    with aboard(ashore(COVE)) as player:
        player.press(*keys_to(player, MINE), "f", "space")
        assert "Lift the flag to dig it." in player.text()
        assert view_of(player).visit.tide == 10
        player.press("left")
        assert "Lift the flag" not in player.text()


def test_flags_count_down_the_mines():
    with aboard(ashore(COVE)) as player:
        player.click_cell(MINE, RIGHT)
        assert "4 unflagged" in player.text()


def test_a_hint_shows_where_and_then_why():
    with aboard(ashore(COVE)) as player:
        player.click_text("t hint")
        assert "Only insights are left" in player.text()
        player.press("y")
        assert "Look at" in player.text()
        player.click_text("t hint")
        advice = explanation_of(view_of(player))
        assert advice.words in words(player)
        assert "coins 15" in player.text()
        (safe,) = player.board.view.grid.cells(advice.safe)
        assert "✓" in player.cell_text(safe)
        dig(player, safe)
        assert advice.words in words(player)


def test_a_hit_is_explained_without_moving_the_board():
    with aboard(ashore(COVE)) as player:
        place = player.place_of(MINE)
        dig(player, MINE)
        assert "You hit a mine at D1! Damage: −1 hull, −4 tide." in words(player)
        assert explanation_of(view_of(player)).words in words(player)
        assert player.place_of(MINE) == place


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_no_length_of_message_moves_the_board(size):
    with aboard(ashore(COVE), size=size) as player:
        place = player.place_of(MINE)
        for length in (50, 70, 90, 200):
            player.do(player.screen.coach, "word " * length)
            assert player.place_of(MINE) == place


def test_a_message_too_long_for_its_lines_is_read_a_page_at_a_time():
    with aboard(ashore(COVE)) as player:
        player.do(player.screen.coach, "First. " + "And so on. " * 60 + "Last.")
        assert "First." in player.text()
        assert "Last." not in player.text()
        player.click_text("reads on")
        assert "Last." in player.text()


def test_a_relic_lights_up_when_it_fires_and_shows_its_count():
    bell = """
        [relics.bell]
        name = "Bell"
        price = 5
        [[relics.bell.reactions]]
        on = "dig"
        every = 2
        limit = { times = 1 }
        do = [{ effect = "gain_coins" }]
    """
    with aboard(ashore(COVE, content=small_content(bell), relics=("bell",))) as player:
        dig(player, SAFE)
        assert "Bell 1/2" in words(player)
        assert not is_lit(player, "Bell")
        dig(player, (2, 4))
        assert "Bell spent" in words(player)
        assert is_lit(player, "Bell")
        assert "Bell: +1 coin." in player.text()


def test_a_tool_is_aimed_and_can_be_put_away_before_it_is_used():
    with aboard(ashore(COVE)) as player:
        player.press("1")
        assert "Aim Powder at a hidden cell." in player.text()
        player.press("escape")
        assert isinstance(player.screen, IslandScreen)
        player.click_text("Powder  ")
        player.click_cell((1, 4))
        assert "Powder at E2. 2 mines uncovered." in player.text()
        assert view_of(player).tools == {"powder": 0}
        player.press("1")
        assert "Powder has no charge left." in player.text()


def test_aiming_lights_the_footprint_and_nothing_else():
    with aboard(ashore(COVE), depth=Depth.NONE) as player:
        player.press(*keys_to(player, (1, 5)), "1")
        cells = player.board.view.grid.cells(player.board.view.grid.land)
        lit = {cell for cell in cells if ":" in player.cell_text(cell)}
        assert {(0, 4), (0, 6), (2, 4)} <= lit
        assert all(abs(row - 1) <= 1 and abs(column - 5) <= 1 for row, column in lit)


def test_sailing_states_its_terms_and_then_sums_up_the_pay():
    with aboard(ashore(COVE)) as player:
        dig(player, *TO_THE_CACHE)
        assert "x sails for 15 coins." in player.text()
        player.press("x")
        assert "Sailing pays 15 coins." in words(player)
        player.press("enter")
        assert "In all 15 coins" in words(player)
        player.press("enter")
        assert isinstance(player.screen, ChartScreen)


@pytest.mark.parametrize(
    ("terms", "warning"),
    [
        ({}, "It costs 3 hull."),
        ({"hull": 3}, "It costs 3 hull, which sinks the boat."),
        ({"boss": True}, "Turning from a boss ends the voyage."),
    ],
)
def test_sailing_before_the_goal_warns_and_stays_unless_told_otherwise(terms, warning):
    with aboard(ashore(COVE, **terms)) as player:
        player.press("x")
        assert warning in words(player)
        player.press("enter")
        assert view_of(player).actions == 0


def test_a_dig_that_would_sink_the_boat_asks_first_and_the_wreck_shows_the_mines():
    with aboard(visiting(ashore(COVE, tide=0, hull=1), storm_digs=3)) as player:
        assert "next dig: −1 hull" in player.text()
        player.click_cell((0, 7), RIGHT)
        dig(player, SAFE)
        player.press("enter")
        assert view_of(player).status is Status.SAILING
        player.press("space", "y")
        assert "The boat is lost." in player.text()
        assert "✱" in player.cell_text(MINE)
        assert "✗" in player.cell_text((0, 7))
        player.press("space")
        assert isinstance(player.screen, EndingScreen)
        player.click_text("The last island")
        assert "◉" in player.cell_text((1, 6))


def test_a_sweep_with_only_trivial_digs_left_offers_to_finish():
    with aboard(ashore("L... .... ...* ....", Goal.SWEEP)) as player:
        player.press("e")
        assert view_of(player).actions == 0
    with aboard(visiting(ashore("L... .... ...* ....", Goal.SWEEP), can_finish=True)) as player:
        assert "Only trivial digs are left." in player.text()
        player.press("e")
        assert view_of(player).visit.goal_met


def test_an_eased_island_says_so():
    with aboard(visiting(ashore(COVE), thinned=2, rule_dropped=True)) as player:
        assert "dealt with 2 mines fewer and without its rule" in words(player)


def test_only_what_is_new_to_the_profile_is_introduced():
    session = Session.unsaved(ashore(COVE))
    session.profile = replace(session.profile, met=("mines.urchin",))
    names = ("mines", "mine"), ("mines", "urchin"), ("mines", "keg"), ("rules", "fog")
    with playing(lambda: screen_for(session, [Met(Source(*name)) for name in names])) as player:
        assert "The lit clue is 3: 2 from the keg, 1 from the mine." in words(player)
        player.press("enter")
        assert "A new rule" in player.text()
        player.press("enter")
        assert not isinstance(player.screen, Notice)


def test_a_click_on_the_panel_inspects_what_is_there():
    with aboard(ashore(COVE)) as player:
        player.click_text("Keg ")
        assert "Any hit costs 1 hull and 4 tide." in words(player)
        player.press("escape")
        player.click_text("tide 10")
        assert "every 4th dig or fire costs 1 hull" in words(player)


def test_inspecting_a_clue_names_the_cells_from_which_each_kind_would_count():
    with aboard(ashore("L..* .... ..U.")) as player:
        player.press(*keys_to(player, (1, 2)), "i")
        assert "A mine at D1, D2, C3 or D3 would count here." in words(player)
        assert "An urchin at D2 or C3 would count here." in words(player)


def test_an_offer_that_was_put_off_returns_with_the_next_move():
    voyage = ashore(COVE)
    chests = tuple(replace(chest, relic=True) for chest in voyage.view.visit.chests)
    with aboard(visiting(voyage, chests=chests)) as player:
        dig(player, *TO_THE_CACHE[:-1])
        player.press("escape")
        assert isinstance(player.screen, IslandScreen)
        dig(player, CACHE)
        player.press("enter")
        view = view_of(player)
        assert (view.phase, len(view.relics), view.visit.goal_met) == (Phase.ISLAND, 1, False)


def test_a_sunk_voyage_opens_at_its_ending():
    with aboard(play(ashore(COVE, hull=1), do.Sail())[0]) as player:
        assert "The Sloop was lost at Wreckers' Bay." in player.text()
