"""What an effect, a relic or a tool is worth in coins, judged from its data alone."""

from collections.abc import Iterable
from functools import cache, cached_property
from math import inf, prod
from statistics import fmean

from roguesweeper.campaign.state import VoyageView
from roguesweeper.packs.models.entry import Powered
from roguesweeper.packs.models.gear import Tool
from roguesweeper.packs.vocabulary import conditions as checks
from roguesweeper.packs.vocabulary import effects as words
from roguesweeper.packs.vocabulary.amounts import Measure
from roguesweeper.packs.vocabulary.conditions import AnyCondition, State
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.packs.vocabulary.modifiers import Modifier
from roguesweeper.packs.vocabulary.reactions import Reaction, Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.packs.vocabulary.word import Fact, Word
from roguesweeper.simulation.captains import rates, typical
from roguesweeper.simulation.captains.styles import Style

RELIC, TOOL = 55, 35
"""The worth of one that is not yet seen, with a free slot and most of the voyage ahead."""
_ISLANDS_A = {"island": 1, "sea": typical.ISLANDS_A_SEA, "voyage": 2 * typical.ISLANDS_A_SEA}
_CHEST = 7


class Outlook:
    """Values powers on one typical island: an ordinary one, or a boss."""

    def __init__(self, view: VoyageView, style: Style, tools: Iterable[str], *, boss: bool) -> None:
        self._view, self._style, self._boss = view, style, boss
        self._tools = [view.content.tools[tool] for tool in tools]
        boss_tide, boss_share = rates.boss_tide_rate(view), 1 / typical.ISLANDS_A_SEA
        self.tide = boss_tide if boss else rates.SPARE_TIDE
        self._next_tide = boss_share * boss_tide + (1 - boss_share) * rates.SPARE_TIDE
        self._hull = rates.hull_rate(view, typical.HULL)
        self._digs = typical.PAR[boss] * typical.DIGS_A_PAR
        self._charges = [
            self.effects(e for e in tool.do if not isinstance(e, words.Recharge | words.Drain))
            for tool in self._tools
        ]

    def entry(self, entry: Powered) -> float:
        worth = sum(map(self._modifier, entry.modifiers))
        worth += sum(map(self._reaction, entry.reactions))
        if isinstance(entry, Tool):
            worth += self._uses(entry) * max(0, self.effects(entry.do))
        return worth

    def effects(self, effects: Iterable[AnyEffect]) -> float:
        return sum(map(self._effect, effects))

    def chance(self, conditions: Iterable[AnyCondition]) -> float:
        return prod(map(self._chance, conditions))

    def _effect(self, effect: AnyEffect) -> float:
        amount = typical.amount_of(getattr(effect, "amount", None) or 0)
        match effect:
            case words.GainCoins() | words.LoseCoins():
                worth = amount
            case words.Repair():
                worth = amount * self._hull * 0.8
            case words.Damage():
                worth = amount * self._hull
            case words.GainMaxHull() | words.LoseMaxHull():
                worth = amount * self._hull * 2
            case words.GainTide() | words.LoseTide():
                worth = amount * self.tide
            case words.GainNextTide() | words.LoseNextTide():
                worth = amount * self._next_tide
            case words.Recharge():
                worth = amount * self._recharge(effect)
            case words.Drain():
                worth = amount * self._charge(None)
            case words.RaiseChests():
                worth = amount * typical.TIMES[Trigger.CHEST]
            case words.AddCount() | words.SpendCount():
                worth = 0
            case words.OfferRelic() | words.OfferTool() | words.LoseRelic():
                worth = self._gear(effect)
            case words.Haul() | words.DestroyChest() | words.Moor():
                worth = _CHEST
            case _:
                worth = typical.digs_saved(effect) * self.tide
        return -worth if effect.IS_COST else worth

    def _gear(self, effect: words.OfferRelic | words.OfferTool | words.LoseRelic) -> float:
        if isinstance(effect, words.LoseRelic):
            return 0 if effect.which == "this" else RELIC
        if not self._style.takes_gear:
            return 0
        return best_of(RELIC if isinstance(effect, words.OfferRelic) else TOOL, effect.choices)

    def _recharge(self, effect: words.Recharge) -> float:
        """A charge is lost on a tool that is full."""
        tools = sum(effect.family in (None, tool.family) for tool in self._tools)
        return 0.7 * self._charge(effect.family) * (tools if effect.tools == "all" else 1)

    def _charge(self, family: str | None) -> float:
        pairs = zip(self._tools, self._charges, strict=True)
        return fmean([worth for tool, worth in pairs if family in (None, tool.family)] or [0])

    def _uses(self, tool: Tool) -> float:
        """On this island. Charges are saved for bosses, where they are worth more."""
        if tool.refill == "island":
            return tool.charges
        if tool.refill == "never":
            return tool.charges * 0.4 * self._boss
        return tool.charges * (1 if self._boss else 0.15 * (tool.refill == "port"))

    def _times(self, trigger: Trigger) -> float:
        match trigger:
            case Trigger.DIG:
                return self._digs
            case Trigger.HIT:
                return self._digs * self._style.misread_percent / 100 + self._style.gambles / 2
            case Trigger.BOUNTY:
                return typical.RINGED_MINES[self._boss] * typical.SPECIAL_SHARE
            case Trigger.TOOL:
                return sum(map(self._uses, self._tools))
            case _:
                return typical.TIMES.get(trigger, 1)

    def _reaction(self, reaction: Reaction) -> float:
        worth = self._firings(reaction) * self.effects(reaction.do)
        # Tide that comes or goes after the goal buys chests, and saves no hull.
        tidal = all(isinstance(effect, words.GainTide | words.LoseTide) for effect in reaction.do)
        return worth * rates.SPARE_TIDE / self.tide if tidal and _comes_late(reaction) else worth

    def _firings(self, reaction: Reaction) -> float:
        times = self._times(reaction.on)
        # A bounty is paid for special mines alone, unless a modifier says otherwise.
        given = checks.MineIs if reaction.on is Trigger.BOUNTY else ()
        times *= self.chance(c for c in reaction.conditions if not isinstance(c, given))
        for effect in reaction.do:
            if isinstance(effect, words.SpendCount):
                times /= effect.amount or typical.MEASURED[Measure.COUNTER][1]
        limit = reaction.limit
        return min(times / reaction.every, limit.times / _ISLANDS_A[limit.per] if limit else inf)

    def _modifier(self, modifier: Modifier) -> float:
        usual, worth = self._stats.get(modifier.stat, (0, 0))
        usual = self._view.content.voyage.stats.get(modifier.stat, usual)
        change = (usual + typical.amount_of(modifier.add)) * modifier.multiply - usual
        return max(-usual, change) * worth * self.chance(modifier.conditions)

    @cached_property
    def _stats(self) -> dict[Stat, tuple[float, float]]:
        """Each stat's usual value, unless the pack sets it, and what one more is worth here."""
        par, tide, hull, boss = typical.PAR[self._boss], self.tide, self._hull, self._boss
        hits, tools = self._times(Trigger.HIT), self._tools
        gear = self._style.takes_gear
        charges = sum(self._uses(tool) / tool.charges for tool in tools) * self._charge(None)
        return {
            Stat.MAX_HULL: (typical.HULL, hull * (0.6 if boss else 0.05)),
            Stat.RELIC_SLOTS: (0, 7),
            Stat.TOOL_SLOTS: (0, 3),
            Stat.TOOL_CHARGES: (2, charges),
            Stat.TOOL_REACH: (1, self._times(Trigger.TOOL) * 3 * tide),
            Stat.SLACK: (0, 0 if boss else par * tide / 100),
            Stat.BOSS_SLACK: (0, par * tide / 100 if boss else 0),
            Stat.TIDE: (par * (0.6 if boss else 1.3), tide),
            Stat.DIG_COST: (0, -self._digs * tide),
            Stat.HOIST_COST: (typical.HEFT, 0 if boss else -0.8 * tide),
            Stat.STORM_INTERVAL: (0, tide * (5 if boss else 0.8)),
            Stat.HIT_HULL: (0, -hits * hull),
            Stat.HIT_TIDE: (0, -hits * tide),
            Stat.DESERTION: (0, -0.02 * hull),
            Stat.CHEST_PAY: (8, typical.TIMES[Trigger.CHEST]),
            Stat.SPARE_TIDE_PAY: (4, 1),
            Stat.GOAL_PAY: (15 if boss else 6, 1),
            Stat.BOUNTY: (1, typical.RINGED_MINES[boss]),
            Stat.HINT_WHERE_PRICE: (0, 0),
            Stat.HINT_WHY_PRICE: (0, 0),
            Stat.RELIC_PRICE: (60, -0.3 * gear),
            Stat.TOOL_PRICE: (35, -0.15 * gear),
            Stat.REPAIR_PRICE: (0, -0.8),
            Stat.REROLL_PRICE: (0, -0.2),
            Stat.BUYBACK: (0, 0.05),
            Stat.PORT_RELICS: (0, 2),
            Stat.PORT_TOOLS: (0, 1),
            Stat.MINE_PERCENT: (18, 0),
            Stat.SPECIAL_MINES: (3, 2),
        }

    def _chance(self, condition: AnyCondition) -> float:
        match condition:
            case checks.Number():
                return typical.share_admitted(condition)
            case checks.CellIs():
                return typical.GROUNDS[condition.ground]
            case checks.MineIs():
                special = typical.SPECIAL_SHARE
                return special if condition.sort == "special" else 1 - special
            case checks.KindIs():
                return 0.05 * len(condition.kinds)
            case checks.ToolIs():
                return fmean([tool.family == condition.family for tool in self._tools] or [0])
            case checks.GoalIs():
                return condition.goal.rules.usual_share
            case checks.IslandIs(state=State.BOSS | State.ORDINARY):
                return self._boss == (condition.state is State.BOSS)
            case checks.IslandIs():
                return typical.STATES[condition.state]
            case checks.NthDig():
                return 1 / condition.n
            case checks.PatternIs() | checks.SequenceIs():
                return 0.3


@cache
def is_foreseeable(word: Word) -> bool:
    """Whether it can be read before the dig is made or the tool is used."""
    return Fact.OUTCOME not in word.needs()


def best_of(worth: float, choices: int) -> float:
    """The worth of a pick among so many unseen items."""
    return worth * (0.75 + choices / 4)


def _comes_late(reaction: Reaction) -> bool:
    """Whether it fires after the goal, or can be put off until then."""
    if reaction.on is Trigger.CHEST:
        return reaction.do[0].IS_COST
    states = (c.state for c in reaction.conditions if isinstance(c, checks.IslandIs))
    return reaction.on is Trigger.GOAL or State.AFTER_GOAL in states
