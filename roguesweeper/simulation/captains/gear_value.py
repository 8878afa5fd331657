"""What a boat is worth in coins, with its gear as a whole, against the islands still ahead."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from roguesweeper.campaign import quotas, racks
from roguesweeper.campaign.events import Reason
from roguesweeper.campaign.powers.effects import perform
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.sources import relic_powers
from roguesweeper.campaign.state import Item, Rack, Voyage, VoyageView
from roguesweeper.campaign.turn import Turn, added
from roguesweeper.packs.models.places import Island, StopKind
from roguesweeper.packs.vocabulary import effects as words
from roguesweeper.packs.vocabulary.amounts import Measure
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.packs.vocabulary.score_effects import Multiplying
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.packs.vocabulary.word import Word
from roguesweeper.simulation.captains import rates, typical
from roguesweeper.simulation.captains.forecast import Forecast
from roguesweeper.simulation.captains.rig import Rig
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
_OF_THE_SCORE = (Measure.HAUL, Measure.WIND, Measure.QUOTA_PERCENT)
_SEVERAL = 3
_LARGE = 10**6


class Yield(NamedTuple):
    """What gear makes of a typical island."""

    power: float
    """Its score, over that of an expert without gear."""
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
    """Its quota, over what an expert without gear would score."""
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
        laden = max(self._stowings(boat, item), key=self.gain)
        if not racks.is_full(boat, item.rack):
            return [(self.gain(laden), None)]
        return [(self.gain(without(laden, Item(item.rack, it))), it) for it in boat.held(item.rack)]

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
        rig = Rig(self.view, self.style, boss=False, island=island)
        return self._yield(Forecast(rig).play_island())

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
        if isinstance(effect, words.OfferRelic):
            return self._offer("relics", effect.relic, effect.choices)
        if isinstance(effect, words.OfferTool):
            return self._offer("tools", effect.tool, effect.choices)
        view = self.view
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

    def _stowings(self, boat: VoyageView, item: Item) -> Iterator[VoyageView]:
        """The boat with the item in each place that could be the best."""
        if item.rack == "tools":
            yield replace(boat, tools={**boat.tools, item.id: 0})
            return
        rack, relics = boat.relics, boat.content.relics
        echoes = any(relics[relic].repeats for relic in (*rack, item.id))
        places = {len(rack)}
        if echoes:
            places.update(range(len(rack)))
        elif any(minds_its_place(boat, place) for place in range(len(rack))):
            places.add(0)
        for place in sorted(places, reverse=True):
            yield replace(boat, relics=(*rack[:place], item.id, *rack[place:]))

    @cached_property
    def _as_it_is(self) -> float:
        return self._voyage(self.view)

    def _voyage(self, boat: VoyageView, boost: float = 1, extra: float = 0) -> float:
        """The worth of the islands ahead, with each score times `boost`, and `extra` for each."""
        ordinary, boss, growth = self._yields(boat)
        gear = [Item(rack, it) for rack in _RACKS for it in boat.held(rack)]
        favourites = sum(self._build in item.entry(boat.content).all_tags for item in gear)
        boost *= _FAVOUR**favourites
        extra += _FAVOUR_COINS * favourites
        extra += boat.extra_slots * typical.SUNDRY_STATS[Stat.RELIC_SLOTS][1]
        extra += boat.extra_hull * typical.SUNDRY_STATS[Stat.MAX_HULL][1]
        total = islands = 0.0
        for ahead in self._ahead:
            made = boss if ahead.boss else ordinary
            worth = made.other + extra + (made.coins if ahead.has_port_after else 0)
            if boat.content.voyage.scoring:
                quota, shortfall = ahead.demand * made.quota, ahead.harshness * made.shortfall
                terms = rates.Terms(quota, shortfall, quota * made.bonus_at, _BONUS)
                grown = (1 + growth * islands) * _LATER_GEAR**islands
                worth += terms.worth(made.power * boost * grown)
            total += ahead.chance * worth * _PATIENCE**islands
            islands += ahead.chance
        return total

    def _yields(self, boat: VoyageView) -> tuple[Yield, Yield, float]:
        """On the next ordinary island, on a boss, and how the score grows with each island."""
        kept = (boat.levels, boat.studies, boat.counters)
        key = (boat.sea, boat.relics, boat.lifted, tuple(boat.tools), boat.extra_slots)
        full_key = (*key, *(tuple(table.items()) for table in kept))
        if full_key not in self._memo:
            rig = Rig(boat, self.style, boss=False)
            first = Forecast(rig).play_island()
            boss = Forecast(Rig(boat, self.style, boss=True)).play_island()
            self._memo[full_key] = self._yield(first), self._yield(boss), _growth(first)
        return self._memo[full_key]

    def _yield(self, played: Forecast) -> Yield:
        score, quota = self._without_gear(played.rig.boss)
        return Yield(
            power=played.score / score,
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
        """The score that an island's own `score` stands for, and a large quota as it is asked."""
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


def minds_its_place(boat: VoyageView, place: int) -> bool:
    """Whether the relic there repeats another, or turns on the score as it stands when it fires."""
    powers = relic_powers(boat, place)
    return bool(boat.content.relics[boat.relics[place]].repeats or powers.silences) or any(
        isinstance(word, Multiplying) or _measure_of(word) in _OF_THE_SCORE
        for reaction in powers.reactions
        for word in (*reaction.conditions, *reaction.do)
    )


def _measure_of(word: Word) -> Measure | None:
    return getattr(getattr(word, "amount", None), "per", None) or getattr(word, "of", None)


def without(boat: VoyageView, item: Item) -> VoyageView:
    if item.rack == "tools":
        return replace(boat, tools={it: left for it, left in boat.tools.items() if it != item.id})
    return replace(
        boat,
        relics=tuple(relic for relic in boat.relics if relic != item.id),
        levels={relic: level for relic, level in boat.levels.items() if relic != item.id},
    )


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
