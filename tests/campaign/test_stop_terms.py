"""The chart states an island's terms before the boat is there, whatever its modifiers ask."""

from dataclasses import replace

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.stop_terms import terms_of
from roguesweeper.campaign.voyage import apply, start
from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.vocabulary.stats import Stat
from tests.voyages import changed, small_content


def test_a_bosss_shortfall_is_told_from_afar():
    view = replace(start(base_content(), "gull", rank=3).view, sea=1)
    assert terms_of(view, 0, 0).shortfall == 4
    assert terms_of(view, len(view.chart) - 1, 0).shortfall == 8


def test_the_terms_are_those_that_the_island_then_has():
    voyage = changed(start(base_content(), "gull", rank=12), relics=("dead_albatross",), sea=1)
    terms, there = terms_of(voyage.view, 0, 0), apply(voyage, do.Travel(0))[0].view
    assert (terms.tide, terms.shortfall) == (there.visit.tide, value(there, Stat.SHORTFALL_HULL))


def test_every_stop_of_the_base_pack_has_terms_with_every_relic_aboard():
    content = base_content()
    first = start(content, "gull", rank=content.top_rank).view
    for sea in range(len(content.voyage.seas)):
        view = replace(first, sea=sea, relics=tuple(content.relics))
        for step, stops in enumerate(view.chart):
            for lane, stop in enumerate(stops):
                if stop.kind in (StopKind.ISLAND, StopKind.BOSS):
                    assert terms_of(view, step, lane).shortfall >= 4


@pytest.mark.parametrize(
    ("condition", "more"),
    [
        ('check = "island", is = "ordinary"', 3),
        ('check = "island", is = "boss"', 0),
        ('check = "island", is = "after_goal"', 3),
        ('check = "island", is = "ruled"', 0),
        ('check = "number", of = "hits", at_most = 0', 3),
        ('check = "number", of = "open_percent", at_least = 1', 0),
        ('check = "number", of = "insights", at_least = 1', 0),
        ('check = "number", of = "chests_left", at_most = 9', 3),
    ],
)
def test_a_modifier_may_ask_about_the_island(condition, more):
    content = small_content(f"""[relics.charm]
    name = "Charm"
    price = 1
    modifiers = [{{ stat = "shortfall_hull", add = 3, if = [{{ {condition} }}] }}]""")
    view = replace(start(content, "gull").view, relics=("charm",))
    assert terms_of(view, 0, 0).shortfall == 4 + more
