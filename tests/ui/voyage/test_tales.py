"""The story on the screen: setting out, what foes say, and the ending."""

from dataclasses import replace

import pytest

from roguesweeper.campaign.record import Record, Waypoint
from roguesweeper.campaign.state import Status
from roguesweeper.campaign.turn_events import Ended, FoeHit, FoeSunk
from roguesweeper.campaign.voyage import start
from roguesweeper.foes.fleet import Blow, Foe
from roguesweeper.packs.library import base_content
from roguesweeper.solver.grading.grades import InsightPattern
from roguesweeper.storage.profiles import update_profile
from roguesweeper.ui.run.foe_narration import cries
from roguesweeper.ui.voyage.chart.screen import ChartScreen
from roguesweeper.ui.voyage.ending import EndingScreen
from roguesweeper.ui.voyage.new_voyage import NewVoyageScreen
from tests.ui.driving import playing
from tests.ui.voyage.sailing import aboard, dig, words
from tests.voyages import ashore, changed, small_content

CONTENT = base_content()


def ended(status):
    record = Record(trail=(Waypoint(0, 0, 1, 0),), patterns=dict.fromkeys(InsightPattern, 11))
    deeds = ("robbed Crake", "shot the albatross")
    return changed(start(CONTENT, "gull"), status=status, path=(0,), record=record, deeds=deeds)


def test_the_reason_to_sail_is_a_scene_only_until_a_voyage_is_finished():
    with playing(NewVoyageScreen) as player:
        player.press("enter")
        assert "The war ended forty years ago" in words(player)
        player.press("escape")
        assert isinstance(player.screen, ChartScreen)
    update_profile(lambda profile: replace(profile, voyages=1))
    with playing(NewVoyageScreen) as player:
        player.press("enter")
        assert isinstance(player.screen, ChartScreen)


@pytest.mark.parametrize("status", [Status.WON, Status.SUNK])
def test_an_ending_is_told_whole_and_one_key_leads_on(status):
    with aboard(ended(status), [Ended(status)]) as player:
        assert all(part in words(player) for part in ("spoons", "1 hull", "about the bird."))
        player.press("enter")
        assert isinstance(player.screen, EndingScreen)


def test_a_wreck_on_an_island_leads_to_its_scene():
    told = small_content().model_copy(update={"story": CONTENT.story})
    with aboard(ashore("L..* ...* *..X", content=told, hull=1)) as player:
        dig(player, (0, 3))
        player.press("space")
        assert "goes down at" in words(player)


def test_a_past_ending_shares_every_pattern_and_offers_its_epilogue():
    with aboard(ended(Status.WON)) as player:
        assert (player.text().count("×11"), "…" in player.text()) == (len(InsightPattern), False)
        player.click_text("The epilogue")
        assert "Last Light" in words(player)


def test_a_boss_speaks_on_falling_to_half_its_pips_and_on_sinking():
    view, says = start(CONTENT, "gull").view, CONTENT.foes["old_claw"].says
    whole = Foe.setting_out(0, replace(CONTENT.foe_kind("old_claw"), pips=4), ((0, 0),), 0)
    hits = [FoeHit(Blow(0, replace(whole, pips=pips), 1)) for pips in (4, 3, 2)]
    assert [cries(view, [hit]).plain for hit in hits] == ["", f'"{says.wounded}"', ""]
    sinking = FoeSunk(Blow(0, replace(whole, pips=1), 1), 0)
    assert cries(view, [*hits, sinking]).plain == f'"{says.sunk}"'


def test_every_boss_has_its_three_lines():
    for boss in CONTENT.bosses.values():
        assert all(all(dict(CONTENT.foes[foe].says).values()) for foe in boss.foes), boss.name
        assert boss.foes
