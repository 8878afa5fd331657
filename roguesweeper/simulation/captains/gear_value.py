"""What a boat is worth in coins, with its gear as a whole, against the islands still ahead."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import replace
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from roguesweeper.campaign import quotas, racks
from roguesweeper.campaign.powers.effects import perform
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.picks import picked
from roguesweeper.campaign.powers.sources import in_play
from roguesweeper.campaign.state import Item, Rack, Voyage, VoyageView
from roguesweeper.campaign.turn import Turn, added
from roguesweeper.campaign.turn_events import Cause, Reason
from roguesweeper.packs.models.entry import Powers
from roguesweeper.packs.models.places import Island, StopKind
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.packs.vocabulary.effects.gear import (
    GainRelic,
    OfferRelic,
    OfferTool,
    TransformRelic,
)
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import rates, typical
from roguesweeper.simulation.captains.forecast import Forecast
from roguesweeper.simulation.captains.rig import Rig
from roguesweeper.simulation.captains.stowage import gear_key, silenced, stowings, without
from roguesweeper.simulation.captains.styles import EXPERT, STYLES, Style
from roguesweeper.solver.grading.grades import InsightPattern

_USUAL_HULL = 6
_BONUS = 15
"""The worth of an island's bonus, before the island is chosen."""
_PATIENCE = 0.93
"""How much less each further island counts, since the rack may have changed by then."""
_LATER_GEAR = 1.12
"""How much more each further island should score, with gear that is not yet aboard."""
_FAVOUR, _FAVOUR_COINS = 1.15, 10
"""What a ware of the preferred build is taken to multiply each score by, and to earn beside."""
_UNSEEN = {"relics": (1.3, 3.5), "tools": (1.1, 2.5)}
"""The same for a ware that is not yet seen."""
_FULL_RACK = 0.4
"""The share of an item's worth that is gained when another must make room."""
_RACKS: tuple[Rack, ...] = ("relics", "tools")
_SEVERAL = 3
_LARGE = 10**6


class Yield(NamedTuple):
    """What gear makes of a typical island."""

    power: float
    """Its score, over the island's own `score`."""
    coins: float
    other: float
    """All else, in coins."""
    quota: float
    """What it multiplies the quota by."""
    shortfall: float
    bonus_at: float


class _Ahead(NamedTuple):
    """A step of the chart that may bring an island."""

    boss: bool
    chance: float
    demand: float
    """Its quota, over the island's own `score`."""
    harshness: float
    """What missing it costs in that sea, over what it would in this one."""
    has_port_after: bool


