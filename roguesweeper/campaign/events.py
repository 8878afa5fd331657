"""What an action did to a voyage. The board's own events pass through among these."""

from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from roguesweeper.campaign.state import Item, Status, Stop
from roguesweeper.engine import events as board
from roguesweeper.engine.frozen import frozen
from roguesweeper.engine.grid import Cell
from roguesweeper.solver.grading.grades import Insight, InsightPattern, Lucky


class Source(NamedTuple):
    """An entry of the content, such as `Source("relics", "tide_glass")`."""

    table: str
    id: str


class Reason(StrEnum):
    """A cause that lies in the rules of the game rather than in an entry."""

    DIG = "dig"
    HOIST = "hoist"
    HIT = "hit"
    STORM = "storm"
    CHEST = "chest"
    GOAL = "goal"
    SPARE_TIDE = "spare_tide"
    BOUNTY = "bounty"
    DESERTION = "desertion"
    HINT = "hint"
    TRADE = "trade"
    LANDING = "landing"
    GROUND = "ground"
    INSIGHT = "insight"
    LUCK = "luck"
    SHORTFALL = "shortfall"


Cause = Source | Reason


@frozen
class Arrived:
    """At a stop, or at a boss's next stage."""

    stop: Stop


@frozen
class SeaEntered:
    sea: int


@frozen
class Met:
    """A mine, rule, relic or tool is seen for the first time on this voyage."""

    source: Source


@frozen
class CoinsChanged:
    by: int
    cause: Cause


@frozen
class HullChanged:
    by: int
    cause: Cause


@frozen
class MaxHullChanged:
    by: int
    cause: Cause


@frozen
class TideChanged:
    by: int
    cause: Cause


@frozen
class NextTideChanged:
    by: int
    cause: Cause


@frozen
class ChargesChanged:
    tool: str
    by: int


@frozen
class CounterChanged:
    counter: str
    by: int


@frozen
class Fired:
    """A reaction or a modifier of that entry had an effect."""

    source: Source


@frozen
class ToolUsed:
    tool: str
    cell: Cell


@frozen
class StrongboxReached:
    cell: Cell


@frozen
class ChestClaimed:
    cell: Cell
    paid: int


@frozen
class ChestDestroyed:
    cell: Cell


@frozen
class CacheClaimed:
    cell: Cell


@frozen
class GoalMet:
    pass


@frozen
class StormBegan:
    pass


@frozen
class BountyPaid:
    mine: str
    count: int
    paid: int


@frozen
class Graded:
    """A safe dig was an insight, or lucky. A plain one is not announced."""

    cell: Cell
    grade: Insight | Lucky


@frozen
class ScoreChanged:
    """What was added to the haul and to the wind, and the factor if it came of multiplying."""

    haul: int
    wind: int
    cause: Cause
    factor: Fraction | None = None


@frozen
class BonusEarned:
    pass


@frozen
class Improved:
    relic: str


@frozen
class CurseLifted:
    relic: str


@frozen
class StruckDumb:
    relic: str


@frozen
class Studied:
    pattern: InsightPattern


@frozen
class SlotGained:
    pass


@frozen
class Gained:
    item: Item


@frozen
class Lost:
    item: Item


@frozen
class Answered:
    """An event was answered. `won` tells how its gamble fell, if it had one."""

    event: str
    choice: int
    won: bool | None
    page: str | None = None


@frozen
class Ended:
    status: Status


Event = (
    board.Event | Arrived | SeaEntered | Met | Answered | Ended
    | CoinsChanged | HullChanged | MaxHullChanged | TideChanged | NextTideChanged
    | ChargesChanged | CounterChanged | Fired | ToolUsed | Gained | Lost
    | StrongboxReached | ChestClaimed | ChestDestroyed | CacheClaimed
    | GoalMet | StormBegan | BountyPaid
    | Graded | ScoreChanged | BonusEarned | Improved | CurseLifted | Studied | SlotGained
    | StruckDumb
)  # fmt: skip
