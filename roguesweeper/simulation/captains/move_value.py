"""What a move would add to the island as it is foreseen to end."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from functools import cache, cached_property
from math import log
from typing import NamedTuple

from roguesweeper.campaign.powers.conditions import Situation
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.stats import situation, value
from roguesweeper.campaign.score import Found
from roguesweeper.campaign.state import Chest, VoyageView
from roguesweeper.engine.grid import Cell
from roguesweeper.packs.vocabulary.amounts import Measure
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.packs.vocabulary.word import Fact, Word
from roguesweeper.simulation.captains import rates
from roguesweeper.simulation.captains.forecast import Forecast
from roguesweeper.simulation.captains.gear_value import GearValue
from roguesweeper.simulation.captains.ledger import is_foreseeable
from roguesweeper.simulation.captains.rig import Rig
from roguesweeper.solver.grading.grades import Insight

_NUDGE = 1.05


class Gain(NamedTuple):
    growth: float = 0
    """In the logarithm of the tallied score."""
    coins: float = 0
    """All else but tide, at its worth."""
    tide: float = 0


@cache
def _reads_the_cell(word: Word) -> bool:
    return Fact.CELL in word.needs() and is_foreseeable(word)


class MoveValue:
    """Judges for one move, after which about `digs_ahead` digs should follow."""

    def __init__(self, view: VoyageView, gear_value: GearValue, digs_ahead: float) -> None:
        self._view, self._gear_value = view, gear_value
        self._visit = view.ashore().visit
        self.rig = Rig(view, gear_value.style, boss=view.at_boss)
        stages = len(view.stop.stages(view.content)) - 1 if view.stop else 0
        self._digs_ahead = digs_ahead + stages * self.rig.island.digs
        self._start = Forecast.here(self.rig, view)
        self._coin_rate = gear_value.coin_rate
        self._ends: dict[Hashable, Gain] = {}
        self._views: dict[Found | None, VoyageView] = {}
        self._any_plain_dig: Gain | None = None
        self._hull_rate = rates.hull_rate(view)
        self._idle = self._end(self._start.copy())

    def worth(self, gain: Gain, tide_rate: float = 0) -> float:
        return gain.growth * self.score_rate + gain.coins + gain.tide * tide_rate

    @cached_property
    def score_rate(self) -> float:
        """What growth is worth, as the quota and the bonus stand to the score that is foreseen."""
        score = self._visit.score
        shortfall = value(self._view, Stat.SHORTFALL_HULL) * self._hull_rate
        terms = rates.Terms(score.quota, shortfall, score.bonus_at, self.bonus)
        foreseen = self._finished(self._start.copy()).score
        return (terms.worth(foreseen * _NUDGE) - terms.worth(foreseen)) / log(_NUDGE)

    @cached_property
    def bonus(self) -> float:
        stop = self._view.stop
        return self._gear_value.effects(stop.template(self._view.content).bonus) if stop else 0

    @cached_property
    def usual_dig(self) -> Gain:
        return self._of(lambda forecast: forecast.dig(1))

    @property
    def is_poorer_after_goal(self) -> bool:
        """Whether the same dig gains less once the goal is met."""

        def dig_after(forecast: Forecast) -> None:
            forecast.after_goal = 1
            forecast.dig(1)
            forecast.after_goal = self._start.after_goal

        before = self.worth(self.usual_dig, rates.SPARE_TIDE)
        return self.worth(self._of(dig_after), rates.SPARE_TIDE) < before

    @cached_property
    def usual_insight(self) -> Gain:
        """What it brings beyond its ground."""
        return self._of(lambda forecast: forecast.find_insights(1))

    @cached_property
    def usual_cell(self) -> Gain:
        return self._of(lambda forecast: forecast.open_ground(1))

    def dig(self, cell: Cell, insight: Insight | None) -> Gain:
        """A plain one, without an insight."""
        if insight or self._minds_the_cell:
            return self._dig(cell, insight)
        self._any_plain_dig = self._any_plain_dig or self._dig(cell, None)
        return self._any_plain_dig

    @cached_property
    def _minds_the_cell(self) -> bool:
        """Whether one plain dig can be foreseen to gain more than another."""
        rig = self.rig
        answers = (*rig.answers.get(Trigger.DIG, ()), *rig.answers.get(Trigger.PLAIN, ()))
        words = (word for it in answers for word in (*it.reaction.conditions, *it.reaction.do))
        return Stat.DIG_COST in rig.modifiers or any(map(_reads_the_cell, words))

    def _dig(self, cell: Cell, insight: Insight | None) -> Gain:
        view, forecast = self._view, self._start.copy()
        price = self._start.stat(Stat.DIG_COST) if self._visit.has_tide else 0
        if self._visit.has_tide and Stat.DIG_COST in self.rig.modifiers:
            price = value(view, Stat.DIG_COST, moment=Moment(cell))
        found = Found(insight.pattern, insight.depth) if insight else None
        forecast.seen = situation(self._dug(found), Moment(cell, insight=insight, before=view))
        forecast.break_ground(1, price)
        if insight:
            earlier = self._visit.score.found
            forecast.find_insight(insight, all(it.pattern != insight.pattern for it in earlier))
        else:
            forecast.dig_plain(1)
        return self._gain(forecast)

    def chest(self, chest: Chest) -> Gain:
        seen = situation(self._view, Moment(chest.cell, worth=chest.worth))
        gain = self._of(lambda forecast: forecast.claim(chest.worth), seen)
        relic = self._gear_value.unseen("relics") if chest.relic else 0
        return gain._replace(coins=gain.coins + relic)

    def answers(self, trigger: Trigger, seen: Situation) -> Gain:
        if trigger not in self.rig.answers:
            return Gain()
        return self._of(lambda forecast: forecast.fire(trigger), seen)

    def tool_use(self, effects: Iterable[AnyEffect], seen: Situation) -> Gain:
        """Those effects of a tool, with all that relics make of its being used."""

        def use(forecast: Forecast) -> None:
            forecast.counts[Measure.TOOL_USES] += 1
            forecast.perform(effects)
            forecast.fire(Trigger.TOOL)

        return self._of(use, seen)

    def _of(self, move: Callable[[Forecast], None], seen: Situation | None = None) -> Gain:
        forecast = self._start.copy()
        forecast.seen = seen
        move(forecast)
        return self._gain(forecast)

    def _gain(self, moved: Forecast) -> Gain:
        tide = moved.counts[Measure.TIDE] - self._start.counts[Measure.TIDE]
        end = self._end(moved)
        return Gain(end.growth - self._idle.growth, end.coins - self._idle.coins, tide)

    def _end(self, moved: Forecast) -> Gain:
        """Many moves come to the same, and are played to the end once."""
        tables = (moved.counts, moved.counters, moved.studies)
        key = (moved.coins, moved.hull, moved.next_tide, moved.sundries)
        full_key = (*key, *(tuple(table.items()) for table in tables))
        if full_key not in self._ends:
            end = self._finished(moved)
            coins = end.coins * self._coin_rate + end.hull * self._hull_rate
            coins += end.next_tide * rates.SPARE_TIDE + end.sundries + self._gear_value.kept(end)
            self._ends[full_key] = Gain(log(end.score), coins)
        return self._ends[full_key]

    def _finished(self, forecast: Forecast) -> Forecast:
        forecast.seen = None
        forecast.dig(self._digs_ahead)
        forecast.finish(self._visit.goal_met)
        return forecast

    def _dug(self, found: Found | None) -> VoyageView:
        """The view as a dig's reactions will read it, short of what the dig opens."""
        if found not in self._views:
            visit, score = self._visit, self._visit.score
            if found:
                run = score.insight_run + 1
                score = replace(score, found=(*score.found, found), insight_run=run, plain_run=0)
            else:
                score = replace(score, insight_run=0, plain_digs=score.plain_digs + 1)
            visit = replace(visit, digs=visit.digs + 1, streak=visit.streak + 1, score=score)
            self._views[found] = replace(self._view, visit=visit)
        return self._views[found]