class GearValue:
    """Judges at one point of the chart. `memo` keeps forecasts from one point to the next."""

    def __init__(
        self,
        view: VoyageView,
        style: Style,
        build: str | None,
        memo: dict[Hashable, tuple[Yield, Yield, float]],
    ) -> None:
        self.view = replace(view, visit=None, board=None, offers=())
        self.style, self._build, self._memo = style, build, memo
        self.hull_rate = rates.hull_rate(view, _USUAL_HULL)
        self.coin_rate = rates.coin_rate(view)
        self._counters: dict[str, float] = {}
        self._studies: dict[InsightPattern, float] = {}
        self._next_boss_yields: dict[Hashable, Yield] = {}
        self._bare: dict[bool, tuple[float, float]] = {}
        self._effects: dict[tuple[AnyEffect, ...], float] = {}

    def gain(self, boat: VoyageView) -> float:
        """What it is worth to have the gear, studies and counters of that boat instead."""
        return self._voyage(boat) - self._as_it_is

    def unseen(self, rack: Rack, choices: int = 1) -> float:
        """The worth of a pick among so many items of the pool."""
        if not self.style.takes_gear:
            return 0
        room = _FULL_RACK if racks.is_full(self.view, rack) else 1
        return (self._voyage(self.view, *_UNSEEN[rack]) - self._as_it_is) * room * (3 + choices) / 4

    def trades(self, item: Item, boat: VoyageView | None = None) -> list[tuple[float, str | None]]:
        """What taking the item gains, with each thing that could be given up for it."""
        boat = boat or self.view
        if item.id in boat.held(item.rack) or not self.style.takes_gear:
            return []
        laden = max(stowings(boat, item), key=self.gain)
        if not racks.needs_room(boat, item):
            return [(self.gain(laden), None)]
        held = (Item(item.rack, it) for it in boat.held(item.rack))
        spare = (it for it in held if racks.can_part_with(boat, it, item))
        return [(self.gain(without(laden, it)), it.id) for it in spare]

    def effects(self, effects: tuple[AnyEffect, ...]) -> float:
        """Of an event's choice, or of an island's prize."""
        if effects not in self._effects:
            self._effects[effects] = sum(map(self._effect, effects))
        return self._effects[effects]

    def kept(self, played: Forecast) -> float:
        """The worth, to later islands, of the counters and studies that a forecast ends with."""
        counted = sum(self._counter(name) * count for name, count in played.counters.items())
        return counted + sum(self._study(it) * count for it, count in played.studies.items())

    def on_island(self, island: Island) -> Yield:
        """What the gear should make of an ordinary island with that one's own powers."""
        if not (island.modifiers or island.reactions):
            return self._yields(self.view)[0]
        return self._yield(self._play(self.view, boss=False, island=island))

    def _counter(self, name: str) -> float:
        if name not in self._counters:
            more = added(self.view.counters, name, _SEVERAL)
            self._counters[name] = self.gain(replace(self.view, counters=more)) / _SEVERAL
        return self._counters[name]

    def _study(self, pattern: InsightPattern) -> float:
        if pattern not in self._studies:
            more = added(self.view.studies, pattern, 1)
            self._studies[pattern] = self.gain(replace(self.view, studies=more))
        return self._studies[pattern]

    def _effect(self, effect: AnyEffect) -> float:
        if isinstance(effect, OfferRelic):
            return self._offer("relics", effect.relic, effect.choices)
        if isinstance(effect, OfferTool):
            return self._offer("tools", effect.tool, effect.choices)
        view = self.view
        # What a random relic will be follows from the view, but a player cannot know it.
        if isinstance(effect, GainRelic) and not effect.relic:
            return self.unseen("relics") if racks.room(view) else 0
        if isinstance(effect, TransformRelic) and not effect.into:
            emptied = (
                without(view, Item("relics", it)) for it in picked(view, effect, Reason.TRADE)
            )
            return sum(self._voyage(it, *_UNSEEN["relics"]) - self._as_it_is for it in emptied)
        if effect.needs():
            ledger = Forecast(Rig(view, self.style, boss=False)).play_island()
            coins, other = ledger.coins, self._other(ledger)
            ledger.perform([effect])
            return (ledger.coins - coins) * self.coin_rate + self._other(ledger) - other
        turn = Turn(Voyage(view, loot=0))
        perform(turn, [effect], Reason.TRADE, Moment())
        return self.gain(turn.view) + self._stores(turn.view) - self._stores(view)

    def _offer(self, rack: Rack, named: str | None, choices: int) -> float:
        if named is None:
            return self.unseen(rack, choices)
        return max([0.0, *(gain for gain, _ in self.trades(Item(rack, named)))])

    def _stores(self, boat: VoyageView) -> float:
        """The worth of what is used up: coins, hull, tide in hand, and charges that are slow."""
        tools = ((boat.content.tools[tool], charges) for tool, charges in boat.tools.items())
        digs = sum(
            charges * sum(map(typical.digs_saved, tool.do))
            for tool, charges in tools
            if tool.refill != "island"
        )
        tide = (boat.next_tide + digs / 2) * 2 * rates.SPARE_TIDE
        return boat.coins * self.coin_rate + rates.hull_worth(boat, boat.hull) + tide

    @cached_property
    def _as_it_is(self) -> float:
        return self._voyage(self.view)

    def _voyage(self, boat: VoyageView, boost: float = 1, extra: float = 0) -> float:
        """The worth of the islands ahead, with each score times `boost`, and `extra` for each."""
        ordinary, boss, growth = self._yields(boat)
        gear = [Item(rack, it) for rack in _RACKS for it in boat.held(rack)]
        favourites = sum(self._build in item.entry(boat.content).tags for item in gear)
        boost *= _FAVOUR**favourites
        extra += _FAVOUR_COINS * favourites
        extra += boat.extra_slots * typical.SUNDRY_STATS[Stat.RELIC_SLOTS][1]
        extra += boat.extra_hull * typical.SUNDRY_STATS[Stat.MAX_HULL][1]
        total = islands = 0.0
        bosses = [self._on_next_boss(boat)] if self._next_boss else []
        for ahead in self._ahead:
            made = (bosses.pop() if bosses else boss) if ahead.boss else ordinary
            worth = made.other + extra + (made.coins if ahead.has_port_after else 0)
            quota, shortfall = ahead.demand * made.quota, ahead.harshness * made.shortfall
            terms = rates.Terms(quota, shortfall, quota * made.bonus_at, _BONUS)
            grown = (1 + growth * islands) * _LATER_GEAR**islands
            worth += terms.worth(made.power * boost * grown)
            total += ahead.chance * worth * _PATIENCE**islands
            islands += ahead.chance
        return total

    def _yields(self, boat: VoyageView) -> tuple[Yield, Yield, float]:
        """On the next ordinary island, on a boss, and how the score grows with each island."""
        if (key := gear_key(boat)) not in self._memo:
            own = [it for it in in_play(boat) if it[0].table == "relics"]
            first, boss = (
                self._play(silenced(boat, self.style, own, boss=it), boss=it)
                for it in (False, True)
            )
            self._memo[key] = self._yield(first), self._yield(boss), _growth(first)
        return self._memo[key]

    def _play(self, boat: VoyageView, *, boss: bool, island: Island | None = None) -> Forecast:
        return Forecast(Rig(boat, self.style, boss=boss, island=island)).play_island()

    @cached_property
    def _next_boss(self) -> Island | None:
        """That of this sea, once no port is left at which to refit for it."""
        view = self.view
        is_ahead = len(view.path) < len(view.chart) and not rates.port_before_boss(view)
        stop = view.chart[-1][0]
        return stop.template(view.content) if is_ahead and stop.kind is StopKind.BOSS else None

    def _on_next_boss(self, boat: VoyageView) -> Yield:
        """With its twist, and without the relics that it or the rank would strike dumb."""
        if (key := (gear_key(boat), boat.arrivals)) not in self._next_boss_yields:
            boss = self._next_boss
            everyone: list[tuple[Cause, Powers]] = [
                *in_play(boat),
                *([(Reason.LANDING, boss)] if boss else []),
            ]
            played = self._play(
                silenced(boat, self.style, everyone, boss=True), boss=True, island=boss
            )
            self._next_boss_yields[key] = self._yield(played)
        return self._next_boss_yields[key]

    def _yield(self, played: Forecast) -> Yield:
        score, quota = self._without_gear(played.rig.boss)
        return Yield(
            power=played.score / score * typical.SKILL,
            coins=played.coins,
            other=self._other(played),
            quota=played.stat(Stat.QUOTA, _LARGE) / quota,
            shortfall=played.stat(Stat.SHORTFALL_HULL) * self.hull_rate,
            bonus_at=played.stat(Stat.BONUS_AT) / 100,
        )

    def _other(self, played: Forecast) -> float:
        tide = played.next_tide * 2 * rates.SPARE_TIDE
        return played.hull * self.hull_rate + tide + played.sundries

    def _without_gear(self, boss: bool) -> tuple[float, float]:
        """An expert's score, and a large quota as it is asked."""
        if boss not in self._bare:
            asked = Forecast(Rig(self._stripped, self.style, boss=boss)).stat(Stat.QUOTA, _LARGE)
            boat = replace(self._stripped, rank=0, ship=self.view.content.voyage.ship)
            score = Forecast(Rig(boat, STYLES[EXPERT], boss=boss)).play_island().score
            self._bare[boss] = score, max(1, asked)
        return self._bare[boss]

    def _shortfall(self, view: VoyageView, boss: bool) -> float:
        return Forecast(Rig(view, self.style, boss=boss)).stat(Stat.SHORTFALL_HULL)

    @cached_property
    def _stripped(self) -> VoyageView:
        return replace(self.view, relics=(), levels={}, tools={}, studies={}, counters={})

    @cached_property
    def _ahead(self) -> list[_Ahead]:
        view, found, has_port_after = self._stripped, [], False
        here = {boss: self._shortfall(view, boss) or 1 for boss in (False, True)}
        for sea in reversed(range(view.sea, len(view.charts))):
            there = view if sea == view.sea else replace(view, sea=sea, path=(), altered_chart=None)
            harshness = {it: self._shortfall(there, it) / here[it] for it in (False, True)}
            for step in reversed(range(len(view.path) if sea == view.sea else 0, len(there.chart))):
                stops = there.chart[step]
                if demands := list(_demands(there, step)):
                    boss, chance = stops[0].kind is StopKind.BOSS, len(demands) / len(stops)
                    found.append(
                        _Ahead(boss, chance, fmean(demands), harshness[boss], has_port_after)
                    )
                has_port_after |= any(stop.kind is StopKind.PORT for stop in stops)
        return found[::-1]


def _demands(view: VoyageView, step: int) -> Iterable[float]:
    for lane, stop in enumerate(view.chart[step]):
        if stop.kind in (StopKind.ISLAND, StopKind.BOSS):
            yield quotas.quota_of(view, step, lane) / max(
                1, stop.template(view.content).whole_score
            )


def _growth(first: Forecast) -> float:
    """The share of the first island's score that each later one adds, by counters and studies."""
    view = first.rig.view
    if first.counters == view.counters and first.studies == view.studies:
        return 0
    scores, latest = [], first
    for _ in range(2):
        later = Forecast(first.rig)
        later.counters, later.studies = latest.counters.copy(), latest.studies.copy()
        scores.append((latest := later.play_island()).score)
    return max(-0.05, min(scores[0] - first.score, scores[1] - scores[0]) / first.score)
