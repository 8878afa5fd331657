"""Choosing a route across the chart."""

from roguesweeper.campaign import racks
from roguesweeper.campaign.port import repair_price
from roguesweeper.campaign.powers.stats import max_hull
from roguesweeper.campaign.state import Stop
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.terms import Goal
from roguesweeper.simulation.captains import rates, typical
from roguesweeper.simulation.captains.appraisal import RELIC, Outlook
from roguesweeper.simulation.captains.purser import Purser
from roguesweeper.simulation.captains.styles import Style

_EVENT = 20
"""What an event usually brings, in coins."""
_CHEST_SHARE = 0.6
_CELLS_A_DIG = 7
"""Of an island's rectangle, on the way to its goal."""


class Pilot:
    """Values each whole route to the boss, since what a port offers depends on what came before."""

    def __init__(self, purser: Purser, style: Style) -> None:
        self._purser, self._view, self._style = purser, purser.view, style
        self._outlook = Outlook(self._view, style, False, self._view.tools)
        self._islands: dict[Stop, tuple[float, float]] = {}

    def best_lane(self) -> int:
        view = self._view
        damage = max_hull(view) - view.hull
        spent = sum(
            racks.missing_charges(view, t)
            for t in view.tools
            if view.content.tools[t].refill == "port"
        )
        return max(
            view.onward,
            key=lambda lane: self._route(len(view.path), lane, view.coins, damage, spent),
        )

    def _route(self, step: int, lane: int, coins: float, damage: float, spent: float) -> float:
        """The worth of the best route through a stop, reached with so much hull and charge gone."""
        stop = self._view.chart[step][lane]
        if stop.kind is StopKind.BOSS:
            return -damage * rates.hull_rate(self._view) - spent * 4 * rates.boss_tide_rate(
                self._view
            )
        if stop.kind is StopKind.PORT:
            price = repair_price(self._view)
            mended = min(damage, coins // price)
            coins, damage, spent = coins - mended * price, damage - mended, 0
            bought = coins // RELIC if self._style.takes_gear else 0
            worth = bought * self._purser.unseen("relics") - mended * price
            coins -= bought * RELIC
        elif stop.kind is StopKind.EVENT:
            worth = _EVENT
        else:
            worth, harm = self._islands.get(stop) or self._islands.setdefault(
                stop, self._island(stop)
            )
            coins, damage = coins + max(0, worth), damage + harm
        onward = (self._route(step + 1, lane, coins, damage, spent) for lane in stop.onward)
        return worth + max(onward)

    def _island(self, stop: Stop) -> tuple[float, float]:
        """What it should bring in, and the hull that it should cost."""
        if self._style.deserts:
            return 0, 3
        content = self._view.content
        island = stop.template(content)
        sweep = island.goal is Goal.SWEEP
        bounty = sum(content.mines[mine].bounty for mine in stop.mines) * typical.SPECIAL_MINES / 2
        loot = sum(island.chests) + stop.relic_chest * self._purser.unseen("relics")
        worth = island.coins + self._purser.effects(island.prize) + self._outlook.entry(island)
        worth += loot + bounty if sweep else loot * _CHEST_SHARE + bounty * typical.RINGED
        digs = island.width * island.height / _CELLS_A_DIG * (2 if sweep else 1)
        return worth, digs * self._style.misread_percent / 100 + (0 if sweep else 0.2)
