import pytest

from roguesweeper.campaign.state import Phase
from roguesweeper.campaign.trial import find_subject, trial
from roguesweeper.generator.proof import is_guess_free
from tests.voyages import small_content


def landed(text, extra=""):
    content = small_content(extra)
    voyage = trial(content, find_subject(content, text), "seed")
    assert is_guess_free(voyage.board, 3)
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


def test_a_sea_is_tried_on_one_of_its_islands():
    sea = '[seas.far]\nname = "Far"\nsteps = [["island"]]\n'
    view = landed("sea:far", sea + '[islands.rock]\nname = "Rock"\ngoal = "hunt"\nseas = ["far"]')
    assert (view.content.voyage.seas, view.stop.entry) == (("far",), "rock")
