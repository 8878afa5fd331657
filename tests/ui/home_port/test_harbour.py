from dataclasses import replace

import pytest

from roguesweeper.storage.home import profile_path
from roguesweeper.storage.profiles import load_profile, update_profile
from roguesweeper.ui.home_port.harbour import HarbourScreen
from roguesweeper.ui.title.screen import TitleScreen
from tests.saved_runs import refusing_disk, tear, use_small_pack
from tests.ui.driving import playing
from tests.ui.home_port.visitor import SIZES, veteran
from tests.ui.snapshots import assert_snapshot
from tests.voyages import small_content


def at_harbour(pearls, size="snug"):
    profile = update_profile(lambda _: veteran(pearls))
    return playing(lambda: HarbourScreen(small_content(), profile), SIZES[size])


@pytest.mark.parametrize("size", SIZES)
def test_the_harbour_screen(size, snapshot):
    with at_harbour(11, size) as player:
        player.press("down")
        assert_snapshot(player, snapshot)


def test_a_ship_is_bought_by_keys_once():
    with at_harbour(30) as player:
        player.press("down", "enter", "y", "enter", "y")
        assert "Ships 2/2" in player.text()
        assert "18 pearls" in player.text()
    assert (load_profile().pearls, load_profile().unlocked) == (18, ("ships.cutter",))


def test_a_relic_is_bought_by_mouse():
    with at_harbour(10) as player:
        player.click_text("Relics 0/1")
        player.click_text("▸ ◊ Cork Keel")
        player.click_text("Buy   ")
        assert "In the pool." in player.text()
    assert load_profile().unlocked == ("relics.cork_keel",)


def test_too_few_pearls_buy_nothing_and_ranks_are_not_for_sale():
    with at_harbour(11) as player:
        player.press("down", "enter")
        assert "You need 1 more." in player.text()
        player.press("left", "down", "enter", "y")
        assert "Rank 1, Bosun" in player.text()
    assert load_profile() == veteran(11)


def test_pearls_spent_by_another_game_cannot_be_spent_again():
    with at_harbour(12) as player:
        update_profile(lambda profile: replace(profile, pearls=2))
        player.press("down", "enter", "y")
        assert "That costs 12 pearls, and you have 2." in player.text()


def test_a_purchase_that_cannot_be_saved_is_not_made():
    with at_harbour(12) as player, refusing_disk():
        player.press("down", "enter", "y")
        assert "No space left" in player.text()
    assert load_profile() == veteran(12)


def test_a_torn_profile_is_restored_on_the_way_to_the_harbour(monkeypatch):
    use_small_pack(monkeypatch, "ui.home_port.harbour")
    update_profile(lambda _: veteran(11))
    tear(profile_path())
    with playing(TitleScreen) as player:
        player.click_text("Harbour")
        player.click_text("Restore the backup   ")
        assert "11 pearls" in player.text()
        player.press("escape")
        assert isinstance(player.screen, TitleScreen)


def test_a_long_list_of_relics_is_grouped_by_tag_and_crossed_by_groups():
    tags = ("Diver", "Fiddler", "Scholar")
    relics = (
        f'[relics.r{n}]\nname = "Relic {n}"\nprice = 40\npearls = 1\ntags = ["{tags[n % 3]}"]'
        for n in range(120)
    )
    content = small_content("\n".join(relics))
    with playing(lambda: HarbourScreen(content, veteran())) as player:
        player.press("right")
        assert "Diver (40)" in player.text()
        assert player.screen.picked == "r0"
        player.press("pagedown")
        assert player.screen.picked == "r1"
        player.press("down", "pageup", "pageup")
        assert player.screen.picked == "r0"
