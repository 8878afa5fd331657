import pytest

from roguesweeper.campaign.state import Phase
from roguesweeper.campaign.trial import find_subject, trial
from roguesweeper.engine.errors import BadInput
from roguesweeper.generator.proof import Proof
from roguesweeper.packs.library import base_content
from roguesweeper.packs.reading.changes import Key
from tests.voyages import small_content


def begun(text, extra=""):
    content = small_content(extra)
    return trial(content, [find_subject(content, word) for word in text.split()], "seed")


def landed(text, extra=""):
    voyage = begun(text, extra)
    assert Proof(voyage.board, 3).finish()
    return voyage.view


@pytest.mark.parametrize("mine", ["keg", "siren", "mine"])
def test_a_mine_is_on_the_board_even_if_no_sea_has_it(mine):
    stocks = landed(f"mine:{mine}").board.setup.stocks
    assert [stock.count > 0 for stock in stocks if stock.kind.id == mine] == [True]


def test_a_rule_an_island_and_a_boss_are_landed_on():
    assert landed("fog").stop.rule == "fog"
    assert landed("islands:sandbar").stop.entry == "sandbar"
    assert landed("old_claw").at_boss


def test_gear_is_aboard_on_an_island_with_a_tide():
    view = landed("grapnel")
    assert (view.tools, view.visit.has_tide) == ({"grapnel": 1, "powder": 1}, True)
    assert landed("cork_keel").relics == ("cork_keel",)
    assert landed("ship:cutter").hull == 6


def test_a_relic_that_makes_offers_at_sea_still_lands():
    gift = """[relics.gift]
        name = "Gift"
        price = 1
        reactions = [{ on = "sea", do = [{ effect = "offer_tool" }] }]"""
    assert landed("gift", gift).phase is Phase.ISLAND


def test_several_things_are_tried_at_once():
    view = landed("keg fog holystone cork_keel siren the_neck ship:cutter bosun grapnel")
    assert (view.stop.entry, view.stop.mines, view.stop.rule) == (
        "the_neck",
        ("keg", "siren"),
        "fog",
    )
    assert (view.relics[:2], view.ship, view.rank) == (("holystone", "cork_keel"), "cutter", 1)
    assert "grapnel" in view.tools


def test_a_rank_goes_by_its_level_too_and_an_event_comes_first():
    view = begun("keg rank:1 drifting_crate").view
    assert (view.rank, view.event, view.coins) == (1, "drifting_crate", 100)
    assert view.chart[1][0].mines == ("keg",)


def test_an_id_that_two_types_have_needs_its_type():
    event = '[events.keg]\nname = "Keg"\ntext = ""\nchoices = [{ label = "Go" }]'
    with pytest.raises(BadInput, match="write mine:keg or event:keg"):
        begun("keg", event)
    assert (begun("mine:keg", event).view.event, begun("event:keg", event).view.event) == (
        None,
        "keg",
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("sandbar old_claw", "only one island or boss"),
        ("sloop cutter", "only one ship"),
        ("keg siren urchin squid", "holds 3 special mines"),
        ("grapnel powder rope oar", "room for 3 tools"),
    ],
)
def test_things_that_do_not_fit_together_are_refused(text, cause):
    extra = """[mines.squid]
        name = "Squid"
        symbol = "Q"
        [tools.rope]
        name = "Rope"
        price = 1
        do = [{ effect = "moor" }]
        [tools.oar]
        name = "Oar"
        price = 1
        do = [{ effect = "moor" }]"""
    with pytest.raises(BadInput, match=cause):
        begun(text, extra)


def test_a_sea_is_tried_on_one_of_its_islands():
    sea = '[seas.far]\nname = "Far"\nsteps = [["island"]]\n'
    view = landed("sea:far", sea + '[islands.rock]\nname = "Rock"\ngoal = "hunt"\nseas = ["far"]')
    assert (view.content.voyage.seas, view.stop.entry) == (("far",), "rock")


STAGED = """
[bosses.hydra]
name = "Hydra"
seas = ["shallows"]
goal = "crossing"
stages = [
    { name = "Second Head", goal = "hunt", width = 9, height = 8, mines = ["keg"] },
    { name = "Third Head", goal = "salvage" },
]
"""


def test_a_boss_is_tried_from_a_later_stage():
    view = trial(small_content(STAGED), [Key("bosses", "hydra")], "seed", stage=2).view
    assert (view.visit.goal, view.stop.mines, view.board.grid.width) == ("hunt", ("keg",), 9)
    assert [it.template(view.content).goal for it in view.stop.stages(view.content)[1:]] == [
        "salvage"
    ]


@pytest.mark.parametrize(
    ("subject", "stage", "cause"),
    [
        (Key("bosses", "hydra"), 4, "no stage 4; hydra has 3"),
        (Key("bosses", "hydra"), 0, "no stage 0"),
        (Key("mines", "keg"), 2, "only a boss has stages"),
    ],
)
def test_a_stage_that_is_not_there_is_refused(subject, stage, cause):
    with pytest.raises(BadInput, match=cause):
        trial(small_content(STAGED), [subject], "seed", stage)


def test_no_event_that_falls_due_takes_the_place_of_the_one_that_is_tried():
    content = base_content()
    assert any(event.conditions for event in content.events.values())
    for seed in "abc":
        assert (
            trial(content, [find_subject(content, "event:castaway")], seed).view.event == "castaway"
        )
