"""What an action did to a voyage. The board's own events pass through among these."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Literal, NamedTuple

from roguesweeper.campaign.items import Item
from roguesweeper.campaign.state import Status, Stop
from roguesweeper.engine import events as board
from roguesweeper.engine.figures import Exact
from roguesweeper.engine.firing import Blast
from roguesweeper.engine.grid import Cell
from roguesweeper.foes.fleet import Blow, Foe, FoeTurn
from roguesweeper.solver.grading.grades import Insight, InsightPattern, Lead, Lucky


class Source(NamedTuple):
    """An entry of the content, such as `Source("relics", "tide_glass")`."""

    table: str
    id: str


class Reason(StrEnum):
    """A cause that lies in the rules of the game rather than in an entry."""

    DIG = "dig"
    HIT = "hit"
    STORM = "storm"
    CHEST = "chest"
    GOAL = "goal"
    SPARE_TIDE = "spare_tide"
    DESERTION = "desertion"
    TRADE = "trade"
    LANDING = "landing"
    GROUND = "ground"
    INSIGHT = "insight"
    LUCK = "luck"
    SHORTFALL = "shortfall"
    BLAST = "blast"
    SINKING = "sinking"
    VOLLEY = "volley"
    FRIEND = "friend"


Cause = Source | Reason


@dataclass(frozen=True)
class Arrived:
    """At a stop, or at a boss's next stage."""

    stop: Stop


@dataclass(frozen=True)
class SeaEntered:
    sea: int


@dataclass(frozen=True)
class Met:
    """A mine, foe, rule, relic or tool is seen for the first time on this voyage."""

    source: Source


@dataclass(frozen=True)
class CoinsChanged:
    by: int
    cause: Cause


@dataclass(frozen=True)
class HullChanged:
    by: int
    cause: Cause


@dataclass(frozen=True)
class MaxHullChanged:
    by: int
    cause: Cause


@dataclass(frozen=True)
class TideChanged:
    by: int
    cause: Cause


@dataclass(frozen=True)
class NextTideChanged:
    by: int
    cause: Cause


@dataclass(frozen=True)
class ChargesChanged:
    tool: str
    by: int


@dataclass(frozen=True)
class CounterChanged:
    counter: str
    by: int


@dataclass(frozen=True)
class Triggered:
    """A reaction or a modifier of that entry had an effect."""

    source: Source


@dataclass(frozen=True)
class ToolUsed:
    tool: str
    cell: Cell


@dataclass(frozen=True)
class ChestClaimed:
    cell: Cell
    paid: int


@dataclass(frozen=True)
class ChestDestroyed:
    cell: Cell


@dataclass(frozen=True)
class ChestDropped:
    cell: Cell


@dataclass(frozen=True)
class CacheClaimed:
    cell: Cell


@dataclass(frozen=True)
class GoalMet:
    pass


@dataclass(frozen=True)
class StormBegan:
    pass


@dataclass(frozen=True)
class Graded:
    """A dig or a fired mine was an insight, or lucky. A plain one is not announced."""

    cell: Cell
    grade: Insight | Lucky


@dataclass(frozen=True)
class InsightsLost:
    """A move that was no insight has made these plain."""

    leads: tuple[Lead, ...]


@dataclass(frozen=True)
class ChainFired:
    """The proved mines of a chain, in the order in which they went off."""

    blasts: tuple[Blast, ...]


@dataclass(frozen=True)
class Misfired:
    cell: Cell


@dataclass(frozen=True)
class FoeHit:
    blow: Blow


@dataclass(frozen=True)
class FoeSunk:
    blow: Blow
    haul: Exact
    chain: int = 0
    """What the chain that sank it counted as."""


@dataclass(frozen=True)
class FoeBattered:
    """By a wave. It is no deed of the player's, so nothing pays for it or counts it."""

    blow: Blow


Hindrance = Literal["pushed", "held", "lured"]


@dataclass(frozen=True)
class FoeMoved:
    """By gear, and not by its own turn."""

    before: Foe
    after: Foe
    how: Hindrance
    cause: Cause


@dataclass(frozen=True)
class FoeActed:
    """It came onto the board, stepped, acted or arrived."""

    foe_turn: FoeTurn


@dataclass(frozen=True)
class ScoreChanged:
    """What was added to the haul and to the wind, and the factor if it came of multiplying."""

    haul: Exact
    wind: Exact
    cause: Cause
    factor: Fraction | None = None


@dataclass(frozen=True)
class BonusEarned:
    pass


@dataclass(frozen=True)
class Improved:
    relic: str


@dataclass(frozen=True)
class CurseLifted:
    relic: str


@dataclass(frozen=True)
class Silenced:
    relic: str


@dataclass(frozen=True)
class SilencesEnded:
    pass


@dataclass(frozen=True)
class Studied:
    pattern: InsightPattern


@dataclass(frozen=True)
class SlotGained:
    pass


@dataclass(frozen=True)
class Gained:
    item: Item


@dataclass(frozen=True)
class Lost:
    item: Item


@dataclass(frozen=True)
class Answered:
    """An event was answered. `won` tells how its gamble fell, if it had one."""

    event: str
    choice: int
    won: bool | None
    page: str | None = None


@dataclass(frozen=True)
class Ended:
    status: Status


Event = (
    board.Event | Arrived | SeaEntered | Met | Answered | Ended
    | CoinsChanged | HullChanged | MaxHullChanged | TideChanged | NextTideChanged
    | ChargesChanged | CounterChanged | Triggered | ToolUsed | Gained | Lost
    | ChestClaimed | ChestDestroyed | CacheClaimed
    | GoalMet | StormBegan
    | Graded | ScoreChanged | BonusEarned | Improved | CurseLifted | Studied | SlotGained
    | Silenced | InsightsLost | ChainFired | Misfired | FoeHit | FoeSunk | FoeActed
    | FoeBattered | FoeMoved | ChestDropped | SilencesEnded
)  # fmt: skip
