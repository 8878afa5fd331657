"""What an island would give and take, worked out before the boat is there."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from roguesweeper.campaign.ashore.landing import chests_at, shots_allowed
from roguesweeper.campaign.ashore.starting_tide import starting_tide
from roguesweeper.campaign.powers.picks import silenced_on_landing
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.visit import Visit
from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import Grid
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.setup import Setup, Stock
from roguesweeper.packs.vocabulary.stats import Stat


class StopTerms(NamedTuple):
    tide: int
    """0 if the island has none, or if only its board will tell."""
    shortfall: int
    """The hull that scoring nothing would cost."""
    goal_pay: int


def terms_of(view: VoyageView, step: int, lane: int) -> StopTerms:
    """The terms of an island or a boss on the present chart, with the boat as it is now."""
    there = _ashore_at(view, step, lane)
    visit, island = there.ashore().visit, view.chart[step][lane].template(view.content)
    tide = starting_tide(there, partial(value, there))
    leaving = replace(there, visit=replace(visit, tide=tide, full_tide=tide, goal_met=True))
    return StopTerms(
        tide if visit.par and visit.has_tide else 0,
        value(leaving, Stat.SHORTFALL_HULL),
        value(leaving, Stat.GOAL_PAY, island.coins),
    )


def _ashore_at(view: VoyageView, step: int, lane: int) -> VoyageView:
    """Modifiers may ask about the island, so the boat is put on a stand-in with nothing dug."""
    content, stop = view.content, view.chart[step][lane]
    island = stop.template(content)
    grid = Grid.rectangle(island.width, island.height)
    mines = (content.voyage.plain_mine, *stop.mines)
    stocks = tuple(Stock(content.mines[mine].kind(mine), 0, grid.land) for mine in mines)
    board = Board(Layout(Setup(grid, stocks), (0,) * len(stocks))).view
    chests = chests_at(island, ((0, 0),) * len(island.chests), stop.relic_chest)
    par = island.par and island.par + shots_allowed(content, stop)
    visit = Visit(island.goal, (0, 0), 0, chests, par, tide=0, full_tide=0)
    there = replace(view, path=(0,) * step + (lane,), visit=visit, board=board)
    return replace(there, visit=replace(visit, silenced=silenced_on_landing(there)))
