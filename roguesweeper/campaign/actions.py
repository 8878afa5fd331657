"""What a player can do on a voyage, beside the board's own digs, notes and chords."""

from dataclasses import dataclass

from roguesweeper.campaign.items import Item
from roguesweeper.engine.actions import Chord, Dig, Jotting
from roguesweeper.engine.grid import Cell
from roguesweeper.solver.grading.grades import InsightPattern


@dataclass(frozen=True)
class Travel:
    """Sail to a lane of the chart's next step. At an island this deals the board."""

    lane: int


@dataclass(frozen=True)
class Fire:
    """Set off a mine, and the chain that runs on from it through the flags."""

    cell: Cell


@dataclass(frozen=True)
class UseTool:
    tool: str
    cell: Cell


@dataclass(frozen=True)
class AskHint:
    """Ask where to look or, once that has been told, for the deduction."""

    of_insight: bool = False
    """Whether to be shown a waiting insight, which then adds no wind. No other hint shows one."""


@dataclass(frozen=True)
class Finish:
    """Make the trivial digs that are left of a Sweep."""


@dataclass(frozen=True)
class Sail:
    """Leave the island or the port, or press on to a boss's next stage."""


@dataclass(frozen=True)
class Buy:
    item: Item
    selling: str | None = None
    """What to sell back from the same rack, to make room."""


@dataclass(frozen=True)
class Sell:
    item: Item


@dataclass(frozen=True)
class Mend:
    """Buy one hull."""


@dataclass(frozen=True)
class Reroll:
    pass


@dataclass(frozen=True)
class Improve:
    relic: str


@dataclass(frozen=True)
class Lift:
    """Have a relic's curse lifted."""

    relic: str


@dataclass(frozen=True)
class Study:
    pattern: InsightPattern


@dataclass(frozen=True)
class BuySlot:
    pass


@dataclass(frozen=True)
class Arrange:
    """Move a relic to another place in the rack, counted from 0. Not while ashore."""

    relic: str
    place: int


@dataclass(frozen=True)
class Choose:
    """Answer an event."""

    choice: int


@dataclass(frozen=True)
class Take:
    """Accept one item of the first waiting offer."""

    item: Item
    dropping: str | None = None


@dataclass(frozen=True)
class Decline:
    pass


@dataclass(frozen=True)
class Pick:
    """Name the relic or the tool for the first waiting pick."""

    item: Item


@dataclass(frozen=True)
class SailOn:
    """Leave a won voyage for the open sea."""


IslandAction = Dig | Jotting | Chord | Fire | UseTool | AskHint | Finish | Sail
Service = Improve | Lift | Study | BuySlot
PortAction = Buy | Sell | Mend | Reroll | Service | Sail
Action = Travel | IslandAction | PortAction | Choose | Take | Decline | Pick | Arrange | SailOn
