"""What a boat is worth in coins, with its gear as a whole, against the islands still ahead."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, partial
from math import exp, log
from statistics import fmean
from typing import NamedTuple

from roguesweeper.campaign import quotas, racks
from roguesweeper.campaign.items import Item, Rack
from roguesweeper.campaign.powers.choosing import answer, choosable
from roguesweeper.campaign.powers.effects import perform
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.picks import picked
from roguesweeper.campaign.quotas import Reward
from roguesweeper.campaign.state import Stop, VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import Reason
from roguesweeper.packs.models.places import Island, StopKind
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.packs.vocabulary.effects.gear import (
    GainRelic,
    OfferRelic,
    OfferTool,
    TransformRelic,
)
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import rates
from roguesweeper.simulation.captains.rehearsal import SEED, Gain, rehearsed
from roguesweeper.simulation.captains.solo_play import UNPLAYED
from roguesweeper.simulation.captains.stowage import stowings, without
from roguesweeper.simulation.captains.styles import Style
from roguesweeper.simulation.captains.yields import Yield, Yields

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
_SPARES = 2
"""A full rack thinks of giving up only so many things, those that it would miss least."""
_SKILL = 1.35
"""What an expert without gear scores, over an island's own `score`."""


class _Ahead(NamedTuple):
    """A step of the chart that may bring an island."""

    boss: bool
    chance: float
    demand: float
    """Its quota, over the island's own `score`."""
    shortfall: float
    """The hull that scoring nothing there would cost a boat without gear."""
    has_port_after: bool


