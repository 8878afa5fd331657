"""Which passages a voyage is told, and what goes in their blanks."""

from dataclasses import replace

import pytest

from roguesweeper.campaign import story
from roguesweeper.campaign.actions import Choose, Travel
from roguesweeper.campaign.mode import Mode
from roguesweeper.campaign.record import Record, Total, Waypoint
from roguesweeper.campaign.score import IslandResult
from roguesweeper.campaign.state import Status, Stop
from roguesweeper.campaign.voyage import start
from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.models.story import Story
from roguesweeper.storage.mods import player_packs
from tests.modding import install
from tests.voyages import changed, play

CONTENT = base_content()
VIEW = start(CONTENT, "gull").view


def island(name, score=0, quota=0, chain=0):
    return IslandResult(0, name, False, True, score, quota, 0, 0, 0, 0, best_chain=chain)


def texts(told):
    return [it.text for it in told]


def epilogue(*passages, **changes):
    content = CONTENT.model_copy(update={"story": Story(epilogue=passages)})
    return texts(story.epilogue(replace(VIEW, content=content, **changes)))


def test_the_blanks_are_filled_from_what_the_voyage_did():
    record = Record(
        islands=(island("Hook", 90, 50, 6), island("Neck", 53, 50, 2), island("Spit", 9, 50)),
        trail=(Waypoint(0, 0, 4, 0), Waypoint(0, 1, 2, 0), Waypoint(0, 0, 0, 0)),
        totals={Total.FOES_SUNK: 1},
        triggered={"conch": 1, "primer": 5},
    )
    words = "{ship}|{seas}|{chain} {chain_place}|{margin} {margin_place}|{sunk}|{relic}"
    words += "|{hull} {hull_place}"
    second_stop = VIEW.chart[1][1].template(CONTENT).name
    assert epilogue({"say": [words]}, record=record) == [
        f"Sloop|three seas|6 Hook|3 Neck|1 foe|{CONTENT.relics['primer'].name}|2 {second_stop}"
    ]


def test_hull_gained_later_makes_no_close_call_of_an_early_scratch():
    record = Record(trail=(Waypoint(0, 0, 7, 0),))
    assert epilogue({"say": ["down to {hull}"]}, record=record, extra_hull=7) == []


def test_of_one_topic_the_last_passage_that_fits_is_told():
    passages = (
        {"say": ["plain"]},
        {"say": ["other"], "topic": "other"},
        {"say": ["kind"], "if": [{"check": "remembered", "deed": "fed it"}]},
        {"say": ["a chain of {chain}"]},
        {"say": ["later"], "sea": 2},
    )
    assert epilogue(*passages) == ["plain", "other"]
    assert epilogue(*passages, deeds=("fed it",)) == ["kind", "other"]
    assert epilogue(*passages, deeds=("fed it",), sea=1) == ["later", "other"]


def test_a_name_that_looks_like_a_blank_stays_as_it_is():
    record = Record(islands=(island("{ship} {0}", chain=2),))
    assert epilogue({"say": ["{chain_place} {"]}, record=record) == ["{ship} {0} {"]


@pytest.mark.parametrize(
    ("status", "mode", "words"),
    [
        (Status.WON, Mode(), "keeper of the Last Light"),
        (Status.WON, Mode(short=True), "mail boat"),
        (Status.SUNK, Mode(), "The Sloop goes down at The Shallows."),
        (Status.SUNK, Mode(open_sea=True), "The letter was delivered"),
    ],
)
def test_each_way_of_ending_has_its_scene(status, mode, words):
    assert words in story.ending(replace(VIEW, status=status, mode=mode))[0].text


@pytest.mark.parametrize("sea", range(3))
def test_the_rival_speaks_once_on_every_route_of_a_sea(sea):
    chart = VIEW.charts[sea]
    assert all(stop.kind is StopKind.PORT for stop in chart[-2])
    there = replace(VIEW, sea=sea, altered_chart=None)
    at = [replace(there, path=(0,) * step) for step in range(1, len(chart))]
    assert [len(story.port_talk(view)) for view in at] == [0] * (len(at) - 1) + [1]


def test_every_line_in_port_fits_the_narrowest_screen():
    ways = (way for passage in CONTENT.story.port for way in passage.say)
    assert [way for way in ways if len(way.format(sunk="12 foes", chain=12)) > 78] == []


@pytest.mark.parametrize(("choice", "next_meeting"), enumerate(["repays", "ambush", "cards"]))
def test_the_rival_remembers_the_first_meeting(choice, next_meeting):
    chart = ((Stop(StopKind.EVENT, "castaway", (0,)),),) * 3
    voyage, _ = play(start(CONTENT, "gull", charts=(chart, chart)), Travel(0), Choose(choice))
    assert voyage.view.events_met == ("crake_aground",)
    voyage, _ = play(changed(voyage, sea=1, path=(), altered_chart=None), Travel(0), Choose(0))
    assert voyage.view.chart[1][0].entry == f"crake_{next_meeting}"


def test_a_mod_replaces_the_story_and_is_told_of_a_misspelt_blank():
    install("tale", '[[replace.story.opening]]\nsay = ["Take the {shp}."]\n')
    assert 'there is no blank {shp}. did you mean "ship"' in player_packs().notices[0].lower()
    install("tale", '[[replace.story.opening]]\nsay = ["Take the {ship}."]\n')
    view = start(player_packs().content, "gull").view
    assert (texts(story.opening(view)), story.epilogue(view)) == (["Take the Sloop."], [])
