"""What a player can do on a voyage, beside the board's own digs, notes and chords."""

from roguesweeper.campaign.state import Item
from roguesweeper.engine.actions import Chord, Dig, Jotting
from roguesweeper.engine.frozen import frozen
from roguesweeper.engine.grid import Cell
from roguesweeper.solver.grading.grades import InsightPattern


@frozen
class Travel:
    """Sail to a lane of the chart's next step. At an island this deals the board."""

    lane: int


@frozen
class UseTool:
    tool: str
    cell: Cell


@frozen
class AskHint:
    """Buy where to look, or, once that is known, the deduction."""


@frozen
class Finish:
    """Make the trivial digs that are left of a Sweep."""


@frozen
class Hoist:
    """Pay the tide for the strongbox, once it is in reach."""


@frozen
class Sail:
    """Leave the island or the port, or press on to a boss's next stage."""


@frozen
class Buy:
    item: Item
    selling: str | None = None
    """What to sell back from the same rack, to make room."""


@frozen
class Sell:
    item: Item


@frozen
class Mend:
    """Buy one hull."""


@frozen
class Reroll:
    pass


@frozen
class Improve:
    relic: str


@frozen
class Lift:
    """Have a relic's curse lifted."""

    relic: str


@frozen
class Study:
    pattern: InsightPattern


@frozen
class BuySlot:
    pass


@frozen
class Arrange:
    """Move a relic to another place in the rack, counted from 0. Not while ashore."""

    relic: str
    place: int


@frozen
class Choose:
    """Answer an event."""

    choice: int


@frozen
class Take:
    """Accept one item of the first waiting offer."""

    item: Item
    dropping: str | None = None


@frozen
class Decline:
    pass


@frozen
class SailOn:
    """Leave a won voyage for the open sea."""


IslandAction = Dig | Jotting | Chord | UseTool | AskHint | Finish | Hoist | Sail
Service = Improve | Lift | Study | BuySlot
PortAction = Buy | Sell | Mend | Reroll | Service | Sail
Action = Travel | IslandAction | PortAction | Choose | Take | Decline | Arrange | SailOn
