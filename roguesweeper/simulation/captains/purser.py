"""Decisions between islands: what to buy, what to take, and how to answer an event."""

from collections.abc import Iterable, Iterator
from operator import itemgetter

from roguesweeper.campaign import actions as do
from roguesweeper.campaign import encounters, port, racks
from roguesweeper.campaign.powers.conditions import Reading
from roguesweeper.campaign.powers.stats import max_hull, reading
from roguesweeper.campaign.state import Item, Port, Rack, VoyageView
from roguesweeper.packs.models.places import Choice
from roguesweeper.packs.vocabulary import effects as words
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.simulation.captains import rates
from roguesweeper.simulation.captains.appraisal import RELIC, TOOL, Outlook, is_foreseeable
from roguesweeper.simulation.captains.styles import Style

_KINSHIP = 0.15
"""How much more an item is worth for each other one aboard that serves its build."""
_FAVOURITE = 2.5
_MOST_REROLLS = 3
_WHOLE_VOYAGE = 12
"""In islands."""


class Purser:
    """Weighs everything in coins, for one view."""

    def __init__(self, view: VoyageView, style: Style, build: str | None) -> None:
        self.view, self._style, self._build = view, style, build
        self._ordinary, self._bosses = rates.islands_ahead(view)
        self.outlook = Outlook(
            view, style, view.at_boss and not (view.visit and view.visit.goal_met), view.tools
        )
        self._racks: dict[frozenset[Item], float] = {}
        self._aboard = frozenset(
            Item(r, name) for r in ("relics", "tools") for name in view.held(r)
        )

    def answer_offer(self) -> do.Take | do.Decline:
        if not self._style.takes_gear:
            return do.Decline()
        trades = [
            (gain, do.Take(item, out))
            for item in self.view.offers[0]
            for gain, out in self._trades(item)
        ]
        gain, take = max(trades, key=itemgetter(0), default=(0, do.Decline()))
        return take if gain > 0 else do.Decline()

    def answer_event(self, event: str) -> do.Choose:
        choices = self.view.content.events[event].choices
        allowed = [n for n, c in enumerate(choices) if not encounters.obstacle(self.view, c)]
        return do.Choose(max(allowed, key=lambda number: self._choice(choices[number])))

    def trade(self, here: Port) -> do.PortAction:
        """The best bargain, coin for coin, until none is worth keeping the coins from."""
        least = self._coin_rate()
        rate, bargain = max(self._bargains(here), key=itemgetter(0), default=(0, do.Sail()))
        if rate > least:
            return bargain
        spare = self.view.coins - port.reroll_price(self.view)
        if (
            self._style.takes_gear
            and spare >= RELIC
            and here.rerolls < _MOST_REROLLS
            and self._has_unseen(here)
        ):
            return do.Reroll()
        return do.Sail()

    def unseen(self, rack: Rack) -> float:
        """The worth of being offered one item of the pool."""
        if not self._style.takes_gear:
            return 0
        ahead = min(1.0, 0.3 + (self._ordinary + 2 * self._bosses) / _WHOLE_VOYAGE) * bool(
            self._bosses
        )
        room = 0.4 if racks.is_full(self.view, rack) else 1
        return (RELIC if rack == "relics" else TOOL) * ahead * room

    def effects(self, effects: Iterable[AnyEffect], seen: Reading | None = None) -> float:
        """Their worth to the boat as it is now, or as it is `seen` at a cell of the island."""
        return sum(self._effect(effect, seen or reading(self.view)) for effect in effects)

    def _effect(self, effect: AnyEffect, seen: Reading) -> float:
        view = self.view
        match effect:
            case _ if not is_foreseeable(effect):
                return self.outlook.effects([effect])
            case words.GainCoins():
                return seen.amount(effect.amount)
            case words.LoseCoins():
                return -min(view.coins, seen.amount(effect.amount))
            case words.GainTide():
                return seen.amount(effect.amount) * self.outlook.tide
            case words.GainNextTide() | words.LoseNextTide() if rates.boss_is_next(view):
                tide = seen.amount(effect.amount) * rates.boss_tide_rate(view)
                return -tide if effect.IS_COST else tide
            case words.Calm():
                return seen.view.ashore()[0].storm_digs * rates.storm_dig_rate(seen.view)
            case words.Repair():
                return self._hull_worth(min(max_hull(view), view.hull + seen.amount(effect.amount)))
            case words.Damage():
                return self._hull_worth(max(1, view.hull - seen.amount(effect.amount)))
            case words.Recharge() if not any(racks.missing_charges(view, t) for t in view.tools):
                return 0
            case words.OfferRelic():
                return self._offer("relics", effect.relic, effect.choices)
            case words.OfferTool():
                return self._offer("tools", effect.tool, effect.choices)
            case words.LoseRelic() if view.relics and effect.which != "this":
                lost = Item("relics", view.relics[0 if effect.which == "oldest" else -1])
                return self._rack(self._aboard - {lost}) - self._rack(self._aboard)
            case _:
                return self.outlook.effects([effect])

    def _hull_worth(self, hull: int) -> float:
        """What it is worth to have that much hull instead."""
        low, high = sorted((hull, self.view.hull))
        worth = sum(rates.hull_rate(self.view, point) for point in range(low + 1, high + 1))
        return worth if hull > low else -worth

    def _offer(self, rack: Rack, named: str | None, choices: int) -> float:
        if named is None or not self._style.takes_gear:
            return self.unseen(rack) * (0.7 + 0.3 * choices)
        return max([0.0, *(gain for gain, _ in self._trades(Item(rack, named)))])

    def _choice(self, choice: Choice) -> float:
        worth = self.effects(choice.do)
        if gamble := choice.gamble:
            odds = gamble.percent / 100
            worth += odds * self.effects(gamble.win) + (1 - odds) * self.effects(gamble.lose)
        return worth

    def _coin_rate(self) -> float:
        """What a coin kept for a later port will buy. A full purse has more than it can use."""
        if not rates.coins_have_a_future(self.view):
            return 0
        return 0.5 if self.view.coins > 2 * RELIC else 0.9

    def _bargains(self, here: Port) -> Iterator[tuple[float, do.PortAction]]:
        view = self.view
        if view.hull < max_hull(view) and (price := port.repair_price(view)) <= view.coins:
            yield rates.hull_rate(view, view.hull + 1) / price, do.Mend()
        for item in here.wares if self._style.takes_gear else ():
            for gain, out in self._trades(item):
                refund = port.buyback_price(view, Item(item.rack, out)) if out else 0
                if (cost := port.price(view, item) - refund) <= view.coins:
                    yield gain / max(1, cost), do.Buy(item, out)

    def _has_unseen(self, here: Port) -> bool:
        """Whether a reroll would show anything."""
        view = self.view
        relics = (Item("relics", name) for name in view.content.relics if name not in view.locked)
        unseen = (item for item in relics if item not in self._aboard and item not in here.wares)
        return any(item.entry(view.content).frequency for item in unseen)

    def _trades(self, item: Item) -> Iterator[tuple[float, str | None]]:
        """What taking the item gains, with each that could be given up for it."""
        view, now = self.view, self._rack(self._aboard)
        if item in self._aboard:
            return
        if not racks.is_full(view, item.rack):
            yield self._rack(self._aboard | {item}) - now, None
            return
        for name in view.held(item.rack):
            yield self._rack(self._aboard - {Item(item.rack, name)} | {item}) - now, name

    def _rack(self, gear: frozenset[Item]) -> float:
        """The worth of all the gear together, since relics lean on tools and on one another."""
        if gear not in self._racks:
            items = sorted(gear)
            tools = [item.id for item in items if item.rack == "tools"]
            ordinary, boss = (Outlook(self.view, self._style, b, tools) for b in (False, True))
            entries = [item.entry(self.view.content) for item in items]
            total = 0.0
            for entry in entries:
                worth = self._ordinary * ordinary.entry(entry) + self._bosses * boss.entry(entry)
                kin = sum(
                    not set(entry.builds).isdisjoint(o.builds) for o in entries if o is not entry
                )
                worth += abs(worth) * _KINSHIP * kin
                if self._build in entry.builds:
                    worth = _FAVOURITE * max(worth, entry.price)
                total += worth
            self._racks[gear] = total
        return self._racks[gear]
