"""The vocabulary in expected values: what conditions, stats and effects do to an island's account.

A thing can happen a fraction of a time. A word is read exactly where the moment is at hand and
foreseeable, and otherwise from what the ledger has counted, from the boat, or from `typical`.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from math import floor, prod
from statistics import fmean
from typing import Self, assert_never

from roguesweeper.campaign import racks
from roguesweeper.campaign.powers.conditions import Situation
from roguesweeper.campaign.powers.stats import max_hull, situation
from roguesweeper.campaign.score import MAX_FACTOR
from roguesweeper.packs.vocabulary import conditions as checks
from roguesweeper.packs.vocabulary.amounts import MEASURES, Measure, Scaled
from roguesweeper.packs.vocabulary.conditions import AnyCondition, State
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.packs.vocabulary.effects.chests import RaiseChests
from roguesweeper.packs.vocabulary.effects.gear import (
    Drain,
    GainRelic,
    LoseRelic,
    OfferRelic,
    OfferTool,
    Recharge,
    TransformRelic,
)
from roguesweeper.packs.vocabulary.effects.memory import AddCount, SpendCount
from roguesweeper.packs.vocabulary.effects.score import (
    GainHaul,
    GainWind,
    MultiplyHaul,
    Multiplying,
    MultiplyWind,
    Study,
)
from roguesweeper.packs.vocabulary.effects.supplies import (
    Damage,
    GainCoins,
    GainNextTide,
    GainTide,
    LoseCoins,
    LoseNextTide,
    LoseTide,
    Repair,
)
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import STATS, Stat
from roguesweeper.packs.vocabulary.word import Fact, Word
from roguesweeper.simulation.captains import rates, typical
from roguesweeper.simulation.captains.rig import Rig
from roguesweeper.solver.grading.grades import InsightPattern

COUNTED = (
    Measure.HAUL, Measure.WIND, Measure.TIDE, Measure.DIGS, Measure.STREAK, Measure.HITS,
    Measure.INSIGHTS, Measure.PATTERNS, Measure.DEEPEST, Measure.PLAIN_DIGS, Measure.LUCKY_DIGS,
    Measure.TOOL_USES, Measure.CHESTS_CLAIMED,
)  # fmt: skip
_COUNT_CHANGED: dict[type[AnyEffect], Measure] = {
    GainHaul: Measure.HAUL,
    GainWind: Measure.WIND,
    GainTide: Measure.TIDE,
    LoseTide: Measure.TIDE,
}
_USUAL_QUOTA_PERCENT = 90
_LOST_ON_THE_FULL = 0.7
"""The share of a repair or a recharge that finds room."""


class Ledger:
    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.counts: dict[Measure, float] = dict.fromkeys(COUNTED, 0)
        self.counters: dict[str, float] = dict(rig.view.counters)
        self.studies: dict[InsightPattern, float] = dict(rig.view.studies)
        self.coins = self.hull = self.next_tide = self.sundries = 0.0
        """What is gained. Sundries are whatever is not played out, at its worth in coins."""
        self.after_goal = 0.0
        self.quota = 0
        self.seen: Situation | None = None
        """The moment at hand, if there is one."""
        self._fired: dict[int, float] = {}

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = {k: v.copy() if type(v) is dict else v for k, v in vars(self).items()}
        return twin

    @property
    def score(self) -> float:
        return max(1, self.counts[Measure.HAUL]) * max(1, self.counts[Measure.WIND])

    def stat(self, stat: Stat, base: float | None = None) -> float:
        value = self.rig.terms.start_of(stat) if base is None else base
        if not (modifiers := self.rig.modifiers.get(stat)):
            return value
        factor = 1.0
        for modifier in modifiers:
            if chance := self.chance(modifier.conditions):
                value += chance * self.amount(modifier.add)
                factor *= 1 + chance * (modifier.multiply - 1)
        return max(STATS[stat].low, min(STATS[stat].high, value * factor))

    def fire(self, trigger: Trigger, times: float = 1) -> None:
        if not (times and (answers := self.rig.answers.get(trigger))):
            return
        seen = self.seen
        for reaction, tool, allowance, spends, number in answers:
            if seen and tool and not seen.moment.tool:
                self.seen = situation(seen.view, replace(seen.moment, tool=tool))
            fired = self._fired.get(number, 0)
            firings = times * self.chance(reaction.conditions) / reaction.every
            firings = min(firings * reaction.chance / 100, allowance - fired)
            for spent in spends:
                held = self.counters.get(spent.counter, 0)
                firings = min(firings, held / spent.amount if spent.amount else 1)
            if firings > 0:
                self._fired[number] = fired + firings
                self.perform(reaction.do, firings)
            self.seen = seen

    def perform(self, effects: Iterable[AnyEffect], times: float = 1) -> None:
        for effect in effects:
            amount = self.amount(vars(effect).get("amount") or 0)
            self._perform(effect, times, times * max(0, amount) * (-1 if effect.IS_COST else 1))

    def chance(self, conditions: Iterable[AnyCondition]) -> float:
        chance, seen = 1.0, self.seen
        for condition in conditions:
            is_exact = seen and is_foreseeable(condition)
            chance *= seen.holds([condition]) if seen and is_exact else self._chance(condition)
            if not chance:
                break
        return chance

    def amount(self, amount: int | Scaled) -> float:
        if isinstance(amount, int):
            return amount
        if self.seen and is_foreseeable(amount):
            return self.seen.amount(amount)
        if amount.per in typical.MEASURED:
            return typical.amount_of(amount)
        if (count := self._count(amount.per, amount.counter)) is None:
            return self.rig.boat.amount(amount)
        grown = amount.each * max(0, count - (amount.every - 1) / 2) / amount.every
        most = MAX_FACTOR if amount.most is None else amount.most
        return amount.base + max(-most, min(most, grown))

    def _perform(self, effect: AnyEffect, times: float, change: float) -> None:
        """`change` is its amount over all those times, below 0 if it is a cost."""
        counts = self.counts
        if count := _COUNT_CHANGED.get(type(effect)):
            counts[count] += change
            return
        match effect:
            case MultiplyHaul():
                self._multiply(Measure.HAUL, effect, times)
            case MultiplyWind():
                self._multiply(Measure.WIND, effect, times)
            case GainCoins() | LoseCoins():
                self.coins += change
            case GainNextTide() | LoseNextTide():
                self.next_tide += change
            case AddCount():
                self.counters[effect.counter] = self.counters.get(effect.counter, 0) + change
            case SpendCount():
                held = self.counters.get(effect.counter, 0)
                self.counters[effect.counter] = max(0, held - (change or held * times))
            case Study():
                self._study(effect, times)
            case Repair() if self.seen:
                self.hull += min(change, max_hull(self.seen.view) - self.seen.view.hull)
            case Repair() | Damage():
                self.hull += change * (1 if effect.IS_COST else _LOST_ON_THE_FULL)
            case Recharge() | Drain():
                self._charge(effect, change)
            case RaiseChests():
                self.coins += change * typical.CHESTS / 2
                counts[Measure.HAUL] += change * typical.CHESTS / 2
            case LoseRelic(which="this"):
                pass
            case TransformRelic(which="this"):
                self.sundries += times * typical.SUNDRY_EFFECTS[GainRelic]
            case OfferRelic() | OfferTool() if not self.rig.style.takes_gear:
                pass
            case _:
                self.sundries += (abs(change) or times) * typical.SUNDRY_EFFECTS.get(
                    type(effect), 0
                )
                counts[Measure.TIDE] += times * typical.digs_saved(effect)
                if cells := typical.cells_opened(effect):
                    self.open_ground(times * cells)

    def open_ground(self, cells: float) -> None:
        self.counts[Measure.HAUL] += cells * self.stat(Stat.GROUND_HAUL)

    def _multiply(self, what: Measure, effect: Multiplying, times: float) -> None:
        factor = min(1000, effect.by + max(0, self.amount(effect.percent)) / 100)
        whole = min(40, floor(times))
        factor = factor**whole * (1 + (times - whole) * (factor - 1))
        self.counts[what] = min(MAX_FACTOR, self.counts[what] * factor)

    def _study(self, effect: Study, times: float) -> None:
        insight = self.seen.moment.insight if self.seen else None
        named = effect.pattern or (insight.pattern if insight else None)
        shares = {named: 1.0} if named else {p: it.share for p, it in typical.PATTERNS.items()}
        for pattern, share in shares.items():
            self.studies[pattern] = self.studies.get(pattern, 0) + times * share

    def _charge(self, effect: Recharge | Drain, charges: float) -> None:
        """A charge is worth one more use, short of any recharging that the use does in turn."""
        tools, view = self.rig.tools, self.seen.view if self.seen else None
        if isinstance(effect, Recharge):
            tools = [tool for tool in tools if effect.family in (None, tool.family)]
            charges *= _LOST_ON_THE_FULL * (len(tools) if effect.tools == "all" else 1)
            if view and not any(racks.missing_charges(view, tool) for tool in view.tools):
                return
        for tool in tools:
            self.counts[Measure.TIDE] += (
                charges / len(tools) * sum(map(typical.digs_saved, tool.do))
            )

    def _count(self, what: Measure, counter: str | None) -> float | None:
        """None for a measure of the boat, which stays as it is through an island."""
        if counter is not None:
            return self.counters.get(counter, 0)
        if what is Measure.QUOTA_PERCENT:
            return 100 * self.score / self.quota if self.quota else _USUAL_QUOTA_PERCENT
        return max(0, self.counts[what]) if MEASURES[what].needs else None

    def _chance(self, condition: AnyCondition) -> float:
        rig = self.rig
        match condition:
            case checks.Number() if condition.of in typical.MEASURED:
                return typical.share_admitted(condition)
            case checks.Number():
                count = self._count(condition.of, condition.counter)
                return rig.boat.holds([condition]) if count is None else _admits(condition, count)
            case checks.PatternIs():
                patterns = set(condition.patterns)
                return sum(typical.PATTERNS.get(p, typical.RARE_PATTERN).share for p in patterns)
            case checks.SequenceIs():
                return typical.SEQUELS[condition.sequel]
            case checks.CellIs():
                return typical.GROUNDS[condition.ground]
            case checks.MineIs():
                special = typical.SPECIAL_SHARE
                return special if condition.sort == "special" else 1 - special
            case checks.FoeIs() | checks.NearFoe():
                return 0.2
            case checks.KindIs():
                return 0.05 * len(condition.kinds)
            case checks.ToolIs():
                return fmean([tool.family == condition.family for tool in rig.tools] or [0])
            case checks.GoalIs():
                ashore = rig.view.visit
                return ashore.goal is condition.goal if ashore else condition.goal.rules.usual_share
            case checks.IslandIs():
                return self._in_state(condition.state)
            case checks.NthDig():
                return 1 / condition.n
            case checks.Aboard():
                return rig.boat.holds([condition])
            case checks.Remembered():
                return rig.boat.holds([condition]) or typical.DEED_SHARE
            case checks.AnyOf() | checks.NoneOf():
                none = prod(1 - self.chance([part]) for part in condition.of)
                return none if isinstance(condition, checks.NoneOf) else 1 - none
            case _:
                assert_never(condition)

    def _in_state(self, state: State) -> float:
        match state:
            case State.BOSS | State.ORDINARY:
                return self.rig.boss == (state is State.BOSS)
            case State.BEFORE_GOAL | State.AFTER_GOAL:
                return self.after_goal if state is State.AFTER_GOAL else 1 - self.after_goal
            case State.STORM | State.CALM:
                stormy = rates.chance_over(0.5 - self.counts[Measure.TIDE], 2)
                return stormy if state is State.STORM else 1 - stormy
            case State.RULED:
                return typical.RULED_SHARE


@cache
def is_foreseeable(word: Word) -> bool:
    """Whether it can be read before the dig is made or the tool is used."""
    return Fact.OUTCOME not in word.needs()


def _admits(condition: checks.Number, count: float) -> float:
    """The chance that a count which is only expected lies within the bounds."""
    spread = 0.15 * count + 0.1
    low, high = condition.at_least, condition.at_most
    over = 1 if low is None else rates.chance_over(count - low + 0.5, spread)
    return max(0, over - (0 if high is None else rates.chance_over(count - high - 0.5, spread)))
