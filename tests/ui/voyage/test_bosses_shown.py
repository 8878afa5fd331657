"""Each boss's rules fit the smallest window whole."""

from dataclasses import replace

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.trial import charted, find_subject, trial
from roguesweeper.campaign.voyage import apply
from roguesweeper.packs.library import base_content
from roguesweeper.ui.island import foe_words
from roguesweeper.ui.island.topics import rule_in_force
from roguesweeper.ui.kit.dialogs import Notice
from roguesweeper.ui.run.foe_narration import the_foe
from roguesweeper.ui.widgets.text import Page
from tests.ui.voyage.sailing import aboard, view_of, words
from tests.voyages import changed

CONTENT = base_content()


@pytest.mark.parametrize("boss", CONTENT.bosses)
def test_a_boss_s_cards_and_panel_hold_its_rules_whole(boss):
    at_sea = charted(CONTENT, [find_subject(CONTENT, f"boss:{boss}")], "fit")
    at_sea = changed(at_sea, record=replace(at_sea.view.record, met=("foes.raider",)))
    with aboard(*apply(at_sea, do.Travel(0))) as player:
        view = view_of(player)
        for foe in CONTENT.bosses[boss].foes:
            assert CONTENT.foes[foe].describe(CONTENT) in words(player)
        assert not player.screen.query_one(Page).max_scroll_y, player.text()
        while isinstance(player.screen, Notice):
            # A rule's worked example may end in fine print that has to be scrolled to.
            scrolls = player.screen.query_one(Page).max_scroll_y > 0
            assert ("read on" in player.lines()[-1]) == scrolls
            assert not scrolls or "A new rule" in player.text()
            player.press("space")
        left = player.screen.query_one("#panel").region.x
        panel = " ".join(" ".join(line[left:] for line in player.lines()).split())
        assert "and more" not in panel
        if rule := rule_in_force(view):
            assert CONTENT.rules[rule].describe(CONTENT) in panel
        for foe in view.visit.fleet.foes:
            if foe.is_on_board and CONTENT.foes[foe.kind.id].acts:
                assert foe_words.next_act_words(view, foe) in panel


def test_a_boss_s_name_takes_no_article():
    view = trial(CONTENT, [find_subject(CONTENT, "boss:hermit_king")], "fit").view
    assert the_foe(view, view.visit.fleet.foes[0]) == "The Hermit King"
