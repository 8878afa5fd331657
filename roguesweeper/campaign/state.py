"""A voyage at one moment. `VoyageView` is what the player sees; `Voyage` adds the secrets.

A save holds every field of `VoyageView`, and of the classes inside it, under the field's own name.
Give a new field a type from `saved_types.py` and a default, which older saves then take.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from pydantic import Field, StrictBool, StrictStr

from roguesweeper.campaign.items import Item, Rack, SavedItem
from roguesweeper.campaign.mode import USUAL, Mode, PlayedMod
from roguesweeper.campaign.planned_move import PlannedMove
from roguesweeper.campaign.record import Record
from roguesweeper.campaign.saved_types import (
    Amount,
    AnyText,
    BigAmount,
    Change,
    EntryName,
    Index,
)
from roguesweeper.campaign.visit import Ashore, Visit
from roguesweeper.engine.board import Board
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.grid import Mask
from roguesweeper.engine.view import View
from roguesweeper.packs.fields import Deed, Id, Line, Name
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.places import Island, StopKind
from roguesweeper.packs.models.sea_events import Page
from roguesweeper.packs.vocabulary.effects.gear import GainRelic, PickingEffect
from roguesweeper.solver.grading.grades import InsightPattern

MAX_PICKS = 24
"""Past so many waiting picks, the first that fits is taken without asking."""


class Status(StrEnum):
    SAILING = "sailing"
    WON = "won"
    SUNK = "sunk"


class Phase(StrEnum):
    CHART = "chart"
    ISLAND = "island"
    PORT = "port"
    EVENT = "event"
    OFFER = "offer"
    PICK = "pick"
    ENDED = "ended"


@dataclass(frozen=True)
class Stop:
    kind: StopKind
    entry: Annotated[Line, Field(min_length=1)]
    """The id of its island, boss or event, or the name of its port."""
    onward: tuple[Index, ...] = ()
    """The lanes of the next step that it leads to."""
    mines: Annotated[tuple[Id, ...], Field(max_length=3)] = ()
    rule: Id | None = None
    relic_chest: StrictBool = False
    stage: Index = 0
    """Above 0, it is a later stage of a boss. A chart holds only the first."""
    foes: Annotated[tuple[Id, ...], Field(max_length=12)] = ()
    elite: StrictBool = False
    """Whether the `elite` terms of its sea hold for it."""

    def stages(self, content: Content) -> tuple[Stop, ...]:
        """This stop, and then one for each stage that follows it."""
        count = len(content.bosses[self.entry].stages) if self.kind is StopKind.BOSS else 0
        return (self, *(self.at_stage(content, n) for n in range(self.stage + 1, count + 1)))

    def at_stage(self, content: Content, stage: int) -> Stop:
        terrain = content.bosses[self.entry].terrains[stage]
        return Stop(
            self.kind,
            self.entry,
            self.onward,
            terrain.mines,
            terrain.rule,
            stage=stage,
            foes=terrain.foes,
        )

    def template(self, content: Content) -> Island:
        if self.stage:
            return content.bosses[self.entry].later_forms[self.stage - 1]
        return (content.bosses if self.kind is StopKind.BOSS else content.islands)[self.entry]


Chart = tuple[tuple[Stop, ...], ...]
"""One sea: its steps, each with a stop in each lane. The last step is the boss."""


@dataclass(frozen=True)
class Port:
    wares: tuple[SavedItem, ...]
    rerolls: Amount = 0
    studies: tuple[InsightPattern, ...] = ()
    """The patterns that it teaches."""


@dataclass(frozen=True)
class WaitingPick:
    """An effect that waits for the player to name its relic or tool."""

    effect: Annotated[PickingEffect, Field(discriminator="effect")]
    owner: EntryName
    then: tuple[GainRelic, ...] = ()
    """What must wait for the slot that this may free."""


@dataclass(frozen=True)
class VoyageView:
    content: Content = field(repr=False)
    seed: AnyText
    ship: Id
    rank: Index
    daily: StrictBool
    locked: tuple[str, ...]
    """Relics that are not in this voyage's pool."""
    charts: tuple[Chart, ...]
    hull: Amount
    coins: Amount
    mods: tuple[PlayedMod, ...] = ()
    """Those that its content came from, in load order."""
    mode: Mode = USUAL
    status: Status = Status.SAILING
    sea: Index = 0
    path: tuple[Index, ...] = ()
    """The lane taken at each step of this sea so far."""
    altered_chart: Chart | None = None
    """This sea's chart, if powers or deeds have changed what its stops hold."""
    relics: tuple[Id, ...] = ()
    """In the order of the rack, which is the order in which they fire."""
    arrivals: tuple[Id, ...] = ()
    """The relics in the order in which they came aboard. One not listed counts as the oldest."""
    levels: Mapping[Id, Index] = field(default_factory=dict)
    """How often each relic has been improved."""
    lifted: tuple[Id, ...] = ()
    """The relics whose curses have been lifted."""
    studies: Mapping[InsightPattern, Amount] = field(default_factory=dict)
    """How often each pattern has been studied."""
    extra_slots: Amount = 0
    tools: Mapping[Id, Amount] = field(default_factory=dict)
    """The charges of each tool, in the order of the rack."""
    extra_hull: Change = 0
    """A lasting change to the maximum hull."""
    next_tide: Change = 0
    """A change to the tide of the next island."""
    counters: Mapping[Name, Amount] = field(default_factory=dict)
    uses: Mapping[StrictStr, BigAmount] = field(default_factory=dict)
    """How far each reaction is toward its `every` or its limit."""
    visit: Visit | None = None
    board: View | None = None
    port: Port | None = None
    event: Id | None = None
    page: Id | None = None
    """Which of the event's further pages is open."""
    events_met: tuple[Id, ...] = ()
    deeds: tuple[Deed, ...] = ()
    """What `remember` effects have recorded, for the condition `remembered`."""
    offers: tuple[tuple[Item, ...], ...] = ()
    """Gifts that wait for an answer, first to last."""
    picks: Annotated[tuple[WaitingPick, ...], Field(max_length=MAX_PICKS)] = ()
    """They are answered before any offer."""
    record: Record = field(default_factory=Record)
    actions: BigAmount = 0
    """How many have been applied. A flag is one, and a move of the cursor is not."""

    @property
    def phase(self) -> Phase:
        if self.status is not Status.SAILING:
            return Phase.ENDED
        if self.picks:
            return Phase.PICK
        if self.offers:
            return Phase.OFFER
        if self.visit:
            return Phase.ISLAND
        if self.port:
            return Phase.PORT
        return Phase.EVENT if self.event else Phase.CHART

    @property
    def is_won(self) -> bool:
        """Whether the last boss was beaten, even if the boat has since sunk in the open sea."""
        return self.status is Status.WON or self.mode.open_sea

    @property
    def sea_id(self) -> str:
        return self.content.voyage.sea_at(self.sea)

    @property
    def chart(self) -> Chart:
        return self.altered_chart or self.charts[self.sea]

    @property
    def stop(self) -> Stop | None:
        """Where the boat lies, at the stage in play; None before the first stop of a sea."""
        if not self.path:
            return None
        stop, stage = self.chart[len(self.path) - 1][self.path[-1]], self.stage
        return stop.at_stage(self.content, stage) if stage else stop

    @property
    def stage(self) -> int:
        return self.visit.stage if self.visit else 0

    @property
    def next_stage(self) -> Stop | None:
        """The boss's next stage, if the current board is not its last."""
        later = self.stop.stages(self.content)[1:] if self.visit and self.stop else ()
        return later[0] if later else None

    @property
    def hits(self) -> int:
        """How many hits and misfires there were on this island, in all its stages."""
        return (
            self.board.hit.bit_count() + self.visit.other_hits if self.visit and self.board else 0
        )

    @property
    def onward(self) -> tuple[int, ...]:
        """The lanes of the next step that the boat can sail to."""
        return self.stop.onward if self.stop else tuple(range(len(self.chart[0])))

    @property
    def at_boss(self) -> bool:
        return self.stop is not None and self.stop.kind is StopKind.BOSS

    @property
    def scene(self) -> Page | None:
        """The page of the event that waits for an answer."""
        return self.content.events[self.event].page(self.page) if self.event else None

    def held(self, rack: Rack) -> tuple[str, ...]:
        return self.relics if rack == "relics" else tuple(self.tools)

    def level(self, relic: str) -> int:
        return self.levels.get(relic, 0)

    def is_cursed(self, relic: str) -> bool:
        return self.content.relics[relic].curse is not None and relic not in self.lifted

    def is_silenced(self, relic: str) -> bool:
        return self.visit is not None and relic in self.visit.silenced

    def can_be_improved(self, relic: str) -> bool:
        return self.level(relic) < len(self.content.relics[relic].improvements)

    def ashore(self) -> Ashore:
        if self.visit is None or self.board is None:
            raise Refused("The boat is not at an island.")
        return Ashore(self.visit, self.board)


@dataclass(frozen=True)
class Voyage:
    view: VoyageView
    loot: int
    """The state of the stream that fills ports, chests and gambles."""
    board: Board | None = None
    """`view.board` is derived from this, by `Turn.set_board`."""
    solution: tuple[PlannedMove, ...] = ()
    """The dealer's way to stop every foe of the island, from its landing. Reviews show it."""

    def revealed(self) -> tuple[Mask, ...] | None:
        """Where each stock's mines lay on the last island, once the voyage has ended there."""
        ended = self.view.status is not Status.SAILING
        return self.board.layout.placed if ended and self.board else None
