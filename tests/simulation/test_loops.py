"""With every shipped relic aboard at once, nothing that can be repeated pays for itself.

Digs use up cells and travel uses up the chart, which leaves tools and trade.
"""

from functools import partial

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign import racks
from roguesweeper.campaign.ashore.tools import MAX_USES_AN_ISLAND, aimable, obstacle
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.powers.stats import max_charges
from roguesweeper.campaign.state import Port, Stop
from roguesweeper.campaign.voyage import apply, start
from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.places import StopKind
from tests.voyages import changed, play

CONTENT = base_content()


def laden(ship, stop, **fields):
    voyage = start(CONTENT, "loops", ship, charts=(((stop,),),))
    return apply(changed(voyage, relics=tuple(CONTENT.relics), **fields), do.Travel(0))[0]


def best_use(voyage, tool):
    """The voyage after the use that leaves most charges, tried at every cell; None if none can."""
    view = voyage.view
    cells = (c for c in view.board.grid.cells(aimable(view, tool)) if not obstacle(view, tool, c))
    outcomes = (apply(voyage, do.UseTool(tool, cell))[0] for cell in cells)
    return max(outcomes, key=lambda after: after.view.tools[tool], default=None)


@pytest.mark.parametrize("tool", CONTENT.tools)
def test_a_tool_runs_dry_even_when_aimed_with_knowledge_of_the_mines(tool):
    smallest = min(CONTENT.islands, key=lambda name: CONTENT.islands[name].width)
    voyage = laden(CONTENT.voyage.ship, Stop(StopKind.ISLAND, smallest), tools={tool: 1})
    voyage = changed(voyage, tools={tool: max_charges(voyage.view, tool)})
    while after := best_use(voyage, tool):
        voyage = after
    assert voyage.view.visit.tool_uses < MAX_USES_AN_ISLAND / 2


@pytest.mark.parametrize("ship", CONTENT.ships)
def test_selling_and_buying_back_loses_coins_and_mends_nothing(ship):
    docked = laden(ship, Stop(StopKind.PORT, "Port"), coins=500, hull=1)
    for rack, names in (("relics", CONTENT.relics), ("tools", CONTENT.tools)):
        for item in filter(
            partial(racks.can_part_with, docked.view), (Item(rack, name) for name in names)
        ):
            aboard = {"relics": (item.id,)} if rack == "relics" else {"tools": {item.id: 0}}
            before = changed(docked, port=Port((item,)), **aboard)
            after, _ = play(before, do.Sell(item), do.Buy(item))
            assert after.view.coins < before.view.coins
            assert after.view.hull == before.view.hull


@pytest.mark.parametrize("ship", CONTENT.ships)
def test_each_reroll_costs_more_than_the_last(ship):
    first = laden(ship, Stop(StopKind.PORT, "Port"), coins=500)
    second, _ = apply(first, do.Reroll())
    third, _ = apply(second, do.Reroll())
    assert 0 < first.view.coins - second.view.coins < second.view.coins - third.view.coins
