"""What is still worth digging for once the goal is met: chests, the quota and the bonus."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import ceil, exp, floor, inf
from statistics import fmean
from typing import NamedTuple

from roguesweeper.campaign import ground
from roguesweeper.campaign.ashore.costs import storm_countdown
from roguesweeper.campaign.ashore.departure import tally_now
from roguesweeper.campaign.powers.stats import situation, value
from roguesweeper.campaign.quotas import shortfall_hull
from roguesweeper.campaign.state import Chest
from roguesweeper.engine.grid import Mask
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import rates
from roguesweeper.simulation.captains.distances import FAR, Field, tide_for
from roguesweeper.simulation.captains.gear_value import GearValue
from roguesweeper.simulation.captains.island_knowledge import IslandKnowledge
from roguesweeper.simulation.captains.move_value import Gain, MoveValue
from roguesweeper.simulation.captains.targets import Errand

_DIGS_A_CELL = 0.75
"""In clearing an island. Cascades open the rest."""
_LUCK = (0.4, 0.8, 1.2)
"""Equally likely shares of the usual growth, for digs that are not yet in sight."""
_STORM_DIGS = 12
"""How far into the storm a plan may reach."""


class Prize(NamedTuple):
    errand: Errand
    gain: Gain
    digs: float
    """How many it should take."""


class Prizes:
    """Judges for one move."""

    def __init__(self, known: IslandKnowledge, gear_value: GearValue, moves: MoveValue) -> None:
        self.known, self.gear_value, self.moves, self._view = known, gear_value, moves, known.view
        self._next_stage = known.view.next_stage

    def best(self) -> Prize | None:
        """The errand that gains most for each dig, of those that are worth their tide."""
        paying = [
            (self.moves.worth(prize.gain, rates.SPARE_TIDE) / max(1, prize.digs), prize)
            for prize in self._all()
            if self._net(prize.gain, prize.digs) > 0
        ]
        rate, best = max(paying, key=lambda pair: pair[0], default=(0, None))
        return best if rate > 0 else None

    def should_dig_on(self, in_sight: Sequence[Gain]) -> bool:
        """Whether the first few of those digs, or all and some usual ones, would beat sailing."""
        gain = Gain()
        for dig in in_sight:
            gain = _plus(gain, dig)
            if self._net(gain, 0) > 0:
                return True
        most = min(self.known.safe_left - len(in_sight), self.known.visit.tide + _STORM_DIGS)
        return any(self._net(gain, digs) > 0 for digs in range(1, most + 1))

    def in_hand(self, chest: Chest) -> float:
        """What a chest brings once it is reached."""
        return max(0, self._outcome(self.moves.chest(chest)) - self._outcome(Gain()))

    def tide_to(self, chest: Chest) -> float:
        return tide_for(self._outward.to(self.known.grid.bit(chest.cell)))

    def _net(self, gain: Gain, digs: float) -> float:
        """How much better than sailing now it is to have the gain, and make so many usual digs."""
        usual = self.moves.usual_dig
        coins, tide = gain.coins + digs * usual.coins, gain.tide + digs * min(-0.25, usual.tide)
        lucks = _LUCK if digs and usual.growth else (1,)
        growths = (gain.growth + digs * usual.growth * luck for luck in lucks)
        return fmean(self._outcome(Gain(it, coins, tide)) for it in growths) - self._sailing_now

    @cached_property
    def _sailing_now(self) -> float:
        return self._outcome(Gain())

    def _outcome(self, gain: Gain) -> float:
        """The worth of sailing after that gain, by the exact terms of the island."""
        view, visit, spent = self._view, self.known.visit, -gain.tide
        spare_pay, countdown, interval = self._storm
        worth = gain.coins + spare_pay * max(0, visit.tide - spent)
        beyond = spent - visit.tide - countdown + 1 if visit.has_tide else 0
        waves = max(0, min(1, beyond)) + max(0, beyond - 1) / interval
        if ceil(waves) >= view.hull:
            return -inf
        hull = view.hull - waves
        if self._next_stage:
            worth += self.moves.score_rate * gain.growth
        else:
            score, (tallied, most) = visit.score, self._tallied
            total = floor(tallied * exp(min(50, gain.growth))) if gain.growth else tallied
            hull -= shortfall_hull(most, total, score.quota)
            worth += rates.SCORE * gain.growth
            worth += self.moves.bonus if 0 < score.bonus_at <= total else 0
        return worth + rates.hull_worth(view, hull)

    @cached_property
    def _storm(self) -> tuple[float, int, int]:
        """What sailing now would bring for each spare tide, and how the storm stands."""
        view, tide = self._view, max(1, self.known.visit.tide)
        spare_pay = value(view, Stat.SPARE_TIDE_PAY, tide) / tide * self.gear_value.coin_rate
        if (stage := self._next_stage) and stage.template(view.content).goal.rules.has_tide:
            spare_pay = self.moves.worth(self.moves.usual_dig) + rates.storm_dig_rate(view) / 2
        return spare_pay, storm_countdown(view), value(view, Stat.STORM_INTERVAL)

    @cached_property
    def _tallied(self) -> tuple[int, int]:
        """The score that sailing now would make, and the hull that scoring nothing costs."""
        return tally_now(self._view).score.total, value(self._view, Stat.SHORTFALL_HULL)

    @cached_property
    def _home(self) -> Mask:
        return ground.joined(self._view, moorings=True)

    @cached_property
    def _outward(self) -> Field:
        return self.known.terrain().field(self._home)

    def _all(self) -> Iterator[Prize]:
        known, prizes = self.known, []
        for chest in known.visit.waiting_chests:
            cell = known.grid.bit(chest.cell)
            if self._outward.to(cell) < FAR:
                errand = Errand(cell, self._home)
                prizes.append(Prize(errand, self.moves.chest(chest), self.tide_to(chest)))
        yield from prizes
        everything = _plus(
            self.moves.answers(Trigger.CLEAR, situation(self._view)), *(it.gain for it in prizes)
        )
        digs = max(1, known.safe_left * _DIGS_A_CELL)
        yield Prize(Errand(known.undug(known.grid.land)), everything, digs)


def _plus(*gains: Gain) -> Gain:
    return Gain(*map(sum, zip(*gains, strict=True)))
