"""Choosing a route across the chart."""

from math import exp
from typing import NamedTuple

from roguesweeper.campaign import quotas, racks
from roguesweeper.campaign.port import repair_price
from roguesweeper.campaign.powers.stats import max_hull
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import rates
from roguesweeper.simulation.captains.gear_value import GearValue
from roguesweeper.simulation.captains.trading import RELIC_PRICE

# What stops usually bring and cost.
_EVENT_COINS = 25
_CHEST_SHARE = 0.8
_STORM_HULL = 0.1
_CELLS_A_DIG = 6
_TIDE_A_CHARGE = 6


class _Boat(NamedTuple):
    """As it is expected to reach a stop."""

    coins: float
    damage: float
    spent_charges: int


class _Visit(NamedTuple):
    """What an island should bring."""

    worth: float
    coins: float
    harm: float
    """The hull that hits and the storm should cost."""


class RouteChoice:
    """Values each whole route to the boss, since what a port offers depends on what came before."""

    def __init__(self, gear_value: GearValue) -> None:
        self._gear_value, self._view, self._style = gear_value, gear_value.view, gear_value.style
        self._islands: dict[tuple[int, int], _Visit] = {}

    def best_lane(self) -> int:
        view = self._view
        if len(view.onward) == 1:
            return view.onward[0]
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
                hull = rates.hull_worth(view, max(1, max_hull(view) - boat.damage))
                return hull - tide * rates.boss_tide_rate(view)
            case StopKind.PORT:
                worth, boat = self._port(boat)
            case StopKind.EVENT:
                worth = _EVENT_COINS
            case StopKind.ISLAND:
                if (step, lane) not in self._islands:
                    self._islands[step, lane] = self._island(step, lane)
                worth, coins, harm = self._islands[step, lane]
                boat = _Boat(boat.coins + coins, boat.damage + harm, boat.spent_charges)
        return worth + max(self._route(step + 1, onward, boat) for onward in stop.onward)

    def _port(self, boat: _Boat) -> tuple[float, _Boat]:
        """What trading there should gain, and how it leaves the boat."""
        price = repair_price(self._view)
        mended = min(boat.damage, boat.coins // price)
        coins = boat.coins - mended * price
        bought = coins // RELIC_PRICE if self._style.takes_gear else 0
        worth = bought * self._gear_value.unseen("relics") / 2 - mended * price
        return worth, _Boat(coins - bought * RELIC_PRICE, boat.damage - mended, 0)

    def _island(self, step: int, lane: int) -> _Visit:
        view, gear_value = self._view, self._gear_value
        if self._style.deserts:
            return _Visit(0, 0, view.content.voyage.start_of(Stat.DESERTION))
        stop = view.chart[step][lane]
        island = stop.template(view.content)
        made = gear_value.on_island(island)
        chests = sum(island.chests)
        harm = island.width * island.height / _CELLS_A_DIG * self._style.misread_percent / 100
        if island.goal.rules.opens_everything:
            coins, harm = float(island.coins + chests), 2 * harm
        else:
            coins = island.coins + chests * _CHEST_SHARE
            harm += _STORM_HULL
        worth = (coins + made.coins) * gear_value.coin_rate + made.other
        worth += made.hull * gear_value.hull_rate
        worth += gear_value.effects(island.prize) + stop.relic_chest * gear_value.unseen("relics")
        if island.score:
            # Scores are taken as shares of the usual, so that an island is not preferred to a
            # port for its score alone.
            terms = rates.Terms(
                quota=quotas.quota_of(view, step, lane) / island.score,
                shortfall=made.shortfall * rates.hull_rate(view),
                rewards=gear_value.rewards(quotas.rewards_at(view, step, lane), island.score),
            )
            worth += terms.worth(exp(min(300, made.size))) - rates.SCORE * made.size
        return _Visit(worth, coins, harm)
