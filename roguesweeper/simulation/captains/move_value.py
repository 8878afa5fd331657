"""What a move is worth in coins: its rehearsed gain, against the score that is foreseen."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cached_property, partial
from math import log

from roguesweeper.campaign import quotas
from roguesweeper.campaign.ashore import blasts, claims, firing, foes
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import Reason
from roguesweeper.campaign.visit import Chest
from roguesweeper.engine.grid import Cell
from roguesweeper.foes.fleet import Fleet, Foe, FoeTurn
from roguesweeper.foes.kinds import FoeKind
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.packs.vocabulary.word import Fact
from roguesweeper.simulation.captains import rates, rehearsal
from roguesweeper.simulation.captains.gear_value import GearValue
from roguesweeper.simulation.captains.rehearsal import Gain, needs_of
from roguesweeper.solver.grading.grades import Insight

_NUDGE = 1.05
_MOVES_A_STAGE = 20
_LONGEST_REHEARSED = 6
"""A longer chain is taken to go on gaining as it did from the last two links."""
_FAR = 9
_CHEST_SHARE = 0.5
"""Of a waiting chest's worth, since it may never be reached."""
_CELLS_A_DIG = 1.5

Memo = dict[Hashable, Gain]


class MoveValue:
    """Judges for one move. `memo` keeps the rehearsals that change little from move to move."""

    def __init__(self, view: VoyageView, gear_value: GearValue, left: float, memo: Memo) -> None:
        """About `left` moves that score should follow."""
        self._gear_value, self._memo = gear_value, memo
        self._visit, self._board = view.ashore()
        # Prices are those of a move that scores. What the storm takes is weighed apart.
        visit = replace(self._visit, tide=max(self._visit.tide, _FAR))
        self._view = replace(view, seed=rehearsal.SEED, visit=visit)
        self._tallied = rehearsal.tallied(self._view)
        stages = len(view.stop.stages(view.content)) - 1 if view.stop else 0
        score = self._tallied.ashore().visit.score
        self._now = max(1, float(score.haul)), max(1, float(score.wind))
        self._later = stages * _MOVES_A_STAGE
        self._haul, self._wind = self.foreseen(left)
        size = self._haul * self._wind
        rate = (self._terms.worth(size * _NUDGE) - self._terms.worth(size)) / log(_NUDGE)
        self._haul_rate, self._wind_rate = rate / self._haul, rate / self._wind
        plain = self._kept("plain", lambda turn: rehearsal.dig(turn, visit.landing, None))
        self.cell_rate = self._haul_rate * self._kept("cell", _open_a_cell).haul
        insight = self._kept(
            "insight", lambda turn: rehearsal.dig(turn, visit.landing, rehearsal.USUAL_INSIGHT)
        )
        self.insight_rate = max(0, self.worth(insight.plus(plain, -1)))
        """What a usual insight brings beyond a plain dig."""
        self.usual_dig = self.worth(plain) + self.cell_rate * (_CELLS_A_DIG - 1)
        self.usual_dig += gear_value.style.insight_share * self.insight_rate
        self.usual_tide = max(0.25, -plain.tide)
        self._pays: dict[tuple[int, int, int], float] = {}

    def foreseen(self, moves: float) -> tuple[float, float]:
        """The haul and the wind at the tally, after so many more moves here."""
        usual, (haul, wind), moves = self._gear_value.pace, self._now, moves + self._later
        return haul + moves * usual.haul, wind + moves * usual.wind

    def worth_of_staying(self, moves: float) -> float:
        """What so many usual moves would add, by the quota and the rewards."""
        (haul, wind), (more_haul, more_wind) = self.foreseen(0), self.foreseen(moves)
        return self._terms.worth(more_haul * more_wind) - self._terms.worth(haul * wind)

    def worth(self, gain: Gain, tide_rate: float = 0) -> float:
        view, coin_rate = self._view, self._gear_value.coin_rate
        worth = gain.haul * self._haul_rate + gain.wind * self._wind_rate + gain.other
        worth += gain.coins * coin_rate + gain.tide * tide_rate
        worth += gain.chests * _CHEST_SHARE * (coin_rate + self._haul_rate)
        if gain.hull:
            worth += rates.hull_worth(view, view.hull + gain.hull) - rates.hull_worth(
                view, view.hull
            )
        return worth

    def gain_to(self, after: VoyageView) -> Gain:
        return Gain.between(self._tallied, rehearsal.tallied(after))

    def rehearsed(self, act: Callable[[Turn], object]) -> VoyageView:
        return rehearsal.rehearsed(self._view, act)

    def dig(self, cell: Cell, insight: Insight | None) -> Gain:
        """Where gear heeds the moment, it is rehearsed afresh, and where it heeds the cell too."""
        trigger = Trigger.INSIGHT if insight else Trigger.PLAIN
        heeds_moment, heeds_cell = self._heeds[trigger]
        key = (
            insight and (insight.pattern, insight.depth),
            heeds_moment and self._view.actions,
            heeds_cell and cell,
        )
        return self._kept(key, lambda turn: rehearsal.dig(turn, cell, insight))

    @property
    def is_poorer_after_goal(self) -> bool:
        def dig(turn: Turn, goal_met: bool) -> None:
            turn.update_visit(goal_met=goal_met)
            for insight in (None, rehearsal.USUAL_INSIGHT):
                rehearsal.dig(turn, self._visit.landing, insight)

        before, after = (
            self._kept(("goal", it), partial(dig, goal_met=it)) for it in (False, True)
        )
        return self.worth(after, self.usual_dig) < self.worth(before, self.usual_dig)

    def heeds_the_cell(self, *, of_insight: bool) -> bool:
        return self._heeds[Trigger.INSIGHT if of_insight else Trigger.PLAIN][1]

    def chest(self, chest: Chest) -> Gain:
        cell = self._board.grid.bit(chest.cell)
        gain = self._kept(chest, lambda turn: claims.claim_chests(turn, cell))
        return gain._replace(other=self._gear_value.unseen("relics")) if chest.relic else gain

    def of_foe_turn(self, foe_turn: FoeTurn) -> Gain:
        """What a foe's step, act or arrival does to the boat."""
        foe = foe_turn.before

        def act(turn: Turn) -> None:
            turn.update_visit(fleet=Fleet((foe,)))
            foes.advance(turn, turn.view)

        aim = foe_turn.has_arrived and (foe.path[-1], self._visit.chests)
        return self._kept((foe.kind.id, foe_turn.act, aim), act)

    def chain(self, length: float) -> float:
        """The worth of firing so many mines at nothing, apart from its tide."""
        return self._between_lengths(length, 0, 0)

    def sinking(self, length: float, steps_left: int) -> float:
        """What sinking a foe adds to that."""
        near, far = self._between_lengths(length, 1, 1), self._between_lengths(length, 1, _FAR)
        return near + (far - near) * (steps_left - 1) / (_FAR - 1) - self.chain(length)

    @cached_property
    def volley(self) -> float:
        """What a further foe adds beyond its own sinking."""
        return self._pay(2, 2, 1) - 2 * self._pay(2, 1, 1) + self._pay(2, 0, 0)

    @cached_property
    def fire_tide(self) -> float:
        return -self._fired(1, 0, 0).tide

    def _between_lengths(self, length: float, sunk: int, steps: int) -> float:
        low = max(1, min(int(length), _LONGEST_REHEARSED - 1))
        least = self._pay(low, sunk, steps)
        return (
            least
            if length == low
            else least + (self._pay(low + 1, sunk, steps) - least) * (length - low)
        )

    def _pay(self, length: int, sunk: int, steps: int) -> float:
        if (key := (length, sunk, steps)) not in self._pays:
            gain = self._fired(*key)
            self._pays[key] = self.worth(gain) + (gain.tide + self.fire_tide) * self.usual_dig
        return self._pays[key]

    def _fired(self, length: int, sunk: int, steps: int) -> Gain:
        """Plain mines are set off under foes of one pip, wherever the real ones may be."""

        def fire(turn: Turn) -> None:
            cell, kind = self._visit.landing, self._board.setup.stocks[0].kind
            kinds = [FoeKind(foe.kind.id) for foe in self._visit.fleet.harmful[:1]] * sunk
            path = (cell,) * (steps + 1)
            targets = [Foe.setting_out(number, it, path, 0) for number, it in enumerate(kinds)]
            turn.update_visit(fleet=Fleet.of(targets))
            moment = Moment(cell, before=turn.view)
            firing.begin_fire(turn, [cell], moment)
            blasts.set_off(turn, [blasts.ChainLink(cell, kind)] * length, moment)

        return self._kept(("fire", length, sunk, steps), fire)

    def _kept(self, key: Hashable, act: Callable[[Turn], object]) -> Gain:
        if key not in self._memo:
            self._memo[key] = self.gain_to(self.rehearsed(act))
        return self._memo[key]

    @cached_property
    def _heeds(self) -> dict[Trigger, tuple[bool, bool]]:
        """For each grade, whether its gain may turn on the moment, and whether on the cell."""
        view, heeds = self._view, {}
        stats = rehearsal.modified_stats(view)
        for trigger, own in ((Trigger.PLAIN, Stat.DIG_COST), (Trigger.INSIGHT, Stat.INSIGHT_WIND)):
            reactions = list(rehearsal.reactions_to(view, Trigger.DIG, trigger))
            words = (word for it in reactions for word in (*it.conditions, *it.do))
            is_modified = bool(stats & {own, Stat.DIG_COST})
            cell = is_modified or any(Fact.CELL in needs_of(word) for word in words)
            heeds[trigger] = bool(reactions) or is_modified, cell
        return heeds

    @cached_property
    def _terms(self) -> rates.Terms:
        view, score = self._view, self._visit.score
        shortfall = value(view, Stat.SHORTFALL_HULL) * rates.hull_rate(view)
        rewards = self._gear_value.rewards(quotas.rewards_here(view))
        return rates.Terms(score.quota, shortfall, rewards)


def _open_a_cell(turn: Turn) -> None:
    turn.score_stat(Stat.GROUND_HAUL, Reason.GROUND)
