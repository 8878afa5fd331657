"""An island played out in expected values, from its landing or from the present move."""

from __future__ import annotations

from roguesweeper.campaign.powers.stats import situation
from roguesweeper.campaign.state import VoyageView
from roguesweeper.packs.vocabulary.amounts import Measure, Scaled
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import rates, typical
from roguesweeper.simulation.captains.ledger import COUNTED, Ledger
from roguesweeper.simulation.captains.rig import Rig
from roguesweeper.solver.grading.grades import Insight

_AFTER_GOAL = (0, 0, 0.6)
"""The digs are played in rounds, since relics build on what came before. This much of each round
follows the goal."""
_TIDE_SPENT = 0.9
"""The share of the tide that goes on digs, where they score."""
_TIDE_LUCK = 3
_DIGS_A_REACH = 3
_READINGS = {what: Scaled(per=what) for what in COUNTED}


class Forecast(Ledger):
    @classmethod
    def here(cls, rig: Rig, view: VoyageView) -> Forecast:
        """One that starts from the island as it stands."""
        forecast, visit, seen = cls(rig), view.ashore().visit, situation(view)
        forecast.counts = {what: seen.amount(count) for what, count in _READINGS.items()}
        forecast.after_goal = visit.goal_met
        forecast.quota = visit.score.quota
        return forecast

    def play_island(self) -> Forecast:
        """A typical one, with all that comes between it and the next."""
        rig, counts = self.rig, self.counts
        slack = self.stat(Stat.BOSS_SLACK if rig.boss else Stat.SLACK)
        counts[Measure.TIDE] = self.stat(Stat.TIDE, rig.island.par * slack / 100)
        counts[Measure.WIND] = self.stat(Stat.START_WIND)
        self.fire(Trigger.LAND)
        self._use_tools()
        for played, after_goal in enumerate(_AFTER_GOAL):
            self.after_goal = after_goal
            self.dig(self._digs_left() / (len(_AFTER_GOAL) - played))
            if played == 1:
                self.claim(typical.CHEST_WORTH, typical.CHESTS)
        for trigger, times in typical.OCCASIONS.items():
            self.fire(trigger, times)
        self.finish(goal_met=False)
        self._depart()
        return self

    def dig(self, digs: float) -> None:
        """So many, of the kinds that the captain usually makes."""
        style = self.rig.style
        insights = digs * style.insight_share
        self.break_ground(digs, self.stat(Stat.DIG_COST))
        self.find_insights(insights)
        self.dig_plain(digs - insights)
        if slips := digs * (style.misread_percent / 100 + style.gambles / 20):
            self._slip(hits=0.6 * slips, lucky=0.4 * slips)

    def break_ground(self, digs: float, price: float) -> None:
        """What every safe dig does, whatever its grade."""
        self.counts[Measure.DIGS] += digs
        self.counts[Measure.STREAK] += digs
        self.counts[Measure.TIDE] -= digs * price
        self.open_ground(digs * typical.CELLS_A_DIG)
        self.fire(Trigger.DIG, digs)

    def dig_plain(self, digs: float) -> None:
        self.counts[Measure.PLAIN_DIGS] += digs
        self.fire(Trigger.PLAIN, digs)

    def find_insights(self, times: float) -> None:
        """Of the usual patterns."""
        counts, taught = self.counts, self.rig.terms.study_wind
        for what, most in (
            (Measure.PATTERNS, typical.MOST_PATTERNS),
            (Measure.DEEPEST, typical.DEEPEST),
        ):
            counts[what] += max(0, most - counts[what]) * (1 - (1 - 1 / most) ** times)
        studied = sum(
            typical.PATTERNS.get(pattern, typical.RARE_PATTERN).share * studies * taught(pattern)
            for pattern, studies in self.studies.items()
        )
        self._raise_wind(typical.DEPTH + studied, times)

    def find_insight(self, insight: Insight, is_new: bool) -> None:
        pattern, counts = insight.pattern, self.counts
        counts[Measure.PATTERNS] += is_new
        counts[Measure.DEEPEST] = max(counts[Measure.DEEPEST], insight.depth)
        studied = self.studies.get(pattern, 0) * self.rig.terms.study_wind(pattern)
        self._raise_wind(insight.depth + studied, 1)

    def claim(self, worth: float, chests: float = 1) -> None:
        self.counts[Measure.CHESTS_CLAIMED] += chests
        self.coins += chests * self.stat(Stat.CHEST_PAY, worth)
        self.counts[Measure.HAUL] += chests * self.stat(Stat.CHEST_HAUL, worth)
        self.fire(Trigger.CHEST, chests)

    def finish(self, goal_met: bool) -> None:
        """Meet the goal, unless it is met already, then tally and sail."""
        self.after_goal = 1
        if not goal_met:
            self.counts[Measure.HAUL] += self.stat(Stat.GOAL_HAUL)
            self.fire(Trigger.GOAL)
        self.fire(Trigger.TALLY)
        self.fire(Trigger.SAIL)

    def _raise_wind(self, worth: float, insights: float) -> None:
        self.counts[Measure.INSIGHTS] += insights
        self.counts[Measure.WIND] += insights * self.stat(Stat.INSIGHT_WIND, worth)
        self.fire(Trigger.INSIGHT, insights)

    def _digs_left(self) -> float:
        island, made = self.rig.island, self.counts[Measure.DIGS]
        wanted = _TIDE_SPENT * self.counts[Measure.TIDE] / max(0.1, self.stat(Stat.DIG_COST))
        return max(0, island.digs - made, min(wanted, island.most_digs - made))

    def _use_tools(self) -> None:
        for tool in self.rig.tools:
            uses = self.rig.share_used(tool) * self.stat(Stat.TOOL_CHARGES, tool.charges)
            self.counts[Measure.TOOL_USES] += uses
            self.counts[Measure.TIDE] += uses * _DIGS_A_REACH * (self.stat(Stat.TOOL_REACH, 1) - 1)
            self.perform(tool.do, uses)
            self.fire(Trigger.TOOL, uses)

    def _slip(self, hits: float, lucky: float) -> None:
        counts = self.counts
        counts[Measure.HITS] += hits
        counts[Measure.LUCKY_DIGS] += lucky
        counts[Measure.STREAK] *= max(0, 1 - hits)
        counts[Measure.WIND] *= max(0, 1 - (hits + lucky) * (1 - self.stat(Stat.WIND_KEPT) / 100))
        counts[Measure.TIDE] -= hits * self.stat(Stat.HIT_TIDE)
        self.hull -= hits * self.stat(Stat.HIT_HULL)
        self.fire(Trigger.HIT, hits)
        self.fire(Trigger.LUCKY, lucky)

    def _depart(self) -> None:
        island, tide = self.rig.island, self.counts[Measure.TIDE]
        self.hull -= rates.excess(-tide, _TIDE_LUCK) / self.stat(Stat.STORM_INTERVAL)
        self.coins += self.stat(Stat.SPARE_TIDE_PAY, rates.excess(tide, _TIDE_LUCK))
        self.coins += self.stat(Stat.GOAL_PAY, island.coins)
        for stat in filter(typical.SUNDRY_STATS.__contains__, self.rig.modifiers):
            usual, worth = typical.SUNDRY_STATS[stat]
            usual = usual or self.rig.terms.start_of(stat)
            self.sundries += worth * (self.stat(stat, usual) - usual)
