"""What mods and the profile change on the title, and the themes that mods ship."""

import re
import shutil
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from roguesweeper.campaign.daily import daily_seed
from roguesweeper.packs.contrast import READABLE, contrast
from roguesweeper.packs.models.themes import INKS, PAPERS, Theme
from roguesweeper.storage.home import mods_folder
from roguesweeper.storage.mods import player_packs
from roguesweeper.storage.profiles import update_profile
from roguesweeper.storage.settings import load_settings
from roguesweeper.ui.app import Roguesweeper
from roguesweeper.ui.look.lettering import lettered
from roguesweeper.ui.look.mod_themes import palette_of
from roguesweeper.ui.look.themes import DARK
from roguesweeper.ui.settings.screen import SettingsScreen
from roguesweeper.ui.title.news import read_news
from roguesweeper.ui.title.screen import TitleScreen
from tests.modding import install
from tests.ui.driving import playing

EMBER = """
[themes.ember]
background = "#1a0d08"
surface = "#26140c"
panel = "#3a1f12"
text = "#ffe8d0"
"""


def test_the_title_takes_its_text_from_a_mod():
    install("ice", '[patch.title]\nname = "Floe [/x]"\nmotto = "cold, but fair"\nvoyage = "North."')
    with playing(TitleScreen) as player:
        player.wait_for(lambda: "cold, but fair" in player.text())
        player.press("down")
        assert all(words in player.text() for words in ("F L O E   [ / X ]", "Floe [/x]", "North."))


@pytest.mark.parametrize(
    ("seas", "words"),
    [('["murk", "deep"]', "Two seas, or one if"), ('["deep"]', "One sea. Never")],
)
def test_the_title_counts_the_seas(seas, words):
    assert read_news().voyage.startswith("Three seas")
    install("fewer", f"[patch.voyage]\nseas = {seas}")
    assert read_news().voyage.startswith(words)


def test_every_letter_of_the_logo_is_drawn_differently():
    letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 '!-"
    assert len({lettered(letter) for letter in letters}) == len(letters)
    assert {len(set(map(len, lettered(letter)))) for letter in letters} == {1}


def test_the_title_says_when_todays_voyage_is_done():
    run, seed = "0123456789abcdef", daily_seed(datetime.now(UTC).date())
    update_profile(lambda profile: replace(profile, dailies={seed: run}))
    assert not read_news().is_daily_done
    update_profile(lambda profile: replace(profile, paid=(run,)))
    with playing(TitleScreen) as player:
        player.press("down")
        player.wait_for(lambda: "✓ done" in player.text())
        assert "Today's is done" in player.text()


def test_a_mods_theme_is_listed_and_kept_and_the_game_starts_without_it():
    install("ember", EMBER)
    with playing(SettingsScreen) as player:
        player.press("left")
        assert (player.app.settings.theme, player.app.look.palette.text) == ("ember", "#ffe8d0")
    assert Roguesweeper(TitleScreen).look.palette.background == "#1a0d08"
    shutil.rmtree(mods_folder())
    assert "If a mod had it" in load_settings()[1][0]
    with playing(TitleScreen) as player:
        assert player.app.look.palette == DARK


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (EMBER + 'gold = "#553311"', "gold cannot be read on background"),
        (EMBER.replace("ember", "dark"), "the game has a theme called dark"),
    ],
)
def test_a_faulty_theme_is_refused_with_its_cause(text, message):
    install("ember", text)
    assert message in player_packs().notices[0].lower()


@pytest.mark.parametrize(("paper", "text"), [("#555555", "#ffffff"), ("#c9a0a0", "#000000")])
def test_what_a_theme_leaves_out_is_shaded_until_it_reads(paper, text):
    colours = vars(palette_of(Theme(**dict.fromkeys((*PAPERS, "ground"), paper), text=text)))
    inks = [*(colours[ink] for ink in INKS), *colours["digits"]]
    assert min(contrast(ink, paper) for ink in inks) >= READABLE


def test_the_examples_of_the_manual_make_a_working_mod():
    page = (Path(__file__).parents[2] / "docs" / "modding-story.md").read_text("utf-8")
    install("ducks", "\n".join(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)))
    packs = player_packs()
    assert (packs.notices, packs.content.foes["raider"].sprite) == ((), "duck")
    assert read_news().logo == ("Duck Run", "mind the mines")
