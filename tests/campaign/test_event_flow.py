import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.chart import draw_charts
from roguesweeper.campaign.sea_events import obstacle
from roguesweeper.campaign.state import Phase, Stop
from roguesweeper.campaign.voyage import start
from roguesweeper.packs.models.places import StopKind
from tests.saving import reloaded
from tests.voyages import changed, play, small_content

SEQUEL = """
[events.thanks]
name = "Thanks"
seas = ["shallows"]
once = true
if = [{ check = "remembered", deed = "fed the gull" }]
text = "It is back."
choices = [{ label = "Wave" }]
"""
GULL = """
[events.gull]
name = "Gull"
once = true
text = "It stares."
choices = [
    { label = "Look away" },
    { label = "Go closer", next = "close", outcome = "It shuffles." },
    { label = "Grab", gamble = { percent = 99, next = "close" } },
]

[events.gull.pages.close]
text = "It is hungry."
choices = [
    { label = "Feed it", do = [{ effect = "remember", deed = "fed the gull" }] },
    { label = "Shoo", if = [{ check = "not", of = [{ check = "aboard", tool = "powder" }] }] },
]
"""
FEED = (do.Choose(1), do.Choose(0))


def at_gull(*later):
    steps = [(Stop(StopKind.EVENT, event, (0,)),) for event in ("gull", *later)]
    charts = ((*steps, (Stop(StopKind.BOSS, "old_claw"),)),)
    return play(start(small_content(GULL + SEQUEL), "s", charts=charts), do.Travel(0))[0]


def events_ahead(voyage):
    return [step[0].entry for step in voyage.view.chart[len(voyage.view.path) : -1]]


@pytest.mark.parametrize("choice", [1, 2])
def test_a_choice_or_a_won_gamble_turns_the_page_and_the_page_is_saved(choice):
    voyage, _ = play(at_gull(), do.Choose(choice))
    assert (voyage.view.phase, voyage.view.scene.text) == (Phase.EVENT, "It is hungry.")
    assert reloaded(voyage) == voyage
    view = play(voyage, do.Choose(0))[0].view
    assert (view.phase, view.page, len(view.record.trail)) == (Phase.CHART, None, 1)


def test_a_choice_says_what_closes_it_and_that_more_follows():
    view = play(at_gull(), do.Choose(1))[0].view
    content, shoo = view.content, view.scene.choices[1]
    assert obstacle(view, shoo) == "Its condition is not met."
    assert shoo.describe(content) == "Not if you have Powder aboard."
    grab = content.events["gull"].choices[2]
    assert grab.describe(content) == "99%: the story goes on. 1%: nothing."


def test_a_remembered_deed_puts_its_sequel_on_the_chart_once():
    voyage = at_gull("drifting_crate", "drifting_crate")
    assert events_ahead(play(voyage, do.Choose(0))[0]) == ["drifting_crate"] * 2
    fed, _ = play(voyage, *FEED)
    assert events_ahead(fed) == ["thanks", "drifting_crate"]
    assert reloaded(fed) == fed
    there, _ = play(fed, do.Travel(0))
    assert there.view.event == "thanks"
    assert events_ahead(play(there, do.Choose(0))[0]) == ["drifting_crate"]


def test_another_event_stands_in_for_one_that_comes_only_once():
    assert events_ahead(play(at_gull("gull"), do.Choose(0))[0]) == ["drifting_crate"]


def test_a_sequel_changes_neither_the_chart_that_a_seed_draws_nor_its_islands():
    content = small_content(SEQUEL)
    for seed in "abcdef":
        assert draw_charts(content, seed) == draw_charts(small_content(), seed)
        plain = start(content, seed)
        kind = changed(plain, deeds=("fed the gull",))
        assert play(kind, do.Travel(0))[0].board == play(plain, do.Travel(0))[0].board


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Look away"', '"Look away", next = "far"', "far is not one of this event's pages"),
        ('"Feed it"', '"Feed it", next = "close"', "close leads back to itself"),
        (', next = "close"', "", "close is a page that no `next` leads to"),
    ],
)
def test_an_event_must_come_to_an_end(old, new, message):
    with pytest.raises(ValueError, match=message):
        small_content(GULL.replace(old, new))
