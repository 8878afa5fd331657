"""What a dig would gain from relics, and the cells that they favour."""

from dataclasses import replace
from fractions import Fraction

import pytest

from roguesweeper.campaign.ashore.prospects import Gain, Prospect, favoured, prospect
from roguesweeper.packs.library import base_content
from roguesweeper.solver.grading.insights import Insights
from tests.vocabulary.scenes import after, island
from tests.vocabulary.scored import ONE_ONE, ONE_TWO_ONE, PLAIN, on, scored
from tests.voyages import ashore, changed, play

HAUL, WIND = 'effect = "gain_haul", amount = 3', 'effect = "gain_wind", amount = 2'
FAR = 'if = [{ check = "number", of = "distance", at_least = 10 }]\n'


def test_it_is_what_the_dig_then_pays():
    powers = on("plain", HAUL) + on("insight", 'effect = "multiply_wind", percent = 45')
    voyage, _ = play(scored(powers), ONE_TWO_ONE)
    had = voyage.view.visit.score.shares["relics.charm"]
    plain, insight = prospect(voyage.view, PLAIN.cell).plain, prospect(voyage.view, ONE_ONE.cell)[1]
    assert (plain, insight) == (Gain(haul=3), Gain(wind=Fraction("2.4075")))
    for dig, gain in ((PLAIN, plain), (ONE_ONE, insight)):
        assert after(voyage, dig).visit.score.shares["relics.charm"] == had.plus(*gain[:2])


def test_coins_tide_and_modifiers_count():
    powers = 'modifiers = [{ stat = "insight_wind", add = 4 }]\n'
    powers += on("dig", 'effect = "gain_coins", amount = 2') + on("plain", 'effect = "gain_tide"')
    assert prospect(scored(powers).view, PLAIN.cell) == Prospect(
        Gain(coins=2, tide=1), Gain(wind=4, coins=2)
    )


@pytest.mark.parametrize(
    "terms",
    [
        "chance = 99",
        'if = [{ check = "number", of = "clue", at_most = 1 }]',
        'if = [{ check = "pattern", patterns = ["1-1"] }]',
    ],
)
def test_what_may_not_come_is_not_promised(terms):
    assert prospect(scored(on("insight", WIND, terms)).view, ONE_ONE.cell).insight == Gain()


def test_the_storm_adds_nothing():
    voyage = scored(on("dig", HAUL))
    stormy = changed(voyage, visit=replace(voyage.view.visit, tide=0))
    assert prospect(stormy.view, PLAIN.cell) == Prospect(Gain(), Gain())


@pytest.mark.parametrize("trigger", ["dig", "plain", "insight"])
def test_favoured_cells_are_those_that_a_relic_prefers_mined_or_not(trigger):
    view = scored(on(trigger, HAUL, FAR)).view
    columns = [column for _, column in view.board.grid.cells(favoured(view))]
    assert columns == [11, 12, 13, 14, 16, 17, 19, 20]


def test_a_relic_that_pays_everywhere_favours_nothing():
    assert favoured(scored(on("dig", HAUL)).view) == favoured(island().view) == 0


@pytest.mark.parametrize("first", range(4))
def test_boards_with_one_view_give_the_same_and_waiting_insights_play_no_part(first):
    content = base_content()
    relics = tuple(content.relics)[first::4]
    twins = [
        ashore(f"*..*~{pair}~X ....~..~. L........", content=content, relics=relics)
        for pair in ("*.", ".*")
    ]
    assert twins[0].board.layout != twins[1].board.layout
    views = [twin.view for twin in twins]
    assert views[0].board == views[1].board
    assert views[0].visit.score.insights.waiting
    blind = replace(views[0].visit.score, insights=Insights())
    views.append(replace(views[0], visit=replace(views[0].visit, score=blind)))
    cells = views[0].board.hidden_cells()
    told = [(favoured(view), [prospect(view, cell) for cell in cells]) for view in views]
    assert told[0] == told[1] == told[2]
    assert any(any(gain) for both in told[0][1] for gain in both)
