"""The working copy of a voyage while one action is applied."""

from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any, Self, TypeVar

from roguesweeper.campaign import turn_events as told
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.stats import breakdown, evaluate, max_charges, max_hull
from roguesweeper.campaign.record import Total
from roguesweeper.campaign.saved_types import MAX_AMOUNT
from roguesweeper.campaign.score import MAX_FACTOR, MAX_SHARE, Share
from roguesweeper.campaign.state import Voyage, VoyageView
from roguesweeper.campaign.turn_events import Cause, Event, Source
from roguesweeper.campaign.visit import Visit
from roguesweeper.engine import actions as board_actions
from roguesweeper.engine import events as board_events
from roguesweeper.engine.board import Board, apply
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.figures import Exact, to_places
from roguesweeper.engine.random import Rng
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat

Key = TypeVar("Key")

_WINDS = (Stat.START_WIND, Stat.INSIGHT_WIND, Stat.VOLLEY_WIND)


def added(counts: Mapping[Key, int], key: Key, by: int) -> dict[Key, int]:
    return {**counts, key: counts.get(key, 0) + by}


class Turn:
    """Collects changes and events. If the action is refused, the turn is thrown away."""

    def __init__(self, voyage: Voyage) -> None:
        self.view = voyage.view
        self.content = voyage.view.content
        self.loot = Rng(voyage.loot)
        self.events: list[Event] = []
        self.pending: deque[tuple[Trigger, Moment, bool]] = deque()
        """Each trigger, its facts, and whether a reaction brought it on."""
        self.is_reacting = False
        self.chained_reactions = 0
        self.chosen_in = voyage.view
        """The view in which the action was chosen."""
        self.is_in_storm = False
        """Whether the move in hand was begun in the storm, and so adds nothing to the score."""
        self.rehearses_claims = False
        """Whether a rehearsal goes on to claim the chests and the goal that it joins."""
        self.skips_the_unsure = False
        """Whether reactions that hang on chance, or on what a dig opens, are passed over."""
        self.solution = voyage.solution
        self._board = voyage.board

    @classmethod
    def rehearsal(cls, view: VoyageView) -> Self:
        """One that has none of the voyage's secrets, and is played to learn what would happen."""
        return cls(Voyage(view, loot=0))

    def result(self) -> tuple[Voyage, list[Event]]:
        return Voyage(self.view, self.loot.state, self._board, self.solution), self.events

    @property
    def board(self) -> Board:
        if self._board is None:
            raise Refused("The boat is not at an island.")
        return self._board

    @property
    def is_rehearsal(self) -> bool:
        """Whether it has only the view of its island."""
        return self._board is None and self.view.visit is not None

    @property
    def visit(self) -> Visit:
        return self.view.ashore().visit

    def update(self, **changes: Any) -> None:
        self.view = replace(self.view, **changes)

    def update_visit(self, **changes: Any) -> None:
        self.update(visit=replace(self.visit, **changes))

    def update_score(self, **changes: Any) -> None:
        self.update_visit(score=replace(self.visit.score, **changes))

    def set_board(self, board: Board | None) -> None:
        self._board = board
        self.update(board=board and board.view)

    def play(self, action: board_actions.Action) -> list[board_events.Event]:
        board, events = apply(self.board, action)
        self.set_board(board)
        self.events += events
        for event in events:
            if isinstance(event, board_events.Opened):
                self.score_stat(Stat.GROUND_HAUL, told.Reason.GROUND, times=event.cells.bit_count())
        if events and self.visit.advice and not isinstance(action, board_actions.Jotting):
            self.update_visit(advice=None)
        return events

    def announce(self, trigger: Trigger, moment: Moment | None = None) -> None:
        """Queue a trigger. `powers.reactions.resolve` fires what answers it."""
        self.pending.append((trigger, moment or Moment(), self.is_reacting))

    def stat(self, stat: Stat, base: int | None = None, moment: Moment | None = None) -> int:
        """The value of a stat that is being put to use, with credit to whatever changed it.

        The costs of a dig are read in the view in which they were shown.
        """
        view = moment.before if moment and moment.before else self.view
        value, sources = evaluate(view, stat, base, moment)
        for source in sources:
            self.credit(source)
        return value

    def score_stat(
        self,
        stat: Stat,
        reason: told.Reason,
        base: int | None = None,
        moment: Moment | None = None,
        times: int = 1,
    ) -> None:
        """Add a stat to the haul or the wind, with each modifier's part under its own name."""
        if self.is_in_storm:
            return  # Or a modifier would take its part from a gain that was never made.
        own, parts = breakdown(self.view, stat, base, moment)
        causes: list[tuple[Cause, Exact]] = [(reason, own), *parts]
        for cause, by in causes:
            if isinstance(cause, Source):
                self.credit(cause)
            share = Share(wind=by * times) if stat in _WINDS else Share(haul=by * times)
            self.change_score(share, cause)

    def change_score(self, by: Share, cause: Cause, factor: Fraction | None = None) -> None:
        score = self.visit.score
        if self.is_in_storm:
            by = Share(min(0, by.haul), min(0, by.wind))
        haul = by.haul and _factor_change(score.haul, by.haul)
        wind = by.wind and _factor_change(score.wind, by.wind)
        if haul or wind:
            name = ".".join(cause) if isinstance(cause, Source) else cause.value
            had = score.shares.get(name, Share())
            shares = {**score.shares, name: had.plus(haul, wind)}
            if not all(-MAX_SHARE <= part <= MAX_SHARE for part in shares[name]):
                shares = {name: Share(score.haul, score.wind).plus(haul, wind)}
            self.update_score(shares=shares)
            self.events.append(told.ScoreChanged(haul, wind, cause, factor))

    def credit(self, source: Source) -> None:
        self.events.append(told.Triggered(source))
        if source.table == "relics":
            record = self.view.record
            self.update(record=replace(record, triggered=added(record.triggered, source.id, 1)))

    def count(self, total: Total, by: int = 1) -> None:
        record = self.view.record
        self.update(record=replace(record, totals=added(record.totals, total, by)))

    def meet(self, source: Source) -> None:
        record, name = self.view.record, ".".join(source)
        if name not in record.met:
            self.update(record=replace(record, met=(*record.met, name)))
            self.events.append(told.Met(source))

    def change_coins(self, by: int, cause: Cause) -> None:
        if by := _within(self.view.coins, by, MAX_AMOUNT):
            self.update(coins=self.view.coins + by)
            self.events.append(told.CoinsChanged(by, cause))
            if by > 0 and cause is not told.Reason.TRADE:
                self.count(Total.COINS, by)

    def spend(self, price: int, cause: Cause) -> None:
        if price > self.view.coins:
            raise Refused(f"That costs {price} coins, and you have {self.view.coins}.")
        self.change_coins(-price, cause)

    def change_hull(self, by: int, cause: Cause) -> None:
        if by := _within(self.view.hull, by, max_hull(self.view)):
            self.update(hull=self.view.hull + by)
            self.events.append(told.HullChanged(by, cause))
            if by < 0 and self.view.visit:
                self.update_visit(hull_lost=min(MAX_AMOUNT, self.visit.hull_lost - by))

    def change_tide(self, by: int, cause: Cause) -> None:
        visit = self.visit
        if visit.has_tide and (by := _within(visit.tide, by, MAX_AMOUNT)):
            self.update_visit(tide=visit.tide + by)
            self.events.append(told.TideChanged(by, cause))
            if self.visit.storm:
                self.events.append(told.StormBegan())
                self.announce(Trigger.STORM)

    def change_charges(self, tool: str, by: int) -> None:
        if by := _within(self.view.tools[tool], by, max_charges(self.view, tool)):
            self.update(tools=added(self.view.tools, tool, by))
            self.events.append(told.ChargesChanged(tool, by))

    def trim_to_capacities(self, cause: Cause) -> None:
        """Bring hull and charges down to what the boat now holds."""
        self.change_hull(min(0, max_hull(self.view) - self.view.hull), cause)
        for tool, charges in self.view.tools.items():
            self.change_charges(tool, min(0, max_charges(self.view, tool) - charges))

    def change_counter(self, counter: str, by: int) -> None:
        if by := _within(self.view.counters.get(counter, 0), by, MAX_AMOUNT):
            self.update(counters=added(self.view.counters, counter, by))
            self.events.append(told.CounterChanged(counter, by))


def _factor_change(factor: Exact, by: Exact) -> Exact:
    """As much of the change as a haul or a wind can hold."""
    return to_places(max(0, min(MAX_FACTOR, factor + by)) - factor)


def _within(value: int, by: int, most: int) -> int:
    """As much of the change as keeps the value between 0 and `most`, and never more than it."""
    return max(0, min(max(most, value), value + by)) - value
