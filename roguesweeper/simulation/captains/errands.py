"""What there is to dig for: the goal, and after it chests, bounty and a cleared island."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import fmean

from roguesweeper.campaign.ashore.costs import storm_countdown
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.stats import reading, value
from roguesweeper.campaign.state import Chest
from roguesweeper.engine.grid import Mask
from roguesweeper.packs.terms import Goal
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.packs.vocabulary.word import Fact
from roguesweeper.simulation.captains import rates
from roguesweeper.simulation.captains.lookout import Lookout
from roguesweeper.simulation.captains.purser import Purser
from roguesweeper.simulation.captains.ways import FAR, PACES_A_TIDE, Terrain, Way
from roguesweeper.solver.knowledge import SAFE, kinds_in

_DIGS_A_CELL = 0.7
"""Cascades open the rest."""


@dataclass(frozen=True)
class Errand:
    targets: Mask
    joins: bool
    """Whether open ground must join one of the targets to the landing, or all just be opened."""
    pay: float = 0

    def way(self, lookout: Lookout, terrain: Terrain) -> Way:
        home = lookout.home(moorings=lookout.visit.goal_met) if self.joins else terrain.free
        return Way(terrain, home, self.targets)


def goal(lookout: Lookout) -> Errand:
    visit = lookout.visit
    if visit.goal is Goal.SWEEP:
        return Errand(lookout.ring(lookout.grid.land), joins=False)
    if visit.goal is Goal.HUNT:
        return Errand(lookout.ring(visit.targets), joins=False)
    return Errand(visit.targets & ~visit.caches_claimed, joins=True)


def tide_to_goal(lookout: Lookout) -> float:
    """An estimate, from joining the targets one after another."""
    errand, terrain = goal(lookout), lookout.terrain()
    targets, paces = errand.targets, 0
    while targets and (way := replace(errand, targets=targets).way(lookout, terrain)).end:
        paces += way.paces
        if lookout.visit.goal is Goal.CROSSING:
            break
        reached = way.end if errand.joins else lookout.grid.flood(way.end, targets)
        paces += 0 if errand.joins else (reached.bit_count() - 1) * PACES_A_TIDE
        terrain = terrain.opening(way.cells() | reached)
        targets &= ~reached
    return paces / PACES_A_TIDE


class Prizes:
    """Weighs what is left after the goal against spare tide and the storm."""

    def __init__(self, lookout: Lookout, purser: Purser) -> None:
        self._lookout, self._purser, self._view = lookout, purser, lookout.view
        self._tide_pay = value(self._view, Stat.SPARE_TIDE_PAY, lookout.visit.tide)
        self._countdown = storm_countdown(self._view)
        self._interval = value(self._view, Stat.STORM_INTERVAL)

    def best(self) -> Errand | None:
        """The errand that gains most for each tide, if any gains at all."""
        best, best_rate = None, 0.0
        for errand, tide in self._errands():
            if (rate := (errand.pay - self.cost(tide)) / max(1, tide)) > best_rate:
                best, best_rate = errand, rate
        return best

    def cost(self, tide: float) -> float:
        """The coins and hull that digging so much more would give up."""
        view, left = self._view, self._lookout.visit.tide
        if not self._lookout.visit.has_tide:
            return 0
        forgone = self._tide_pay * min(1, tide / left) if left else 0
        beyond = tide - left - self._countdown + 1
        if beyond <= 0:
            return forgone
        waves = min(1, beyond) + max(0, beyond - 1) / self._interval
        if waves + 1 >= view.hull:
            return FAR
        return forgone + waves * rates.hull_rate(view, view.hull - int(waves) + 1)

    def chest(self, chest: Chest) -> float:
        moment = Moment(chest.cell, worth=chest.worth)
        pay = value(self._view, Stat.CHEST_PAY, chest.worth, moment)
        return (
            pay + chest.relic * self._purser.unseen("relics") + self.answers(Trigger.CHEST, moment)
        )

    def answers(self, trigger: Trigger, moment: Moment) -> float:
        """The worth of the reactions that the moment would set off."""
        worth, seen = 0.0, reading(self._view, moment)
        for _, reaction in self._lookout.reactions(trigger):
            unknown = [c for c in reaction.conditions if c.needs() & {Fact.OUTCOME, Fact.TOOL}]
            if seen.holds(c for c in reaction.conditions if c not in unknown):
                chance = self._purser.outlook.chance(unknown) / reaction.every
                worth += chance * self._purser.effects(reaction.do)
        return worth

    def _errands(self) -> Iterator[tuple[Errand, float]]:
        """Each with the tide that it should take."""
        lookout = self._lookout
        outward = lookout.terrain().field(lookout.home(moorings=True))
        everything = self.answers(Trigger.CLEAR, Moment())
        for chest in lookout.visit.waiting_chests:
            errand = Errand(lookout.grid.bit(chest.cell), joins=True, pay=self.chest(chest))
            if (paces := outward.to(errand.targets)) < FAR:
                everything += errand.pay
                yield errand, paces / PACES_A_TIDE
        for errand in self._bounties():
            everything += errand.pay
            unproved = errand.targets & lookout.unproved
            yield errand, errand.targets.bit_count() + unproved.bit_count() / 2
        whole = Errand(lookout.ring(lookout.grid.land), joins=False, pay=everything)
        yield whole, max(1, lookout.safe_left * _DIGS_A_CELL)

    def _bounties(self) -> Iterator[Errand]:
        """One for each known mine that would pay and is not yet ringed."""
        lookout = self._lookout
        for domain, cells in lookout.prover.knowledge.cells.items():
            kinds = () if domain & SAFE else kinds_in(domain, lookout.board.setup)
            for cell in lookout.grid.cells(cells & ~lookout.visit.struck) if kinds else ():
                ring = lookout.ring(lookout.grid.bit(cell))
                if 0 < ring.bit_count() <= 4:
                    pay = fmean(self._bounty(Moment(cell, kind.id)) for kind in kinds)
                    if pay:
                        yield Errand(ring, joins=False, pay=pay)

    def _bounty(self, moment: Moment) -> float:
        paid = value(self._view, Stat.BOUNTY, self._view.content.mines[moment.mine].bounty, moment)
        return paid and paid + self.answers(Trigger.BOUNTY, moment)
