from functools import cache

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.state import Stop
from roguesweeper.campaign.voyage import apply, start
from roguesweeper.engine.actions import Dig
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.terms import Goal
from roguesweeper.ui.cards import mine_card, rule_card
from roguesweeper.ui.look.themes import Depth, Look
from roguesweeper.ui.voyage.new_voyage import NewVoyageScreen
from tests.saved_runs import use_small_pack, voyage_in
from tests.ui.driving import playing
from tests.ui.snapshots import assert_snapshot
from tests.ui.voyage.sailing import aboard
from tests.voyages import ashore, at_stop, changed, play, small_content

SIZES = {"80x24": (80, 24), "120x40": (120, 40)}
RACK = {
    "relics": ("tide_glass", "last_light", "slow_match", "work_song", "cork_keel"),
    "tools": {"powder": 1, "sextant": 1, "grapnel": 0},
}
BOSS = """
    ~~~.....*....X...~~~
    ~~..*......K...*..~~
    ~......U..*.......*~
    ..*..*......*..$....
    ....K....*......U...
    .*.....*....*.....*.
    ...$.......K...*....
    *....*..U........X..
    ..*.......*..*......
    .....*..........*..*
    ........*..K........
    ~..........*..*.$..~
    ~~....L......*....~~
    ~~~........*...X.~~~
"""
MARKUP = "[/x]"
TEXTS = {"name", "flavour", "text", "label", "outcome", "won", "lost", "ports", "builds", "art"}


@cache
def scene(name):
    return ashore(BOSS, tide=40, boss=True, **RACK) if name == "boss" else voyage_in(name)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", ["chart", "boss", "port", "event", "offer", "won", "sunk"])
def test_each_screen_looks_as_it_did(name, size, snapshot):
    with aboard(scene(name), size=SIZES[size]) as player:
        assert_snapshot(player, snapshot)


@pytest.mark.parametrize("key", ["g", "i", "v", "x"])
def test_each_box_over_an_island_looks_as_it_did(key, snapshot):
    with aboard(scene("boss")) as player:
        player.press(key)
        assert_snapshot(player, snapshot)


def test_a_new_voyage_looks_as_it_did(monkeypatch, snapshot):
    use_small_pack(monkeypatch, "ui.voyage.new_voyage")
    with playing(NewVoyageScreen) as player:
        assert_snapshot(player, snapshot)


def test_the_chart_needs_neither_colour_nor_unicode(snapshot):
    with aboard(scene("chart"), depth=Depth.NONE, ascii=True) as player:
        assert player.text().isascii()
        assert_snapshot(player, snapshot)


@pytest.mark.parametrize("key", ["g", "i", "v", "x", "?"])
def test_no_box_hides_the_hull_or_the_coins(key):
    with aboard(scene("boss")) as player:
        player.press(key)
        assert "hull 8/8" in player.lines()[0]
        assert "coins 15" in player.lines()[0]


def test_a_boss_and_a_full_rack_fit_80x24_together():
    with aboard(scene("boss")) as player:
        assert (len(player.board.geometry.columns), len(player.board.geometry.rows)) == (20, 14)
        for name in ("Keg", "Urchin", "Twist", "Tide Glass", "Cork Keel", "Grapnel", "tide 40"):
            assert name in player.text()


@pytest.mark.parametrize("name", ["chart", "boss", "port", "event", "won"])
def test_each_screen_recovers_from_any_window(name):
    with aboard(scene(name)) as player:
        before = player.text()
        for size in ((1, 1), (80, 22), (150, 34), (80, 24)):
            player.resize(*size)
            player.text()
        assert player.text() == before


def test_every_part_of_a_rule_and_any_area_has_a_worked_picture():
    content = small_content("""
        [rules.all]
        name = "All"
        parts = [
            { part = "blur", shows = "mirage" },
            { part = "boost", factor = 3 },
            { part = "totals" },
            { part = "reshape", area = [".x.", "xox", ".x."] },
        ]
        [mines.far]
        name = "Far"
        symbol = "R"
        weight = -2
        area = ["x..o"]
    """)
    rule = rule_card(content, "all", Look()).plain
    assert "counts 3, so the lit clue is 5." in rule
    assert "The same mines now make the lit clue 1." in rule
    assert "=1" in rule
    assert "The lit clue is -1: -2 from the far" in mine_card(content, "far", Look()).plain


def marked_up(value, key=""):
    if isinstance(value, dict):
        return {name: marked_up(each, name) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [marked_up(each, key) for each in value] or [MARKUP] * (key in TEXTS)
    return f"{MARKUP}[b]漢" if key in TEXTS else value


@cache
def marked_up_voyages():
    content = Content.model_validate(
        marked_up(small_content().model_dump(mode="json", exclude={"story"}))
    )
    island = ashore("L..* ...K .U$X", content=content, **RACK)
    boss = Stop(StopKind.BOSS, "old_claw", mines=("keg",), rule="fog")
    offer = (Item("relics", "holystone"),)
    return {
        "chart": (start(content, MARKUP), ()),
        "landing": apply(start(content, "test", charts=(((boss,),),)), do.Travel(0)),
        "hit": play(island, Dig((1, 3))),
        "port": (at_stop(Stop(StopKind.PORT, MARKUP), content, coins=500, **RACK), ()),
        "event": (at_stop(Stop(StopKind.EVENT, "drifting_crate"), content), ()),
        "offer": (changed(island, offers=(offer,)), ()),
        "ending": play(ashore("L.* ...", Goal.SWEEP, content=content, hull=1), do.Sail()),
    }


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("chart", "right right end i down down escape v down"),
        ("landing", "enter enter enter g escape"),
        ("hit", "1 escape x y enter"),
        ("hit", "v pageup escape i " + "down " * 9),
        ("port", "i escape enter pageup enter pagedown up enter"),
        ("event", "enter enter"),
        ("offer", "enter pageup enter"),
        ("ending", "enter down down down"),
    ],
)
def test_markup_in_any_text_of_the_content_is_shown_as_written(name, keys, monkeypatch):
    voyage, events = marked_up_voyages()[name]
    use_small_pack(monkeypatch, "ui.voyage.new_voyage", content=voyage.view.content)
    with aboard(voyage, events, size=(110, 34)) as player:
        for key in keys.split():
            assert MARKUP in player.text()
            player.press(key)
