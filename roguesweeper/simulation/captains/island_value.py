"""What chests, bounty and digs are worth on the current island, less their cost in tide."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from roguesweeper.campaign import ground
from roguesweeper.campaign.ashore.costs import hoist_cost, hoist_tide, storm_countdown
from roguesweeper.campaign.powers.conditions import Reading
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.stats import reading, value
from roguesweeper.campaign.state import Chest
from roguesweeper.engine.grid import Mask, indices
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import rates
from roguesweeper.simulation.captains.appraisal import is_foreseeable
from roguesweeper.simulation.captains.distances import FAR, Field, tide_for
from roguesweeper.simulation.captains.gear_value import GearValue
from roguesweeper.simulation.captains.island_knowledge import IslandKnowledge
from roguesweeper.simulation.captains.targets import Errand
from roguesweeper.solver.knowledge import SAFE, kinds_in

_DIGS_A_CELL = 0.75
"""In clearing an island. Cascades open the rest."""
_LARGEST_RING = 4


class _Prize(NamedTuple):
    errand: Errand
    pay: float
    digs: float
    """How many it should take."""
    hoist: int = 0
    """The tide that it takes beside those."""


class Prizes:
    """Judges for one move."""

    def __init__(self, known: IslandKnowledge, gear_value: GearValue) -> None:
        self.known, self.gear_value, self._view = known, gear_value, known.view

    def best(self, thrift: float) -> Errand | None:
        """The errand that gains most for each tide. `thrift` is the net price of a usual dig."""
        known = self.known
        if not known.visit.goal_met and not any(known.reactions(Trigger.CHEST)):
            return None
        best, best_rate, already_owed = None, 0.0, self._cost(self._set_aside)
        for prize in self._all() if known.visit.goal_met else self._windfalls():
            gain = prize.pay - self._cost(self._set_aside + prize.digs * thrift + prize.hoist)
            gain += already_owed
            if (rate := gain / max(1, prize.digs + prize.hoist)) > best_rate:
                best, best_rate = prize.errand, rate
        return best

    def should_hoist(self) -> bool:
        strongbox, view = self.known.visit.strongbox_in_reach, self._view
        if not (strongbox and self.known.visit.goal_met):
            return False
        return hoist_cost(view, strongbox).hull < view.hull and self.in_hand(strongbox) > 0

    def in_hand(self, chest: Chest) -> float:
        """What a chest brings once it is reached, less any cost of hoisting it."""
        return max(0, self._pay(chest) - self._cost(self._hoist(chest)))

    def dig_prices(self, cells: Mask) -> dict[int, float]:
        """The tide that each dig costs, less what it earns; empty if no power has a say."""
        known, prices = self.known, {}
        if known.dig_modifiers or any(known.reactions(Trigger.DIG)):
            for index in indices(cells):
                seen = reading(self._view, Moment(known.grid.cell(index)))
                earned = self._answers(Trigger.DIG, seen) / self.gear_value.outlook.tide
                prices[index] = known.dig_tide(seen, known.dig_modifiers) - earned
        return prices

    def _pay(self, chest: Chest) -> float:
        moment = Moment(chest.cell, worth=chest.worth)
        pay: float = value(self._view, Stat.CHEST_PAY, chest.worth, moment)
        pay += self._answers(Trigger.CHEST, reading(self._view, moment))
        return pay + self.gear_value.unseen("relics") if chest.relic else pay

    def tide_to(self, chest: Chest) -> float:
        return tide_for(self._outward.to(self.known.grid.bit(chest.cell)))

    def follow(
        self, trigger: Trigger, seen: Reading
    ) -> Iterator[tuple[float, tuple[AnyEffect, ...]]]:
        """The effects of each reaction that the moment may set off, with the chance of that."""
        for source, reaction in self.known.reactions(trigger):
            own_tool = source.table == "tools" and not seen.moment.tool
            read = reading(self._view, replace(seen.moment, tool=source.id)) if own_tool else seen
            chance = 1 / reaction.every
            for condition in reaction.conditions:
                if is_foreseeable(condition):
                    chance *= read.holds([condition])
                else:
                    chance *= self.gear_value.outlook.chance([condition])
            if chance:
                yield chance, reaction.do

    def _answers(self, trigger: Trigger, seen: Reading) -> float:
        return sum(
            chance * self.gear_value.effects(do, seen) for chance, do in self.follow(trigger, seen)
        )

    def _cost(self, tide: float) -> float:
        """The coins and hull that digging so much more would give up."""
        view, visit = self._view, self.known.visit
        if not visit.goal_met:
            return tide * self.gear_value.outlook.tide
        spare_pay, countdown, interval = self._terms
        forgone = spare_pay * min(1, tide / visit.tide) if visit.tide else 0
        beyond = tide - visit.tide - countdown + 1
        if beyond <= 0:
            return forgone
        waves = min(1, beyond) + max(0, beyond - 1) / interval
        if waves + 1 >= view.hull:
            return FAR
        return forgone + waves * rates.hull_rate(view, view.hull - int(waves))

    @cached_property
    def _terms(self) -> tuple[float, int, int]:
        """What sailing now would bring for the spare tide, and how the storm stands."""
        view = self._view
        spare_pay = value(view, Stat.SPARE_TIDE_PAY, self.known.visit.tide)
        spent = replace(view, visit=replace(self.known.visit, tide=0))
        banked = self._answers(Trigger.SAIL, reading(view)) - self._answers(
            Trigger.SAIL, reading(spent)
        )
        return spare_pay + banked, storm_countdown(view), value(view, Stat.STORM_INTERVAL)

    @cached_property
    def _set_aside(self) -> int:
        """The tide that is kept for a strongbox in reach."""
        strongbox = self.known.visit.strongbox
        return self._hoist(strongbox) if strongbox and self.should_hoist() else 0

    @cached_property
    def _home(self) -> Mask:
        return ground.joined(self._view, moorings=True)

    @cached_property
    def _outward(self) -> Field:
        return self.known.terrain().field(self._home)

    def _chests(self) -> Iterator[tuple[Chest, Errand, float]]:
        for chest in self.known.visit.waiting_chests:
            cell = self.known.grid.bit(chest.cell)
            if not chest.in_reach and self._outward.to(cell) < FAR:
                yield chest, Errand(cell, self._home), self.tide_to(chest)

    def _windfalls(self) -> Iterator[_Prize]:
        """Before the goal, a chest is worth only what it sets off: its coins will keep."""
        for chest, errand, tide in self._chests():
            if not chest.heft:
                seen = reading(self._view, Moment(chest.cell, worth=chest.worth))
                yield _Prize(errand, self._answers(Trigger.CHEST, seen), tide)

    def _all(self) -> Iterator[_Prize]:
        known = self.known
        prizes = [
            _Prize(errand, self._pay(chest), digs, self._hoist(chest))
            for chest, errand, digs in self._chests()
        ]
        prizes += self._bounties()
        yield from prizes
        cleared = self._answers(Trigger.CLEAR, reading(self._view))
        yield _Prize(
            Errand(known.undug(known.grid.land)),
            cleared + sum(prize.pay for prize in prizes),
            max(1, known.safe_left * _DIGS_A_CELL),
            sum(prize.hoist for prize in prizes),
        )

    def _hoist(self, chest: Chest) -> int:
        return chest.heft and hoist_tide(self._view, chest)

    def _bounties(self) -> Iterator[_Prize]:
        """One for each known mine that would pay and is nearly ringed."""
        known, grid, unproved = self.known, self.known.grid, self.known.unproved
        undug = known.undug(grid.land)
        for domain, cells in known.prover.knowledge.cells.items():
            kinds = () if domain & SAFE else kinds_in(domain, known.board.setup)
            for cell in grid.cells(cells & ~self._view.hit) if kinds else ():
                ring = grid.grow(grid.bit(cell)) & undug
                if 0 < ring.bit_count() <= _LARGEST_RING:
                    pay = fmean([self._bounty(Moment(cell, kind.id)) for kind in kinds])
                    digs = ring.bit_count() + (ring & unproved).bit_count() / 2
                    yield _Prize(Errand(ring), pay, digs)

    def _bounty(self, moment: Moment) -> float:
        paid = value(self._view, Stat.BOUNTY, self._view.content.mines[moment.mine].bounty, moment)
        return paid and paid + self._answers(Trigger.BOUNTY, reading(self._view, moment))
