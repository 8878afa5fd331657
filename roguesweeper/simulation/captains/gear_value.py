"""What effects and gear are worth to the boat as it is now, in coins."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from roguesweeper.campaign import racks
from roguesweeper.campaign.powers.conditions import Reading
from roguesweeper.campaign.powers.stats import max_hull, reading
from roguesweeper.campaign.state import Item, Rack, VoyageView
from roguesweeper.packs.models.gear import Ware
from roguesweeper.packs.vocabulary import effects as words
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.simulation.captains import rates
from roguesweeper.simulation.captains.appraisal import RELIC, TOOL, Outlook, best_of, is_foreseeable
from roguesweeper.simulation.captains.styles import Style

_KINSHIP = 0.15
"""How much more an item is worth for each other one aboard that serves its build."""
_FAVOURITE = 3
_FULL_RACK = 0.4
"""The share of an item's worth that is gained when another must make room."""
_LONG_VOYAGE = 10
"""In islands: with so many ahead, gear has its whole worth."""


class GearValue:
    def __init__(self, view: VoyageView, style: Style, build: str | None) -> None:
        self.view, self.style, self._build = view, style, build
        self._islands_ahead, self._bosses_ahead = rates.islands_ahead(view)
        fighting = view.at_boss and view.visit is not None and not view.visit.goal_met
        self.outlook = Outlook(view, style, view.tools, boss=fighting)
        self.aboard = frozenset(
            [Item("relics", relic) for relic in view.relics]
            + [Item("tools", t) for t in view.tools]
        )
        self._outlooks: dict[tuple[str, ...], tuple[Outlook, Outlook]] = {}
        self._wares: dict[tuple[Item, tuple[str, ...]], float] = {}

    def unseen(self, rack: Rack) -> float:
        """The worth of being offered one item of the pool."""
        if not (self.style.takes_gear and self._bosses_ahead):
            return 0
        ahead = min(1, (self._islands_ahead + 4 * self._bosses_ahead) / _LONG_VOYAGE)
        room = _FULL_RACK if racks.is_full(self.view, rack) else 1
        return (RELIC if rack == "relics" else TOOL) * ahead * room

    def trades(self, item: Item) -> Iterator[tuple[float, str | None]]:
        """What taking the item gains, with each thing that could be given up for it."""
        if item in self.aboard or not self.style.takes_gear:
            return
        if not racks.is_full(self.view, item.rack):
            yield self._gain(self.aboard | {item}), None
            return
        for name in self.view.held(item.rack):
            yield self._gain(self.aboard - {Item(item.rack, name)} | {item}), name

    def effects(self, effects: Iterable[AnyEffect], seen: Reading | None = None) -> float:
        """`seen` is the moment at which they would happen, if it is one ashore."""
        return sum(self._effect(effect, seen or reading(self.view)) for effect in effects)

    def _effect(self, effect: AnyEffect, seen: Reading) -> float:
        view = self.view
        match effect:
            case _ if not is_foreseeable(effect):
                return self.outlook.effects([effect])
            case words.GainTide():
                return seen.amount(effect.amount) * self.outlook.tide
            case words.GainCoins():
                return seen.amount(effect.amount)
            case words.LoseCoins():
                return -min(view.coins, seen.amount(effect.amount))
            case words.GainNextTide() | words.LoseNextTide() if rates.boss_is_next(view):
                worth = seen.amount(effect.amount) * rates.boss_tide_rate(view)
                return -worth if effect.IS_COST else worth
            case words.Calm():
                return seen.view.ashore().visit.storm_digs * rates.storm_dig_rate(seen.view)
            case words.Repair():
                return self._hull(min(max_hull(view), view.hull + seen.amount(effect.amount)))
            case words.Damage():
                return self._hull(max(1, view.hull - seen.amount(effect.amount)))
            case words.Recharge() if self._tools_are_full:
                return 0
            case words.OfferRelic():
                return self._offer("relics", effect.relic, effect.choices)
            case words.OfferTool():
                return self._offer("tools", effect.tool, effect.choices)
            case words.LoseRelic() if view.relics and effect.which != "this":
                lost = view.relics[0 if effect.which == "oldest" else -1]
                return self._gain(self.aboard - {Item("relics", lost)})
            case _:
                return self.outlook.effects([effect])

    @cached_property
    def _tools_are_full(self) -> bool:
        return not any(racks.missing_charges(self.view, tool) for tool in self.view.tools)

    def _hull(self, hull: int) -> float:
        """What it is worth to have that much hull instead."""
        low, high = sorted((hull, self.view.hull))
        worth = sum(rates.hull_rate(self.view, point) for point in range(low + 1, high + 1))
        return worth if hull > low else -worth

    def _offer(self, rack: Rack, named: str | None, choices: int) -> float:
        if named is None:
            return best_of(self.unseen(rack), choices)
        return max([0.0, *(gain for gain, _ in self.trades(Item(rack, named)))])

    def _gain(self, gear: frozenset[Item]) -> float:
        return self._together(gear) - self._together(self.aboard)

    def _together(self, gear: frozenset[Item]) -> float:
        """Gear is valued as a whole, since relics lean on tools and on one another."""
        entries = {item: item.entry(self.view.content) for item in sorted(gear)}
        tools = tuple(item.id for item in entries if item.rack == "tools")
        total = 0.0
        for item, entry in entries.items():
            if (item, tools) not in self._wares:
                self._wares[item, tools] = self._ware(entry, tools)
            others = (other for other in entries.values() if other is not entry)
            kin = sum(any(build in other.all_tags for build in entry.all_tags) for other in others)
            total += self._wares[item, tools] + abs(self._wares[item, tools]) * _KINSHIP * kin
        return total

    def _ware(self, entry: Ware, tools: tuple[str, ...]) -> float:
        """Its worth over the rest of the voyage, with those tools aboard."""
        if tools not in self._outlooks:
            ordinary, boss = (Outlook(self.view, self.style, tools, boss=b) for b in (False, True))
            self._outlooks[tools] = ordinary, boss
        ordinary, boss = self._outlooks[tools]
        worth = self._islands_ahead * ordinary.entry(entry) + self._bosses_ahead * boss.entry(entry)
        return _FAVOURITE * max(worth, entry.price) if self._build in entry.all_tags else worth