class GearValue:
    """Judges at one point of the chart. `yields` keeps its rehearsals from one to the next."""

    def __init__(self, view: VoyageView, style: Style, build: str | None, yields: Yields) -> None:
        self.view = replace(view, visit=None, board=None, offers=(), picks=(), seed=SEED)
        self.style, self._build, self._yields = style, build, yields
        self.hull_rate = rates.hull_rate(view, _USUAL_HULL)
        self.coin_rate = rates.coin_rate(view)
        self._effects: dict[tuple[AnyEffect, ...], float] = {}

    @cached_property
    def pace(self) -> Gain:
        """What a move usually adds to the boat's tallied score."""
        return self._yields.pace(self.view)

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
        if not racks.needs_room(boat, item):
            return [(max(map(self.gain, stowings(boat, item))), None)]
        held = (Item(item.rack, it) for it in boat.held(item.rack))
        spare = [it for it in held if racks.can_part_with(boat, it, item)]
        spare.sort(key=lambda it: -self.gain(without(boat, it)))
        return [
            (max(map(self.gain, stowings(without(boat, it), item))), it.id)
            for it in spare[:_SPARES]
        ]

    def effects(self, effects: tuple[AnyEffect, ...]) -> float:
        """Of an event's choice, or of an island's prize."""
        if effects not in self._effects:
            self._effects[effects] = sum(map(self._effect, effects))
        return self._effects[effects]

    def rewards(self, rewards: Iterable[Reward], unit: int = 1) -> tuple[tuple[float, float], ...]:
        """The score that earns each, in that unit, and its worth."""
        return tuple((it.score / unit, self.effects(it.effects)) for it in rewards)

    def on_island(self, island: Island) -> Yield:
        """What the boat should make of that one. Its size is over the island's own `score`."""
        made, twist = self._yields.of(self.view), self._yields.twist(island)
        return made._replace(
            size=made.size + twist.size + log(_SKILL),
            coins=made.coins + twist.coins,
            hull=made.hull + twist.hull,
        )

    def best_pick(self, view: VoyageView) -> tuple[Item, VoyageView]:
        """The answer to the first pick that waits, and the boat as that leaves it."""

        def worth(after: VoyageView) -> float:
            boat = replace(after, visit=None, board=None, offers=())
            for relic in filter(after.is_silenced, after.relics):
                boat = without(boat, Item("relics", relic))
            return self.gain(boat) + self._stores(boat)

        afters = {it: rehearsed(view, partial(answer, item=it)) for it in choosable(view)}
        return max(afters.items(), key=lambda pair: worth(pair[1]))

    def _effect(self, effect: AnyEffect) -> float:
        if isinstance(effect, OfferRelic):
            return self._offer("relics", effect.relic, effect.choices)
        if isinstance(effect, OfferTool):
            return self._offer("tools", effect.tool, effect.choices)
        view = self.view
        if isinstance(effect, GainRelic) and not effect.relic:
            return self.unseen("relics") if racks.room(view) else 0
        if isinstance(effect, TransformRelic) and not effect.into:
            emptied = (
                without(view, Item("relics", it)) for it in picked(view, effect, Reason.TRADE)
            )
            return sum(self._voyage(it, *_UNSEEN["relics"]) - self._as_it_is for it in emptied)
        if effect.needs():
            ashore = self._yields.halfway
            gain = Gain.between(ashore, rehearsed(ashore, partial(_perform, effect)))
            return gain.coins * self.coin_rate + gain.hull * self.hull_rate + gain.other
        after = rehearsed(view, partial(_perform, effect))
        while after.picks and choosable(after):
            after = self.best_pick(after)[1]
        return self.gain(after) + self._stores(after) - self._stores(view)

    def _offer(self, rack: Rack, named: str | None, choices: int) -> float:
        if named is None:
            return self.unseen(rack, choices)
        return max([0.0, *(gain for gain, _ in self.trades(Item(rack, named)))])

    def _stores(self, boat: VoyageView) -> float:
        """The worth of what is used up: coins, hull, tide in hand, and charges that are slow."""
        tools = ((boat.content.tools[tool], charges) for tool, charges in boat.tools.items())
        slow = sum(charges for tool, charges in tools if tool.refill != "island")
        tide = (2 * boat.next_tide + slow * rates.DIGS_A_CHARGE) * rates.SPARE_TIDE
        return boat.coins * self.coin_rate + rates.hull_worth(boat, boat.hull) + tide

    @cached_property
    def _as_it_is(self) -> float:
        return self._voyage(self.view)

    def _voyage(self, boat: VoyageView, boost: float = 1, extra: float = 0) -> float:
        """The worth of the islands ahead, with each score times `boost`, and `extra` for each."""
        ordinary = self._yields.of(boat)
        gear = [Item(rack, it) for rack in _RACKS for it in boat.held(rack)]
        favourites = sum(self._build in item.entry(boat.content).tags for item in gear)
        boost *= _FAVOUR**favourites
        extra += _FAVOUR_COINS * favourites
        extra += boat.extra_slots * UNPLAYED[Stat.RELIC_SLOTS].coins
        extra += boat.extra_hull * UNPLAYED[Stat.MAX_HULL].coins
        total = islands = 0.0
        boss = self._next_boss
        higher = [bonus.at / 100 for bonus in boat.content.voyage.higher_bonuses]
        for ahead in self._ahead:
            made = ordinary
            if ahead.boss and boss:
                made, boss = self._yields.of(boat, boss), None
            worth = made.other + extra + made.hull * self.hull_rate
            worth += made.coins if ahead.has_port_after else 0
            bare = self._bare_terms
            quota = ahead.demand * made.quota / bare.quota
            harshness = made.shortfall / (bare.shortfall or 1) if made is ordinary else 1
            rewards = [(quota * made.bonus_at, _BONUS), *((quota * it, _BONUS) for it in higher)]
            terms = rates.Terms(quota, ahead.shortfall * harshness * self.hull_rate, tuple(rewards))
            grown = max(0.1, 1 + made.growth * islands) * _LATER_GEAR**islands
            worth += terms.worth(exp(min(300, made.size)) * _SKILL * boost * grown)
            total += ahead.chance * worth * _PATIENCE**islands
            islands += ahead.chance
        return total

    @cached_property
    def _next_boss(self) -> Stop | None:
        """That of this sea, once no port is left at which to refit for it."""
        view = self.view
        is_ahead = len(view.path) < len(view.chart) and not rates.port_before_boss(view)
        stop = view.chart[-1][0]
        return stop if is_ahead and stop.kind is StopKind.BOSS else None

    @cached_property
    def _bare_terms(self) -> Yield:
        """The quota and the shortfall that this sea and rank set, whatever the gear."""
        return self._yields.of(self._stripped)

    @cached_property
    def _stripped(self) -> VoyageView:
        return replace(
            self.view,
            relics=(),
            levels={},
            lifted=(),
            arrivals=(),
            tools={},
            studies={},
            counters={},
            deeds=(),
        )

    @cached_property
    def _ahead(self) -> list[_Ahead]:
        view, found, has_port_after = self._stripped, [], False
        for sea in reversed(range(view.sea, len(view.charts))):
            there = view if sea == view.sea else replace(view, sea=sea, path=(), altered_chart=None)
            for step in reversed(range(len(view.path) if sea == view.sea else 0, len(there.chart))):
                stops = there.chart[step]
                if demands := list(_demands(there, step)):
                    boss, chance = stops[0].kind is StopKind.BOSS, len(demands) / len(stops)
                    shortfall = self._yields.of(there, stops[0] if boss else None).shortfall
                    found.append(_Ahead(boss, chance, fmean(demands), shortfall, has_port_after))
                has_port_after |= any(stop.kind is StopKind.PORT for stop in stops)
        return found[::-1]


def _demands(view: VoyageView, step: int) -> Iterable[float]:
    for lane, stop in enumerate(view.chart[step]):
        if stop.kind in (StopKind.ISLAND, StopKind.BOSS):
            yield quotas.quota_of(view, step, lane) / max(
                1, stop.template(view.content).whole_score
            )


def _perform(effect: AnyEffect, turn: Turn) -> None:
    perform(turn, [effect], Reason.TRADE, Moment())
