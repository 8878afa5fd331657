from roguesweeper.campaign import actions as do
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.state import Stop
from roguesweeper.campaign.voyage import start
from roguesweeper.packs.models.places import StopKind
from tests.saving import reloaded
from tests.vocabulary.scenes import BOSS, game
from tests.vocabulary.words import covers
from tests.voyages import changed, play

PORT, ISLE = Stop(StopKind.PORT, "Saltmarket", (0,)), Stop(StopKind.ISLAND, "isle", (0,))
CHARM = Item("relics", "charm")


def having_taken(stat, add, seed="gull"):
    content = game(f'modifiers = [{{ stat = "{stat}", add = {add} }}]')
    voyage = start(content, seed, charts=(((PORT,), (ISLE,), (BOSS,)),))
    return play(changed(voyage, offers=((CHARM,),)), do.Take(CHARM))[0]


def landing(voyage):
    return play(voyage, do.Travel(0), do.Sail(), do.Travel(0))[0].view


@covers("Stat", "extra_kinds")
def test_the_chart_shows_the_added_kind_that_the_island_then_holds():
    voyage = having_taken("extra_kinds", 1)
    _, (isle,), (boss,) = voyage.view.chart
    assert (len(isle.mines), boss) == (1, BOSS)
    assert [it.kind.id for it in landing(voyage).board.setup.stocks[1:]] == list(isle.mines)
    assert reloaded(voyage) == voyage


@covers("Stat", "rule_chance")
def test_the_chart_shows_the_added_rule_that_the_island_then_has():
    voyage = having_taken("rule_chance", 100)
    assert voyage.view.chart[1][0].rule == "fog"
    assert landing(voyage).board.setup.marks
    ruled = [having_taken("rule_chance", 30, str(n)).view.chart[1][0].rule for n in range(200)]
    assert 45 <= ruled.count("fog") <= 75


def test_the_chart_is_as_it_was_once_the_power_is_gone():
    voyage, _ = play(having_taken("extra_kinds", 2), do.Travel(0), do.Sell(CHARM))
    assert voyage.view.chart == voyage.view.charts[0]
