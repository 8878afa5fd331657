"""Choosing a route across the chart."""

from typing import NamedTuple

from roguesweeper.campaign import racks
from roguesweeper.campaign.port import repair_price
from roguesweeper.campaign.powers.stats import max_hull
from roguesweeper.campaign.state import Stop
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import rates
from roguesweeper.simulation.captains.appraisal import RELIC, Outlook
from roguesweeper.simulation.captains.gear_value import GearValue

# What stops usually bring and cost.
_EVENT_COINS = 25
_CHEST_SHARE, _BOUNTY_SHARE = 0.8, 0.4
_MINES_OF_A_KIND = 4
_STORM_HULL = 0.1
_CELLS_A_DIG = 6
_TIDE_A_CHARGE = 6


class _Boat(NamedTuple):
    """As it is expected to reach a stop."""

    coins: float
    damage: float
    spent_charges: int


class RouteChoice:
    """Values each whole route to the boss, since what a port offers depends on what came before."""

    def __init__(self, gear_value: GearValue) -> None:
        self._gear_value, self._view, self._style = gear_value, gear_value.view, gear_value.style
        self._outlook = Outlook(self._view, self._style, self._view.tools, boss=False)
        stops = (stop for step in rates.stops_ahead(self._view) for stop in step)
        self._islands = {s: self._island(s) for s in stops if s.kind is StopKind.ISLAND}

    def best_lane(self) -> int:
        view = self._view
        tools = (tool for tool in view.tools if view.content.tools[tool].refill == "port")
        spent = sum(racks.missing_charges(view, tool) for tool in tools)
        boat = _Boat(view.coins, max_hull(view) - view.hull, spent)
        return max(view.onward, key=lambda lane: self._route(len(view.path), lane, boat))

    def _route(self, step: int, lane: int, boat: _Boat) -> float:
        """The worth of the best route from a stop to the boss."""
        view = self._view
        stop = view.chart[step][lane]
        match stop.kind:
            case StopKind.BOSS:
                tide = boat.spent_charges * _TIDE_A_CHARGE
                return -boat.damage * rates.hull_rate(view) - tide * rates.boss_tide_rate(view)
            case StopKind.PORT:
                worth, boat = self._port(boat)
            case StopKind.EVENT:
                worth = _EVENT_COINS
            case StopKind.ISLAND:
                worth, harm = self._islands[stop]
                boat = _Boat(boat.coins + max(0, worth), boat.damage + harm, boat.spent_charges)
        return worth + max(self._route(step + 1, onward, boat) for onward in stop.onward)

    def _port(self, boat: _Boat) -> tuple[float, _Boat]:
        """What trading there should gain, and how it leaves the boat."""
        price = repair_price(self._view)
        mended = min(boat.damage, boat.coins // price)
        coins = boat.coins - mended * price
        bought = coins // RELIC if self._style.takes_gear else 0
        worth = bought * self._gear_value.unseen("relics") / 2 - mended * price
        return worth, _Boat(coins - bought * RELIC, boat.damage - mended, 0)

    def _island(self, stop: Stop) -> tuple[float, float]:
        """The coins that it should bring in, and the hull that it should cost."""
        content, gear_value = self._view.content, self._gear_value
        if self._style.deserts:
            return 0, content.voyage.stats[Stat.DESERTION]
        island = stop.template(content)
        worth = island.coins + gear_value.effects(island.prize) + self._outlook.entry(island)
        chests = (
            sum(island.chests) - island.strongbox + stop.relic_chest * gear_value.unseen("relics")
        )
        bounty = sum(content.mines[mine].bounty for mine in stop.mines) * _MINES_OF_A_KIND
        hits = island.width * island.height / _CELLS_A_DIG * self._style.misread_percent / 100
        if island.goal.rules.opens_everything:
            return worth + chests + bounty, 2 * hits
        return worth + chests * _CHEST_SHARE + bounty * _BOUNTY_SHARE, hits + _STORM_HULL
