"""What is kept of the current island, beside its board."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, StrictBool

from roguesweeper.campaign.saved_foes import SavedFleet
from roguesweeper.campaign.saved_types import Amount, BigAmount, Change, Index, LandCell, LandCells
from roguesweeper.campaign.score import Score
from roguesweeper.engine.grid import Mask
from roguesweeper.engine.view import View
from roguesweeper.foes.fleet import NO_FOES
from roguesweeper.foes.kinds import FoeKind
from roguesweeper.packs.fields import Id
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.terms import Goal

AdviceKind = Literal["where", "why", "hit", "lucky", "misfire"]
HintTopic = Literal["dig", "foe", "shot", "insight"]
MAX_CHESTS = 12


@dataclass(frozen=True)
class Chest:
    cell: LandCell
    worth: Amount
    relic: StrictBool = False
    fate: Literal["waiting", "claimed", "destroyed"] = "waiting"


@dataclass(frozen=True)
class Advice:
    """A hint, or a mistake that is being explained. It stands until the board changes.

    It holds only what is needed to work the reasons out again, which `explanation.py` does.
    """

    kind: AdviceKind
    focus: LandCells
    """The cell that was dug or fired, or that a hint names."""
    known_safe: LandCells
    tallies: Amount
    """With `known_safe`, what the board showed when the hint was asked or the cell chosen."""
    revealed: LandCells = 0
    """The cells that the dig, and all that it set off, opened or showed."""
    supposed: tuple[LandCells, ...] = ()
    """After a lucky move: where each stock's mines could have lain round the cell."""
    credit: tuple[LandCells, ...] = ()
    """What had been paid for or told by then."""
    topic: HintTopic = "dig"
    chain: LandCells = 0
    """The mines that a hint names, with `focus` among them."""
    insight_clues: LandCells = 0
    """Those of the insight that a hint shows."""
    foe: Amount | None = None
    """The number of the foe toward whose path a hint leads."""


@dataclass(frozen=True)
class FoeTerms:
    """What the powers in play added to each kind of foe when its island was dealt."""

    pace: Change = 0
    pips: Change = 0
    delay: Amount = 0

    def kind(self, content: Content, foe: str) -> FoeKind:
        return content.foe_kind(foe).adjusted(self.pace, self.pips, self.delay)


USUAL_FOES = FoeTerms()


@dataclass(frozen=True)
class Visit:
    """The public state of the current island, beside its board."""

    goal: Goal
    landing: LandCell
    targets: LandCells
    """The caches, the far shore or the marked mines."""
    chests: Annotated[tuple[Chest, ...], Field(max_length=MAX_CHESTS)]
    par: Amount
    tide: Amount
    full_tide: BigAmount
    storm_digs: Amount = 0
    """Digs made in the storm since it last cost hull."""
    goal_met: StrictBool = False
    cleared: StrictBool = False
    caches_claimed: LandCells = 0
    paved: LandCells = 0
    moorings: LandCells = 0
    digs: Amount = 0
    streak: Amount = 0
    tool_uses: Amount = 0
    last_dig: LandCell | None = None
    advice: Advice | None = None
    can_finish: StrictBool = False
    """Whether only trivial digs are left of a Sweep."""
    thinned: Amount = 0
    """How many mines were left out so that the island could be proved."""
    rule_dropped: StrictBool = False
    foes_away: Annotated[tuple[Id, ...], Field(max_length=12)] = ()
    """The kinds that were left out, since no way to stop them was found."""
    hints: BigAmount = 0
    hull_lost: Amount = 0
    score: Score = field(default_factory=Score)
    silenced: tuple[Id, ...] = ()
    """The relics whose powers are switched off on this island."""
    stage: Index = 0
    """Which of a boss's boards this is, from 0."""
    other_hits: Amount = 0
    """Those that the board does not show: misfires, and the hits of earlier stages."""
    earlier_chests: Amount = 0
    """Those claimed in earlier stages."""
    fleet: SavedFleet = NO_FOES
    fires: Amount = 0
    best_chain: Amount = 0
    sunk: Amount = 0
    arrived: Amount = 0
    """With `sunk`, what has become of the harmful foes."""
    foe_terms: FoeTerms = USUAL_FOES
    fuses: LandCells = 0
    refired: LandCells = 0
    """The craters that have gone off a second time."""

    @property
    def has_tide(self) -> bool:
        return self.goal.rules.has_tide

    @property
    def moves(self) -> int:
        return self.digs + self.fires + self.tool_uses

    @property
    def targets_left(self) -> Mask:
        return self.targets & ~self.caches_claimed

    @property
    def storm(self) -> bool:
        return self.has_tide and self.tide == 0

    @property
    def waiting_chests(self) -> list[Chest]:
        return [chest for chest in self.chests if chest.fate == "waiting"]

    @property
    def chests_claimed(self) -> int:
        return self.earlier_chests + sum(chest.fate == "claimed" for chest in self.chests)


class Ashore(NamedTuple):
    """The island that the boat is at, as the player sees it."""

    visit: Visit
    board: View
