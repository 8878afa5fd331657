import re
from dataclasses import replace

import pytest

from roguesweeper.storage.profiles import update_profile
from roguesweeper.ui.home_port.logbook import LogbookScreen
from roguesweeper.ui.title.screen import TitleScreen
from tests.fighting import FOES
from tests.saved_runs import use_small_pack
from tests.ui.driving import playing
from tests.ui.home_port.visitor import SIZES, veteran
from tests.ui.snapshots import assert_snapshot
from tests.voyages import small_content


def reading(size="snug"):
    return playing(lambda: LogbookScreen(small_content(), veteran()), SIZES[size])


@pytest.mark.parametrize("size", SIZES)
def test_a_past_voyage_with_its_chart(size, snapshot):
    with reading(size) as player:
        assert_snapshot(player, snapshot)


def test_the_statistics(snapshot):
    with reading() as player:
        player.click_text("Statistics")
        assert "2 voyages, 1 won (50%), 19 pearls." in player.text()
        assert_snapshot(player, snapshot)


def test_only_what_was_met_is_told():
    with reading() as player:
        player.press("right", "right", "down")
        assert "Mines 3/5" in player.text()
        assert "Keg" in player.text()
        assert "Siren" not in player.text()
        player.press("pagedown")
        assert "You have not met this mine yet." in player.text()


def test_foes_that_were_met_have_cards_and_chains_are_among_the_statistics():
    totals = {"fires": 9, "mines_fired": 20, "foes_sunk": 7}
    profile = replace(veteran(), met=("foes.raider",), totals=totals, best_chain=6, best_score=1)
    with playing(lambda: LogbookScreen(small_content(FOES), profile)) as player:
        player.click_text("Statistics")
        assert re.search(r"Best chain 6.*Foes sunk +7", player.text(), re.DOTALL)
        player.click(player.lines()[0].index("Foes"), 0)
        assert "Foes 1/2" in player.text()
        assert ("a foe" in player.text(), "Boarder" in player.text()) == (True, False)


def test_a_new_logbook_opens_on_every_tab(monkeypatch):
    use_small_pack(monkeypatch, "ui.home_port.logbook")
    with playing(TitleScreen) as player:
        player.click_text("Logbook")
        for shown in ("still blank", "0 voyages", "not yet met", "not yet met"):
            player.press("enter")
            assert shown in player.text()
            player.press("right")


def test_a_past_voyage_is_copied_and_its_seed_sailed_again(monkeypatch):
    use_small_pack(monkeypatch, "session", "ui.voyage.new_voyage")
    update_profile(lambda _: veteran())
    with reading() as player:
        player.press("enter", "enter")
        assert player.app.clipboard.endswith("Seed: [/x] salt")
        player.click_text("Sail this seed again")
        player.click_text("Set sail")
        assert player.screen.session.view.seed == "[/x] salt"
